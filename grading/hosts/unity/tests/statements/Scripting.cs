using System.Collections;
using UnityEngine;
using UnityEngine.SceneManagement;

public class Scripting : Statement {
  public IEnumerator AScriptWakesAtOnceAndStartsBeforeItsFirstUpdate() {
    new GameObject().AddComponent<Listener>();
    ExpectHeard("Awake OnEnable");
    yield return null;
    ExpectHeard("Start");
  }

  public IEnumerator AScriptOnAnInactiveObjectWakesWhenThatIsActivated() {
    var thing = new GameObject();
    thing.SetActive(false);
    thing.AddComponent<Listener>().enabled = false;
    ExpectHeard("");
    thing.SetActive(true);
    yield return null;
    ExpectHeard("Awake");
  }

  public IEnumerator ACoroutineGoesOnBetweenUpdateAndLateUpdate() {
    new GameObject().AddComponent<Ticker>();
    yield return null;
    Heard.Clear();
    yield return null;
    ExpectHeard("LateUpdate FixedUpdate Update");
  }

  public IEnumerator DestroyWaitsForTheEndOfUpdateAndThenTheObjectEqualsNull() {
    Listener doomed = new GameObject().AddComponent<Listener>();
    yield return null;
    Heard.Clear();
    Destroy(doomed.gameObject);
    Expect(doomed == null, false);
    yield return null;
    Expect(doomed == null, true);
    ExpectHeard("OnDisable OnDestroy");
  }

  public IEnumerator DestroyCanBeDelayedAndTakesChildrenAlong() {
    GameObject parent = Cube(0, 0, 0), child = Cube(0, 2, 0);
    child.transform.parent = parent.transform;
    Destroy(parent, 0.5f);
    yield return new WaitForSeconds(0.4f);
    Expect(child == null, false);
    yield return new WaitForSeconds(0.2f);
    Expect(child == null, true);
  }

  public IEnumerator InstantiateCopiesSavedFieldsAndLinksWithinTheCopy() {
    Listener original = new GameObject("Thing").AddComponent<Listener>();
    original.link = new GameObject().transform;
    original.link.parent = original.transform;
    original.saved = original.unsaved = 7;
    Listener copy = Instantiate(original, Vector3.right, Quaternion.identity);
    Expect($"{copy.name} {copy.saved} {copy.unsaved}", "Thing(Clone) 7 0");
    Expect(copy.link, copy.transform.GetChild(0));
    Expect(copy.link.position, Vector3.right);
    yield break;
  }

  public IEnumerator ACoroutineOutlastsItsScriptsDisablingAndNotItsObjects() {
    Listener disabled = new GameObject().AddComponent<Listener>(), hidden = Instantiate(disabled);
    disabled.StartCoroutine(Later("disabled"));
    hidden.StartCoroutine(Later("hidden"));
    disabled.enabled = false;
    hidden.gameObject.SetActive(false);
    Heard.Clear();
    yield return new WaitForSeconds(0.2f);
    ExpectHeard("disabled");
  }

  public IEnumerator InvokeRepeatsUntilItIsCancelled() {
    Listener ringer = new GameObject().AddComponent<Listener>();
    yield return null;
    Heard.Clear();
    ringer.InvokeRepeating("Ring", 0.1f, 0.2f);
    yield return new WaitForSeconds(0.6f);
    ringer.CancelInvoke();
    yield return new WaitForSeconds(0.6f);
    ExpectHeard("Ring Ring Ring");
  }

  public IEnumerator AtATimeScaleOfZeroOnlyUpdatesAndRealTimeGoOn() {
    Time.timeScale = 0;
    new GameObject().AddComponent<Ticker>().StartCoroutine(Later("scaled"));
    yield return new WaitForSecondsRealtime(0.3f);
    Expect($"{Heard.Contains("Update")} {Heard.Contains("FixedUpdate")} {Heard.Contains("scaled")}",
           "True False False");
  }

  public IEnumerator AnExceptionEndsOnlyTheCallThatItIsIn() {
    yield return StartCoroutine(Failing());
    ExpectHeard("before");
  }

  public IEnumerator FindPassesOverWhatIsInactive() {
    var thing = new GameObject("Sought") { tag = "Finish" };
    Expect(GameObject.Find("Sought"), GameObject.FindWithTag("Finish"));
    thing.SetActive(false);
    Expect(GameObject.Find("Sought") == null && GameObject.FindGameObjectsWithTag("Finish").Length == 0, true);
    yield break;
  }

  public IEnumerator ASceneLoadsInTheNextFrameAndReplacesAllThatIsNotKept() {
    GameObject gone = new GameObject(), kept = new GameObject();
    DontDestroyOnLoad(kept);
    SceneManager.LoadScene(SceneManager.GetActiveScene().name);
    Expect(gone == null, false);
    yield return null;
    Expect($"{gone == null} {kept == null}", "True False");
  }

  public IEnumerator ParticlesPlayForTheirDurationAndTheirLifetime() {
    ParticleSystem sparks = new GameObject().AddComponent<ParticleSystem>();
    sparks.Stop();
    ParticleSystem.MainModule main = sparks.main;
    (main.loop, main.duration, main.startLifetime) = (false, 0.2f, 0.3f);
    sparks.Play();
    yield return new WaitForSeconds(0.4f);
    Expect($"{sparks.isEmitting} {sparks.IsAlive()}", "False True");
    yield return new WaitForSeconds(0.2f);
    Expect(sparks.IsAlive(), false);
  }

  private static IEnumerator Later(string what) {
    yield return new WaitForSeconds(0.1f);
    Hear(what);
  }

  private static IEnumerator Failing() {
    yield return null;
    Hear("before");
    Hear(GameObject.Find("None").name);
  }
}
