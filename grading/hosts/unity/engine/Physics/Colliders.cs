using static Playgrade.Unity.Bullet;

namespace UnityEngine;

public enum PhysicMaterialCombine { Average, Multiply, Minimum, Maximum }

public class PhysicMaterial : Object {
  public float dynamicFriction = 0.6f, staticFriction = 0.6f, bounciness;
  public PhysicMaterialCombine frictionCombine, bounceCombine;

  public PhysicMaterial() { }
  public PhysicMaterial(string name) => this.name = name;
}

public class Collider : Component {
  // What Bullet has of it.
  internal (Shape Shape, Rigidbody? Body)? Placed;
  internal bool IsReshaped, IsTouched;

  public bool enabled { get => IsEnabled; set => IsEnabled = value; }
  [field: Saved("m_IsTrigger")] public bool isTrigger { get; set => Reshape(ref field, value); }
  [field: Saved("m_Material")] public PhysicMaterial? sharedMaterial { get; set => Reshape(ref field, value); }
  public float contactOffset { get; set; } = 0.01f;

  public PhysicMaterial material {
    get => sharedMaterial = sharedMaterial ?? new();
    set => sharedMaterial = value;
  }

  public Rigidbody? attachedRigidbody {
    get {
      for (Transform? place = Owner.Place; place is not null; place = place.parent) {
        if (place.Owner.GetComponent<Rigidbody>() is Rigidbody body) return body;
      }
      return null;
    }
  }

  public Bounds bounds {
    get {
      if (!IsLive || !HasShape) return new(transform.position, default);
      Shape shape = WorldShape;
      Quaternion turn = shape.Pose.Rotation;
      return shape.Kind is Kind.Box or Kind.Cylinder ? Bounds.Around(shape.Pose.Position, shape.Half, turn)
          : new(shape.Pose.Position,
                2 * ((turn * Vector3.up).Absolute * (shape.Half.y - shape.Half.x) + Vector3.one * shape.Half.x));
    }
  }

  internal virtual bool HasShape => true;
  internal virtual Shape WorldShape => Placing(Kind.Box, default, default);

  public Vector3 ClosestPointOnBounds(Vector3 position) => bounds.ClosestPoint(position);

  public Vector3 ClosestPoint(Vector3 position) {
    (Kind kind, Vector3 half, Bullet.Pose pose) = WorldShape;
    Vector3 own = Quaternion.Inverse(pose.Rotation) * (position - pose.Position);
    float radius = kind is Kind.Sphere or Kind.Capsule ? half.x : 0;
    Vector3 core = new Bounds(default, 2 * (half - Vector3.one * radius)).ClosestPoint(own);
    return pose.Position + pose.Rotation * Vector3.MoveTowards(core, own, radius);
  }

  public bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance) {
    hitInfo = Physics.RaycastAll(ray, maxDistance, -1, QueryTriggerInteraction.Collide)
        .FirstOrDefault(hit => hit.collider == this);
    return hitInfo.collider;
  }

  // It may have moved.
  internal void Touch() {
    if (!IsTouched && (IsLive || Placed != null)) Run.Now.Physics.Touched.Add(this);
    IsTouched |= IsLive || Placed != null;
  }

  internal void Reshape() {
    IsReshaped = true;
    Touch();
  }

  internal override void LifeChanged() => Reshape();

  private protected void Reshape<T>(ref T part, T value) {
    part = value;
    Reshape();
  }

  private protected Shape Placing(Kind kind, Vector3 centre, Vector3 size) => new(
      kind, Vector3.Scale(size, Owner.Place.lossyScale).Absolute / 2,
      new(Owner.Place.TransformPoint(centre), Owner.Place.rotation));

  // A round shape stays round, however it is scaled. `along` is 0 for x, 1 for y and 2 for z.
  private protected Shape Round(Kind kind, Vector3 centre, float radius, float height, int along) {
    Vector3 scale = Owner.Place.lossyScale.Absolute;
    float wide = Math.Abs(radius) * Mathf.Max(scale[(along + 1) % 3], scale[(along + 2) % 3],
                                               kind == Kind.Sphere ? scale[along] : 0);
    Quaternion tilt = along == 1 ? Quaternion.identity : Quaternion.Euler(along == 2 ? 90 : 0, 0, along == 0 ? 90 : 0);
    float tall = Math.Max(height * scale[along] / 2, kind == Kind.Cylinder ? 0 : wide);
    return new(kind, new(wide, tall, wide), new(Owner.Place.TransformPoint(centre), Owner.Place.rotation * tilt));
  }
}

public class BoxCollider : Collider {
  [field: Saved("m_Center")] public Vector3 center { get; set => Reshape(ref field, value); }
  [field: Saved("m_Size")] public Vector3 size { get; set => Reshape(ref field, value); } = Vector3.one;

  internal override Shape WorldShape => Placing(Kind.Box, center, size);

  internal override void Added() => size = GetComponent<MeshFilter>()?.sharedMesh?.bounds.size ?? Vector3.one;
}

public class SphereCollider : Collider {
  [field: Saved("m_Center")] public Vector3 center { get; set => Reshape(ref field, value); }
  [field: Saved("m_Radius")] public float radius { get; set => Reshape(ref field, value); } = 0.5f;

  internal override Shape WorldShape => Round(Kind.Sphere, center, radius, 0, 1);
}

public class CapsuleCollider : Collider {
  [field: Saved("m_Center")] public Vector3 center { get; set => Reshape(ref field, value); }
  [field: Saved("m_Radius")] public float radius { get; set => Reshape(ref field, value); } = 0.5f;
  [field: Saved("m_Height")] public float height { get; set => Reshape(ref field, value); } = 1;
  [field: Saved("m_Direction")] public int direction { get; set => Reshape(ref field, value); } = 1;

  internal override Shape WorldShape => Round(Kind.Capsule, center, radius, height, Math.Clamp(direction, 0, 2));

  internal override void Added() => height = GetComponent<MeshFilter>()?.sharedMesh?.bounds.size.y ?? 1;
}

public class MeshCollider : Collider {
  // A plane has no thickness, but Bullet holds things up more surely on a slab.
  private const float SlabThickness = 1;

  [field: Saved("m_Mesh")] public Mesh? sharedMesh { get; set => Reshape(ref field, value); }
  [field: Saved("m_Convex")] public bool convex { get; set; }

  internal override bool HasShape => sharedMesh?.Primitive != null;

  internal override Shape WorldShape => sharedMesh!.Primitive switch {
    PrimitiveType.Sphere => Round(Kind.Sphere, default, 0.5f, 0, 1),
    PrimitiveType.Capsule => Round(Kind.Capsule, default, 0.5f, 2, 1),
    PrimitiveType.Cylinder => Round(Kind.Cylinder, default, 0.5f, 2, 1),
    PrimitiveType.Plane when !isTrigger => Slab(Vector3.down),
    PrimitiveType.Quad when !isTrigger => Slab(Vector3.forward),
    _ => Placing(Kind.Box, default, sharedMesh.bounds.size),
  };

  internal override void Added() => sharedMesh = GetComponent<MeshFilter>()?.sharedMesh;

  internal override void LifeChanged() {
    if (IsLive && sharedMesh is { Primitive: null }) {
      Run.Now.Limits.Note($"The collider of {name} has the shape of a mesh that Playgrade cannot read.");
    }
    base.LifeChanged();
  }

  private Shape Slab(Vector3 behind) {
    Shape flat = Placing(Kind.Box, default, sharedMesh!.bounds.size);
    float half = Math.Min(SlabThickness, flat.Half.magnitude / 5) / 2;
    return new(Kind.Box, flat.Half + behind.Absolute * half,
               flat.Pose with { Position = flat.Pose.Position + flat.Pose.Rotation * behind * half });
  }
}
