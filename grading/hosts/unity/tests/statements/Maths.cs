using System.Collections;
using System.Linq;
using UnityEngine;

public class Maths : Statement {
  public IEnumerator EulerAnglesTurnAboutZAndThenXAndThenY() {
    Expect(Quaternion.Euler(0, 90, 0) * Vector3.forward, Vector3.right);
    Expect(Quaternion.Euler(90, 0, 0) * Vector3.forward, Vector3.down);
    Expect(Quaternion.Euler(90, 90, 90) * Vector3.right, Vector3.right);
    Expect(Quaternion.Euler(20, -40, 60).eulerAngles, new Vector3(20, 320, 60));
    yield break;
  }

  public IEnumerator CrossFollowsTheLeftHand() {
    Expect(Vector3.Cross(Vector3.right, Vector3.up), Vector3.forward);
    Expect(Vector3.SignedAngle(Vector3.forward, Vector3.right, Vector3.up), 90);
    yield break;
  }

  public IEnumerator TranslateAndRotateGoByTheObjectsOwnAxes() {
    Transform place = new GameObject().transform;
    place.Rotate(0, 90, 0);
    place.Translate(0, 0, 2);
    place.Translate(0, 0, 1, Space.World);
    Expect(place.position, new Vector3(2, 0, 1));
    place.LookAt(new Vector3(2, 5, 6));
    Expect(place.eulerAngles, new Vector3(315, 0, 0));
    yield break;
  }

  public IEnumerator AChildKeepsItsPlaceWhenItIsAdoptedAndThenFollows() {
    Transform parent = Cube(1, 0, 0).transform, child = Cube(1, 0, 4).transform;
    parent.localScale = Vector3.one * 2;
    child.parent = parent;
    Expect(child.localPosition, new Vector3(0, 0, 2));
    Expect(child.localScale, Vector3.one / 2);
    parent.Rotate(Vector3.up, 90);
    Expect(child.position, new Vector3(5, 0, 0));
    yield break;
  }

  public IEnumerator MathfClampsWrapsAndRoundsToEven() {
    Expect(Mathf.Lerp(0, 10, 2), 10);
    Expect(Mathf.Repeat(-1, 3), 2);
    Expect(Mathf.PingPong(4, 3), 2);
    Expect(Mathf.DeltaAngle(1080, 90), 90);
    Expect(Mathf.Round(10.5f) + Mathf.Round(11.5f), 22);
    Expect(Mathf.Sign(0), 1);
    yield break;
  }

  public IEnumerator ARangeOfWholeNumbersLeavesOutItsTop() {
    Expect(string.Concat(Enumerable.Range(0, 200).Select(_ => Random.Range(1, 4)).Distinct().OrderBy(one => one)),
        "123");
    yield break;
  }

  public IEnumerator TheMiddleOfTheScreenIsStraightAheadOfACamera() {
    Camera eye = new GameObject().AddComponent<Camera>();
    eye.transform.Rotate(0, 90, 0);
    Expect(eye.ViewportPointToRay(new Vector3(0.5f, 0.5f)).direction, Vector3.right);
    Expect(eye.WorldToViewportPoint(new Vector3(10, 10 * Mathf.Tan(30 * Mathf.Deg2Rad), 0)), new Vector3(0.5f, 1, 10));
    yield break;
  }
}
