using UnityEngine;

// Puts up the outer walls, and a ring of pickups.
public class Board : MonoBehaviour {
  public Pickup pickup;
  public bool isMaze;
  public GameObject innerWalls;

  private void Awake() {
    for (int side = 0; side < 4; side++) {
      GameObject wall = GameObject.CreatePrimitive(PrimitiveType.Cube);
      wall.name = "Wall";
      wall.transform.localScale = new Vector3(20, 1, 0.5f);
      wall.transform.position = new Vector3(0, 0.5f, 10);
      wall.transform.RotateAround(Vector3.zero, Vector3.up, 90 * side);
    }
    for (int number = 0; number < 8; number++) {
      Vector3 place = Quaternion.Euler(0, 20 + 45 * number, 0) * new Vector3(0, 0.5f, 7.5f);
      Instantiate(pickup, place, Quaternion.identity).swings = isMaze;
    }
    if (isMaze) innerWalls.SetActive(true);
  }
}
