namespace UnityEngine;

public enum WrapMode { Default = 0, Once = 1, Clamp = 1, Loop = 2, PingPong = 4, ClampForever = 8 }

[Serializable]
public struct Keyframe(float time, float value, float inTangent = 0, float outTangent = 0) {
  public float time = time, value = value;
  [Saved("inSlope")] public float inTangent = inTangent;
  [Saved("outSlope")] public float outTangent = outTangent;
}

[Serializable]
public class AnimationCurve(params Keyframe[] keys) {
  // Files number the modes in an order of their own.
  private static readonly WrapMode[] SavedModes = [WrapMode.PingPong, WrapMode.Loop, WrapMode.ClampForever];

  [Saved("m_PreInfinity")] private int before = 2;
  [Saved("m_PostInfinity")] private int after = 2;

  public AnimationCurve() : this([]) { }

  [field: Saved("m_Curve")] public Keyframe[] keys { get; set; } = keys;
  public int length => keys.Length;
  public WrapMode preWrapMode { get => ModeOf(before); set => before = Array.IndexOf(SavedModes, value); }
  public WrapMode postWrapMode { get => ModeOf(after); set => after = Array.IndexOf(SavedModes, value); }
  public Keyframe this[int index] => keys[index];

  public static AnimationCurve EaseInOut(float timeStart, float valueStart, float timeEnd, float valueEnd) =>
      new(new Keyframe(timeStart, valueStart), new Keyframe(timeEnd, valueEnd));

  public static AnimationCurve Linear(float timeStart, float valueStart, float timeEnd, float valueEnd) {
    float slope = (valueEnd - valueStart) / (timeEnd - timeStart);
    return new(new Keyframe(timeStart, valueStart, 0, slope), new Keyframe(timeEnd, valueEnd, slope, 0));
  }

  public int AddKey(float time, float value) => AddKey(new Keyframe(time, value));

  public int AddKey(Keyframe key) {
    keys = [.. keys.Append(key).OrderBy(one => one.time)];
    return Array.IndexOf(keys, key);
  }

  public float Evaluate(float time) {
    if (length < 2) return keys.FirstOrDefault().value;
    float start = keys[0].time, span = keys[^1].time - start;
    time = start + (time < start ? preWrapMode : postWrapMode) switch {
      WrapMode.Loop => Mathf.Repeat(time - start, span),
      WrapMode.PingPong => Mathf.PingPong(time - start, span),
      _ => Mathf.Clamp(time - start, 0, span),
    };
    int next = Array.FindIndex(keys, key => key.time > time);
    if (next <= 0) return keys[^1].value;
    Keyframe from = keys[next - 1], to = keys[next];
    if (!float.IsFinite(from.outTangent + to.inTangent)) return from.value;
    float gap = to.time - from.time, share = (time - from.time) / gap;
    return Mathf.SmoothStep(from.value, to.value, share) +
           gap * share * (1 - share) * ((1 - share) * from.outTangent - share * to.inTangent);
  }

  private static WrapMode ModeOf(int saved) => saved is 0 or 1 ? SavedModes[saved] : WrapMode.ClampForever;
}
