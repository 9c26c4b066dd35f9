namespace UnityEngine;

public enum FindObjectsSortMode { None, InstanceID }
public enum FindObjectsInactive { Exclude, Include }
public enum HideFlags { None, HideInHierarchy, HideInInspector, DontSave = 52, HideAndDontSave = 61 }

public class UnityException(string message = "") : Exception(message);
public class MissingReferenceException(string message = "") : UnityException(message);

[Whole]
public class Object {
  internal readonly int Id = ++Run.Now.LastId;
  internal bool IsDestroyed;

  [field: Saved("m_Name")] public virtual string name { get; set; } = "";
  public HideFlags hideFlags { get; set; }

  // What has been destroyed is equal to null.
  public static implicit operator bool(Object? exists) => exists is { IsDestroyed: false };
  public static bool operator ==(Object? x, Object? y) => x is null ? !y : y is null ? !x : ReferenceEquals(x, y);
  public static bool operator !=(Object? x, Object? y) => !(x == y);

  public static T Instantiate<T>(T original) where T : Object => Cloner.Copy(original, null, false, null);
  public static T Instantiate<T>(T original, Transform? parent) where T : Object =>
      Instantiate(original, parent, false);

  public static T Instantiate<T>(T original, Transform? parent, bool instantiateInWorldSpace) where T : Object =>
      Cloner.Copy(original, parent, instantiateInWorldSpace, null);

  public static T Instantiate<T>(T original, Vector3 position, Quaternion rotation, Transform? parent = null)
      where T : Object => Cloner.Copy(original, parent, false, (position, rotation));

  public static void Destroy(Object? obj, float t = 0) => Run.Now.Scenes.DestroyLater(obj, t);
  public static void DestroyObject(Object? obj, float t = 0) => Destroy(obj, t);
  public static void DestroyImmediate(Object? obj, bool allowDestroyingAssets = false) => obj?.DestroyNow();
  public static void DontDestroyOnLoad(Object target) => Run.Now.Scenes.Keep(GameObject.Of(target));

  public static T[] FindObjectsOfType<T>(bool includeInactive = false) => [.. All(includeInactive).OfType<T>()];
  public static T? FindObjectOfType<T>(bool includeInactive = false) =>
      All(includeInactive).OfType<T>().FirstOrDefault();
  public static Object[] FindObjectsOfType(Type type) => [.. All(false).Where(type.IsInstanceOfType)];
  public static Object? FindObjectOfType(Type type) => All(false).FirstOrDefault(type.IsInstanceOfType);
  public static T? FindFirstObjectByType<T>(FindObjectsInactive inactive = 0) => FindObjectOfType<T>(inactive != 0);
  public static T? FindAnyObjectByType<T>(FindObjectsInactive inactive = 0) => FindObjectOfType<T>(inactive != 0);
  public static T[] FindObjectsByType<T>(FindObjectsSortMode sortMode) => FindObjectsOfType<T>();

  public static T[] FindObjectsByType<T>(FindObjectsInactive inactive = 0, FindObjectsSortMode sortMode = 0) =>
      FindObjectsOfType<T>(inactive != 0);

  public int GetInstanceID() => Id;
  public override bool Equals(object? obj) => obj is null or Object && this == obj as Object;
  public override int GetHashCode() => Id;
  public override string ToString() => IsDestroyed ? "null" : $"{name} ({GetType().FullName})";

  internal virtual void DestroyNow() => IsDestroyed = true;

  // Its saved fields have been filled in.
  internal virtual void Loaded() { }

  internal T Living<T>(T part) => !IsDestroyed ? part : throw new MissingReferenceException(
      $"The {GetType().Name} has been destroyed, but a script still uses it.");

  private static IEnumerable<Object> All(bool withInactive) => Run.Now.Scenes.Objects(withInactive)
      .SelectMany(one => one.Components.Prepend<Object>(one));
}

public class ScriptableObject : Object {
  public static T CreateInstance<T>() where T : ScriptableObject => (T)CreateInstance(typeof(T));

  public static ScriptableObject CreateInstance(Type type) {
    var made = (ScriptableObject)Activator.CreateInstance(type, true)!;
    made.Loaded();
    return made;
  }

  internal override void Loaded() {
    Script.Of(GetType()).Send(this, "Awake");
    Script.Of(GetType()).Send(this, "OnEnable");
  }
}
