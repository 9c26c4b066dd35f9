using System.Text.RegularExpressions;

namespace Playgrade.Unity;

// The student's files, from the current folder. What is read of them is kept for every run, and never changed.
internal sealed class Project {
  private const int LargestFile = 64 << 20, MostObjects = 200_000;

  private readonly Dictionary<string, string> pathsByGuid = [];
  private readonly Dictionary<string, int> orders = [];
  private readonly Dictionary<string, List<Entry>?> contents = [];
  // From the builder: the class that each file of C# stands for.
  private readonly Dictionary<string, string> classes = File.ReadLines("playgrade-classes.tsv")
      .Select(line => line.Split('\t')).ToDictionary(columns => columns[0], columns => columns[1]);
  private readonly bool hasBuildList;
  private bool? hasAnimationEvents;

  private Project() {
    var everywhere = new EnumerationOptions { RecurseSubdirectories = true, AttributesToSkip =
        FileAttributes.ReparsePoint };
    string top = Directory.Exists("Assets") ? "Assets" : ".";
    List<string> all = [.. Directory.EnumerateFiles(top, "*", everywhere).Order(StringComparer.Ordinal)];
    Files = all.FindAll(path => Path.GetExtension(path) != ".meta");
    foreach (string meta in all.Except(Files)) ReadMeta(meta);
    List<string> listed = [.. Settings("EditorBuildSettings").Items("m_Scenes").OfType<Map>()
        .Where(scene => scene.Number("enabled") != 0)
        .Select(scene => PathOf(scene.Text("guid")) ?? SceneNamed(scene.Text("path"))).OfType<string>()];
    if (listed.Count > 0) (Scenes, hasBuildList) = (listed, true);
  }

  public static Project Here => field ??= new();

  public List<string> Files { get; }
  public List<string> Scenes { get => field ??= GuessedScenes(); private init; }
  private IEnumerable<string> SceneFiles => Files.Where(path => Path.GetExtension(path) == ".unity");

  public bool HasAnimationEvents => hasAnimationEvents ??= Files.Where(path => Path.GetExtension(path) == ".anim")
      .Any(path => Entries(path)?.Exists(clip => clip.Fields.Items("m_Events").Count > 0) ?? true);

  public string? PathOf(string? guid) => pathsByGuid.GetValueOrDefault(guid ?? "");
  public string? ClassIn(string? path) => classes.GetValueOrDefault(Path.GetRelativePath(".", path ?? "."));
  public int? OrderOf(Type script) => orders.TryGetValue(script.FullName!, out int order) ? order : null;

  public Map Settings(string name) {
    string path = $"ProjectSettings/{name}.asset";
    return (File.Exists(path) ? Entries(path)?.FirstOrDefault()?.Fields : null) ?? [];
  }

  // One that the build does not list is found too, as that list is often not saved with the rest.
  public string? SceneNamed(string? name) => SceneFiles
      .Where(path => $"/{path}".EndsWith($"/{name?.Replace(".unity", "")}.unity", StringComparison.OrdinalIgnoreCase))
      .OrderBy(path => !hasBuildList || !Scenes.Contains(path)).FirstOrDefault();

  public string? SceneAt(int index) {
    if (!hasBuildList || index >= Scenes.Count && SceneFiles.Count() > Scenes.Count) {
      Run.Now.Limits.Note("A script loads a scene by its number, which the build's list of scenes does not have.",
                          isLasting: true);
    }
    return Scenes.ElementAtOrDefault(index);
  }

  // Null if it cannot be read, with the cause in `Unreadable`.
  public List<Entry>? Entries(string path) {
    if (contents.TryGetValue(path, out List<Entry>? known)) return known;
    contents[path] = null;  // So that a prefab that holds itself comes to an end.
    try {
      List<Entry> entries = new Prefabs(Saved(path), guid =>
          PathOf(guid) is string prefab && Path.GetExtension(prefab) == ".prefab" ? Entries(prefab) : null).Flattened();
      if (entries.Count > MostObjects) throw new InvalidDataException($"it has over {MostObjects} objects");
      return contents[path] = entries;
    } catch (SystemException error) when (error is not OutOfMemoryException) {
      Unreadable[path] =
          $"{path} could not be read: {(error is InvalidDataException ? error.Message : "it is damaged")}.";
      return null;
    }
  }

  public Dictionary<string, string> Unreadable { get; } = [];

  private static List<Entry> Saved(string path) {
    if (new FileInfo(path).Length > LargestFile) throw new InvalidDataException($"it is over {LargestFile >> 20} MB");
    byte[] bytes = File.ReadAllBytes(path);
    using var reader = new StreamReader(new MemoryStream(bytes));
    string text = reader.ReadToEnd();
    if (text.AsSpan().TrimStart().StartsWith("%YAML")) return TextFile.Read(text);
    using var binary = new BinaryFile(bytes);
    return binary.ReadEntries();
  }

  private void ReadMeta(string meta) {
    string path = meta[..^".meta".Length], text = File.ReadAllText(meta);
    if (!File.Exists(path)) return;
    pathsByGuid.TryAdd(Regex.Match(text, @"guid: *(\w+)").Groups[1].Value, path);
    int order = (int)Map.Parse(Regex.Match(text, @"executionOrder: *(-?\d+)").Groups[1].Value);
    if (order != 0 && ClassIn(path) is string script) orders[script] = order;
  }

  // First a menu: a scene with buttons that load others. Else the one that uses the most of the student's scripts.
  private List<string> GuessedScenes() {
    int Rank(string path) {
      List<Entry> entries = Entries(path) ?? [];
      int scripts = entries.Select(one => PathOf(one.Fields.Link("m_Script").Guid)).Distinct().Count();
      int buttons = entries.Count(one => one.Fields.ContainsKey("m_OnClick"));
      bool isNamedSo = Regex.IsMatch(Path.GetFileName(path), "menu|start|title|splash", RegexOptions.IgnoreCase);
      bool isOthers = Regex.IsMatch(path, "Examples|Samples|Demo|Standard Assets");
      return (isOthers ? -1_000 : 0) + (isNamedSo ? 250 : 0) + 100 * Math.Min(buttons, 3) + Math.Min(scripts, 99);
    }
    List<string> scenes = [.. SceneFiles];
    return scenes.Count < 2 ? scenes : [.. scenes.Prepend(scenes.MaxBy(Rank)!).Distinct()];
  }
}
