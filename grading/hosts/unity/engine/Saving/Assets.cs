using UnityEngine.InputSystem;

namespace Playgrade.Unity;

// What a run has loaded from files other than scenes.
internal sealed class Assets {
  private static readonly string[] UnitysOwnFiles =
      [".prefab", ".asset", ".mat", ".physicmaterial", ".physicsmaterial"];
  private static readonly string[] Models = [".fbx", ".obj", ".blend", ".dae", ".3ds", ".max", ".glb", ".gltf"];

  private static readonly Dictionary<long, PrimitiveType> BuiltInMeshes = new() {
    [10202] = PrimitiveType.Cube, [10206] = PrimitiveType.Cylinder, [10207] = PrimitiveType.Sphere,
    [10208] = PrimitiveType.Capsule, [10209] = PrimitiveType.Plane, [10210] = PrimitiveType.Quad,
  };

  private readonly Dictionary<string, Loader> files = [];
  private readonly Dictionary<string, InputActionAsset> actions = [];

  // A sound, a picture or the like, of which only the name matters.
  public static Object? Blank(Type type, string name) {
    if (type.IsAssignableTo(typeof(ObjectInScene)) || type.IsAbstract || type.GetConstructor([]) == null) return null;
    var blank = (Object)Activator.CreateInstance(type)!;
    blank.name = name;
    return blank;
  }

  public Object? Load(Reference link, Type wanted) {
    if (Project.Here.PathOf(link.Guid) is string path) return Load(path, link.Id, wanted);
    if (wanted == typeof(Mesh) && BuiltInMeshes.TryGetValue(link.Id, out PrimitiveType shape)) return new Mesh(shape);
    if (wanted.IsAssignableTo(typeof(ObjectInScene)) || wanted.IsAssignableTo(typeof(ScriptableObject))) {
      Run.Now.Limits.Note("The scene refers to a prefab or an asset that was not handed in, or has no .meta file.");
    }
    return Blank(wanted, "");
  }

  public Object? Load(string path, long id, Type wanted) {
    string extension = Path.GetExtension(path).ToLowerInvariant(), name = Path.GetFileNameWithoutExtension(path);
    bool isOnlyALook = wanted.IsDefined(typeof(CosmeticAttribute)) && wanted != typeof(Material);
    if (UnitysOwnFiles.Contains(extension) && !isOnlyALook) {
      Loader file = files.GetValueOrDefault(path) ?? new Loader(path, made => files[path] = made);
      if (file.Roots is [GameObject root]) root.name = name;
      return file.Find(id, wanted) ?? Blank(wanted, name);
    }
    if (extension == ".inputactions") {
      if (!actions.ContainsKey(path)) actions[path] = InputActionAsset.FromJson(File.ReadAllText(path));
      return wanted.IsInstanceOfType(actions[path]) ? actions[path] : Blank(wanted, "");
    }
    if (Models.Contains(extension) && wanted.IsAssignableFrom(typeof(GameObject))) {
      var model = new GameObject(true) { name = name, Doubt = "It is an imported model, which Playgrade cannot read." };
      foreach (Component part in (Component[])[new Transform(), new MeshFilter(), new MeshRenderer()])
        model.Attach(part);
      return model;
    }
    if (extension is ".txt" or ".json" or ".csv" or ".xml")
      return new TextAsset(File.ReadAllText(path)) { name = name };
    return Blank(wanted != typeof(Object) ? wanted : extension is ".wav" or ".mp3" or ".ogg" ? typeof(AudioClip)
        : typeof(Texture2D), name);
  }
}
