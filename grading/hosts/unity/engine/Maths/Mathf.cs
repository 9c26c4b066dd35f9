namespace UnityEngine;

[Whole]
public struct Mathf {
  public const float PI = MathF.PI;
  public const float Infinity = float.PositiveInfinity;
  public const float NegativeInfinity = float.NegativeInfinity;
  public const float Deg2Rad = PI / 180;
  public const float Rad2Deg = 180 / PI;
  public static readonly float Epsilon = float.Epsilon;

  // In doubles, as the C library's float functions differ more between processors.
  public static float Sin(float f) => (float)Math.Sin(f);
  public static float Cos(float f) => (float)Math.Cos(f);
  public static float Tan(float f) => (float)Math.Tan(f);
  public static float Asin(float f) => (float)Math.Asin(f);
  public static float Acos(float f) => (float)Math.Acos(f);
  public static float Atan(float f) => (float)Math.Atan(f);
  public static float Atan2(float y, float x) => (float)Math.Atan2(y, x);
  public static float Pow(float f, float p) => (float)Math.Pow(f, p);
  public static float Exp(float power) => (float)Math.Exp(power);
  public static float Log(float f) => (float)Math.Log(f);
  public static float Log(float f, float p) => (float)Math.Log(f, p);
  public static float Log10(float f) => (float)Math.Log10(f);
  public static float Sqrt(float f) => MathF.Sqrt(f);
  public static float Abs(float f) => Math.Abs(f);
  public static int Abs(int value) => Math.Abs(value);
  public static float Min(float a, float b) => a < b ? a : b;
  public static int Min(int a, int b) => Math.Min(a, b);
  public static float Min(params float[] values) => values.DefaultIfEmpty().Min();
  public static int Min(params int[] values) => values.DefaultIfEmpty().Min();
  public static float Max(float a, float b) => a > b ? a : b;
  public static int Max(int a, int b) => Math.Max(a, b);
  public static float Max(params float[] values) => values.DefaultIfEmpty().Max();
  public static int Max(params int[] values) => values.DefaultIfEmpty().Max();
  public static float Ceil(float f) => MathF.Ceiling(f);
  public static float Floor(float f) => MathF.Floor(f);
  public static float Round(float f) => MathF.Round(f);
  public static int CeilToInt(float f) => (int)Ceil(f);
  public static int FloorToInt(float f) => (int)Floor(f);
  public static int RoundToInt(float f) => (int)Round(f);
  public static float Sign(float f) => f >= 0 ? 1 : -1;
  public static float Clamp(float value, float min, float max) => value < min ? min : value > max ? max : value;
  public static int Clamp(int value, int min, int max) => value < min ? min : value > max ? max : value;
  public static float Clamp01(float value) => Clamp(value, 0, 1);
  public static float Lerp(float a, float b, float t) => LerpUnclamped(a, b, Clamp01(t));
  public static float LerpUnclamped(float a, float b, float t) => a + (b - a) * t;
  public static float LerpAngle(float a, float b, float t) => a + DeltaAngle(a, b) * Clamp01(t);
  public static float InverseLerp(float a, float b, float value) => a == b ? 0 : Clamp01((value - a) / (b - a));
  public static float Repeat(float t, float length) => Clamp(t - Floor(t / length) * length, 0, length);
  public static float PingPong(float t, float length) => length - Abs(Repeat(t, 2 * length) - length);
  public static bool IsPowerOfTwo(int value) => (value & (value - 1)) == 0;
  public static int NextPowerOfTwo(int value) => (int)System.Numerics.BitOperations.RoundUpToPowerOf2((uint)value);
  public static bool Approximately(float a, float b) => Abs(b - a) < Max(1e-6f * Max(Abs(a), Abs(b)), 8 * Epsilon);

  public static float DeltaAngle(float current, float target) {
    float turn = Repeat(target - current, 360);
    return turn > 180 ? turn - 360 : turn;
  }

  public static float MoveTowards(float current, float target, float maxDelta) =>
      Abs(target - current) <= maxDelta ? target : current + Sign(target - current) * maxDelta;

  public static float MoveTowardsAngle(float current, float target, float maxDelta) =>
      Abs(DeltaAngle(current, target)) < maxDelta ? target : current + Sign(DeltaAngle(current, target)) * maxDelta;

  public static float SmoothStep(float from, float to, float t) {
    t = Clamp01(t);
    return LerpUnclamped(from, to, t * t * (3 - 2 * t));
  }

  public static float SmoothDamp(float current, float target, ref float currentVelocity, float smoothTime,
                                 float maxSpeed = Infinity, float deltaTime = -1) {
    Vector3 velocity = new(currentVelocity, 0);
    float next = Vector3.SmoothDamp(new(current, 0), new(target, 0), ref velocity, smoothTime, maxSpeed, deltaTime).x;
    currentVelocity = velocity.x;
    return next;
  }

  public static float SmoothDampAngle(float current, float target, ref float currentVelocity, float smoothTime,
                                      float maxSpeed = Infinity, float deltaTime = -1) =>
      SmoothDamp(current, current + DeltaAngle(current, target), ref currentVelocity, smoothTime, maxSpeed, deltaTime);

  // Smooth noise from 0 to 1, though not Unity's own values.
  public static float PerlinNoise(float x, float y) {
    float Corner(int east, int north) {
      float angle = Sin((Floor(x) + east) * 12.9898f + (Floor(y) + north) * 78.233f) * 437.585f;
      return Cos(angle) * (x - Floor(x) - east) + Sin(angle) * (y - Floor(y) - north);
    }
    float Row(int north) => SmoothStep(Corner(0, north), Corner(1, north), x - Floor(x));
    return 0.5f + 0.7f * SmoothStep(Row(0), Row(1), y - Floor(y));
  }

  public static float PerlinNoise1D(float x) => PerlinNoise(x, 0.5f);
}
