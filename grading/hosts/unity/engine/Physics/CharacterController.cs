namespace UnityEngine;

[Flags]
public enum CollisionFlags { None, Sides, Above, Below = 4, CollidedSides = 1, CollidedAbove = 2, CollidedBelow = 4 }

public sealed record ControllerColliderHit(CharacterController controller, Collider collider, Vector3 point,
                                           Vector3 normal, Vector3 moveDirection) {
  public GameObject gameObject => collider.gameObject;
  public Transform transform => collider.transform;
  public Rigidbody? rigidbody => collider.attachedRigidbody;
}

// It moves in short steps, and after each one leaves whatever Bullet says that it has entered.
public class CharacterController : Collider {
  private float fallingSpeed;

  [field: Saved("m_Center")] public Vector3 center { get; set => Reshape(ref field, value); }
  [field: Saved("m_Radius")] public float radius { get; set => Reshape(ref field, value); } = 0.5f;
  [field: Saved("m_Height")] public float height { get; set => Reshape(ref field, value); } = 2;
  [field: Saved("m_SlopeLimit")] public float slopeLimit { get; set; } = 45;
  [field: Saved("m_StepOffset")] public float stepOffset { get; set; } = 0.3f;
  [field: Saved("m_SkinWidth")] public float skinWidth { get; set; } = 0.08f;
  public float minMoveDistance { get; set; }
  public bool detectCollisions { get; set; } = true;
  public CollisionFlags collisionFlags { get; private set; }
  public Vector3 velocity { get; private set; }
  public bool isGrounded => collisionFlags.HasFlag(CollisionFlags.Below);

  internal override Bullet.Shape WorldShape => Round(Bullet.Kind.Capsule, center, radius, height, 1);

  public bool SimpleMove(Vector3 speed) {
    fallingSpeed = (isGrounded ? 0 : fallingSpeed) + Physics.gravity.y * Time.deltaTime;
    Move(speed with { y = fallingSpeed } * Time.deltaTime);
    return isGrounded;
  }

  public CollisionFlags Move(Vector3 motion) {
    if (!IsLive || !motion.IsFinite) return CollisionFlags.None;
    Run.Now.Physics.Sync();
    Bullet.Shape shape = WorldShape;
    Vector3 start = shape.Pose.Position, place = start;
    List<ControllerColliderHit> hits = [];
    collisionFlags = CollisionFlags.None;
    int steps = (int)Math.Clamp(Math.Ceiling(motion.magnitude * 2 / shape.Half.x), 1, 100);
    for (int step = 0; step < steps; ++step) {
      place += motion / steps;
      for (int tries = 0; tries < 4 && Deepest(shape, place) is Bullet.Hit hit; ++tries) {
        bool isGround = Vector3.Angle(hit.Normal, Vector3.up) <= slopeLimit;
        place -= (isGround ? Vector3.up / Math.Max(hit.Normal.y, 0.5f) : hit.Normal) * hit.Distance;
        collisionFlags |= isGround ? CollisionFlags.Below : hit.Normal.y < -0.7 ? CollisionFlags.Above
                                                                                 : CollisionFlags.Sides;
        hits.Add(new(this, Run.Now.Physics[hit.Collider], hit.Point, hit.Normal, motion.normalized));
      }
    }
    transform.position += place - start;
    velocity = Time.deltaTime > 0 ? (place - start) / Time.deltaTime : default;
    foreach (ControllerColliderHit hit in hits.DistinctBy(one => one.collider))
      SendMessage("OnControllerColliderHit", hit);
    return collisionFlags;
  }

  private Bullet.Hit? Deepest(Bullet.Shape shape, Vector3 place) {
    bool Blocks(Collider one) =>
        !one.isTrigger && !one.Owner.Place.IsChildOf(transform) && Run.Now.Physics.Meet(this, one);
    return Bullet.Overlaps(shape with { Pose = new(place, Quaternion.identity) })
        .Where(hit => hit.Distance < -1e-5 && Blocks(Run.Now.Physics[hit.Collider]))
        .OrderBy(hit => hit.Distance).Cast<Bullet.Hit?>().FirstOrDefault();
  }
}
