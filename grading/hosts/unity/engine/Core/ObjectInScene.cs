namespace UnityEngine;

public enum SendMessageOptions { RequireReceiver, DontRequireReceiver }

// What a GameObject and a Component both offer. Unity has no such class, but a script cannot tell.
[Whole]
public abstract class ObjectInScene : Object {
  public abstract GameObject gameObject { get; }
  public Transform transform => gameObject.Place;
  public string tag { get => gameObject.Tag; set => gameObject.Tag = value; }

  public bool CompareTag(string tag) => this.tag == tag;

  public T? GetComponent<T>() {
    foreach (Component component in gameObject.Components) {
      if (component is T found) return found;
    }
    return default;
  }

  public Component? GetComponent(Type type) => gameObject.Components.Find(type.IsInstanceOfType);
  public Component? GetComponent(string type) => gameObject.Components.Find(one => one.GetType().Name == type);
  public bool TryGetComponent<T>(out T? component) => (component = GetComponent<T>()) != null;
  public T[] GetComponents<T>() => [.. gameObject.Components.OfType<T>()];
  public Component[] GetComponents(Type type) => [.. gameObject.Components.Where(type.IsInstanceOfType)];
  public void GetComponents<T>(List<T> results) => Refill(results, GetComponents<T>());
  public T? GetComponentInChildren<T>(bool includeInactive = false) =>
      Below(includeInactive).OfType<T>().FirstOrDefault();
  public Component? GetComponentInChildren(Type type) => Below(false).FirstOrDefault(type.IsInstanceOfType);
  public T[] GetComponentsInChildren<T>(bool includeInactive = false) => [.. Below(includeInactive).OfType<T>()];
  public Component[] GetComponentsInChildren(Type type) => [.. Below(false).Where(type.IsInstanceOfType)];
  public void GetComponentsInChildren<T>(List<T> results) => Refill(results, GetComponentsInChildren<T>());
  public T? GetComponentInParent<T>(bool includeInactive = false) => Above().OfType<T>().FirstOrDefault();
  public Component? GetComponentInParent(Type type) => Above().FirstOrDefault(type.IsInstanceOfType);
  public T[] GetComponentsInParent<T>(bool includeInactive = false) => [.. Above().OfType<T>()];

  public void SendMessage(string methodName, SendMessageOptions options) => SendMessage(methodName);
  public void BroadcastMessage(string methodName, SendMessageOptions options) => BroadcastMessage(methodName);
  public void SendMessageUpwards(string methodName, SendMessageOptions options) => SendMessageUpwards(methodName);

  public void SendMessage(string methodName, object? value = null, SendMessageOptions options = 0) =>
      Tell(gameObject.Components, methodName, value);

  public void BroadcastMessage(string methodName, object? parameter = null, SendMessageOptions options = 0) =>
      Tell(Below(false), methodName, parameter);

  public void SendMessageUpwards(string methodName, object? value = null, SendMessageOptions options = 0) =>
      Tell(Above(), methodName, value);

  private static void Refill<T>(List<T> list, T[] items) {
    list.Clear();
    list.AddRange(items);
  }

  // A script that is not enabled hears it too.
  private static void Tell(IEnumerable<Component> components, string message, object? value) {
    foreach (MonoBehaviour script in components.OfType<MonoBehaviour>().ToArray()) {
      if (script && script.Owner.activeInHierarchy) script.Script.Send(script, message, value);
    }
  }

  private IEnumerable<Component> Below(bool withInactive) =>
      gameObject.Family(withInactive).DefaultIfEmpty(gameObject).SelectMany(one => one.Components);

  private IEnumerable<Component> Above() => transform.Ancestry().SelectMany(one => one.Owner.Components);
}
