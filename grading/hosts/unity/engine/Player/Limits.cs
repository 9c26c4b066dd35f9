using System.Diagnostics;

namespace Playgrade.Unity;

// The reasons why this run may not be what Unity would make of the project.
public sealed class Limits {
  private readonly List<(string Why, bool IsLasting)> notes = [];
  private readonly HashSet<(Type?, string, Type)> weighed = [];

  internal IEnumerable<string> Doubts => notes.Select(note => note.Why);
  // The last that a script threw. Unity would log it, and go on.
  internal string Error { get; private set; } = "";
  internal int UnshownChanges { get; private set; }

  // The builder puts calls of these in the place of what it cannot compile.
  public static void ChangeLighting() => ++Run.Now.Limits.UnshownChanges;

  public static void Meet(string what) =>
      Run.Now.Limits.Note($"A script uses {what}, which Playgrade's stand-in for Unity lacks.", isLasting: true);

  public static T Instead<T>(string? what) {
    if (what != null) Meet(what);
    return default!;
  }

  internal static string Describe(Exception error) =>
      $"{error.GetType().Name} in {error.TargetSite?.DeclaringType?.Name}.{error.TargetSite?.Name}";

  internal void Note(string why, bool isLasting = false) {
    if (!Doubts.Contains(why)) notes.Add((why, isLasting));
  }

  internal void ForgetScene() {
    notes.RemoveAll(note => !note.IsLasting);
    weighed.Clear();
    Error = "";
  }

  // Unity wakes scripts in no stated order, so one that fails as it wakes may have been lucky there.
  internal void Weigh(Exception error, Object? owner, string method) {
    if (!weighed.Add((owner?.GetType(), method, error.GetType()))) return;
    MethodBase[] calls = [.. new StackTrace(error).GetFrames().Select(frame => frame.GetMethod()).OfType<MethodBase>()];
    MethodBase? own = calls.FirstOrDefault(call => call.Module.Assembly == Run.Now.Game);
    string place = own == null ? "the engine" : $"{own.DeclaringType?.FullName?.Split('+')[0]}.{own.Name}";
    Error = $"{error.GetType().Name} in {place}";
    bool isEngines = error is not UnityException &&
        calls.TakeWhile(call => call != own).Any(call => call.Module == typeof(Limits).Module);
    bool isOfThePlatform = error is IOException or NotSupportedException or TypeLoadException or DllNotFoundException;
    bool mayBeOrder = method is "Awake" or "OnEnable" or "Start" && !LacksAReference(owner);
    if (isEngines || isOfThePlatform || mayBeOrder) Note($"There was a {Error}, which Unity might not have had.");
  }

  private static bool LacksAReference(Object? script) => script is not null && SavedFields.Of(script.GetType()).Any(
      one => one.Field.Module != typeof(Limits).Module && one.Field.FieldType.IsAssignableTo(typeof(Object)) &&
             one.Field.GetValue(script) == null);
}
