namespace UnityEngine {
  public enum KeyCode {
    None, Backspace = 8, Tab, Clear = 12, Return, Pause = 19, Escape = 27, Space = 32, Exclaim, DoubleQuote, Hash,
    Dollar, Percent, Ampersand, Quote, LeftParen, RightParen, Asterisk, Plus, Comma, Minus, Period, Slash,
    Alpha0, Alpha1, Alpha2, Alpha3, Alpha4, Alpha5, Alpha6, Alpha7, Alpha8, Alpha9, Colon, Semicolon, Less, Equals,
    Greater, Question, At, LeftBracket = 91, Backslash, RightBracket, Caret, Underscore, BackQuote,
    A, B, C, D, E, F, G, H, I, J, K, L, M, N, O, P, Q, R, S, T, U, V, W, X, Y, Z, Tilde = 126, Delete,
    Keypad0 = 256, Keypad1, Keypad2, Keypad3, Keypad4, Keypad5, Keypad6, Keypad7, Keypad8, Keypad9, KeypadPeriod,
    KeypadDivide, KeypadMultiply, KeypadMinus, KeypadPlus, KeypadEnter, KeypadEquals,
    UpArrow, DownArrow, RightArrow, LeftArrow, Insert, Home, End, PageUp, PageDown,
    F1, F2, F3, F4, F5, F6, F7, F8, F9, F10, F11, F12, F13, F14, F15, Numlock = 300, CapsLock, ScrollLock,
    RightShift, LeftShift, RightControl, LeftControl, RightAlt, LeftAlt, RightCommand, LeftCommand, LeftWindows,
    RightWindows, AltGr, Help = 315, Print, SysReq, Break, Menu, Mouse0 = 323, Mouse1, Mouse2, Mouse3, Mouse4, Mouse5,
    Mouse6, JoystickButton0, JoystickButton1, JoystickButton2, JoystickButton3, JoystickButton4, JoystickButton5,
    JoystickButton6, JoystickButton7, JoystickButton8, JoystickButton9,
    Joystick1Button0 = 350, Joystick1Button1, Joystick1Button2, Joystick1Button3, Joystick1Button4, Joystick1Button5,
    Joystick1Button6, Joystick1Button7, Joystick1Button8, Joystick1Button9,
  }
}

namespace Playgrade.Unity {
  // As Playgrade, the Input Manager or the Input System writes them.
  internal static class KeyNames {
    private static readonly Dictionary<string, KeyCode> Others = new() {
      ["left"] = KeyCode.LeftArrow, ["right"] = KeyCode.RightArrow, ["up"] = KeyCode.UpArrow,
      ["down"] = KeyCode.DownArrow, ["enter"] = KeyCode.Return, ["shift"] = KeyCode.LeftShift,
      ["control"] = KeyCode.LeftControl, ["leftbutton"] = KeyCode.Mouse0, ["press"] = KeyCode.Mouse0,
      ["rightbutton"] = KeyCode.Mouse1, ["middlebutton"] = KeyCode.Mouse2,
    };

    public static KeyCode Parse(string name) {
      if (name.Length == 1) return (KeyCode)char.ToLowerInvariant(name[0]);
      string plain = name.ToLowerInvariant().Replace(" ", "").Replace("ctrl", "control").Replace("digit", "alpha");
      return Others.TryGetValue(plain, out KeyCode key) || Enum.TryParse(plain, true, out key) ? key : KeyCode.None;
    }
  }
}
