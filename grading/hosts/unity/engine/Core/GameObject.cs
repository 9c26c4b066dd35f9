using UnityEngine.SceneManagement;

namespace UnityEngine;

public enum PrimitiveType { Sphere, Capsule, Cylinder, Cube, Plane, Quad }

[Whole]
public sealed class GameObject : ObjectInScene {
  internal readonly List<Component> Components = [];
  [Saved("m_TagString")] internal string Tag = "Untagged";
  // Why it may not act here as it does in Unity.
  [Saved] internal string? Doubt;
  // Null in a prefab, which is never active.
  internal LoadedScene? Home;
  internal Transform Place = null!;

  public GameObject(string name = "New Game Object", params Type[] components) {
    (this.name, activeSelf) = (name, true);
    Attach(new Transform());
    Run.Now.Scenes.Active.Adopt(this);
    Refresh();
    foreach (Type type in components) AddComponent(type);
  }

  // With no parts, and in no scene.
  internal GameObject(bool isActive) => activeSelf = isActive;

  public override GameObject gameObject => Living(this);
  [field: Saved("m_IsActive")] public bool activeSelf { get; private set; }
  public bool activeInHierarchy { get; private set; }
  public bool active { get => activeSelf; set => SetActive(value); }
  public bool isStatic { get; set; }
  public Scene scene => new(Home);

  [field: Saved("m_Layer")]
  public int layer {
    get => field & 31;  // A file is read straight into the field.
    set {
      field = value;
      foreach (Collider collider in GetComponents<Collider>()) collider.Reshape();
    }
  }

  public static GameObject? FindWithTag(string tag) => Tagged(tag).FirstOrDefault();
  public static GameObject? FindGameObjectWithTag(string tag) => FindWithTag(tag);
  public static GameObject[] FindGameObjectsWithTag(string tag) => [.. Tagged(tag)];

  public static GameObject? Find(string name) {
    string[] steps = name.TrimStart('/').Split('/', 2);
    return Run.Now.Scenes.Objects(false).Where(one => one.name == steps[0] && (name[0] != '/' || !one.Place.parent))
        .Select(one => steps.Length == 1 ? one : one.Place.Find(steps[1])?.Owner).FirstOrDefault(one => one);
  }

  public static GameObject CreatePrimitive(PrimitiveType type) {
    var made = new GameObject(type.ToString());
    made.AddComponent<MeshFilter>().mesh = new Mesh(type);
    made.AddComponent<MeshRenderer>();
    made.AddComponent(type switch {
      PrimitiveType.Cube => typeof(BoxCollider),
      PrimitiveType.Sphere => typeof(SphereCollider),
      PrimitiveType.Capsule or PrimitiveType.Cylinder => typeof(CapsuleCollider),
      _ => typeof(MeshCollider),
    });
    return made;
  }

  public void SetActiveRecursively(bool state) => Family(true).ToList().ForEach(one => one.SetActive(state));

  public void SetActive(bool value) {
    if (gameObject.activeSelf == value) return;
    activeSelf = value;
    Refresh();
  }

  public T AddComponent<T>() where T : Component => (T)AddComponent(typeof(T));

  public Component AddComponent(Type componentType) {
    bool isOnlyOne = componentType == typeof(Rigidbody) || componentType == typeof(RectTransform);
    if (isOnlyOne && GetComponent(componentType) is Component there) return there;
    foreach (Type needed in componentType.GetCustomAttributes<RequireComponent>().SelectMany(one => one.Types)) {
      if (!GetComponent(needed) && !needed.IsAbstract) AddComponent(needed);
    }
    var made = (Component)Activator.CreateInstance(componentType, true)!;
    if (made is RectTransform rect) return Place.GiveWayTo(rect);
    Attach(made);
    made.Added();
    made.Refresh();
    return made;
  }

  internal static GameObject? Of(Object? thing) => (thing as ObjectInScene)?.gameObject;

  internal void Attach(Component component) {
    component.Owner = this;
    if (component is Transform place) Place = place;
    Components.Insert(component is Transform ? 0 : Components.Count, component);
  }

  // Itself, and then all below it, depth first.
  internal List<GameObject> Family(bool withInactive, List<GameObject>? found = null) {
    found ??= [];
    if (!withInactive && !activeSelf) return found;
    found.Add(this);
    foreach (Transform child in Place.Children) child.Owner.Family(withInactive, found);
    return found;
  }

  internal void Refresh() => Refresh([this]);

  // All are active, and all of the engine's own parts at work, before any script is woken.
  internal static void Refresh(IEnumerable<GameObject> tops) {
    List<Component> changed = [];
    foreach (GameObject one in tops.SelectMany(top => top.Family(true))) {
      bool isActive = one.activeSelf && one.Home != null && (one.Place.parent?.Owner.activeInHierarchy ?? true);
      if (isActive != one.activeInHierarchy) changed.AddRange(one.Components);
      one.activeInHierarchy = isActive;
    }
    foreach (Component component in changed.OrderBy(one => one.WakingOrder)) component.Refresh();
  }

  internal override void DestroyNow() {
    if (IsDestroyed || Home == null) return;
    List<GameObject> family = Family(true);
    Home.Roots.Remove(this);
    foreach (GameObject one in family) one.Home = null;
    Refresh();
    Component[] parts = [.. family.SelectMany(one => one.Components)];
    foreach (Component component in parts) component.SayGoodbye();
    Place.parent?.Children.Remove(Place);
    foreach (Object part in parts.Concat<Object>(family)) part.IsDestroyed = true;
  }

  private static IEnumerable<GameObject> Tagged(string tag) =>
      Run.Now.Scenes.Objects(false).Where(one => one.Tag == tag);
}
