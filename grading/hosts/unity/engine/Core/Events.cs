namespace UnityEngine.Events;

public delegate void UnityAction();
public delegate void UnityAction<in T0>(T0 arg0);
public delegate void UnityAction<in T0, in T1>(T0 arg0, T1 arg1);

[Serializable]
public abstract class UnityEventBase {
  private protected readonly List<Delegate> listeners = [];
  [Saved("m_PersistentCalls")] private readonly Wiring wiring = new();

  public int GetPersistentEventCount() => wiring.Calls.Length;
  public void RemoveAllListeners() => listeners.Clear();

  private protected void Raise(params object?[] values) {
    foreach (WiredCall call in wiring.Calls) call.Make(values);
    foreach (Delegate listener in listeners.ToArray()) {
      listener.GetType().GetMethod("Invoke")!.Invoke(listener, BindingFlags.DoNotWrapExceptions, null, values, null);
    }
  }

  [Serializable]
  private sealed class Wiring {
    [Saved("m_Calls")] public WiredCall[] Calls = [];
  }

  [Serializable]
  private sealed class Arguments {
    [Saved("m_ObjectArgument")] public Object? Thing = null;
    [Saved("m_IntArgument")] public int Whole = 0;
    [Saved("m_FloatArgument")] public float Number = 0;
    [Saved("m_StringArgument")] public string Text = "";
    [Saved("m_BoolArgument")] public bool Flag = false;
  }

  // One that was set up in the Inspector. With no target or no such method it does nothing, as in Unity.
  [Serializable]
  private sealed class WiredCall {
    [Saved("m_Target")] public Object? Target = null;
    [Saved("m_MethodName")] public string Method = "";
    [Saved("m_Mode")] public int Mode = 0;
    [Saved("m_Arguments")] public Arguments Given = new();
    [Saved("m_CallState")] public int State = 2;

    public void Make(object?[] values) {
      if (State == 0 || !Target) return;
      object?[][] byMode = [values, [], [Given.Thing], [Given.Whole], [Given.Number], [Given.Text], [Given.Flag]];
      object?[] arguments = byMode.ElementAtOrDefault(Mode) ?? [];
      bool Fits(MethodInfo method) => method.Name == Method && method.GetParameters().Length == arguments.Length &&
          method.GetParameters().Zip(arguments).All(one => one.Second == null ||
                                                           one.First.ParameterType.IsInstanceOfType(one.Second));
      const BindingFlags any = BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic;
      if (Target!.GetType().GetMethods(any).FirstOrDefault(Fits) is MethodInfo found) {
        found.Invoke(Target, BindingFlags.DoNotWrapExceptions, null, arguments, null);
      } else if (Target is not MonoBehaviour { Script.IsStudents: true } && Method != "" &&
                 !Target.GetType().IsDefined(typeof(CosmeticAttribute))) {
        Limits.Meet($"{Target.GetType().Name}.{Method}");
      }
    }
  }
}

[Serializable]
public class UnityEvent : UnityEventBase {
  public void AddListener(UnityAction call) => listeners.Add(call);
  public void RemoveListener(UnityAction call) => listeners.RemoveAll(call.Equals);
  public void Invoke() => Raise();
}

[Serializable]
public class UnityEvent<T0> : UnityEventBase {
  public void AddListener(UnityAction<T0> call) => listeners.Add(call);
  public void RemoveListener(UnityAction<T0> call) => listeners.RemoveAll(call.Equals);
  public void Invoke(T0 arg0) => Raise([arg0]);
}

[Serializable]
public class UnityEvent<T0, T1> : UnityEventBase {
  public void AddListener(UnityAction<T0, T1> call) => listeners.Add(call);
  public void RemoveListener(UnityAction<T0, T1> call) => listeners.RemoveAll(call.Equals);
  public void Invoke(T0 arg0, T1 arg1) => Raise(arg0, arg1);
}
