namespace UnityEngine {
  [Cosmetic, Serializable]
  public class GUIStyleState {
    public Color textColor { get; set; }
    public Texture2D? background { get; set; }
  }

  [Cosmetic, Serializable]
  public class GUIStyle(GUIStyle? other = null) {
    public static GUIStyle none => new();

    public GUIStyleState normal { get; set; } = other?.normal ?? new();
    public int fontSize { get; set; }
    public FontStyle fontStyle { get; set; }
    public TextAnchor alignment { get; set; }

    public static implicit operator GUIStyle(string str) => new();
  }

  [Cosmetic]
  public class GUISkin : Object {
    public GUIStyle label = new(), button = new(), box = new();

    public GUIStyle GetStyle(string styleName) => new();
  }

  public class GUIContent(string text = "") {
    public static GUIContent none => new();

    public string text { get; set; } = text;

    public static implicit operator GUIContent(string text) => new(text);
  }

  public sealed class GUILayoutOption;

  public static class GUI {
    public static Color color { get => Now.Colour; set => Now.Colour = value; }
    public static Color backgroundColor { get => Color.white; set { } }
    public static Color contentColor { get => Color.white; set { } }
    public static GUISkin skin { get => Now.Skin; set { } }
    public static int depth { get => 0; set { } }

    private static Immediate Now => Run.Now.Interface.Immediate;

    public static void Label(Rect position, GUIContent text, GUIStyle? style = null) =>
        Now.Add('t', position, color, text.text);
    public static bool Button(Rect position, GUIContent text, GUIStyle? style = null) =>
        Now.Button(position, text.text);
    public static void BeginGroup(Rect position) => Now.Origins.Push(Now.Origins.Peek() + position.position);
    public static void EndGroup() => Now.Origins.Pop();

    public static void Box(Rect position, GUIContent text, GUIStyle? style = null) {
      Now.Add('s', position, new(0, 0, 0, 0.5f * color.a), "");
      Label(position, text);
    }

    public static void DrawTexture(Rect position, Texture? image) => Now.Add(
        image is Texture2D { Fill: not null } ? 's' : 'p', position,
        color * ((image as Texture2D)?.Fill ?? Color.white), "");
  }

  // Each thing gets a row of its own.
  public static class GUILayout {
    public static void Label(GUIContent text, params object[] looks) => GUI.Label(NextRow(), text);
    public static void Box(GUIContent text, params object[] looks) => GUI.Box(NextRow(), text);
    public static bool Button(GUIContent text, params object[] looks) => GUI.Button(NextRow(), text);
    public static void BeginArea(Rect screenRect, params object[] looks) => GUI.BeginGroup(screenRect);
    public static void EndArea() => GUI.EndGroup();
    public static void BeginHorizontal(params object[] looks) { }
    public static void BeginVertical(params object[] looks) { }
    public static void EndHorizontal() { }
    public static void EndVertical() { }
    public static void Space(float pixels) { }
    public static void FlexibleSpace() { }
    public static GUILayoutOption Width(float width) => new();
    public static GUILayoutOption Height(float height) => new();

    private static Rect NextRow() => new(0, 34 * Run.Now.Interface.Immediate.Rows++, 200, 30);
  }
}

namespace Playgrade.Unity {
  // What OnGUI has drawn in this frame.
  internal sealed class Immediate {
    private const int FirstId = 1 << 29;

    public List<Patch> Patches { get; } = [];
    public Stack<Vector2> Origins { get; } = [];
    public Color Colour { get; set; }
    public int Rows { get; set; }
    public GUISkin Skin => field ??= new();

    public void Draw() {
      Patches.Clear();
      Origins.Clear();
      Origins.Push(default);
      (Colour, Rows) = (Color.white, 0);
      Run.Now.Scripts.CallAll("OnGUI");
    }

    // The place is downwards from the top left.
    public void Add(char role, Rect place, Color colour, string text, int button = 0) {
      place.position += Origins.Peek();
      Patches.Add(new(FirstId + Patches.Count, role, place with { y = Screen.height - place.yMax }, colour, text, "",
                      button));
    }

    public bool Button(Rect place, string text) {
      int id = FirstId + Patches.Count;
      Add('s', place, Color.gray, "", id);
      Add('t', place, Color.white, text, id);
      return Input.GetMouseButtonUp(0) && Patches[^1].Area.Contains(Input.mousePosition);
    }
  }
}
