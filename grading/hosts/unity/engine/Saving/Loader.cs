namespace Playgrade.Unity;

// Makes the objects of a scene, a prefab or an asset. They are in no scene yet, and no script has been woken.
internal sealed class Loader {
  private readonly Dictionary<long, Object> objects = [];
  private readonly List<(Entry Entry, Object Made)> made = [];

  // `whenMade` comes before any reference is followed, so that files can refer to each other.
  public Loader(string path, Action<Loader>? whenMade = null) {
    using var loading = new Loading();
    List<Entry> entries = Project.Here.Entries(path) ?? [];
    foreach (string why in Project.Here.TroublesOf(path)) Run.Now.Limits.Note(why);
    foreach (Entry entry in entries.Where(one => one.Type == "GameObject")) Keep(entry, new GameObject(true));
    Alias(entries);
    foreach (Entry entry in entries.Where(one => one.Type.EndsWith("Transform", StringComparison.Ordinal))) Make(entry);
    Alias(entries);
    HangTransforms(entries);
    foreach (Entry entry in entries.Where(one => !objects.ContainsKey(one.Id))) Make(entry);
    whenMade?.Invoke(this);
    foreach ((Entry entry, Object one) in made) SavedFields.Fill(one, entry.Fields, Resolve);
    foreach ((Entry entry, Object one) in made) {
      (one as IReadsItself)?.Read(entry.Fields);
      Run.Now.Edits.ApplyTo(one);
      one.Loaded();
    }
  }

  public List<GameObject> Roots { get; } = [];

  // A prefab's root, or an asset itself, unless the id is of something else in the file.
  public Object? Find(long id, Type wanted) {
    Object? found = objects.GetValueOrDefault(id) ?? Roots.FirstOrDefault() ?? objects.Values.FirstOrDefault();
    return wanted.IsInstanceOfType(found) ? found : (found as GameObject)?.GetComponent(wanted);
  }

  private Object? Resolve(Reference link, Type wanted) => link.Guid != null ? Run.Now.Assets.Load(link, wanted)
      : objects.ContainsKey(link.Id) ? Find(link.Id, wanted) : Assets.Blank(wanted, "");

  private void Keep(Entry entry, Object thing) {
    if (objects.TryAdd(entry.Id, thing)) made.Add((entry, thing));
  }

  private void Alias(List<Entry> entries) {
    foreach (Entry entry in entries.Where(one => one.Type == Prefabs.SameAs)) {
      if (objects.TryGetValue(entry.Fields.Link(Prefabs.SameAs).Id, out Object? same)) objects.TryAdd(entry.Id, same);
    }
  }

  private void Make(Entry entry) {
    long ownerId = entry.Fields.Link("m_GameObject").Id;
    var owner = objects.GetValueOrDefault(ownerId) as GameObject;
    if (ownerId != 0 &&
        (owner is null || owner.Place is null != entry.Type.EndsWith("Transform", StringComparison.Ordinal))) {
      return;
    }
    if (Kinds.ClassOf(entry, owner) is not Type type ||
        type.IsAssignableTo(typeof(Component)) != owner is not null) return;
    Script.Guarded(() => {
      var thing = (Object)Activator.CreateInstance(type, true)!;
      owner?.Attach((Component)thing);
      Keep(entry, thing);
    });
  }

  // One whose parent was removed from an instance of a prefab goes with that parent.
  private void HangTransforms(List<Entry> entries) {
    List<(Entry Entry, Object Made)> places = made.FindAll(one => one.Made is Transform);
    Dictionary<long, int> ranks =
        entries.SelectMany(one => one.Fields.Items("m_Children").Concat(one.Fields.Items("m_Roots")))
        .OfType<Reference>().Select(link => link.Id).Distinct().Index().ToDictionary(one => one.Item, one => one.Index);
    foreach ((Entry entry, Object thing) in places.OrderBy(one => one.Entry.Fields.Number("m_RootOrder"))
                 .ThenBy(one => ranks.GetValueOrDefault(one.Entry.Id, int.MaxValue))) {
      var place = (Transform)thing;
      long father = entry.Fields.Link("m_Father").Id;
      if (father == 0) Roots.Add(place.Owner);
      if (objects.GetValueOrDefault(father) is Transform parent && !parent.IsChildOf(place)) place.Hang(parent);
    }
  }
}

// For what its saved fields do not say simply.
internal interface IReadsItself {
  void Read(Map saved);
}
