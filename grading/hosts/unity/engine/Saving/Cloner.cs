namespace Playgrade.Unity;

// Instantiate. References within what is copied lead to the copies, and all others stay as they are.
internal sealed class Cloner {
  private readonly Dictionary<Object, Object> copies = [];

  public static T Copy<T>(T original, Transform? parent, bool staysInPlace, (Vector3, Quaternion)? pose)
      where T : Object {
    if (!original) throw new UnityException("What Instantiate is to copy is null.");
    var cloner = new Cloner();
    GameObject? source = GameObject.Of(original);
    Object top = source is null ? cloner.Blank(original) : cloner.Blank(source, null);
    foreach ((Object from, Object to) in cloner.copies) {
      SavedFields.Copy(from, to, one => cloner.copies.GetValueOrDefault(one, one));
    }
    top.name += "(Clone)";
    foreach (Object copy in cloner.copies.Values) copy.Loaded();
    if (top is GameObject made) {
      made.Place.Hang(parent ? parent : null);
      if (staysInPlace || parent is null) pose ??= (source!.Place.position, source.Place.rotation);
      if (pose is var (position, rotation)) made.Place.SetPositionAndRotation(position, rotation);
      (made.Place.parent?.Owner.Home ?? Run.Now.Scenes.Active).Adopt(made);
      made.Refresh();
    }
    return (T)cloner.copies[original];
  }

  private Object Blank(Object original) =>
      copies[original] = (Object)Activator.CreateInstance(original.GetType(), true)!;

  private GameObject Blank(GameObject original, Transform? parent) {
    var copy = new GameObject(original.activeSelf);
    copies[original] = copy;
    foreach (Component component in original.Components) copy.Attach((Component)Blank(component));
    copy.Place.Hang(parent);
    foreach (Transform child in original.Place.Children) Blank(child.Owner, copy.Place);
    return copy;
  }
}
