using UnityEngine.InputSystem.Controls;

// The Input System's devices, for scripts that read them directly. There is a keyboard and a mouse, and no more.
namespace UnityEngine.InputSystem.Controls {
  public class ButtonControl(KeyCode key) : InputControl {
    public bool isPressed => Input.GetKey(key);
    public bool wasPressedThisFrame => Input.GetKeyDown(key);
    public bool wasReleasedThisFrame => Input.GetKeyUp(key);

    public bool IsPressed() => isPressed;
    public float ReadValue() => isPressed ? 1 : 0;
  }

  public class KeyControl(KeyCode key) : ButtonControl(key);

  public class AnyKeyControl : InputControl {
    public bool isPressed => Input.anyKey;
    public bool wasPressedThisFrame => Input.anyKeyDown;
  }

  public class Vector2Control(Vector2 now) : InputControl {
    public Vector2 value => now;

    public Vector2 ReadValue() => now;
  }
}

namespace UnityEngine.InputSystem {
  public enum Key {
    None, Space, Enter, Tab, Backquote, Quote, Semicolon, Comma, Period, Slash, Backslash, LeftBracket, RightBracket,
    Minus, Equals, A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z,
    Digit1, Digit2, Digit3, Digit4, Digit5, Digit6, Digit7, Digit8, Digit9, Digit0, LeftShift, RightShift, LeftAlt,
    RightAlt, LeftCtrl, RightCtrl, LeftMeta, RightMeta, ContextMenu, Escape, LeftArrow, RightArrow, UpArrow, DownArrow,
    Backspace,
  }

  public class InputControl;
  public class InputDevice : InputControl;

  public class Gamepad : InputDevice {
    public static Gamepad? current => null;
  }

  public class Mouse : InputDevice {
    public static Mouse current { get; } = new();

    public ButtonControl leftButton => new(KeyCode.Mouse0);
    public ButtonControl rightButton => new(KeyCode.Mouse1);
    public ButtonControl middleButton => new(KeyCode.Mouse2);
    public Vector2Control position => new(Input.mousePosition);
    public Vector2Control delta => new(default);
    public Vector2Control scroll => new(default);
  }

  public class Keyboard : InputDevice {
    public static Keyboard current { get; } = new();

    public AnyKeyControl anyKey => new();
    public KeyControl aKey = Of(Key.A), bKey = Of(Key.B), cKey = Of(Key.C), dKey = Of(Key.D), eKey = Of(Key.E),
        fKey = Of(Key.F), gKey = Of(Key.G), hKey = Of(Key.H), iKey = Of(Key.I), jKey = Of(Key.J),
        kKey = Of(Key.K), lKey = Of(Key.L), mKey = Of(Key.M), nKey = Of(Key.N), oKey = Of(Key.O),
        pKey = Of(Key.P), qKey = Of(Key.Q), rKey = Of(Key.R), sKey = Of(Key.S), tKey = Of(Key.T),
        uKey = Of(Key.U), vKey = Of(Key.V), wKey = Of(Key.W), xKey = Of(Key.X), yKey = Of(Key.Y),
        zKey = Of(Key.Z), spaceKey = Of(Key.Space), enterKey = Of(Key.Enter),
        tabKey = Of(Key.Tab), escapeKey = Of(Key.Escape), backspaceKey = Of(Key.Backspace),
        leftArrowKey = Of(Key.LeftArrow), rightArrowKey = Of(Key.RightArrow), upArrowKey = Of(Key.UpArrow),
        downArrowKey = Of(Key.DownArrow), leftShiftKey = Of(Key.LeftShift), rightShiftKey = Of(Key.RightShift),
        leftCtrlKey = Of(Key.LeftCtrl), rightCtrlKey = Of(Key.RightCtrl), digit1Key = Of(Key.Digit1),
        digit2Key = Of(Key.Digit2), digit3Key = Of(Key.Digit3);

    public KeyControl this[Key key] => Of(key);

    private static KeyControl Of(Key key) => new(KeyNames.Parse(key.ToString()));
  }
}
