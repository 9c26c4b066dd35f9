namespace UnityEngine.InputSystem;

public enum InputActionType { Value, Button, PassThrough }
public enum InputActionPhase { Disabled, Waiting, Started, Performed, Canceled }

[Serializable]
public struct InputBinding(string path) {
  [Saved("m_Name")] public string name = "";
  [Saved("m_Path")] public string path = path;
  [Saved("m_Interactions")] public string interactions = "";
  [Saved("m_Processors")] public string processors = "";
  // 4 for a composite, and 8 for a part of the one before.
  [Saved("m_Flags")] internal int Flags;

  public readonly bool isComposite => (Flags & 4) != 0;
  public readonly bool isPartOfComposite => (Flags & 8) != 0;

  internal readonly bool IsPressed => path.Split('/') is ["<Keyboard>" or "<Mouse>" or "<Pointer>", string control] &&
      (control == "anyKey" ? Input.anyKey : Input.GetKey(KeyNames.Parse(control.Trim('#', '(', ')'))));
}

// A key's value is 1 on x. Of several bindings, the one that gives most counts.
[Serializable]
public sealed class InputAction {
  [Saved("m_SingletonActionBindings")] internal List<InputBinding> Bindings = [];
  [Saved("m_Id")] internal string Guid = "";
  private Vector2 value;
  private int frameOfChange = -1;

  public InputAction() { }

  public InputAction(string? name = null, InputActionType type = 0, string? binding = null,
                     string? interactions = null, string? processors = null, string? expectedControlType = null) {
    (this.name, this.type) = (name ?? "", type);
    if (binding != null)
      Bindings.Add(new(binding) { interactions = interactions ?? "", processors = processors ?? "" });
  }

  public event Action<CallbackContext>? started, performed, canceled;

  [field: Saved("m_Name")] public string name { get; private set; } = "";
  [field: Saved("m_Type")] public InputActionType type { get; private set; }
  public InputActionPhase phase { get; private set; }
  public bool enabled => phase != InputActionPhase.Disabled;
  public bool triggered => WasPerformedThisFrame();
  public bool inProgress => IsPressed();

  public T ReadValue<T>() where T : struct => (T)(typeof(T) == typeof(Vector2) ? value
      : typeof(T) == typeof(Vector3) ? (Vector3)value : typeof(T) == typeof(float) ? (object)value.x : default(T));

  public bool IsPressed() => value != default;
  public bool IsInProgress() => IsPressed();
  public bool WasPressedThisFrame() => frameOfChange == Time.frameCount && IsPressed();
  public bool WasPerformedThisFrame() => WasPressedThisFrame();
  public bool WasReleasedThisFrame() => frameOfChange == Time.frameCount && !IsPressed();
  public void AddBinding(string path) => Bindings.Add(new(path));
  public void Dispose() => Disable();

  public Composite AddCompositeBinding(string composite) {
    Bindings.Add(new(composite) { Flags = 4 });
    return new(this);
  }

  public void Enable() {
    if (enabled) return;
    phase = InputActionPhase.Waiting;
    Run.Now.Controls.Actions.Add(this);
  }

  public void Disable() {
    (phase, value) = (InputActionPhase.Disabled, default);
    Run.Now.Controls.Actions.Remove(this);
  }

  internal void Follow() {
    Vector2 before = value;
    if (!enabled || (value = Read()) == before) return;
    if (before == default || value == default) frameOfChange = Time.frameCount;
    if (before == default && type != InputActionType.PassThrough) Raise(InputActionPhase.Started, started);
    if (value != default || type == InputActionType.PassThrough) {
      Raise(InputActionPhase.Performed, performed);
    } else {
      Raise(InputActionPhase.Canceled, canceled);
    }
  }

  private void Raise(InputActionPhase reached, Action<CallbackContext>? listeners) {
    if (!enabled) return;
    phase = reached;
    foreach (Action<CallbackContext> listener in Delegate.EnumerateInvocationList(listeners)) {
      Script.Guarded(() => listener(new(this, reached)));
    }
  }

  private Vector2 Read() {
    Vector2 most = default;
    foreach ((int index, InputBinding binding) in Bindings.Index().Where(one => !one.Item.isPartOfComposite)) {
      Vector2 now = binding.isComposite ? Sum(binding, Bindings.Skip(index + 1).TakeWhile(one => one.isPartOfComposite))
          : binding.path.EndsWith(">/position", StringComparison.Ordinal) ? Input.mousePosition
          : binding.IsPressed ? Vector2.right : default;
      if (now.sqrMagnitude <= most.sqrMagnitude) continue;
      most = now;
      if (binding.processors != "" || binding.interactions is not ("" or "Press")) {
        Limits.Meet("an interaction or a processor of the Input System");
      }
    }
    return most;
  }

  private static Vector2 Sum(InputBinding composite, IEnumerable<InputBinding> parts) {
    Vector2 sum = default;
    foreach (string part in parts.Where(one => one.IsPressed).Select(one => one.name.ToLowerInvariant()).Distinct()) {
      if (part is not ("up" or "down" or "left" or "right" or "negative" or "positive")) Limits.Meet(composite.path);
      sum += part switch {
        "up" => Vector2.up, "down" => Vector2.down, "left" or "negative" => Vector2.left, _ => Vector2.right,
      };
    }
    return composite.path.Contains("mode=") ? sum : sum.normalized;
  }

  public readonly record struct CallbackContext(InputAction action, InputActionPhase phase) {
    public bool started => phase == InputActionPhase.Started;
    public bool performed => phase == InputActionPhase.Performed;
    public bool canceled => phase == InputActionPhase.Canceled;

    public T ReadValue<T>() where T : struct => action.ReadValue<T>();
    public bool ReadValueAsButton() => action.IsPressed();
  }

  public readonly struct Composite(InputAction action) {
    public Composite With(string name, string binding) {
      action.Bindings.Add(new(binding) { name = name, Flags = 8 });
      return this;
    }
  }
}
