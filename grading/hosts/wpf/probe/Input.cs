using System;
using System.Collections.Generic;
using System.Runtime.InteropServices;
using System.Windows;
using System.Windows.Input;

namespace Playgrade.Probe;

// The mouse and the keyboard. Events go through Windows' own queue, so hit testing, focus, text
// boxes and Keyboard.IsKeyDown are all WPF's.
internal sealed class Input(Desktop desktop, Clock clock) {
  private const int Move = 0x8001, LeftDown = 2, LeftUp = 4;
  private const int Extended = 1, KeyUp = 2, Unicode = 4;
  private const int Shift = 0x10;
  private const int MouseLeft = 0x2A3;  // WM_MOUSELEAVE

  // Each call for these goes to Wine's server three times.
  private static readonly Size Screen = new(Native.GetSystemMetrics(0), Native.GetSystemMetrics(1));

  private readonly SortedSet<int> held = [];
  private bool isMouseDown;
  private Point lastClick;
  private nint clicked;  // The window of that click.

  // Windows takes 0 to mean its own clock.
  private int Time => (int)clock.Now.TotalMilliseconds + 1_000;

  // For `press X Y`, `release X Y`, `down KEY`, `up KEY`, `type TEXT` or `close`. The window must be
  // given its messages after each move.
  public IEnumerable<Action> MovesFor(string words) {
    string[] parts = words.Split(' ', 2);
    if (parts[0] == "close") return [desktop.CloseFront];
    if (parts[0] == "type") return Typing(parts[1]);
    if (parts[0] is "down" or "up") return Pressing(parts[1], parts[0] == "down");
    string[] place = parts[1].Split(' ');
    return Clicking(new Point(Host.Number(place[0]), Host.Number(place[1])), parts[0] == "press");
  }

  // Wine's server would carry them over to the next run.
  public void ReleaseAll() {
    foreach (int key in (int[])[.. held]) SendKey(key, false);
    if (isMouseDown) SendMouse(LeftUp, default);
    MoveAway();
  }

  private static int CodeOf(string name) => name switch {
    "shift" => KeyInterop.VirtualKeyFromKey(Key.LeftShift),
    "control" => KeyInterop.VirtualKeyFromKey(Key.LeftCtrl),
    "backspace" => KeyInterop.VirtualKeyFromKey(Key.Back),
    [char letter] => Native.VkKeyScanW(letter) & 0xFF,
    _ => KeyInterop.VirtualKeyFromKey(Enum.Parse<Key>(name, ignoreCase: true)),
  };

  private IEnumerable<Action> Pressing(string key, bool isDown) {
    int code = CodeOf(key);
    if (desktop.TopDialog is Dialog dialog) {
      if (isDown && !held.Contains(code)) yield return () => dialog.Press(key);
      if (isDown || !held.Contains(code)) yield break;
    }
    yield return () => SendKey(code, isDown);
  }

  private IEnumerable<Action> Typing(string text) {
    foreach (char letter in text) {
      if (desktop.TopDialog != null) yield break;
      int code = Native.VkKeyScanW(letter);
      if (code < 0 || code > 0x1FF) {
        yield return () => {
          Send(new Native.Input { IsKey = 1, Scan = (short)letter, KeyFlags = Unicode, KeyTime = Time });
          Send(new Native.Input { IsKey = 1, Scan = (short)letter, KeyFlags = Unicode | KeyUp, KeyTime = Time });
        };
        continue;
      }
      foreach (bool isDown in (bool[])[true, false]) {
        yield return () => {
          if (code > 0xFF) SendKey(Shift, isDown);
          SendKey(code & 0xFF, isDown);
        };
      }
    }
  }

  private IEnumerable<Action> Clicking(Point at, bool isDown) {
    Pane pane = desktop.Panes(out _).FindLast(one => one.Dialog != null || one.Place.Contains(at));
    Point inside = at - (Vector)pane.Place.Location;
    if (pane.Dialog is Dialog dialog && isDown) yield return () => dialog.Click(inside);
    nint window = pane.Root == null ? 0 : Desktop.HandleOf(pane.Root);
    if (isDown && window != 0 && Native.IsWindowEnabled(window)) {
      Point onScreen = pane.Root!.PointToScreen(inside);
      if (pane.Root is Window && Native.GetForegroundWindow() != window) {
        yield return () => Run.Current.Dispatcher.BeginInvoke(() => Native.SetForegroundWindow(window));
      }
      // WPF does not look for what is under a pointer that comes back to the very place of its last click.
      if (onScreen == lastClick) yield return () => SendMouse(Move, onScreen + new Vector(1, 1));
      (lastClick, clicked) = (onScreen, window);
      yield return () => SendMouse(Move, onScreen);
      yield return () => SendMouse(LeftDown, default);
    } else if (!isDown && isMouseDown) {
      yield return () => SendMouse(LeftUp, default);
      // What lies under the pointer looks different, which a player sees past.
      yield return MoveAway;
      // Wine would say so only by a timer of its own, which keeps real time.
      yield return () => Native.PostMessageW(clicked, MouseLeft, 0, 0);
    }
  }

  private void MoveAway() => SendMouse(Move, new Point(Screen.Width - 1, Screen.Height - 1));

  private void SendMouse(int flags, Point at) {
    if (flags != Move) isMouseDown = flags == LeftDown;
    Send(new Native.Input {
      X = (int)((at.X + 0.5) * 65_536 / Screen.Width),
      Y = (int)((at.Y + 0.5) * 65_536 / Screen.Height),
      MouseFlags = flags,
      MouseTime = Time,
    });
  }

  private void SendKey(int code, bool isDown) {
    _ = isDown ? held.Add(code) : held.Remove(code);
    bool isArrowOrNear = code is >= 0x21 and <= 0x2E;
    Send(new Native.Input {
      IsKey = 1,
      Key = (short)code,
      Scan = (short)Native.MapVirtualKeyW(code, 0),
      KeyFlags = (isDown ? 0 : KeyUp) | (isArrowOrNear ? Extended : 0),
      KeyTime = Time,
    });
  }

  private static void Send(in Native.Input input) => Native.SendInput(1, input, Marshal.SizeOf<Native.Input>());
}
