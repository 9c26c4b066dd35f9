using UnityEngine.InputSystem;

namespace Playgrade.Unity;

// The keyboard and the mouse, as they are in this frame.
internal sealed class Controls {
  private readonly Queue<(KeyCode Key, bool IsDown, Vector2? Place)> waiting = [];

  public HashSet<KeyCode> Held { get; } = [];
  public HashSet<KeyCode> Changed { get; } = [];
  public Vector2 Pointer { get; private set; } = new Vector2(Screen.width, Screen.height) / 2;
  public CursorLockMode Lock { get; set; }
  public ILookup<string, Axis> Axes { get; } = Axis.OfProject().ToLookup(axis => axis.Name);
  // The Input System's, while they are enabled.
  public List<InputAction> Actions { get; } = [];

  public bool WentDown(KeyCode key) => Changed.Contains(key) && Held.Contains(key);
  public bool WentUp(KeyCode key) => Changed.Contains(key) && !Held.Contains(key);
  public void Queue(KeyCode key, bool isDown, Vector2? place) => waiting.Enqueue((key, isDown, place));

  // A key changes once in a frame, so even the shortest press is seen.
  public void BeginFrame() {
    Changed.Clear();
    while (waiting.TryPeek(out var next) && !Changed.Contains(next.Key)) {
      waiting.Dequeue();
      if (next.IsDown ? Held.Add(next.Key) : Held.Remove(next.Key)) Changed.Add(next.Key);
      Pointer = next.Place ?? Pointer;
    }
    foreach (Axis axis in Axes.SelectMany(named => named)) axis.Follow(Held);
    foreach (InputAction action in Actions.ToArray()) action.Follow();
  }
}

// One of the Input Manager's. Those of a joystick or of the mouse's movement have no keys, and stay at 0.
internal sealed record Axis(string Name, KeyCode[] Negative, KeyCode[] Positive, float Gravity = 1_000,
                            float Sensitivity = 1_000, bool Snaps = false, float Sign = 1) {
  public float Value { get; private set; }
  public float Raw { get; private set; }
  public IEnumerable<KeyCode> Keys => Positive.Concat(Negative);

  public static IEnumerable<Axis> OfProject() {
    List<Map> saved = [.. Project.Here.Settings("InputManager").Items("m_Axes").OfType<Map>()];
    return saved.Count > 0 ? saved.Select(Read) : [
      new("Horizontal", [KeyCode.LeftArrow, KeyCode.A], [KeyCode.RightArrow, KeyCode.D], 3, 3, true),
      new("Vertical", [KeyCode.DownArrow, KeyCode.S], [KeyCode.UpArrow, KeyCode.W], 3, 3, true),
      new("Fire1", [], [KeyCode.LeftControl, KeyCode.Mouse0]), new("Fire2", [], [KeyCode.LeftAlt, KeyCode.Mouse1]),
      new("Fire3", [], [KeyCode.LeftShift, KeyCode.Mouse2]), new("Jump", [], [KeyCode.Space]),
      new("Submit", [], [KeyCode.Return, KeyCode.Space]), new("Cancel", [], [KeyCode.Escape]),
      new("Mouse X", [], []), new("Mouse Y", [], []), new("Mouse ScrollWheel", [], []),
    ];
  }

  public void Follow(HashSet<KeyCode> held) {
    if (held.Count == 0 && Value == 0 && Raw == 0) return;
    Raw = Sign * ((held.Overlaps(Positive) ? 1 : 0) - (held.Overlaps(Negative) ? 1 : 0));
    if (Snaps && Raw * Value < 0) Value = 0;
    Value = Mathf.MoveTowards(Value, Raw, (Raw == 0 ? Gravity : Sensitivity) * Time.deltaTime);
  }

  private static Axis Read(Map saved) {
    KeyCode[] Named(params string[] fields) =>
        saved.Number("type") != 0 ? [] : [.. fields.Select(name => KeyNames.Parse(saved.Text(name)))];
    return new(saved.Text("m_Name"), Named("negativeButton", "altNegativeButton"),
               Named("positiveButton", "altPositiveButton"), (float)saved.Number("gravity"),
               (float)saved.Number("sensitivity"), saved.Number("snap") != 0, saved.Number("invert") != 0 ? -1 : 1);
  }
}
