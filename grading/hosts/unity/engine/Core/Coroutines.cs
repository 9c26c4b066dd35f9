namespace UnityEngine {
  public class YieldInstruction;
  public sealed class WaitForFixedUpdate : YieldInstruction;
  public sealed class WaitForEndOfFrame : YieldInstruction;

  public sealed class WaitForSeconds(float seconds) : YieldInstruction {
    internal float Seconds => seconds;
  }

  public abstract class CustomYieldInstruction : IEnumerator {
    public abstract bool keepWaiting { get; }
    public object? Current => null;

    public bool MoveNext() => keepWaiting;
    public virtual void Reset() { }
  }

  public sealed class WaitUntil(Func<bool> predicate) : CustomYieldInstruction {
    public override bool keepWaiting => !predicate();
  }

  public sealed class WaitWhile(Func<bool> predicate) : CustomYieldInstruction {
    public override bool keepWaiting => predicate();
  }

  public class WaitForSecondsRealtime(float time) : CustomYieldInstruction {
    private float? end;

    public override bool keepWaiting {
      get {
        if (Time.realtimeSinceStartup >= (end ??= Time.realtimeSinceStartup + time)) end = null;
        return end != null;
      }
    }
  }

  public sealed class Coroutine : YieldInstruction {
    internal readonly MonoBehaviour Owner;
    internal readonly IEnumerator Routine;
    internal readonly string? Name;
    private readonly Stack<IEnumerator> nested = [];
    private object? awaited;
    private int frameOfYield;
    private float timeOfYield;

    internal Coroutine(MonoBehaviour owner, IEnumerator routine, string? name) {
      (Owner, Routine, Name) = (owner, routine, name);
      nested.Push(routine);
    }

    internal bool IsOver { get; set; }

    // `phase` is the class of the instruction that waits for it, or null after Update.
    internal bool IsDue(Type? phase) => awaited switch {
      _ when IsOver => false,
      WaitForFixedUpdate or WaitForEndOfFrame => awaited.GetType() == phase,
      _ when phase != null => false,
      Coroutine other => other.IsOver,
      AsyncOperation operation => operation.isDone,
      WaitForSeconds wait when Time.time < timeOfYield + wait.Seconds - 1e-4f => false,
      _ => Time.frameCount > frameOfYield,
    };

    internal void Resume() {
      bool hasYielded = false;
      Script.Guarded(() => {
        while (!hasYielded && !IsOver && nested.TryPeek(out IEnumerator? inner)) {
          if (!inner.MoveNext()) {
            nested.Pop();
          } else if (inner.Current is IEnumerator deeper) {
            nested.Push(deeper);
          } else {
            (awaited, frameOfYield, timeOfYield, hasYielded) = (inner.Current, Time.frameCount, Time.time, true);
          }
        }
      });
      IsOver |= !hasYielded;
    }
  }
}

namespace Playgrade.Unity {
  internal sealed class Coroutines {
    private readonly List<Coroutine> all = [];

    public Coroutine? Start(MonoBehaviour owner, IEnumerator routine, string? name) {
      if (!owner.gameObject.activeInHierarchy) return null;
      var made = new Coroutine(owner, routine, name);
      all.Add(made);
      made.Resume();
      return made;
    }

    public void Stop(MonoBehaviour owner, Predicate<Coroutine> isMeant) {
      foreach (Coroutine one in all) one.IsOver |= ReferenceEquals(one.Owner, owner) && isMeant(one);
    }

    public void Resume(Type? phase) {
      for (int index = 0, count = all.Count; index < count; ++index) {
        if (all[index].IsDue(phase)) all[index].Resume();
      }
      all.RemoveAll(one => one.IsOver);
    }
  }

  // What Invoke and InvokeRepeating have asked for. It goes on while the object is inactive.
  internal sealed class Invocations {
    private readonly List<Call> calls = [];

    public void Add(MonoBehaviour owner, string method, float delay, float period) =>
        calls.Add(new(owner, method, Time.time + delay, period));

    public void Cancel(MonoBehaviour owner, string? method) => calls.RemoveAll(call => call.Is(owner, method));
    public bool Has(MonoBehaviour owner, string? method) => calls.Exists(call => call.Is(owner, method));

    public void MakeThoseDue() {
      foreach (Call call in calls.FindAll(one => one.Due <= Time.time + 1e-4f)) {
        if (!calls.Remove(call) || !call.Owner) continue;
        if (call.Period > 0) calls.Add(call with { Due = call.Due + call.Period });
        call.Owner.Script.Send(call.Owner, call.Method);
      }
    }

    private sealed record Call(MonoBehaviour Owner, string Method, float Due, float Period) {
      public bool Is(MonoBehaviour owner, string? method) => Owner == owner && (method ?? Method) == Method;
    }
  }
}
