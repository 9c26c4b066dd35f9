using static Playgrade.Unity.Bullet;

namespace Playgrade.Unity;

// Keeps Bullet in step with the scene. A solid collider with no Rigidbody is a fixed body of its own.
internal sealed class Simulation {
  private readonly Dictionary<int, Collider> colliders = [];
  private readonly List<Rigidbody> bodies = [];
  private readonly int[] layersMet = [.. Enumerable.Repeat(-1, 32)];
  private readonly HashSet<(Collider, Collider)> ignored = [];
  private readonly Touches touches = new();

  public Simulation(float friction) {
    reset_colliders();
    reset_bodies(friction);
    Map settings = Project.Here.Settings("DynamicsManager");
    Gravity = new(0, (float)settings.Part("m_Gravity").Number("y", -9.81), 0);
    QueriesHitTriggers = settings.Number("m_QueriesHitTriggers", 1) != 0;
    List<object> matrix = settings.Find("m_LayerCollisionMatrix") as List<object> ??
                          Map.Unpacked(settings.Text("m_LayerCollisionMatrix"), 4);
    foreach ((int layer, object met) in matrix.Take(32).Index()) layersMet[layer] = (int)(long)Map.Parse($"{met}");
  }

  public List<Collider> Touched { get; } = [];
  public bool QueriesHitTriggers { get; set; }

  public Vector3 Gravity {
    get;
    set {
      field = value;
      foreach (Rigidbody body in bodies) body.NeedsRebuilding = true;
    }
  }

  public Collider this[int id] => colliders[id];

  public bool LayersMeet(int one, int other) => (layersMet[one] >> other & 1) != 0;

  public bool Meet(Collider one, Collider other) =>
      LayersMeet(one.Owner.layer, other.Owner.layer) && !ignored.Contains((one, other));

  public void LetLayersMeet(int one, int other, bool meet) {
    foreach ((int from, int to) in ((int, int)[])[(one, other), (other, one)]) {
      layersMet[from] = layersMet[from] & ~(1 << to) | (meet ? 1 << to : 0);
    }
    foreach (Collider collider in colliders.Values) collider.Reshape();
  }

  public void Ignore(Collider one, Collider other, bool ignores) {
    Sync();
    foreach (var pair in ((Collider, Collider)[])[(one, other), (other, one)]) {
      _ = ignores ? ignored.Add(pair) : ignored.Remove(pair);
      ignore_each_other(BodyId(pair.Item1), BodyId(pair.Item2), ignores ? 1 : 0);
    }
  }

  public void Follow(Rigidbody body) {
    bodies.Remove(body);
    remove_body(body.Id);
    if (body.IsLive) bodies.Add(body);
  }

  public void Step() {
    Sync();
    foreach (Rigidbody body in bodies) {
      if (body.Owner.GetComponent<ConstantForce>() is { IsLive: true } constant) constant.ActOn(body);
      body.ApplyForces();
      Motion now = MotionOf(body);
      if (now != body.Placed) move_body(body.Placed = now);
    }
    Hit[] overlaps = TriggerPairs();
    Dictionary<int, Motion> moved = Bullet.Step(Time.fixedDeltaTime).ToDictionary(motion => motion.Body);
    List<(Collider, Collider, Collision)> contacts = [.. Contacts().GroupBy(hit => (hit.Collider, hit.Other))
        .Select(pair => (this[pair.Key.Collider], this[pair.Key.Other],
                         new Collision(this[pair.Key.Other], this[pair.Key.Collider], pair)))];
    // A parent first, as its move carries its children along.
    foreach (Rigidbody body in bodies.Where(one => moved.ContainsKey(one.Id))
                 .OrderBy(one => one.Owner.Place.Ancestry().Count())) {
      (_, Bullet.Pose pose, body.velocity, body.angularVelocity) = moved[body.Id];
      body.Owner.Place.SetPositionAndRotation(pose.Position, pose.Rotation);
      body.Placed = MotionOf(body);
    }
    touches.Announce([.. overlaps.Select(hit => (this[hit.Collider], this[hit.Other])).Where(CanOverlap)], contacts);
  }

  // Bullet learns of what scripts have changed.
  public void Sync() {
    foreach (Collider collider in Touched) Place(collider);
    Touched.Clear();
    foreach (Rigidbody body in bodies) {
      if (body.NeedsRebuilding) Rebuild(body);
    }
  }

  private static int BodyId(Collider collider) => collider.Placed?.Body?.Id ?? collider.Id;
  private static bool IsSolid(Collider collider) => !collider.isTrigger;

  private static Motion MotionOf(Rigidbody body) =>
      new(body.Id, Bullet.Pose.Of(body.Owner.Place), body.velocity, body.angularVelocity);

  private bool CanOverlap((Collider One, Collider Other) pair) =>
      BodyId(pair.One) != BodyId(pair.Other) && Meet(pair.One, pair.Other);

  private void Place(Collider collider) {
    bool isThere = collider.IsLive && collider.HasShape;
    Rigidbody? body = isThere && collider.attachedRigidbody is { IsLive: true } owner ? owner : null;
    Shape shape = isThere ? collider.WorldShape : default;
    Shape own = shape with { Pose = shape.Pose.SeenFrom(body is null ? shape.Pose : Bullet.Pose.Of(body.Owner.Place)) };
    bool isOnlyMoved = isThere && !collider.IsReshaped && collider.Placed is var (before, oldBody) &&
                       ReferenceEquals(oldBody, body) && before.IsNear(own);
    (collider.IsTouched, collider.IsReshaped) = (false, false);
    var standing = new Motion(collider.Id, shape.Pose, default, default);
    if (isOnlyMoved) {
      move_collider(collider.Id, shape.Pose);
      if (body is null && IsSolid(collider)) move_body(standing);
      return;
    }
    collider.Placed?.Body?.NeedsRebuilding = true;
    body?.NeedsRebuilding = true;
    remove_body(collider.Id);
    remove_collider(collider.Id);
    colliders.Remove(collider.Id);
    collider.Placed = isThere ? (own, body) : null;
    if (!isThere) return;
    colliders[collider.Id] = collider;
    bool isCarried = body is not null || collider is CharacterController;
    put_collider(collider.Id, shape, (collider.isTrigger ? 1 : 0) | (isCarried ? 2 : 0));
    if (body is null && IsSolid(collider)) put_body(standing, TraitsOf(collider), [new(collider.Id, own)], 1, out _);
  }

  private void Rebuild(Rigidbody body) {
    Collider[] solids = [.. body.Owner.GetComponentsInChildren<Collider>()
        .Where(one => ReferenceEquals(one.Placed?.Body, body) && IsSolid(one))];
    Traits traits = TraitsOf(solids.FirstOrDefault()) with {
      Mode = body.isKinematic ? Mode.Kinematic : Mode.Dynamic, Mass = body.mass, Drag = body.drag,
      AngularDrag = body.angularDrag, MostSpin = body.maxAngularVelocity, Constraints = body.constraints,
      Gravity = body.useGravity ? Gravity : default, IsContinuous = (int)body.collisionDetectionMode,
    };
    if (!body.detectCollisions) traits = traits with { LayersMet = 0 };
    put_body(body.Placed = MotionOf(body), traits, [.. solids.Select(one => new Part(one.Id, one.Placed!.Value.Shape))],
             solids.Length, out body.Inertia);
    body.NeedsRebuilding = false;
    foreach ((Collider one, Collider other) in ignored) ignore_each_other(BodyId(one), BodyId(other), 1);
  }

  private Traits TraitsOf(Collider? collider) {
    PhysicMaterial? material = collider?.sharedMaterial;
    int layer = collider?.Owner.layer ?? 0;
    return new() {
      Friction = new(material?.dynamicFriction ?? 0.6f, material?.frictionCombine ?? 0),
      Bounce = new(material?.bounciness ?? 0, material?.bounceCombine ?? 0),
      Layer = layer, LayersMet = layersMet[layer],
    };
  }
}
