using UnityEngine.Events;
using UnityEngine.SceneManagement;

namespace UnityEngine.SceneManagement {
  public enum LoadSceneMode { Single, Additive }

  public readonly record struct Scene {
    internal readonly LoadedScene? Contents;

    internal Scene(LoadedScene? contents) => Contents = contents;

    public string? name => Contents?.Name;
    public string? path => Contents?.Path;
    public int buildIndex => Project.Here.Scenes.IndexOf(path ?? "");
    public bool isLoaded => Contents != null && Run.Now.Scenes.Open.Contains(Contents);

    public bool IsValid() => Contents != null;
    public GameObject[] GetRootGameObjects() => [.. Contents?.Roots ?? []];
  }

  public static class SceneManager {
    public static event UnityAction<Scene, LoadSceneMode> sceneLoaded {
      add => Scenes.WhenLoaded += value;
      remove => Scenes.WhenLoaded -= value;
    }

    public static event UnityAction<Scene> sceneUnloaded {
      add => Scenes.WhenUnloaded += value;
      remove => Scenes.WhenUnloaded -= value;
    }

    public static event UnityAction<Scene, Scene> activeSceneChanged {
      add => Scenes.WhenActiveChanged += value;
      remove => Scenes.WhenActiveChanged -= value;
    }

    public static int sceneCount => Scenes.Open.Count;
    public static int sceneCountInBuildSettings => Project.Here.Scenes.Count;

    private static Scenes Scenes => Run.Now.Scenes;

    public static Scene GetActiveScene() => new(Scenes.Active);
    public static Scene GetSceneAt(int index) => new(Scenes.Open[index]);
    public static Scene GetSceneByName(string name) => Find(Project.Here.SceneNamed(name));
    public static Scene GetSceneByBuildIndex(int buildIndex) => Find(Project.Here.SceneAt(buildIndex));
    public static void LoadScene(string sceneName, LoadSceneMode mode = 0) => LoadSceneAsync(sceneName, mode);
    public static void LoadScene(int sceneBuildIndex, LoadSceneMode mode = 0) => LoadSceneAsync(sceneBuildIndex, mode);
    public static AsyncOperation UnloadSceneAsync(string sceneName) => UnloadSceneAsync(GetSceneByName(sceneName));
    public static AsyncOperation UnloadSceneAsync(int index) => UnloadSceneAsync(GetSceneByBuildIndex(index));
    public static bool UnloadScene(string sceneName) => UnloadSceneAsync(sceneName).isDone;

    public static AsyncOperation LoadSceneAsync(string sceneName, LoadSceneMode mode = 0) =>
        Scenes.Request(Project.Here.SceneNamed(sceneName), mode);

    public static AsyncOperation LoadSceneAsync(int sceneBuildIndex, LoadSceneMode mode = 0) =>
        Scenes.Request(Project.Here.SceneAt(sceneBuildIndex), mode);

    public static bool SetActiveScene(Scene scene) {
      if (scene.isLoaded) Scenes.Active = scene.Contents!;
      return scene.isLoaded;
    }

    // The last scene cannot be unloaded.
    public static AsyncOperation UnloadSceneAsync(Scene scene) {
      var operation = new AsyncOperation();
      Run.Now.Alarms.Add((0, () => {
        if (scene.isLoaded && sceneCount > 1) Scenes.Unload(scene.Contents!);
        operation.Finish();
      }));
      return operation;
    }

    private static Scene Find(string? path) => new(Scenes.Open.Find(scene => scene.Path == path));
  }
}

namespace UnityEngine {
  public class AsyncOperation : YieldInstruction {
    public event Action<AsyncOperation>? completed;

    public bool isDone { get; private set; }
    public bool allowSceneActivation { get; set; } = true;
    public float progress => isDone ? 1 : 0.9f;

    internal void Finish() {
      isDone = true;
      Script.Guarded(() => completed?.Invoke(this));
    }
  }
}
