using UnityEngine;

public class Pickup : MonoBehaviour {
  public bool swings;
  public GameObject explosion;

  private float phase;

  public void Explode() {
    Destroy(Instantiate(explosion, transform.position, Quaternion.identity), 1);
    Destroy(gameObject);
  }

  private void Start() {
    phase = Random.Range(0, 2 * Mathf.PI);
  }

  private void Update() {
    transform.Rotate(new Vector3(15, 30, 45) * Time.deltaTime);
    if (!swings) return;
    float angle = 2 * Time.time + phase;
    Vector3 place = transform.position;
    place.y = 1.3f + 0.8f * Mathf.Sin(angle);
    transform.position = place;
  }
}
