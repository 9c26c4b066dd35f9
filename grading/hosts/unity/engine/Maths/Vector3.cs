namespace UnityEngine;

[Whole, Serializable]
public struct Vector3(float x, float y, float z = 0) : IEquatable<Vector3> {
  public const float kEpsilon = 1e-5f;

  public float x = x, y = y, z = z;

  public static Vector3 zero => default;
  public static Vector3 one => new(1, 1, 1);
  public static Vector3 right => new(1, 0, 0);
  public static Vector3 left => new(-1, 0, 0);
  public static Vector3 up => new(0, 1, 0);
  public static Vector3 down => new(0, -1, 0);
  public static Vector3 forward => new(0, 0, 1);
  public static Vector3 back => new(0, 0, -1);
  public static Vector3 positiveInfinity => one * Mathf.Infinity;
  public static Vector3 negativeInfinity => one * Mathf.NegativeInfinity;

  public readonly float sqrMagnitude => x * x + y * y + z * z;
  public readonly float magnitude => Mathf.Sqrt(sqrMagnitude);
  public readonly Vector3 normalized => magnitude > kEpsilon ? this / magnitude : zero;
  internal readonly bool IsFinite => float.IsFinite(x + y + z);
  internal readonly Vector3 Absolute => new(Math.Abs(x), Math.Abs(y), Math.Abs(z));

  public float this[int index] {
    readonly get => index == 0 ? x : index == 1 ? y : z;
    set => (index == 0 ? ref x : ref index == 1 ? ref y : ref z) = value;
  }

  public static Vector3 operator +(Vector3 a, Vector3 b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3 operator -(Vector3 a, Vector3 b) => new(a.x - b.x, a.y - b.y, a.z - b.z);
  public static Vector3 operator -(Vector3 a) => new(-a.x, -a.y, -a.z);
  public static Vector3 operator *(Vector3 a, float d) => new(a.x * d, a.y * d, a.z * d);
  public static Vector3 operator *(float d, Vector3 a) => a * d;
  public static Vector3 operator /(Vector3 a, float d) => new(a.x / d, a.y / d, a.z / d);
  public static bool operator ==(Vector3 lhs, Vector3 rhs) => (lhs - rhs).sqrMagnitude < kEpsilon * kEpsilon;
  public static bool operator !=(Vector3 lhs, Vector3 rhs) => !(lhs == rhs);

  public void Set(float newX, float newY, float newZ) => this = new(newX, newY, newZ);
  public void Normalize() => this = normalized;
  public void Scale(Vector3 scale) => this = Scale(this, scale);
  public static Vector3 Normalize(Vector3 value) => value.normalized;
  public static Vector3 Scale(Vector3 a, Vector3 b) => new(a.x * b.x, a.y * b.y, a.z * b.z);
  public static float Magnitude(Vector3 vector) => vector.magnitude;
  public static float SqrMagnitude(Vector3 vector) => vector.sqrMagnitude;
  public static float Distance(Vector3 a, Vector3 b) => (a - b).magnitude;
  public static float Dot(Vector3 lhs, Vector3 rhs) => lhs.x * rhs.x + lhs.y * rhs.y + lhs.z * rhs.z;
  public static Vector3 Lerp(Vector3 a, Vector3 b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Vector3 LerpUnclamped(Vector3 a, Vector3 b, float t) => a + (b - a) * t;
  public static Vector3 Slerp(Vector3 a, Vector3 b, float t) => SlerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Vector3 ProjectOnPlane(Vector3 vector, Vector3 planeNormal) => vector - Project(vector, planeNormal);
  public static Vector3 Min(Vector3 a, Vector3 b) => new(Mathf.Min(a.x, b.x), Mathf.Min(a.y, b.y), Mathf.Min(a.z, b.z));
  public static Vector3 Max(Vector3 a, Vector3 b) => -Min(-a, -b);

  public static Vector3 Cross(Vector3 lhs, Vector3 rhs) =>
      new(lhs.y * rhs.z - lhs.z * rhs.y, lhs.z * rhs.x - lhs.x * rhs.z, lhs.x * rhs.y - lhs.y * rhs.x);

  public static Vector3 Project(Vector3 vector, Vector3 onNormal) =>
      onNormal.normalized * Dot(vector, onNormal.normalized);

  public static Vector3 Reflect(Vector3 inDirection, Vector3 inNormal) =>
      inDirection - 2 * Dot(inDirection, inNormal) * inNormal;

  public static Vector3 ClampMagnitude(Vector3 vector, float maxLength) =>
      vector.magnitude > maxLength ? vector.normalized * maxLength : vector;

  public static float Angle(Vector3 from, Vector3 to) => Mathf.Atan2(Cross(from, to).magnitude, Dot(from, to)) *
      Mathf.Rad2Deg;

  public static float SignedAngle(Vector3 from, Vector3 to, Vector3 axis) =>
      Angle(from, to) * Mathf.Sign(Dot(axis, Cross(from, to)));

  public static Vector3 MoveTowards(Vector3 current, Vector3 target, float maxDistanceDelta) {
    float distance = Distance(current, target);
    bool arrives = distance == 0 || distance <= maxDistanceDelta;
    return arrives ? target : LerpUnclamped(current, target, maxDistanceDelta / distance);
  }

  public static Vector3 SlerpUnclamped(Vector3 a, Vector3 b, float t) {
    if (a == zero || b == zero) return LerpUnclamped(a, b, t);
    return Quaternion.AngleAxis(Angle(a, b) * t, AxisBetween(a, b)) * a.normalized *
           Mathf.LerpUnclamped(a.magnitude, b.magnitude, t);
  }

  public static Vector3 RotateTowards(Vector3 current, Vector3 target, float maxRadiansDelta, float maxMagnitudeDelta) {
    if (current == zero || target == zero) return MoveTowards(current, target, maxMagnitudeDelta);
    float angle = Angle(current, target);
    float turn = Mathf.Clamp(maxRadiansDelta * Mathf.Rad2Deg, angle - 180, angle);
    return Quaternion.AngleAxis(turn, AxisBetween(current, target)) * current.normalized *
           Mathf.MoveTowards(current.magnitude, target.magnitude, maxMagnitudeDelta);
  }

  // A critically damped spring.
  public static Vector3 SmoothDamp(Vector3 current, Vector3 target, ref Vector3 currentVelocity, float smoothTime,
                                   float maxSpeed = Mathf.Infinity, float deltaTime = -1) {
    float seconds = deltaTime < 0 ? Time.deltaTime : deltaTime;
    smoothTime = Mathf.Max(smoothTime, 1e-4f);
    float stiffness = 2 / smoothTime;
    Vector3 gap = ClampMagnitude(current - target, maxSpeed * smoothTime);
    Vector3 pull = (currentVelocity + stiffness * gap) * seconds;
    float decay = Mathf.Exp(-stiffness * seconds);
    Vector3 next = current - gap + (gap + pull) * decay;
    bool overshoots = Dot(target - current, next - target) > 0;
    currentVelocity = overshoots ? zero : (currentVelocity - stiffness * pull) * decay;
    return overshoots ? target : next;
  }

  public static void OrthoNormalize(ref Vector3 normal, ref Vector3 tangent) {
    normal.Normalize();
    tangent = ProjectOnPlane(tangent, normal).normalized;
  }

  // Any that is square to both.
  internal static Vector3 AxisBetween(Vector3 a, Vector3 b) {
    Vector3 axis = Cross(a.normalized, b.normalized).normalized;
    return axis != zero ? axis : Cross(a.normalized, Math.Abs(a.normalized.x) < 0.9f ? right : forward).normalized;
  }

  public readonly bool Equals(Vector3 other) => x == other.x && y == other.y && z == other.z;
  public override readonly bool Equals(object? obj) => obj is Vector3 other && Equals(other);
  public override readonly int GetHashCode() => x.GetHashCode() ^ (y.GetHashCode() << 2) ^ (z.GetHashCode() >> 2);
  public override readonly string ToString() => ToString("F2");
  public readonly string ToString(string format) => Listed(format, x, y, z);

  internal static string Listed(string format, params float[] parts) =>
      $"({string.Join(", ", parts.Select(part => part.ToString(format, CultureInfo.InvariantCulture)))})";
}
