using System.Runtime.InteropServices;

namespace Playgrade.Unity;

// The library in ../../bullet/, which says what each of these does.
internal static unsafe class Bullet {
  public const string Library = "bullet";

  public enum Kind { Box, Sphere, Capsule, Cylinder, Point }
  public enum Mode { Fixed, Kinematic, Dynamic }

  [DllImport(Library)] public static extern void reset_colliders();
  [DllImport(Library)] public static extern void put_collider(int id, in Shape shape, int flags);
  [DllImport(Library)] public static extern void move_collider(int id, in Pose pose);
  [DllImport(Library)] public static extern void remove_collider(int id);
  [DllImport(Library)] public static extern void reset_bodies(float frictionScale);
  [DllImport(Library)] public static extern void move_body(in Motion motion);
  [DllImport(Library)] public static extern void remove_body(int id);
  [DllImport(Library)] public static extern void ignore_each_other(int one, int other, int ignores);

  [DllImport(Library)]
  public static extern void put_body(in Motion motion, in Traits traits, Part[] parts, int count, out Vector3 inertia);

  public static Hit[] TriggerPairs() => Copied(find_trigger_pairs(out Hit* found), found);
  public static Hit[] Cast(in Shape shape, Vector3 way) => Copied(cast_shape(shape, way, out Hit* found), found);
  public static Hit[] Overlaps(in Shape shape) => Copied(overlap_shape(shape, out Hit* found), found);
  public static Hit[] Contacts() => Copied(find_contacts(out Hit* found), found);
  public static Motion[] Step(float seconds) => Copied(step_bodies(seconds, out Motion* moved), moved);

  private static T[] Copied<T>(int count, T* items) where T : unmanaged => new Span<T>(items, count).ToArray();

  [DllImport(Library)] private static extern int find_trigger_pairs(out Hit* found);
  [DllImport(Library)] private static extern int cast_shape(in Shape shape, in Vector3 way, out Hit* found);
  [DllImport(Library)] private static extern int overlap_shape(in Shape shape, out Hit* found);
  [DllImport(Library)] private static extern int find_contacts(out Hit* found);
  [DllImport(Library)] private static extern int step_bodies(float seconds, out Motion* moved);

  public readonly record struct Pose(Vector3 Position, Quaternion Rotation) {
    public static Pose Of(Transform place) => new(place.position, place.rotation);

    public Pose SeenFrom(Pose origin) {
      Quaternion back = Quaternion.Inverse(origin.Rotation);
      return new(back * (Position - origin.Position), back * Rotation);
    }
  }

  public readonly record struct Shape(Kind Kind, Vector3 Half, Pose Pose) {
    // Rounding changes a part's place in its body a little with every move.
    public bool IsNear(Shape other) => Kind == other.Kind && (Half - other.Half).sqrMagnitude < 1e-6 &&
        (Pose.Position - other.Pose.Position).sqrMagnitude < 1e-6 && Pose.Rotation == other.Pose.Rotation;
  }

  public readonly record struct Hit(int Collider, int Other, Vector3 Point, Vector3 Normal, float Distance);
  public readonly record struct Part(int Collider, Shape Shape);
  public readonly record struct Surface(float Amount, PhysicMaterialCombine Combine);
  public readonly record struct Motion(int Body, Pose Pose, Vector3 Velocity, Vector3 Spin);

  public readonly record struct Traits(
      Mode Mode, float Mass, float Drag, float AngularDrag, float MostSpin, Vector3 Gravity, Surface Friction,
      Surface Bounce, RigidbodyConstraints Constraints, int Layer, int LayersMet, int IsContinuous);
}
