namespace UnityEngine {
  public readonly record struct ContactPoint(Vector3 point, Vector3 normal, Collider thisCollider,
                                             Collider otherCollider, float separation);

  public class Collision {
    internal Collision(Collider own, Collider other, IEnumerable<Bullet.Hit> hits) {
      collider = other;
      contacts = [.. hits.Select(hit => new ContactPoint(
          hit.Point, hit.Collider == other.Id ? hit.Normal : -hit.Normal, own, other, hit.Distance))];
      relativeVelocity = (other.Placed?.Body?.velocity ?? default) - (own.Placed?.Body?.velocity ?? default);
    }

    private Collision(Collider other, ContactPoint[] points, Vector3 velocity) =>
        (collider, contacts, relativeVelocity) = (other, points, velocity);

    public Collider collider { get; }
    public ContactPoint[] contacts { get; }
    public Vector3 relativeVelocity { get; }
    public Rigidbody? rigidbody => collider.attachedRigidbody;
    public GameObject gameObject => ((Component?)rigidbody ?? collider).gameObject;
    public Transform transform => gameObject.transform;
    public int contactCount => contacts.Length;

    public ContactPoint GetContact(int index) => contacts[index];

    // As the other sees it.
    internal Collision Reversed(Collider own) => new(
        own, [.. contacts.Select(one => new ContactPoint(one.point, -one.normal, collider, own, one.separation))],
        -relativeVelocity);
  }
}

namespace Playgrade.Unity {
  // Tells scripts of the triggers and collisions that have begun, go on, and have ended.
  internal sealed class Touches {
    private Dictionary<(Collider, Collider), Collision?> before = [];

    // A contact's Collision is as the second collider sees it.
    public void Announce(List<(Collider, Collider)> overlaps, List<(Collider, Collider, Collision)> contacts) {
      if (overlaps.Count + contacts.Count + before.Count == 0) return;
      Dictionary<(Collider, Collider), Collision?> now = [];
      foreach ((Collider one, Collider other) in overlaps) now[one.Id < other.Id ? (one, other) : (other, one)] = null;
      foreach ((Collider one, Collider other, Collision seen) in contacts) {
        if (one.Id < other.Id) now[(one, other)] = seen;
        if (one.Id > other.Id) now[(other, one)] = seen.Reversed(other);
      }
      foreach ((var pair, Collision? seen) in now.OrderBy(one =>
          (one.Value != null, one.Key.Item1.Id, one.Key.Item2.Id))) {
        Tell(pair, seen, before.Remove(pair) ? "Stay" : "Enter");
      }
      foreach ((var pair, Collision? seen) in before) Tell(pair, seen, "Exit");
      before = now;
    }

    // Nothing is said of a collider that has been switched off, not even that it has left.
    private static void Tell((Collider One, Collider Other) pair, Collision? seen, string phase) {
      (Collider one, Collider other) = pair;
      if (!one.IsLive || !other.IsLive) return;
      string message = (seen == null ? "OnTrigger" : "OnCollision") + phase;
      MonoBehaviour[] first = Hearers(one, message, seen == null), second = Hearers(other, message, seen == null);
      foreach (MonoBehaviour script in first)
        script.Script.Send(script, message, (object?)seen?.Reversed(other) ?? other);
      foreach (MonoBehaviour script in second) script.Script.Send(script, message, (object?)seen ?? one);
    }

    // A script that is not enabled hears it too.
    private static MonoBehaviour[] Hearers(Collider collider, string message, bool isTrigger) {
      GameObject carrier = collider.Placed?.Body?.Owner ?? collider.Owner;
      IEnumerable<Component> parts = carrier.Components;
      if (isTrigger && !ReferenceEquals(carrier, collider.Owner)) parts = collider.Owner.Components.Concat(parts);
      return [.. parts.OfType<MonoBehaviour>().Where(script => script.Script.Has(message))];
    }
  }
}
