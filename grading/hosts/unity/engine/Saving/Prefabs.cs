namespace Playgrade.Unity;

// Turns each instance of a prefab in a file into objects of that file, with its overrides applied.
internal sealed class Prefabs(List<Entry> saved, Func<string?, List<Entry>?> prefabWithGuid) {
  // In an entry that Playgrade makes: the id of the object that it is another name for, and why it may be wrong.
  public const string SameAs = "same as", Doubt = "Doubt";

  private const int LongestArray = 100_000, LongestPath = 64, MostValues = 5_000_000;

  // A small file can ask for many copies of a large prefab, or for many long arrays.
  private int valuesLeft = MostValues;

  public List<Entry> Flattened() {
    ILookup<long, Entry> byInstance = saved.ToLookup(one => one.Fields.Link("m_PrefabInstance", "m_PrefabInternal").Id);
    List<Entry> all = [];
    foreach (Entry entry in saved.Where(one => !one.IsStripped)) {
      if (entry.Type is not ("Prefab" or "PrefabInstance")) {
        all.Add(entry);
      } else if (entry.Fields.Link("m_SourcePrefab", "m_ParentPrefab").Guid is string guid &&
                 !byInstance[entry.Id].Any(one => one is { IsStripped: false, Type: "Transform" or "RectTransform" })) {
        // Before Unity 2018.3, a binary scene has all of an instance's objects already.
        all.AddRange(Instance(entry, prefabWithGuid(guid), [.. byInstance[entry.Id].Where(one => one.IsStripped)]));
        Project.RequireFewEnough(all.Count);
      }
    }
    return all;
  }

  private void Spend(int values) {
    if ((valuesLeft -= values) < 0) throw new InvalidDataException($"its prefabs have over {MostValues} values");
  }

  private List<Entry> Instance(Entry instance, List<Entry>? source, List<Entry> stripped) {
    Map changes = instance.Fields.Part("m_Modification");
    List<Map> overrides = [.. changes.Items("m_Modifications").OfType<Map>()];
    long SourceOf(Entry one) => one.Fields.Link("m_CorrespondingSourceObject", "m_PrefabParentObject").Id;
    source ??= Unread(overrides, stripped.Select(one => (SourceOf(one), one.Type)));
    Dictionary<long, long> named = stripped.DistinctBy(SourceOf).ToDictionary(SourceOf, one => one.Id);
    // With no stripped entry, this is Unity's rule for the id. A scene has small ids, which could meet by it.
    long spread = Math.Abs(instance.Id) >> 32 == 0 ? instance.Id * 0x1_0000_0001 : instance.Id;
    long IdOf(long id) => id == 0 ? 0 : named.TryGetValue(id, out long given) ? given : (id ^ spread) & long.MaxValue;
    Dictionary<long, Entry> copies = source.DistinctBy(one => one.Id).ToDictionary(
        one => one.Id, one => one with { Id = IdOf(one.Id), Fields = (Map)Copy(one.Fields, IdOf) });
    foreach (Map change in overrides) {
      if (!copies.TryGetValue(change.Link("target").Id, out Entry? target)) continue;
      Reference link = change.Link("objectReference");
      Set(target.Fields, change.Text("propertyPath").Split('.'), link.Id != 0 ? link : change.Text("value"));
    }
    foreach (Entry root in copies.Values.Where(one => one.Fields.Find("m_Father") is Reference { Id: 0 })) {
      root.Fields["m_Father"] = changes.Link("m_TransformParent");
    }
    foreach (Reference gone in changes.Items("m_RemovedComponents").Concat(changes.Items("m_RemovedGameObjects"))
                 .OfType<Reference>()) {
      copies.Remove(gone.Id);
    }
    return [.. copies.Values];
  }

  // One object, in place of an imported model or a prefab that is not there.
  private static List<Entry> Unread(List<Map> overrides, IEnumerable<(long Id, string Type)> stripped) {
    long TargetOf(string path, long otherwise) =>
        overrides.Find(one => one.Text("propertyPath") == path)?.Link("target").Id ?? otherwise;
    long thing = TargetOf("m_Name", -1), place = TargetOf("m_RootOrder", TargetOf("m_LocalPosition.x", -2));
    Map Part() => new() { ["m_GameObject"] = new Reference(thing) };
    const string why = "It is an imported model or a missing prefab, whose shape Playgrade cannot read.";
    return [
      new(thing, "GameObject", new() { ["m_Name"] = "Model", [Doubt] = why }),
      new(place, "Transform", new() { ["m_GameObject"] = new Reference(thing), ["m_Father"] = Reference.None }),
      new(-3, "MeshRenderer", Part()), new(-4, "MeshFilter", Part()),
      .. stripped.Where(one => one.Type is "GameObject" or "Transform").Select(one =>
          new Entry(one.Id, SameAs, new() { [SameAs] = new Reference(one.Type == "GameObject" ? thing : place) })),
    ];
  }

  private object Copy(object value, Func<long, long> idOf) {
    Spend(1);
    if (value is List<object> list) return list.ConvertAll(item => Copy(item, idOf));
    if (value is not Map map) return value is Reference { Guid: null } local ? new Reference(idOf(local.Id)) : value;
    Map copy = [];
    foreach ((string name, object part) in map) copy[name] = Copy(part, idOf);
    return copy;
  }

  // Gives what is to replace `old`. A path is such as m_Calls.Array.data[0].m_Mode, or m_Calls.Array.size.
  private object Set(object? old, ReadOnlySpan<string> path, object value) {
    if (path.Length > LongestPath) throw new InvalidDataException($"a field lies over {LongestPath} deep");
    if (path.IsEmpty) return value;
    if (path is not ["Array", string step, ..]) {
      Map map = old as Map ?? [];
      map[path[0]] = Set(map.Find(path[0]), path[1..], value);
      return map;
    }
    List<object> list = old as List<object> ?? Map.Unpacked(old as string ?? "", 4);
    int number = (int)Math.Clamp(Map.Parse(step == "size" ? $"{value}" : step.Trim("dat[]".ToCharArray())), 0,
        LongestArray);
    Spend(step == "size" ? number : Math.Max(number - list.Count, 0));
    if (step == "size") return list.Concat(Enumerable.Repeat<object>("", number)).Take(number).ToList();
    while (list.Count <= number) list.Add("");
    list[number] = Set(list[number], path[2..], value);
    return list;
  }
}
