using static Playgrade.Unity.Bullet;
using Triggers = UnityEngine.QueryTriggerInteraction;

namespace UnityEngine;

public enum QueryTriggerInteraction { UseGlobal, Ignore, Collide }

public record struct RaycastHit(Collider? collider, Vector3 point, Vector3 normal, float distance) {
  public readonly Rigidbody? rigidbody => collider?.attachedRigidbody;
  public readonly Transform? transform => ((Component?)rigidbody ?? collider)?.transform;
}

[Serializable]
public struct LayerMask {
  private static readonly string[] BuiltIn = ["Default", "TransparentFX", "Ignore Raycast", "", "Water", "UI"];

  [Saved("m_Bits")] public int value;

  private static List<string> Names => Project.Here.Settings("TagManager").Items("layers") is [_, ..] layers
      ? [.. layers.Select(name => name as string ?? "")] : [.. BuiltIn];

  public static implicit operator int(LayerMask mask) => mask.value;
  public static implicit operator LayerMask(int intVal) => new() { value = intVal };

  public static string LayerToName(int layer) => Names.ElementAtOrDefault(layer) ?? "";

  public static int GetMask(params string[] layerNames) =>
      layerNames.Select(NameToLayer).Where(layer => layer >= 0).Aggregate(0, (mask, layer) => mask | 1 << layer);

  public static int NameToLayer(string layerName) {
    if (!Names.Contains(layerName) && Project.Here.Settings("TagManager").Count == 0) {
      Run.Now.Limits.Note("A script names a layer, and the project's settings were not handed in.", isLasting: true);
    }
    return Names.IndexOf(layerName);
  }
}

public static class Physics {
  public const int IgnoreRaycastLayer = 4, DefaultRaycastLayers = ~IgnoreRaycastLayer, AllLayers = -1;
  private const int Usual = DefaultRaycastLayers;
  private const float Far = float.PositiveInfinity;

  public static Vector3 gravity { get => Now.Gravity; set => Now.Gravity = value; }
  public static bool queriesHitTriggers { get => Now.QueriesHitTriggers; set => Now.QueriesHitTriggers = value; }
  public static bool autoSyncTransforms { get => true; set { } }

  private static Simulation Now => Run.Now.Physics;

  public static void SyncTransforms() { }
  public static void IgnoreCollision(Collider one, Collider other, bool ignore = true) =>
      Now.Ignore(one, other, ignore);
  public static bool GetIgnoreLayerCollision(int layer1, int layer2) => !Now.LayersMeet(layer1, layer2);

  public static void IgnoreLayerCollision(int layer1, int layer2, bool ignore = true) =>
      Now.LetLayersMeet(layer1, layer2, !ignore);

  public static bool Raycast(Ray ray, float maxDistance = Far, int layerMask = Usual, Triggers triggers = 0) =>
      Raycast(ray, out _, maxDistance, layerMask, triggers);

  public static bool Raycast(Ray ray, out RaycastHit hitInfo, float maxDistance = Far, int layerMask = Usual,
                             Triggers triggers = 0) =>
                                 First(RaycastAll(ray, maxDistance, layerMask, triggers), out hitInfo);

  public static bool Raycast(Vector3 origin, Vector3 direction, float maxDistance = Far, int layerMask = Usual,
                             Triggers triggers = 0) =>
                                 Raycast(new Ray(origin, direction), maxDistance, layerMask, triggers);

  public static bool Raycast(Vector3 origin, Vector3 direction, out RaycastHit hitInfo, float maxDistance = Far,
                             int layerMask = Usual, Triggers triggers = 0) =>
      Raycast(new Ray(origin, direction), out hitInfo, maxDistance, layerMask, triggers);

  public static bool Linecast(Vector3 start, Vector3 end, int layerMask = Usual, Triggers triggers = 0) =>
      Linecast(start, end, out _, layerMask, triggers);

  public static bool Linecast(Vector3 start, Vector3 end, out RaycastHit hitInfo, int layerMask = Usual,
                              Triggers triggers = 0) =>
      Raycast(start, end - start, out hitInfo, Vector3.Distance(start, end), layerMask, triggers);

  public static RaycastHit[] RaycastAll(Ray ray, float maxDistance = Far, int layerMask = Usual,
                                        Triggers triggers = 0) =>
      Sweep(Upright(Kind.Point, ray.origin, 0), ray.direction, maxDistance, layerMask, triggers);

  public static RaycastHit[] RaycastAll(Vector3 origin, Vector3 direction, float maxDistance = Far,
                                        int layerMask = Usual, Triggers triggers = 0) =>
      RaycastAll(new Ray(origin, direction), maxDistance, layerMask, triggers);

  public static bool SphereCast(Ray ray, float radius, float maxDistance = Far, int layerMask = Usual,
                                Triggers triggers = 0) =>
                                    SphereCast(ray, radius, out _, maxDistance, layerMask, triggers);

  public static bool SphereCast(Ray ray, float radius, out RaycastHit hitInfo, float maxDistance = Far,
                                int layerMask = Usual, Triggers triggers = 0) =>
      SphereCast(ray.origin, radius, ray.direction, out hitInfo, maxDistance, layerMask, triggers);

  public static bool SphereCast(Vector3 origin, float radius, Vector3 direction, out RaycastHit hitInfo,
                                float maxDistance = Far, int layerMask = Usual, Triggers triggers = 0) =>
      First(SphereCastAll(origin, radius, direction, maxDistance, layerMask, triggers), out hitInfo);

  public static RaycastHit[] SphereCastAll(Vector3 origin, float radius, Vector3 direction, float maxDistance = Far,
                                           int layerMask = Usual, Triggers triggers = 0) =>
      Sweep(Upright(Kind.Sphere, origin, radius), direction, maxDistance, layerMask, triggers);

  public static bool BoxCast(Vector3 center, Vector3 halfExtents, Vector3 direction, Quaternion orientation = default,
                             float maxDistance = Far, int layerMask = Usual, Triggers triggers = 0) =>
      BoxCast(center, halfExtents, direction, out _, orientation, maxDistance, layerMask, triggers);

  public static bool BoxCast(Vector3 center, Vector3 halfExtents, Vector3 direction, out RaycastHit hitInfo,
                             Quaternion orientation = default, float maxDistance = Far, int layerMask = Usual,
                             Triggers triggers = 0) =>
      First(Sweep(Box(center, halfExtents, orientation), direction, maxDistance, layerMask, triggers), out hitInfo);

  public static Collider[] OverlapSphere(Vector3 position, float radius, int layerMask = AllLayers,
                                         Triggers triggers = 0) =>
      Within(Upright(Kind.Sphere, position, radius), layerMask, triggers);

  public static Collider[] OverlapBox(Vector3 center, Vector3 halfExtents, Quaternion orientation = default,
                                      int layerMask = AllLayers, Triggers triggers = 0) =>
      Within(Box(center, halfExtents, orientation), layerMask, triggers);

  public static Collider[] OverlapCapsule(Vector3 point0, Vector3 point1, float radius, int layerMask = AllLayers,
                                          Triggers triggers = 0) => Within(
      new(Kind.Capsule, new(radius, radius + Vector3.Distance(point0, point1) / 2, radius),
          new((point0 + point1) / 2, Quaternion.FromToRotation(Vector3.up, point1 - point0))), layerMask, triggers);

  public static bool CheckSphere(Vector3 position, float radius, int layerMask = Usual, Triggers triggers = 0) =>
      OverlapSphere(position, radius, layerMask, triggers).Length > 0;

  public static bool CheckCapsule(Vector3 start, Vector3 end, float radius, int layerMask = Usual,
                                  Triggers triggers = 0) =>
      OverlapCapsule(start, end, radius, layerMask, triggers).Length > 0;

  public static bool CheckBox(Vector3 center, Vector3 halfExtents, Quaternion orientation = default,
                              int layerMask = Usual, Triggers triggers = 0) =>
      OverlapBox(center, halfExtents, orientation, layerMask, triggers).Length > 0;

  private static Shape Upright(Kind kind, Vector3 centre, float radius) =>
      new(kind, Vector3.one * radius, new(centre, Quaternion.identity));

  private static Shape Box(Vector3 centre, Vector3 half, Quaternion turn) =>
      new(Kind.Box, half, new(centre, turn.normalized));

  private static bool First(RaycastHit[] hits, out RaycastHit first) => (first = hits.FirstOrDefault()).collider;

  private static bool Counts(Collider collider, int layers, Triggers triggers) =>
      (layers >> collider.Owner.layer & 1) != 0 &&
      (!collider.isTrigger || triggers == Triggers.Collide || triggers == Triggers.UseGlobal && queriesHitTriggers);

  private static Collider[] Within(Shape shape, int layers, Triggers triggers) {
    Now.Sync();
    return !shape.Pose.Position.IsFinite ? [] : [.. Overlaps(shape).Select(hit => hit.Collider).Distinct().Order()
        .Select(id => Now[id]).Where(one => Counts(one, layers, triggers))];
  }

  // Nearest first. As in Unity, it does not see a collider in which it starts.
  private static RaycastHit[] Sweep(Shape shape, Vector3 direction, float length, int layers, Triggers triggers) {
    const float longest = 2_000;
    Vector3 way = direction.normalized * Math.Min(length, longest), origin = shape.Pose.Position;
    if (way == default || length < 0 || !(origin + way).IsFinite) return [];
    Now.Sync();
    Hit[] hits = Cast(shape, way);
    if (hits.Length == 0) return [];
    Collider[] around = shape.Kind == Kind.Point ? [] : Within(shape, layers, triggers);
    bool IsSeen(Collider one) => Counts(one, layers, triggers) &&
        (shape.Kind == Kind.Point ? (one.ClosestPoint(origin) - origin).sqrMagnitude > 1e-9 : !around.Contains(one));
    return [.. hits.Where(hit => IsSeen(Now[hit.Collider])).OrderBy(hit => (hit.Distance, hit.Collider))
        .Select(hit => new RaycastHit(Now[hit.Collider], hit.Point, hit.Normal.normalized, hit.Distance))];
  }
}
