using UnityEngine;

public class PlayerController : MonoBehaviour {
  public int pickupQuota = 4;
  public bool isArmed;
  public float speed = 5, turnSpeed = 120, jumpSpeed = 5, shotSpeed = 14;
  public Rigidbody shot;
  public Referee referee;

  private Rigidbody body;

  private void Start() {
    body = GetComponent<Rigidbody>();
    referee.Begin(pickupQuota, isArmed);
    body.position = Vector3.up / 2;
  }

  private void Update() {
    if (referee.IsOver || !isArmed) return;
    if (Input.GetButtonDown("Jump")) body.velocity = Vector3.up * jumpSpeed;
    if (Input.GetMouseButtonDown(0)) Fire();
  }

  private void FixedUpdate() {
    if (referee.IsOver) return;
    float turning = Input.GetAxis("Horizontal"), thrust = Input.GetAxis("Vertical");
    body.MoveRotation(body.rotation * Quaternion.Euler(0, turning * turnSpeed * Time.deltaTime, 0));
    Vector3 glide = transform.forward * thrust * speed;
    body.velocity = new Vector3(glide.x, body.velocity.y, glide.z);
  }

  private void OnTriggerEnter(Collider other) {
    if (!other.CompareTag("Pickup") || referee.IsOver) return;
    if (isArmed) {
      other.GetComponent<Pickup>().Explode();
      referee.End("You lose");
    } else {
      other.gameObject.SetActive(false);
      referee.Award();
    }
  }

  private void Fire() {
    Rigidbody fired = Instantiate(shot, transform.position + transform.forward, transform.rotation);
    fired.velocity = fired.transform.forward * shotSpeed;
    fired.GetComponent<Shot>().referee = referee;
    Destroy(fired.gameObject, 2);
  }
}
