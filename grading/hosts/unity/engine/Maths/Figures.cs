namespace UnityEngine;

[Serializable]
public record struct Rect(float x, float y, float width, float height) {
  public float x = x, y = y, width = width, height = height;

  public Rect(Vector2 position, Vector2 size) : this(position.x, position.y, size.x, size.y) { }

  public static Rect zero => default;

  public Vector2 position { readonly get => new(x, y); set => (x, y) = (value.x, value.y); }
  public Vector2 size { readonly get => new(width, height); set => (width, height) = (value.x, value.y); }
  public Vector2 center { readonly get => position + size / 2; set => position = value - size / 2; }
  public readonly Vector2 min => position;
  public readonly Vector2 max => position + size;
  public readonly float xMin => x;
  public readonly float yMin => y;
  public readonly float xMax => max.x;
  public readonly float yMax => max.y;

  public static Rect MinMaxRect(float xmin, float ymin, float xmax, float ymax) =>
      new(xmin, ymin, xmax - xmin, ymax - ymin);

  public readonly bool Contains(Vector2 point) => point.x >= x && point.x < xMax && point.y >= y && point.y < yMax;
  public readonly bool Overlaps(Rect other) => other.xMax > x && other.x < xMax && other.yMax > y && other.y < yMax;
}

[Serializable]
public struct Bounds(Vector3 center, Vector3 size) {
  [field: Saved("m_Center")] public Vector3 center { get; set; } = center;
  [field: Saved("m_Extent")] public Vector3 extents { get; set; } = size / 2;
  public Vector3 size { readonly get => extents * 2; set => extents = value / 2; }
  public readonly Vector3 min => center - extents;
  public readonly Vector3 max => center + extents;

  public readonly Vector3 ClosestPoint(Vector3 point) => Vector3.Min(Vector3.Max(point, min), max);
  public readonly bool Contains(Vector3 point) => ClosestPoint(point) == point;
  public readonly float SqrDistance(Vector3 point) => (ClosestPoint(point) - point).sqrMagnitude;
  public readonly bool Intersects(Bounds bounds) => new Bounds(center, size + bounds.size).Contains(bounds.center);
  public void SetMinMax(Vector3 min, Vector3 max) => this = new((min + max) / 2, max - min);
  public void Encapsulate(Vector3 point) => Encapsulate(new Bounds(point, default));
  public void Encapsulate(Bounds bounds) => SetMinMax(Vector3.Min(min, bounds.min), Vector3.Max(max, bounds.max));
  public void Expand(float amount) => size += Vector3.one * amount;

  internal static Bounds Around(Vector3 centre, Vector3 half, Quaternion turn) => new(centre, 2 * (
      (turn * new Vector3(half.x, 0, 0)).Absolute + (turn * new Vector3(0, half.y, 0)).Absolute +
      (turn * new Vector3(0, 0, half.z)).Absolute));
}

public struct Ray(Vector3 origin, Vector3 direction) {
  public Vector3 origin { get; set; } = origin;
  public Vector3 direction { get; set => field = value.normalized; } = direction.normalized;

  public readonly Vector3 GetPoint(float distance) => origin + direction * distance;
}

public struct Plane(Vector3 inNormal, float d) {
  public Plane(Vector3 inNormal, Vector3 inPoint) : this(inNormal, -Vector3.Dot(inNormal.normalized, inPoint)) { }

  public Vector3 normal { get; set; } = inNormal.normalized;
  public float distance { get; set; } = d;

  public readonly float GetDistanceToPoint(Vector3 point) => Vector3.Dot(normal, point) + distance;

  public readonly bool Raycast(Ray ray, out float enter) {
    float slope = Vector3.Dot(ray.direction, normal);
    enter = slope == 0 ? 0 : -GetDistanceToPoint(ray.origin) / slope;
    return enter > 0;
  }
}
