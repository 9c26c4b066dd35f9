using UnityEngine.SceneManagement;

namespace UnityEngine {
  public enum RuntimePlatform {
    OSXEditor, OSXPlayer, WindowsPlayer, WindowsEditor = 7, IPhonePlayer, Android = 11, LinuxPlayer = 13,
    LinuxEditor = 16, WebGLPlayer,
  }

  public enum DeviceType { Unknown, Handheld, Console, Desktop }

  // As in a build for a desktop.
  public static class Application {
    public static bool isPlaying => true;
    public static bool isFocused => true;
    public static bool isEditor => false;
    public static bool isMobilePlatform => false;
    public static RuntimePlatform platform => RuntimePlatform.WindowsPlayer;
    public static string dataPath => "Assets";
    public static string persistentDataPath => Run.Now.DataFolder;
    public static string productName => "Game";
    public static string version => "1.0";
    public static int targetFrameRate { get => -1; set { } }
    public static bool runInBackground { get => true; set { } }
    public static int loadedLevel => SceneManager.GetActiveScene().buildIndex;
    public static string? loadedLevelName => SceneManager.GetActiveScene().name;
    public static int levelCount => SceneManager.sceneCountInBuildSettings;

    public static void Quit(int exitCode = 0) => Run.Now.HasQuit = true;
    public static void OpenURL(string url) { }
    public static void LoadLevel(int index) => SceneManager.LoadScene(index);
    public static void LoadLevel(string name) => SceneManager.LoadScene(name);
    public static bool CanStreamedLevelBeLoaded(string levelName) => Project.Here.SceneNamed(levelName) != null;
  }

  public static class SystemInfo {
    public static DeviceType deviceType => DeviceType.Desktop;
  }

  // Each run starts with none.
  public static class PlayerPrefs {
    private static Dictionary<string, object> Kept => Run.Now.Preferences;

    public static void SetInt(string key, int value) => Kept[key] = value;
    public static void SetFloat(string key, float value) => Kept[key] = value;
    public static void SetString(string key, string value) => Kept[key] = value;
    public static int GetInt(string key, int defaultValue = 0) => Get(key, defaultValue);
    public static float GetFloat(string key, float defaultValue = 0) => Get(key, defaultValue);
    public static string GetString(string key, string defaultValue = "") => Get(key, defaultValue);
    public static bool HasKey(string key) => Kept.ContainsKey(key);
    public static void DeleteKey(string key) => Kept.Remove(key);
    public static void DeleteAll() => Kept.Clear();
    public static void Save() { }

    private static T Get<T>(string key, T otherwise) => Kept.GetValueOrDefault(key) is T value ? value : otherwise;
  }

  public static class Resources {
    public static T? Load<T>(string path) where T : Object => Load(path, typeof(T)) as T;
    public static T[] LoadAll<T>(string path) where T : Object => [.. LoadAll(path).OfType<T>()];
    public static T GetBuiltinResource<T>(string path) where T : Object, new() => new();
    public static T[] FindObjectsOfTypeAll<T>() => Object.FindObjectsOfType<T>(true);
    public static void UnloadUnusedAssets() { }

    public static Object? Load(string path, Type? systemTypeInstance = null) =>
        LoadThose(name => name.Equals(path, StringComparison.OrdinalIgnoreCase), systemTypeInstance).FirstOrDefault();

    public static Object[] LoadAll(string path) =>
        [.. LoadThose(name => name.StartsWith(path, StringComparison.OrdinalIgnoreCase), null)];

    private static IEnumerable<Object> LoadThose(Func<string, bool> isWanted, Type? type) => Project.Here.Files
        .Where(file => file.Contains("/Resources/") &&
            isWanted(Path.ChangeExtension(file.Split("/Resources/")[^1], null)))
        .Select(file => Run.Now.Assets.Load(file, 0, type ?? typeof(Object))).OfType<Object>();
  }

  public class TextAsset(string text = "") : Object {
    public string text { get; } = text;
  }
}

namespace UnityEditor {
  // Many scripts stop the editor's play, as Application.Quit does nothing there.
  public static class EditorApplication {
    public static bool isPlaying { get => true; set => Run.Now.HasQuit |= !value; }

    public static void ExitPlaymode() => isPlaying = false;
  }
}
