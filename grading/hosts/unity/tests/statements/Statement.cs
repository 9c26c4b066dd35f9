using System;
using System.Collections;
using System.Collections.Generic;
using System.Linq;
using System.Reflection;
using UnityEngine;

// Each coroutine in a class that derives from this tries one thing that Unity's manual or its
// scripting reference says. They run one after another, and each then has a line on the screen.
public abstract class Statement : MonoBehaviour {
  protected static readonly List<string> Heard = new List<string>();
  protected static readonly WaitForFixedUpdate Step = new WaitForFixedUpdate();
  private static readonly List<string> Lines = new List<string>();
  private static string slips;

  public static void Hear(string what) => Heard.Add(what);

  protected static void Expect(object seen, object wanted) {
    bool isNear = seen is float number && Mathf.Abs(number - Convert.ToSingle(wanted)) < 0.02f ||
                  seen is Vector3 place && Vector3.Distance(place, (Vector3)wanted) < 0.03f;
    if (!isNear && !Equals(seen, wanted)) slips += $" {seen} is not {wanted}.";
  }

  protected static void ExpectHeard(string wanted) {
    Expect(string.Join(" ", Heard), wanted);
    Heard.Clear();
  }

  protected static GameObject Cube(float x, float y, float z) {
    GameObject cube = GameObject.CreatePrimitive(PrimitiveType.Cube);
    cube.transform.position = new Vector3(x, y, z);
    return cube;
  }

  protected static Rigidbody Weightless(float x, float y, float z) {
    Rigidbody body = Cube(x, y, z).AddComponent<Rigidbody>();
    body.useGravity = false;
    return body;
  }

  [RuntimeInitializeOnLoadMethod]
  private static void Begin() {
    Runner runner = new GameObject().AddComponent<Runner>();
    DontDestroyOnLoad(runner.gameObject);
  }

  private class Runner : MonoBehaviour {
    private IEnumerator Start() {
      foreach (Type type in GetType().Assembly.GetTypes().Where(one => one.BaseType == typeof(Statement))) {
        var statements = (Statement)gameObject.AddComponent(type);
        foreach (MethodInfo method in type.GetMethods().Where(one => one.ReturnType == typeof(IEnumerator))) {
          slips = " It stopped short.";
          yield return StartCoroutine(Try((IEnumerator)method.Invoke(statements, null)));
          Lines.Add(method.Name + (slips == "" ? " holds" : slips));
          Time.timeScale = 1;
          foreach (GameObject made in FindObjectsOfType<GameObject>(true).Where(one => one != gameObject)) {
            Destroy(made);
          }
          yield return null;
          Heard.Clear();
        }
      }
      Lines.Add("the end");
    }

    private static IEnumerator Try(IEnumerator statement) {
      string unfinished = slips;
      yield return statement;
      slips = slips.Substring(unfinished.Length);
    }

    private void OnGUI() {
      foreach (string line in Lines) GUI.Label(new Rect(0, 0, 100, 20), line);
    }
  }
}

public class Listener : MonoBehaviour {
  public Transform link;
  public int saved;
  [NonSerialized] public int unsaved;

  private void Awake() => Statement.Hear("Awake");
  private void OnEnable() => Statement.Hear("OnEnable");
  private void Start() => Statement.Hear("Start");
  private void OnDisable() => Statement.Hear("OnDisable");
  private void OnDestroy() => Statement.Hear("OnDestroy");
  private void Ring() => Statement.Hear("Ring");
}

public class Ticker : MonoBehaviour {
  private void FixedUpdate() => Statement.Hear("FixedUpdate");
  private void Update() => Statement.Hear("Update");
  private void LateUpdate() => Statement.Hear("LateUpdate");
}

public class Feeler : MonoBehaviour {
  public Collision last;

  private void OnTriggerEnter(Collider other) => Statement.Hear("TriggerEnter");
  private void OnTriggerExit() => Statement.Hear("TriggerExit");

  private void OnCollisionEnter(Collision collision) {
    last = collision;
    Statement.Hear("CollisionEnter");
  }
}
