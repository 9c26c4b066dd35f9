namespace UnityEngine;

public enum ForceMode { Force, Impulse, VelocityChange, Acceleration = 5 }
public enum RigidbodyInterpolation { None, Interpolate, Extrapolate }
public enum CollisionDetectionMode { Discrete, Continuous, ContinuousDynamic, ContinuousSpeculative }

[Flags]
public enum RigidbodyConstraints {
  None, FreezePositionX = 2, FreezePositionY = 4, FreezePositionZ = 8, FreezePosition = 14,
  FreezeRotationX = 16, FreezeRotationY = 32, FreezeRotationZ = 64, FreezeRotation = 112, FreezeAll = 126,
}

// Forces add up, and act in the next step of physics.
[Whole]
public class Rigidbody : Component {
  internal bool NeedsRebuilding = true;
  internal Vector3 Inertia = Vector3.one;
  // What Bullet has of it.
  internal Bullet.Motion Placed;
  private Vector3 push, twist, impulse, angularImpulse;

  [field: Saved("m_Mass")] public float mass { get; set => Rebuild(ref field, Math.Max(value, 1e-7f)); } = 1;
  [field: Saved("m_Drag", "m_LinearDamping")] public float drag { get; set => Rebuild(ref field, value); }
  [field: Saved("m_UseGravity")] public bool useGravity { get; set => Rebuild(ref field, value); } = true;
  [field: Saved("m_IsKinematic")] public bool isKinematic { get; set => Rebuild(ref field, value); }
  [field: Saved("m_Constraints")] public RigidbodyConstraints constraints { get; set => Rebuild(ref field, value); }
  public float maxAngularVelocity { get; set => Rebuild(ref field, value); } = 7;
  public bool detectCollisions { get; set => Rebuild(ref field, value); } = true;
  public Vector3 velocity { get => isKinematic ? default : field; set => field = value.IsFinite ? value : field; }
  public Vector3 angularVelocity {
    get => isKinematic ? default : field;
    set => field = value.IsFinite ? value : field;
  }
  public Vector3 linearVelocity { get => velocity; set => velocity = value; }
  public float linearDamping { get => drag; set => drag = value; }
  public float angularDamping { get => angularDrag; set => angularDrag = value; }
  public Vector3 position { get => transform.position; set => transform.position = value; }
  public Quaternion rotation { get => transform.rotation; set => transform.rotation = value; }
  public Vector3 worldCenterOfMass => position;
  public Vector3 centerOfMass { get => default; set => Limits.Meet("Rigidbody.centerOfMass"); }
  public Vector3 inertiaTensor { get => Inertia; set => Limits.Meet("Rigidbody.inertiaTensor"); }
  public float maxLinearVelocity { get; set; } = 1e16f;
  public RigidbodyInterpolation interpolation { get; set; }
  public float sleepThreshold { get; set; }
  public float maxDepenetrationVelocity { get; set; }
  public int solverIterations { get; set; }

  [field: Saved("m_AngularDrag", "m_AngularDamping")]
  public float angularDrag { get; set => Rebuild(ref field, value); } = 0.05f;

  [field: Saved("m_CollisionDetection")]
  public CollisionDetectionMode collisionDetectionMode { get; set => Rebuild(ref field, value); }

  public bool freezeRotation {
    get => constraints.HasFlag(RigidbodyConstraints.FreezeRotation);
    set => constraints = constraints & RigidbodyConstraints.FreezePosition |
                         (value ? RigidbodyConstraints.FreezeRotation : 0);
  }

  public void AddForce(float x, float y, float z, ForceMode mode = 0) => AddForce(new(x, y, z), mode);
  public void AddTorque(float x, float y, float z, ForceMode mode = 0) => AddTorque(new(x, y, z), mode);
  public void AddRelativeForce(float x, float y, float z, ForceMode mode = 0) => AddRelativeForce(new(x, y, z), mode);
  public void AddRelativeTorque(float x, float y, float z, ForceMode mode = 0) => AddRelativeTorque(new(x, y, z), mode);
  public void AddRelativeForce(Vector3 force, ForceMode mode = 0) => AddForce(rotation * force, mode);
  public void AddRelativeTorque(Vector3 torque, ForceMode mode = 0) => AddTorque(rotation * torque, mode);
  public void AddForce(Vector3 force, ForceMode mode = 0) => Add(force, mode, ref impulse, ref push);
  public void AddTorque(Vector3 torque, ForceMode mode = 0) => Add(torque, mode, ref angularImpulse, ref twist);
  public void MovePosition(Vector3 position) => this.position = position;
  public void MoveRotation(Quaternion rot) => rotation = rot;
  public void Move(Vector3 position, Quaternion rotation) => transform.SetPositionAndRotation(position, rotation);
  public Vector3 GetPointVelocity(Vector3 worldPoint) =>
      velocity + Vector3.Cross(angularVelocity, worldPoint - position);
  public bool IsSleeping() => velocity == default && angularVelocity == default;
  public void Sleep() => velocity = angularVelocity = default;
  public void WakeUp() { }
  public void ResetCenterOfMass() { }
  public void ResetInertiaTensor() { }

  public void AddForceAtPosition(Vector3 force, Vector3 position, ForceMode mode = 0) {
    AddForce(force, mode);
    AddTorque(Vector3.Cross(position - this.position, force), mode);
  }

  public void AddExplosionForce(float explosionForce, Vector3 explosionPosition, float explosionRadius,
                                float upwardsModifier = 0, ForceMode mode = 0) {
    float distance = Vector3.Distance(position, explosionPosition);
    float share = explosionRadius > 0 ? Math.Max(1 - distance / explosionRadius, 0) : 1;
    AddForce((position - explosionPosition + Vector3.up * upwardsModifier).normalized * explosionForce * share, mode);
  }

  internal void ApplyForces() {
    Vector3 own = Quaternion.Inverse(rotation) * angularImpulse;
    velocity = Vector3.ClampMagnitude(velocity + push + impulse / mass, maxLinearVelocity);
    angularVelocity += twist + rotation * new Vector3(own.x / Inertia.x, own.y / Inertia.y, own.z / Inertia.z);
    push = twist = impulse = angularImpulse = default;
  }

  internal override void LifeChanged() {
    NeedsRebuilding = true;
    if (!IsLive) Sleep();
    Run.Now.Physics.Follow(this);
    foreach (Collider collider in Owner.GetComponentsInChildren<Collider>()) collider.Reshape();
  }

  private void Add(Vector3 amount, ForceMode mode, ref Vector3 byMass, ref Vector3 direct) {
    if (!Living(IsLive) || isKinematic || !amount.IsFinite) return;
    if (mode is ForceMode.Force or ForceMode.Acceleration) amount *= Time.fixedDeltaTime;
    (mode is ForceMode.Force or ForceMode.Impulse ? ref byMass : ref direct) += amount;
  }

  private void Rebuild<T>(ref T part, T value) {
    NeedsRebuilding |= !EqualityComparer<T>.Default.Equals(part, value);
    part = value;
  }
}

public class ConstantForce : Behaviour {
  [Saved("m_Force")] public Vector3 force;
  [Saved("m_RelativeForce")] public Vector3 relativeForce;
  [Saved("m_Torque")] public Vector3 torque;
  [Saved("m_RelativeTorque")] public Vector3 relativeTorque;

  internal void ActOn(Rigidbody body) {
    body.AddForce(force + body.rotation * relativeForce);
    body.AddTorque(torque + body.rotation * relativeTorque);
  }
}
