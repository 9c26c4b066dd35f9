namespace UnityEngine;

[Whole]
public static class Random {
  public static int seed { get => 0; set => InitState(value); }
  public static float value => (float)Run.Now.Chance.NextDouble();
  public static Vector3 insideUnitSphere => onUnitSphere * Mathf.Pow(value, 1f / 3);
  public static Vector2 insideUnitCircle => OnCircle() * Mathf.Sqrt(value);
  public static Quaternion rotation => Quaternion.LookRotation(onUnitSphere, onUnitSphere);
  public static Quaternion rotationUniform => rotation;

  public static Vector3 onUnitSphere {
    get {
      float z = Range(-1f, 1f);
      return OnCircle() * Mathf.Sqrt(1 - z * z) + Vector3.forward * z;
    }
  }

  public static void InitState(int seed) => Run.Now.Chance = new System.Random(seed);
  public static float Range(float minInclusive, float maxInclusive) => Mathf.Lerp(minInclusive, maxInclusive, value);
  public static float RandomRange(float min, float max) => Range(min, max);
  public static int RandomRange(int min, int max) => Range(min, max);

  public static int Range(int minInclusive, int maxExclusive) =>
      (int)(minInclusive + (long)(Run.Now.Chance.NextDouble() * ((long)maxExclusive - minInclusive)));

  public static Color ColorHSV(float hueMin = 0, float hueMax = 1, float saturationMin = 0, float saturationMax = 1,
                               float valueMin = 0, float valueMax = 1, float alphaMin = 1, float alphaMax = 1) =>
      Color.HSVToRGB(Range(hueMin, hueMax), Range(saturationMin, saturationMax), Range(valueMin, valueMax))
          with { a = Range(alphaMin, alphaMax) };

  private static Vector3 OnCircle() => Quaternion.AngleAxis(value * 360, Vector3.forward) * Vector3.right;
}
