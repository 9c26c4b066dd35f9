namespace UnityEngine;

public enum TouchPhase { Began, Moved, Stationary, Ended, Canceled }

public record struct Touch(int fingerId, Vector2 position, Vector2 deltaPosition, TouchPhase phase, int tapCount);

public static class Input {
  public static bool anyKey => Now.Held.Count > 0;
  public static bool anyKeyDown => Now.Changed.Any(Now.WentDown);
  public static string inputString =>
      string.Concat(Now.Changed.Where(Now.WentDown).Where(IsTyped).Select(key => (char)key));
  public static Vector3 mousePosition => Now.Pointer;
  public static Vector2 mouseScrollDelta => default;
  public static bool mousePresent => true;
  public static Vector3 acceleration => default;
  public static bool touchSupported => false;
  public static int touchCount => 0;
  public static Touch[] touches => [];

  private static Controls Now => Run.Now.Controls;

  public static bool GetKey(KeyCode key) => Now.Held.Contains(key);
  public static bool GetKeyDown(KeyCode key) => Now.WentDown(key);
  public static bool GetKeyUp(KeyCode key) => Now.WentUp(key);
  public static bool GetKey(string name) => GetKey(KeyNames.Parse(name));
  public static bool GetKeyDown(string name) => GetKeyDown(KeyNames.Parse(name));
  public static bool GetKeyUp(string name) => GetKeyUp(KeyNames.Parse(name));
  public static bool GetMouseButton(int button) => GetKey(KeyCode.Mouse0 + button);
  public static bool GetMouseButtonDown(int button) => GetKeyDown(KeyCode.Mouse0 + button);
  public static bool GetMouseButtonUp(int button) => GetKeyUp(KeyCode.Mouse0 + button);
  public static bool GetButton(string buttonName) => KeysOf(buttonName).Any(GetKey);
  public static bool GetButtonDown(string buttonName) => KeysOf(buttonName).Any(GetKeyDown);
  public static bool GetButtonUp(string buttonName) => KeysOf(buttonName).Any(GetKeyUp);
  public static float GetAxis(string axisName) => AxesNamed(axisName).Select(axis => axis.Value).MaxBy(Math.Abs);
  public static float GetAxisRaw(string axisName) => AxesNamed(axisName).Select(axis => axis.Raw).MaxBy(Math.Abs);
  public static Touch GetTouch(int index) => touches[index];
  public static string[] GetJoystickNames() => [];
  public static void ResetInputAxes() { }

  private static bool IsTyped(KeyCode key) => key < KeyCode.Delete;
  private static IEnumerable<KeyCode> KeysOf(string button) => AxesNamed(button).SelectMany(axis => axis.Keys);

  private static IEnumerable<Axis> AxesNamed(string name) {
    if (Now.Axes.Contains(name)) return Now.Axes[name];
    if (Project.Here.Settings("InputManager").Count == 0) {
      Run.Now.Limits.Note($"A script reads the input {name}, and the project's settings were not handed in.");
    }
    throw new UnityException($"The input {name} is not set up.");
  }
}
