namespace UnityEngine;

[Serializable]
public record struct Color(float r, float g, float b, float a = 1) {
  public float r = r, g = g, b = b, a = a;

  public static Color clear => default;
  public static Color black => new(0, 0, 0);
  public static Color white => new(1, 1, 1);
  public static Color gray => new(0.5f, 0.5f, 0.5f);
  public static Color grey => gray;
  public static Color red => new(1, 0, 0);
  public static Color green => new(0, 1, 0);
  public static Color blue => new(0, 0, 1);
  public static Color cyan => new(0, 1, 1);
  public static Color magenta => new(1, 0, 1);
  public static Color yellow => new(1, 0.92f, 0.016f);

  public readonly float grayscale => 0.299f * r + 0.587f * g + 0.114f * b;
  internal readonly int Rgb => ((Color32)this).r << 16 | ((Color32)this).g << 8 | ((Color32)this).b;

  public static implicit operator Vector4(Color c) => new(c.r, c.g, c.b, c.a);
  public static implicit operator Color(Vector4 v) => new(v.x, v.y, v.z, v.w);
  public static Color operator +(Color a, Color b) => new(a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a);
  public static Color operator -(Color a, Color b) => a + b * -1;
  public static Color operator *(Color a, Color b) => new(a.r * b.r, a.g * b.g, a.b * b.b, a.a * b.a);
  public static Color operator *(Color a, float b) => a * new Color(b, b, b, b);
  public static Color operator *(float b, Color a) => a * b;
  public static Color operator /(Color a, float b) => a * (1 / b);

  public static Color Lerp(Color a, Color b, float t) => LerpUnclamped(a, b, Mathf.Clamp01(t));
  public static Color LerpUnclamped(Color a, Color b, float t) => a + (b - a) * t;

  public static Color HSVToRGB(float H, float S, float V) {
    float Channel(float sixths) => V * (1 - S * Mathf.Clamp01(2 - Math.Abs(Mathf.Repeat(sixths + H * 6, 6) - 2)));
    return new(Channel(5), Channel(3), Channel(1));
  }
}

[Serializable]
public record struct Color32(byte r, byte g, byte b, byte a) {
  public byte r = r, g = g, b = b, a = a;

  public static implicit operator Color(Color32 c) => new Color(c.r, c.g, c.b, c.a) / 255;
  public static implicit operator Color32(Color c) => new(Byte(c.r), Byte(c.g), Byte(c.b), Byte(c.a));
  public static Color32 Lerp(Color32 a, Color32 b, float t) => Color.Lerp(a, b, t);

  private static byte Byte(float channel) => (byte)Mathf.RoundToInt(Mathf.Clamp01(channel) * 255);
}

[Cosmetic, Serializable]
public class Gradient {
  public Color Evaluate(float time) => Color.white;
}
