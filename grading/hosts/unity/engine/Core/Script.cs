namespace Playgrade.Unity;

// A class of the student's, whose methods are called by name.
internal sealed class Script(Type type) {
  private const BindingFlags Declared =
      BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly;

  private readonly Dictionary<(string, bool), MethodInfo?> methods = [];
  private bool? takesClicks;

  public int Order { get; } =
      Project.Here.OrderOf(type) ?? type.GetCustomAttribute<DefaultExecutionOrder>()?.order ?? 0;

  public bool IsStudents => type.Assembly != typeof(Script).Assembly;

  public bool TakesClicks => takesClicks ??= Has("OnMouseDown") || Has("OnMouseUp") || Has("OnMouseUpAsButton");

  public static Script Of(Type type) =>
      Run.Now.KnownScripts.TryGetValue(type, out Script? known) ? known : Run.Now.KnownScripts[type] = new(type);

  // Unity logs what a script throws, and goes on.
  public static void Guarded(Action work, Object? owner = null, string method = "") {
    try {
      work();
    } catch (Exception error) when (error is not OutOfMemoryException) {
      Run.Now.Limits.Weigh(error, owner, method);
    }
  }

  public bool Has(string method) => Find(method, false) != null || Find(method, true) != null;

  // A method that is a coroutine is started.
  public void Send(Object target, string method, object? value = null) {
    if (Find(method, value != null) == null) return;
    Guarded(() => {
      if (Call(target, method, value) is IEnumerator routine) (target as MonoBehaviour)?.StartCoroutine(routine);
    }, target, method);
  }

  public object? Call(Object target, string method, object? value) {
    if (Find(method, value != null) is not MethodInfo found) return null;
    object?[]? arguments = found.GetParameters().Length == 0 ? null : [value];
    if (arguments != null && !found.GetParameters()[0].ParameterType.IsInstanceOfType(value) &&
        value?.GetType().IsPrimitive != true) {
      return null;
    }
    return found.Invoke(target, BindingFlags.DoNotWrapExceptions, null, arguments, null);
  }

  private MethodInfo? Find(string name, bool hasValue) {
    if (methods.TryGetValue((name, hasValue), out MethodInfo? known)) return known;
    List<MethodInfo> named = [];
    for (Type one = type; one.Assembly != typeof(Script).Assembly; one = one.BaseType!) {
      named.AddRange(one.GetMethods(Declared).Where(method => method.Name == name && !method.IsGenericMethod));
    }
    return methods[(name, hasValue)] = named.Find(method => hasValue && method.GetParameters().Length == 1) ??
                                       named.Find(method => method.GetParameters().Length == 0);
  }
}

// The student's scripts that are at work, in the order in which they are called.
internal sealed class Scripts {
  private readonly List<MonoBehaviour> unstarted = [];
  private readonly Dictionary<string, List<MonoBehaviour>> listeners =
      ((string[])["FixedUpdate", "Update", "LateUpdate", "OnGUI"])
          .ToDictionary(name => name, _ => new List<MonoBehaviour>());

  public void Add(MonoBehaviour script) {
    if (!script.HasStarted) unstarted.Add(script);
    foreach ((string method, List<MonoBehaviour> list) in listeners) {
      if (!script.Script.Has(method) || list.Contains(script)) continue;
      list.Insert(list.FindLastIndex(one => one.Script.Order <= script.Script.Order) + 1, script);
    }
  }

  public void StartTheNew() {
    while (unstarted.Count > 0) {
      MonoBehaviour[] batch = [.. unstarted.OrderBy(one => one.Script.Order)];
      unstarted.Clear();
      foreach (MonoBehaviour script in batch.Where(one => one.IsLive && !one.HasStarted)) {
        script.HasStarted = true;
        script.Script.Send(script, "Start");
      }
    }
  }

  public void CallAll(string method) {
    StartTheNew();
    listeners[method].RemoveAll(script => !script.IsLive);
    foreach (MonoBehaviour script in listeners[method].ToArray()) {
      if (script.IsLive) script.Script.Send(script, method);
    }
  }
}
