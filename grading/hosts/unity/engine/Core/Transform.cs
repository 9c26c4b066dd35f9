namespace UnityEngine;

public enum Space { World, Self }

[Whole]
public class Transform : Component, IEnumerable {
  internal readonly List<Transform> Children = [];
  [Saved("m_LocalPosition")] private protected Vector3 offset;
  [Saved("m_LocalRotation")] private Quaternion turn = Quaternion.identity;
  [Saved("m_LocalScale")] private Vector3 scale = Vector3.one;
  private Transform? above;
  private (Vector3 Position, Quaternion Rotation, Vector3 Scale)? inWorld;

  public virtual Vector3 localPosition { get => offset; set => Change(ref offset, value, value.IsFinite); }
  public Vector3 localScale { get => scale; set => Change(ref scale, value, value.IsFinite); }
  public Quaternion localRotation { get => turn; set => Change(ref turn, value.normalized, true); }
  public Vector3 localEulerAngles { get => turn.eulerAngles; set => localRotation = Quaternion.Euler(value); }
  public Vector3 position {
    get => World.Position;
    set => localPosition = above?.InverseTransformPoint(value) ?? value;
  }
  public Vector3 eulerAngles { get => rotation.eulerAngles; set => rotation = Quaternion.Euler(value); }
  public Vector3 lossyScale => World.Scale;
  public Vector3 forward { get => rotation * Vector3.forward; set => rotation = Quaternion.LookRotation(value); }
  public Vector3 up { get => rotation * Vector3.up; set => rotation = Quaternion.FromToRotation(Vector3.up, value); }
  public Transform? parent { get => above; set => SetParent(value); }
  public Transform root => above?.root ?? this;
  public int childCount => Children.Count;
  public bool hasChanged { get; set; }

  public Vector3 right {
    get => rotation * Vector3.right;
    set => rotation = Quaternion.FromToRotation(Vector3.right, value);
  }

  public Quaternion rotation {
    get => World.Rotation;
    set => localRotation = above is null ? value : Quaternion.Inverse(above.rotation) * value;
  }

  private (Vector3 Position, Quaternion Rotation, Vector3 Scale) World => Living(inWorld ??= above is null
      ? (localPosition, turn, scale)
      : (above.TransformPoint(localPosition), above.rotation * turn, new Vector3(
          scale.x * Stretch(Vector3.right), scale.y * Stretch(Vector3.up), scale.z * Stretch(Vector3.forward))));

  public Vector3 TransformPoint(Vector3 position) => this.position + TransformVector(position);
  public Vector3 TransformPoint(float x, float y, float z) => TransformPoint(new(x, y, z));
  public Vector3 TransformDirection(Vector3 direction) => rotation * direction;
  public Vector3 TransformDirection(float x, float y, float z) => TransformDirection(new(x, y, z));
  public Vector3 InverseTransformPoint(Vector3 position) => InverseTransformVector(position - this.position);
  public Vector3 InverseTransformDirection(Vector3 direction) => Quaternion.Inverse(rotation) * direction;

  public Vector3 TransformVector(Vector3 vector) {
    Vector3 outer = turn * Vector3.Scale(scale, vector);
    return above?.TransformVector(outer) ?? outer;
  }

  public Vector3 InverseTransformVector(Vector3 vector) =>
      Shrunk(Quaternion.Inverse(turn) * (above?.InverseTransformVector(vector) ?? vector), scale);

  public void Translate(float x, float y, float z, Space relativeTo = Space.Self) =>
      Translate(new(x, y, z), relativeTo);
  public void Translate(float x, float y, float z, Transform? relativeTo) => Translate(new(x, y, z), relativeTo);

  public void Translate(Vector3 translation, Space relativeTo = Space.Self) =>
      Translate(translation, relativeTo == Space.Self ? this : null);

  public void Translate(Vector3 translation, Transform? relativeTo) =>
      position += relativeTo?.TransformDirection(translation) ?? translation;

  public void Rotate(Vector3 eulers, Space relativeTo = Space.Self) => Turn(Quaternion.Euler(eulers), relativeTo);

  public void Rotate(float xAngle, float yAngle, float zAngle, Space relativeTo = Space.Self) =>
      Turn(Quaternion.Euler(xAngle, yAngle, zAngle), relativeTo);

  public void Rotate(Vector3 axis, float angle, Space relativeTo = Space.Self) =>
      Turn(Quaternion.AngleAxis(angle, axis), relativeTo);

  public void RotateAround(Vector3 axis, float radians) => Rotate(axis, radians * Mathf.Rad2Deg, Space.World);

  public void RotateAround(Vector3 point, Vector3 axis, float angle) {
    position = point + Quaternion.AngleAxis(angle, axis) * (position - point);
    Rotate(axis, angle, Space.World);
  }

  public void LookAt(Transform? target) => LookAt(target, Vector3.up);
  public void LookAt(Transform? target, Vector3 worldUp) => LookAt(target ? target!.position : position, worldUp);
  public void LookAt(Vector3 worldPosition) => LookAt(worldPosition, Vector3.up);

  public void LookAt(Vector3 worldPosition, Vector3 worldUp) {
    if (worldPosition != position) rotation = Quaternion.LookRotation(worldPosition - position, worldUp);
  }

  public void SetPositionAndRotation(Vector3 position, Quaternion rotation) =>
      (this.position, this.rotation) = (position, rotation);

  public void SetLocalPositionAndRotation(Vector3 position, Quaternion rotation) =>
      (localPosition, localRotation) = (position, rotation);

  public void SetParent(Transform? parent, bool worldPositionStays = true) {
    parent = parent ? parent : null;
    if (parent == above || (parent?.IsChildOf(this) ?? false) || gameObject.Home is not LoadedScene home) return;
    if (parent is { Owner.Home: null }) return;
    (Vector3 place, Quaternion facing, Vector3 size) = World;
    home.Roots.Remove(Owner);
    Hang(parent);
    (parent?.Owner.Home ?? home).Adopt(Owner);
    if (worldPositionStays) {
      SetPositionAndRotation(place, facing);
      localScale = Vector3.one;
      localScale = Shrunk(size, lossyScale);
    }
    Owner.Refresh();
  }

  public Transform GetChild(int index) =>
      Children.ElementAtOrDefault(index) ?? throw new UnityException("A Transform has no such child.");

  public Transform? Find(string n) =>
      n.Split('/').Aggregate((Transform?)this, (from, step) => from?.Children.Find(child => child.name == step));

  public Transform? FindChild(string n) => Find(n);
  public int GetChildCount() => childCount;
  public bool IsChildOf(Transform parent) => Ancestry().Contains(parent);
  public void DetachChildren() => Children.ToList().ForEach(child => child.parent = null);
  public int GetSiblingIndex() => above?.Children.IndexOf(this) ?? Owner.Home?.Roots.IndexOf(Owner) ?? 0;
  public void SetAsFirstSibling() => SetSiblingIndex(0);
  public void SetAsLastSibling() => SetSiblingIndex(int.MaxValue);

  public void SetSiblingIndex(int index) {
    if (above is null || !above.Children.Remove(this)) return;
    above.Children.Insert(Math.Clamp(index, 0, above.childCount), this);
  }

  public IEnumerator GetEnumerator() {
    for (int index = 0; index < childCount; ++index) yield return Children[index];
  }

  // Itself, and then all above it.
  internal IEnumerable<Transform> Ancestry() {
    for (Transform? one = this; one is not null; one = one.above) yield return one;
  }

  // Changes the parent, and nothing else.
  internal void Hang(Transform? parent) {
    above?.Children.Remove(this);
    above = parent;
    above?.Children.Add(this);
    Moved();
  }

  internal RectTransform GiveWayTo(RectTransform rect) {
    Owner.Components.Remove(this);
    Owner.Attach(rect);
    rect.Hang(above);
    Children.ToList().ForEach(child => child.Hang(rect));
    (rect.localPosition, rect.localRotation, rect.localScale) = (offset, turn, scale);
    Hang(null);
    return rect;
  }

  internal override void Loaded() => localRotation = turn;

  private protected void Change<T>(ref T part, T value, bool isValid) where T : IEquatable<T> {
    if (Living(!isValid || part.Equals(value))) return;
    part = value;
    Moved();
  }

  private static Vector3 Shrunk(Vector3 vector, Vector3 by) =>
      new(by.x == 0 ? 0 : vector.x / by.x, by.y == 0 ? 0 : vector.y / by.y, by.z == 0 ? 0 : vector.z / by.z);

  private float Stretch(Vector3 axis) => Vector3.Dot(turn * axis, Vector3.Scale(above!.lossyScale, turn * axis));

  private void Turn(Quaternion by, Space space) {
    if (space == Space.Self) localRotation *= by;
    if (space == Space.World) rotation = by * rotation;
  }

  private void Moved() {
    (inWorld, hasChanged) = (null, true);
    foreach (Component component in Owner.Components) (component as Collider)?.Touch();
    foreach (Transform child in Children) child.Moved();
  }
}
