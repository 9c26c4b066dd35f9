using Numeric = System.Numerics.Quaternion;

namespace UnityEngine;

[Whole, Serializable]
public struct Quaternion(float x, float y, float z, float w) : IEquatable<Quaternion> {
  public float x = x, y = y, z = z, w = w;

  public static Quaternion identity => new(0, 0, 0, 1);

  public readonly Quaternion normalized => Dot(this, this) > 1e-20f ? From(Numeric.Normalize(AsNumeric)) : identity;
  private readonly Numeric AsNumeric => new(x, y, z, w);

  // About z, then x, then y, each from 0 to 360.
  public Vector3 eulerAngles {
    readonly get {
      Vector3 ahead = normalized * Vector3.forward, side = normalized * Vector3.right, top = normalized * Vector3.up;
      float level = new Vector2(ahead.x, ahead.z).magnitude;
      Vector3 angles = Mathf.Rad2Deg * (level > 1e-4f
          ? new Vector3(Mathf.Atan2(-ahead.y, level), Mathf.Atan2(ahead.x, ahead.z), Mathf.Atan2(side.y, top.y))
          : new Vector3(Mathf.Atan2(-ahead.y, 0), Mathf.Atan2(-side.z, side.x), 0));
      static float Positive(float angle) => angle < -1e-4f ? angle + 360 : Math.Max(angle, 0);
      return new(Positive(angles.x), Positive(angles.y), Positive(angles.z));
    }
    set => this = Euler(value);
  }

  public static Quaternion operator *(Quaternion lhs, Quaternion rhs) => From(lhs.AsNumeric * rhs.AsNumeric);
  public static bool operator ==(Quaternion lhs, Quaternion rhs) => Dot(lhs, rhs) > 1 - 1e-6f;
  public static bool operator !=(Quaternion lhs, Quaternion rhs) => !(lhs == rhs);

  public static Vector3 operator *(Quaternion rotation, Vector3 point) {
    Vector3 axis = new(rotation.x, rotation.y, rotation.z);
    Vector3 twist = 2 * Vector3.Cross(axis, point);
    return point + rotation.w * twist + Vector3.Cross(axis, twist);
  }

  public static float Dot(Quaternion a, Quaternion b) => a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w;
  public static Quaternion Inverse(Quaternion rotation) => From(Numeric.Conjugate(rotation.AsNumeric));
  public static Quaternion Normalize(Quaternion q) => q.normalized;
  public static Quaternion Euler(Vector3 euler) => Euler(euler.x, euler.y, euler.z);
  public static Quaternion Lerp(Quaternion a, Quaternion b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Quaternion Slerp(Quaternion a, Quaternion b, float t) => SlerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Quaternion LookRotation(Vector3 forward) => LookRotation(forward, Vector3.up);

  public static Quaternion Euler(float x, float y, float z) =>
      AngleAxis(y, Vector3.up) * AngleAxis(x, Vector3.right) * AngleAxis(z, Vector3.forward);

  public static Quaternion LerpUnclamped(Quaternion a, Quaternion b, float t) =>
      From(Numeric.Lerp(a.normalized.AsNumeric, b.normalized.AsNumeric, t));

  public static Quaternion SlerpUnclamped(Quaternion a, Quaternion b, float t) =>
      From(Numeric.Slerp(a.AsNumeric, b.AsNumeric, t)).normalized;

  public static float Angle(Quaternion a, Quaternion b) {
    (Inverse(a) * b).ToAngleAxis(out float angle, out _);
    return Math.Min(angle, 360 - angle);
  }

  public static Quaternion AngleAxis(float angle, Vector3 axis) {
    if (axis.normalized == Vector3.zero) return identity;
    Vector3 part = axis.normalized * Mathf.Sin(angle * Mathf.Deg2Rad / 2);
    return new(part.x, part.y, part.z, Mathf.Cos(angle * Mathf.Deg2Rad / 2));
  }

  public static Quaternion FromToRotation(Vector3 fromDirection, Vector3 toDirection) =>
      AngleAxis(Vector3.Angle(fromDirection, toDirection), Vector3.AxisBetween(fromDirection, toDirection));

  public static Quaternion LookRotation(Vector3 forward, Vector3 upwards) {
    Vector3 ahead = forward.normalized, side = Vector3.Cross(upwards, ahead).normalized;
    if (side == Vector3.zero) return FromToRotation(Vector3.forward, ahead);
    Vector3 top = Vector3.Cross(ahead, side);
    return From(Numeric.CreateFromRotationMatrix(
        new(side.x, side.y, side.z, 0, top.x, top.y, top.z, 0, ahead.x, ahead.y, ahead.z, 0, 0, 0, 0, 1)));
  }

  public static Quaternion RotateTowards(Quaternion from, Quaternion to, float maxDegreesDelta) =>
      Angle(from, to) <= maxDegreesDelta ? to : SlerpUnclamped(from, to, maxDegreesDelta / Angle(from, to));

  public readonly void ToAngleAxis(out float angle, out Vector3 axis) {
    Vector3 part = new(x, y, z);
    angle = 2 * Mathf.Atan2(part.magnitude, w) * Mathf.Rad2Deg;
    axis = part == Vector3.zero ? Vector3.right : part.normalized;
  }

  public void Set(float newX, float newY, float newZ, float newW) => this = new(newX, newY, newZ, newW);
  public void Normalize() => this = normalized;
  public void SetLookRotation(Vector3 view) => this = LookRotation(view);
  public void SetLookRotation(Vector3 view, Vector3 up) => this = LookRotation(view, up);
  public void SetFromToRotation(Vector3 from, Vector3 to) => this = FromToRotation(from, to);

  public readonly bool Equals(Quaternion other) => AsNumeric == other.AsNumeric;
  public override readonly bool Equals(object? obj) => obj is Quaternion other && Equals(other);
  public override readonly int GetHashCode() => new Vector3(x, y, z).GetHashCode();
  public override readonly string ToString() => Vector3.Listed("F5", x, y, z, w);

  private static Quaternion From(Numeric q) => new(q.X, q.Y, q.Z, q.W);
}
