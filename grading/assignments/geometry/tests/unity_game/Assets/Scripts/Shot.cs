using UnityEngine;

public class Shot : MonoBehaviour {
  [HideInInspector] public Referee referee;

  private void OnTriggerEnter(Collider other) {
    if (other.CompareTag("Player")) return;
    if (other.TryGetComponent(out Pickup hit)) {
      hit.Explode();
      referee.Award();
    }
    Destroy(gameObject);
  }
}
