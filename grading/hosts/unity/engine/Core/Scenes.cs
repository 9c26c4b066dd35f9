using UnityEngine.SceneManagement;

namespace Playgrade.Unity;

internal sealed class LoadedScene(string path) {
  public readonly List<GameObject> Roots = [];

  public string Path => path;
  public string Name => System.IO.Path.GetFileNameWithoutExtension(path);

  // With all below it.
  public void Adopt(GameObject top) {
    if (top.Place.parent is null) Roots.Add(top);
    foreach (GameObject one in top.Family(true)) one.Home = this;
  }
}

// The scenes that are open, and what is about to come and go in them.
internal sealed class Scenes {
  private readonly LoadedScene kept = new("DontDestroyOnLoad");
  private readonly List<(string Path, LoadSceneMode Mode, AsyncOperation Operation)> requests = [];
  private readonly List<(Object Thing, float Time)> doomed = [];

  public List<LoadedScene> Open { get; } = [];
  public LoadedScene Active { get; set; } = new("");
  public int Loads { get; private set; }
  public UnityEngine.Events.UnityAction<Scene, LoadSceneMode>? WhenLoaded { get; set; }
  public UnityEngine.Events.UnityAction<Scene>? WhenUnloaded { get; set; }
  public UnityEngine.Events.UnityAction<Scene, Scene>? WhenActiveChanged { get; set; }

  public List<GameObject> Objects(bool withInactive) {
    List<GameObject> found = [];
    foreach (GameObject root in Open.Append(kept).SelectMany(scene => scene.Roots)) root.Family(withInactive, found);
    return found;
  }

  // Unity ignores this for all but a root.
  public void Keep(GameObject? root) {
    if (root?.Home?.Roots.Remove(root) == true) kept.Adopt(root);
  }

  public void DestroyLater(Object? thing, float delay) {
    if (thing) doomed.Add((thing!, delay > 0 ? Time.time + delay : 0));
  }

  public void DestroyThoseDue() {
    for (int due; (due = doomed.FindIndex(one => one.Time <= Time.time)) >= 0;) {
      Object thing = doomed[due].Thing;
      doomed.RemoveAt(due);
      thing.DestroyNow();
    }
  }

  // A scene that does not exist is only an error in Unity's log.
  public AsyncOperation Request(string? path, LoadSceneMode mode) {
    var operation = new AsyncOperation();
    if (path == null) return operation;
    if (mode == LoadSceneMode.Single) requests.RemoveAll(earlier => earlier.Operation.allowSceneActivation);
    requests.Add((path, mode, operation));
    return operation;
  }

  public void LoadThoseAskedFor() {
    foreach (var request in requests.FindAll(one => one.Operation.allowSceneActivation)) {
      requests.Remove(request);
      Load(request.Path, request.Mode);
      request.Operation.Finish();
    }
  }

  public void Unload(LoadedScene scene) {
    foreach (GameObject root in scene.Roots.ToArray()) root.DestroyNow();
    Open.Remove(scene);
    if (Active == scene && Open.Count > 0) Active = Open[0];
    Script.Guarded(() => WhenUnloaded?.Invoke(new(scene)));
  }

  private void Load(string path, LoadSceneMode mode) {
    var scene = new LoadedScene(path);
    if (mode == LoadSceneMode.Single) {
      foreach (LoadedScene old in Open.ToArray()) Unload(old);
      Run.Now.Limits.ForgetScene();
      (Active, Run.Now.Clock.AtLastLoad) = (scene, Run.Now.Clock.Scaled);
      ++Loads;
    }
    Open.Add(scene);
    List<GameObject> roots = new Loader(path).Roots;
    roots.ForEach(scene.Adopt);
    GameObject.Refresh(roots);
    if (Active == scene) Script.Guarded(() => WhenActiveChanged?.Invoke(default, new(scene)));
    Script.Guarded(() => WhenLoaded?.Invoke(new(scene), mode));
    foreach (GameObject one in Loads > 1 ? Objects(false) : []) {
      one.SendMessage("OnLevelWasLoaded", new Scene(scene).buildIndex);
    }
  }
}
