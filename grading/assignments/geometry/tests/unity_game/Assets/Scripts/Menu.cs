using UnityEngine;
using UnityEngine.SceneManagement;

public class Menu : MonoBehaviour {
  public void Play(int part) {
    SceneManager.LoadScene(part);
  }

  public void Quit() {
    Application.Quit();
  }
}
