using System.Collections;
using UnityEngine;
using UnityEngine.SceneManagement;
using UnityEngine.UI;

public class Referee : MonoBehaviour {
  public Text count, message;
  public GameObject veil;

  public static int Taken;
  private int quota;
  private bool isSecond;

  public bool IsOver { get; private set; }

  public void Begin(int wanted, bool isPart2) {
    quota = wanted;
    isSecond = isPart2;
    Taken = 0;
    ShowCount();
  }

  public void Award() {
    if (IsOver) return;
    Taken++;
    ShowCount();
    if (Taken >= quota) End("You win!");
  }

  public void End(string words) {
    IsOver = true;
    message.text = words;
    veil.SetActive(true);
    StartCoroutine(Leave());
  }

  private void Update() {
    bool quits = Input.GetKeyDown(KeyCode.Q) || Input.GetKeyDown(KeyCode.Escape);
    if (quits && !IsOver) End("Quitting");
  }

  private void ShowCount() {
    count.text = (isSecond ? "Hits: " : "Count: ") + Taken.ToString();
  }

  private IEnumerator Leave() {
    yield return new WaitForSecondsRealtime(2.0f);
    SceneManager.LoadScene("Menu");
  }
}
