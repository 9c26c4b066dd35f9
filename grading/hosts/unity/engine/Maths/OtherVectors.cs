namespace UnityEngine;

[Whole, Serializable]
public struct Vector2(float x, float y) : IEquatable<Vector2> {
  public float x = x, y = y;

  public static Vector2 zero => default;
  public static Vector2 one => new(1, 1);
  public static Vector2 right => new(1, 0);
  public static Vector2 left => new(-1, 0);
  public static Vector2 up => new(0, 1);
  public static Vector2 down => new(0, -1);

  public readonly float sqrMagnitude => x * x + y * y;
  public readonly float magnitude => Mathf.Sqrt(sqrMagnitude);
  public readonly Vector2 normalized => Vector3.Normalize(this);

  public float this[int index] {
    readonly get => index == 0 ? x : y;
    set => (index == 0 ? ref x : ref y) = value;
  }

  public static implicit operator Vector2(Vector3 v) => new(v.x, v.y);
  public static implicit operator Vector3(Vector2 v) => new(v.x, v.y);
  public static Vector2 operator +(Vector2 a, Vector2 b) => new(a.x + b.x, a.y + b.y);
  public static Vector2 operator -(Vector2 a, Vector2 b) => new(a.x - b.x, a.y - b.y);
  public static Vector2 operator -(Vector2 a) => zero - a;
  public static Vector2 operator *(Vector2 a, Vector2 b) => new(a.x * b.x, a.y * b.y);
  public static Vector2 operator /(Vector2 a, Vector2 b) => new(a.x / b.x, a.y / b.y);
  public static Vector2 operator *(Vector2 a, float d) => new(a.x * d, a.y * d);
  public static Vector2 operator *(float d, Vector2 a) => a * d;
  public static Vector2 operator /(Vector2 a, float d) => new(a.x / d, a.y / d);
  public static bool operator ==(Vector2 lhs, Vector2 rhs) => (Vector3)lhs == (Vector3)rhs;
  public static bool operator !=(Vector2 lhs, Vector2 rhs) => !(lhs == rhs);

  public void Set(float newX, float newY) => this = new(newX, newY);
  public void Normalize() => this = normalized;
  public void Scale(Vector2 scale) => this *= scale;
  public static Vector2 Scale(Vector2 a, Vector2 b) => a * b;
  public static float Distance(Vector2 a, Vector2 b) => (a - b).magnitude;
  public static float Dot(Vector2 lhs, Vector2 rhs) => Vector3.Dot(lhs, rhs);
  public static float Angle(Vector2 from, Vector2 to) => Vector3.Angle(from, to);
  public static float SignedAngle(Vector2 from, Vector2 to) => Vector3.SignedAngle(from, to, Vector3.forward);
  public static Vector2 Perpendicular(Vector2 inDirection) => new(-inDirection.y, inDirection.x);
  public static Vector2 Lerp(Vector2 a, Vector2 b, float t) => Vector3.Lerp(a, b, t);
  public static Vector2 LerpUnclamped(Vector2 a, Vector2 b, float t) => a + (b - a) * t;
  public static Vector2 Min(Vector2 lhs, Vector2 rhs) => Vector3.Min(lhs, rhs);
  public static Vector2 Max(Vector2 lhs, Vector2 rhs) => Vector3.Max(lhs, rhs);
  public static Vector2 Reflect(Vector2 inDirection, Vector2 inNormal) => Vector3.Reflect(inDirection, inNormal);
  public static Vector2 ClampMagnitude(Vector2 vector, float maxLength) => Vector3.ClampMagnitude(vector, maxLength);

  public static Vector2 MoveTowards(Vector2 current, Vector2 target, float maxDistanceDelta) =>
      Vector3.MoveTowards(current, target, maxDistanceDelta);

  public static Vector2 SmoothDamp(Vector2 current, Vector2 target, ref Vector2 currentVelocity, float smoothTime,
                                   float maxSpeed = Mathf.Infinity, float deltaTime = -1) {
    Vector3 velocity = currentVelocity;
    Vector2 next = Vector3.SmoothDamp(current, target, ref velocity, smoothTime, maxSpeed, deltaTime);
    currentVelocity = velocity;
    return next;
  }

  public readonly bool Equals(Vector2 other) => x == other.x && y == other.y;
  public override readonly bool Equals(object? obj) => obj is Vector2 other && Equals(other);
  public override readonly int GetHashCode() => ((Vector3)this).GetHashCode();
  public override readonly string ToString() => ToString("F2");
  public readonly string ToString(string format) => Vector3.Listed(format, x, y);
}

[Serializable]
public record struct Vector4(float x, float y, float z = 0, float w = 0) {
  public float x = x, y = y, z = z, w = w;

  public static Vector4 zero => default;
  public static Vector4 one => new(1, 1, 1, 1);

  public static implicit operator Vector4(Vector3 v) => new(v.x, v.y, v.z);
  public static implicit operator Vector3(Vector4 v) => new(v.x, v.y, v.z);
  public static Vector4 operator +(Vector4 a, Vector4 b) => (Color)a + (Color)b;
  public static Vector4 operator *(Vector4 a, float d) => (Color)a * d;
}

[Serializable]
public record struct Vector2Int(int x, int y) {
  public int x = x, y = y;

  public static Vector2Int zero => default;
  public static Vector2Int one => new(1, 1);
  public static Vector2Int right => new(1, 0);
  public static Vector2Int left => new(-1, 0);
  public static Vector2Int up => new(0, 1);
  public static Vector2Int down => new(0, -1);

  public static implicit operator Vector2(Vector2Int v) => new(v.x, v.y);
  public static Vector2Int operator +(Vector2Int a, Vector2Int b) => new(a.x + b.x, a.y + b.y);
  public static Vector2Int operator -(Vector2Int a, Vector2Int b) => a + b * -1;
  public static Vector2Int operator *(Vector2Int a, int b) => new(a.x * b, a.y * b);
  public static Vector2Int operator /(Vector2Int a, int b) => new(a.x / b, a.y / b);
}

[Serializable]
public record struct Vector3Int(int x, int y, int z = 0) {
  public int x = x, y = y, z = z;

  public static Vector3Int zero => default;
  public static Vector3Int one => new(1, 1, 1);

  public static Vector3Int RoundToInt(Vector3 v) =>
      new(Mathf.RoundToInt(v.x), Mathf.RoundToInt(v.y), Mathf.RoundToInt(v.z));

  public static implicit operator Vector3(Vector3Int v) => new(v.x, v.y, v.z);
  public static Vector3Int operator +(Vector3Int a, Vector3Int b) => new(a.x + b.x, a.y + b.y, a.z + b.z);
  public static Vector3Int operator -(Vector3Int a, Vector3Int b) => a + b * -1;
  public static Vector3Int operator *(Vector3Int a, int b) => new(a.x * b, a.y * b, a.z * b);
}
