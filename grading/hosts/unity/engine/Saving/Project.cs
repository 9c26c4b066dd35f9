using System.Text.RegularExpressions;

namespace Playgrade.Unity;

// The student's files, from the current folder. What is read of them is kept for every run, and never changed.
internal sealed class Project {
  private const int LargestFile = 64 << 20, MostObjects = 200_000, DeepestFamily = 200, MostOfAMeta = 4 << 10;
  private static readonly string[] SettingsInUse =
      ["DynamicsManager", "EditorBuildSettings", "InputManager", "TagManager", "TimeManager"];

  private readonly Dictionary<string, string> pathsByGuid = [];
  private readonly Dictionary<string, int> orders = [];
  private readonly Dictionary<string, List<Entry>?> contents = [];
  private readonly Dictionary<string, HashSet<string>> troubles = [];
  private readonly List<string> settingsFiles = Directory.Exists("ProjectSettings")
      ? [.. Directory.GetFiles("ProjectSettings").Order(StringComparer.Ordinal)] : [];
  // From the builder: the class that each file of C# stands for.
  private readonly Dictionary<string, string> classes = File.ReadLines("playgrade-classes.tsv")
      .Select(line => line.Split('\t')).ToDictionary(columns => columns[0], columns => columns[1]);
  private readonly bool hasBuildList;
  private bool? hasAnimationEvents;

  private Project() {
    // Links count, as the sandbox shows a large file as one.
    var everywhere = new EnumerationOptions { RecurseSubdirectories = true, AttributesToSkip = FileAttributes.None };
    string top = Directory.Exists("Assets") ? "Assets" : ".";
    List<string> all = [.. Directory.EnumerateFiles(top, "*", everywhere).Order(StringComparer.Ordinal)];
    Files = all.FindAll(path => !IsA(path, ".meta"));
    foreach (string meta in all.Except(Files)) ReadMeta(meta);
    List<string> listed = [.. Settings("EditorBuildSettings").Items("m_Scenes").OfType<Map>()
        .Where(scene => scene.Number("enabled") != 0)
        .Select(scene => PathOf(scene.Text("guid")) ?? SceneNamed(scene.Text("path"))).OfType<string>()];
    if (listed.Count > 0) (Scenes, hasBuildList) = (listed, true);
  }

  public static Project Here => field ??= new();

  public List<string> Files { get; }
  public List<string> Scenes { get => field ??= GuessedScenes(); private init; }
  private IEnumerable<string> SceneFiles => Files.Where(path => IsA(path, ".unity"));

  public bool HasAnimationEvents => hasAnimationEvents ??= Files.Where(path => IsA(path, ".anim"))
      .Any(path => Entries(path)?.Exists(clip => clip.Fields.Items("m_Events").Count > 0) ?? true);

  public string? PathOf(string? guid) => pathsByGuid.GetValueOrDefault(guid ?? "");
  public string? ClassIn(string? path) => classes.GetValueOrDefault(Path.GetRelativePath(".", path ?? "."));
  public int? OrderOf(Type script) => orders.TryGetValue(script.FullName!, out int order) ? order : null;

  // Empty if they are missing or cannot be read, and Unity's defaults then hold.
  public Map Settings(string name) =>
      (SettingsFile(name) is string path ? Entries(path)?.FirstOrDefault()?.Fields : null) ?? [];

  public IEnumerable<string> TroublesOfSettings() =>
      SettingsInUse.Select(SettingsFile).OfType<string>().SelectMany(TroublesOf);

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

  // Null if it cannot be read.
  public List<Entry>? Entries(string path) {
    if (contents.TryGetValue(path, out List<Entry>? known)) return known;
    contents[path] = null;  // So that a prefab that holds itself comes to an end.
    HashSet<string> own = troubles[path] = [];
    List<Entry>? PrefabWith(string? guid) {
      if (PathOf(guid) is not string prefab || !IsA(prefab, ".prefab")) return null;
      List<Entry>? entries = Entries(prefab);
      if (prefab != path) own.UnionWith(troubles[prefab]);
      return entries;
    }
    using var loading = new Loading();
    try {
      List<Entry> saved = Saved(path);
      if (saved.Count == 0) throw new InvalidDataException("it has no objects");
      List<Entry> entries = new Prefabs(saved, PrefabWith).Flattened();
      RequireFewEnough(entries.Count);
      RequireShallow(entries);
      return contents[path] = entries;
    } catch (SystemException error) when (error is not OutOfMemoryException) {
      own.Add($"{path} could not be read: {(error is InvalidDataException ? error.Message : "it is damaged")}.");
      return null;
    }
  }

  // Why that file, or a prefab that it holds, cannot be read.
  public IEnumerable<string> TroublesOf(string path) {
    Entries(path);
    return troubles[path];
  }

  public static void RequireFewEnough(int objects) {
    if (objects > MostObjects) throw new InvalidDataException($"it has over {MostObjects} objects");
  }

  // As on Windows, in any letter case.
  public static bool IsA(string path, string extension) => path.EndsWith(extension, StringComparison.OrdinalIgnoreCase);

  // This also refuses an object that is its own ancestor.
  private static void RequireShallow(List<Entry> entries) {
    Dictionary<long, long> fathers = [];
    foreach (Entry entry in entries) fathers.TryAdd(entry.Id, entry.Fields.Link("m_Father").Id);
    foreach (long start in fathers.Values) {
      int depth = 1;
      for (long id = start; id != 0; id = fathers.GetValueOrDefault(id)) {
        if (++depth > DeepestFamily) throw new InvalidDataException($"its objects lie over {DeepestFamily} deep");
      }
    }
  }

  private static List<Entry> Saved(string path) {
    using FileStream file = File.OpenRead(path);
    if (file.Length > LargestFile) throw new InvalidDataException($"it is over {LargestFile >> 20} MB");
    byte[] bytes = new byte[file.Length];
    file.ReadExactly(bytes);
    using var reader = new StreamReader(new MemoryStream(bytes));
    string text = reader.ReadToEnd();
    if (text.AsSpan().TrimStart().StartsWith("%YAML")) return TextFile.Read(text);
    using var binary = new BinaryFile(bytes);
    return binary.ReadEntries();
  }

  private string? SettingsFile(string name) =>
      settingsFiles.Find(path => path.Equals($"ProjectSettings/{name}.asset", StringComparison.OrdinalIgnoreCase));

  private void ReadMeta(string meta) {
    string path = meta[..^".meta".Length];
    using var reader = new StreamReader(meta);
    char[] start = new char[MostOfAMeta];
    string text = new(start, 0, reader.ReadBlock(start));
    if (!File.Exists(path) || Regex.Match(text, @"guid: *(\w+)") is not { Success: true } guid) return;
    pathsByGuid.TryAdd(guid.Groups[1].Value, path);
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
