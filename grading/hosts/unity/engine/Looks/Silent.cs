// What changes only how a game looks or sounds. The builder leaves out a statement that sets or calls a member that
// one of these lacks, so they need only what scripts read.
namespace UnityEngine {
  public enum LightType { Spot, Directional, Point }

  [Cosmetic] public class Font : Object;
  [Cosmetic] public class Sprite : Object;
  [Cosmetic] public class Skybox : Behaviour;
  [Cosmetic] public static class Gizmos;
  [Cosmetic] public static class Handheld;
  [Cosmetic] public static class QualitySettings;
  [Cosmetic] public class MaterialPropertyBlock;

  [Cosmetic]
  public static class RenderSettings {
    public static Material skybox { get => new(); set { } }
  }

  [Cosmetic]
  public static class Debug {
    public static bool isDebugBuild => false;

    public static void Log(object? message, Object? context = null) { }
    public static void LogWarning(object? message, Object? context = null) { }
    public static void LogError(object? message, Object? context = null) { }
    public static void DrawLine(params object[] arguments) { }
    public static void DrawRay(params object[] arguments) { }
  }

  [Cosmetic]
  public class Light : Behaviour {
    [field: Saved("m_Color")] public Color color { get; set; } = Color.white;
    [field: Saved("m_Intensity")] public float intensity { get; set; } = 1;
    [field: Saved("m_Range")] public float range { get; set; } = 10;

    internal float Brightness => intensity * color.grayscale;
  }

  [Cosmetic]
  public class AudioClip : Object {
    // A script that waits for a sound must not wait for nothing, or for ever.
    public float length => 1;
  }

  [Cosmetic]
  public class AudioListener : Behaviour {
    public static float volume { get => 1; set { } }
    public static bool pause { get => false; set { } }
  }

  [Cosmetic]
  public class AudioSource : Behaviour {
    private double end;

    [field: Saved("m_Resource", "m_audioClip")] public AudioClip? clip { get => field ?? new(); set; }
    [field: Saved("m_Volume")] public float volume { get; set; } = 1;
    [field: Saved("m_Pitch")] public float pitch { get; set; } = 1;
    [field: Saved("Loop")] public bool loop { get; set; }
    public bool mute { get; set; }
    public float time { get; set; }
    public bool isPlaying => Run.Now.Clock.Real < end;

    public void Play() => end = loop ? double.PositiveInfinity : Run.Now.Clock.Real + 1;
    public void Stop() => end = 0;
    public void Pause() => Stop();
    public void PlayOneShot(AudioClip? clip, float volumeScale = 1) { }
  }
}

namespace UnityEngine.Audio {
  [Cosmetic] public class AudioMixer : Object;
  [Cosmetic] public class AudioMixerGroup : Object;
  [Cosmetic] public class AudioMixerSnapshot : Object;
}

namespace UnityEngine.Assertions {
  [Cosmetic] public static class Assert;
}
