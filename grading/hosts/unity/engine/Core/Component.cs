namespace UnityEngine;

[Whole]
public class Component : ObjectInScene {
  internal GameObject Owner = null!;
  [Saved("m_Enabled")] private bool isEnabled = true;

  public override GameObject gameObject => Living(Owner);
  public override string name { get => gameObject.name; set => gameObject.name = value; }

  // Enabled, on an active object.
  internal bool IsLive { get; private set; }
  internal virtual int WakingOrder => int.MinValue;

  internal bool IsEnabled {
    get => Living(isEnabled);
    set {
      isEnabled = Living(value);
      Refresh();
    }
  }

  internal virtual void Refresh() {
    if (IsLive == (isEnabled && Owner.activeInHierarchy && !IsDestroyed)) return;
    IsLive = !IsLive;
    LifeChanged();
  }

  internal virtual void LifeChanged() { }

  // By a script, and not from a file.
  internal virtual void Added() { }

  internal virtual void SayGoodbye() { }

  internal override void DestroyNow() {
    if (IsDestroyed || this is Transform) return;
    IsEnabled = false;
    SayGoodbye();
    Owner.Components.Remove(this);
    IsDestroyed = true;
  }
}

[Whole]
public class Behaviour : Component {
  public bool enabled { get => IsEnabled; set => IsEnabled = value; }
  public bool isActiveAndEnabled => IsLive;
}

[Whole]
public class MonoBehaviour : Behaviour {
  internal bool HasStarted;
  private bool isAwake;

  public bool useGUILayout { get; set; }
  public bool runInEditMode { get; set; }

  internal Script Script => field ??= Script.Of(GetType());
  internal override int WakingOrder => Script.Order;

  public static void print(object? message) { }

  public Coroutine? StartCoroutine(IEnumerator routine) => Run.Now.Coroutines.Start(this, routine, null);
  public void StopCoroutine(Coroutine? routine) => Run.Now.Coroutines.Stop(this, one => one == routine);
  public void StopCoroutine(IEnumerator routine) => Run.Now.Coroutines.Stop(this, one => one.Routine == routine);
  public void StopCoroutine(string methodName) => Run.Now.Coroutines.Stop(this, one => one.Name == methodName);
  public void StopAllCoroutines() => Run.Now.Coroutines.Stop(this, _ => true);

  public Coroutine? StartCoroutine(string methodName, object? value = null) =>
      Script.Call(this, methodName, value) is IEnumerator routine
          ? Run.Now.Coroutines.Start(this, routine, methodName) : null;

  public void Invoke(string methodName, float time) => InvokeRepeating(methodName, time, 0);
  public void CancelInvoke(string? methodName = null) => Run.Now.Invocations.Cancel(this, methodName);
  public bool IsInvoking(string? methodName = null) => Run.Now.Invocations.Has(this, methodName);

  public void InvokeRepeating(string methodName, float time, float repeatRate) =>
      Run.Now.Invocations.Add(this, methodName, time, repeatRate);

  // Awake comes even if the script is not enabled. Coroutines end with the object's activity, and not the script's.
  internal override void Refresh() {
    if (Owner.activeInHierarchy && !isAwake) {
      isAwake = true;
      Script.Send(this, "Awake");
    }
    if (!Owner.activeInHierarchy) StopAllCoroutines();
    base.Refresh();
  }

  internal override void LifeChanged() {
    if (IsLive) Run.Now.Scripts.Add(this);
    Script.Send(this, IsLive ? "OnEnable" : "OnDisable");
  }

  internal override void SayGoodbye() {
    if (isAwake) Script.Send(this, "OnDestroy");
    StopAllCoroutines();
  }
}
