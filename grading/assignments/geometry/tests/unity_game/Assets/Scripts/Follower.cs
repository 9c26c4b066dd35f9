using UnityEngine;

public class Follower : MonoBehaviour {
  public Transform target;

  private void LateUpdate() {
    transform.position = target.position + target.rotation * new Vector3(0, 3, -6);
    transform.LookAt(target.position + Vector3.up);
  }
}
