namespace UnityEngine {
  [Whole]
  public static class Time {
    public static float time => (float)timeAsDouble;
    public static double timeAsDouble => Clock.IsInFixedStep ? Clock.Fixed : Clock.Scaled;
    public static float deltaTime => Clock.IsInFixedStep ? fixedDeltaTime : Clock.ScaledStep;
    public static float smoothDeltaTime => deltaTime;
    public static float timeSinceLevelLoad => (float)(timeAsDouble - Clock.AtLastLoad);
    public static float fixedTime => (float)Clock.Fixed;
    public static float fixedDeltaTime { get => Clock.FixedStep; set => Clock.FixedStep = Math.Max(value, 1e-3f); }
    public static float unscaledTime => (float)Clock.Real;
    public static float unscaledDeltaTime => 1f / Clock.FramesPerSecond;
    public static float fixedUnscaledTime => unscaledTime;
    public static float fixedUnscaledDeltaTime => fixedDeltaTime;
    public static float realtimeSinceStartup => unscaledTime;
    public static float timeScale { get => Clock.Scale; set => Clock.Scale = Mathf.Clamp(value, 0, 100); }
    public static float maximumDeltaTime { get => 1f / 3; set { } }
    public static int frameCount => Clock.Frames;
    public static int renderedFrameCount => frameCount;
    public static bool inFixedTimeStep => Clock.IsInFixedStep;

    private static Clock Clock => Run.Now.Clock;
  }
}

namespace Playgrade.Unity {
  // In seconds.
  internal sealed class Clock(int framesPerSecond) {
    public int Frames;
    public double Scaled, Fixed, AtLastLoad;
    public float Scale = 1, ScaledStep = 1f / framesPerSecond;
    public float FixedStep = SavedFixedStep();
    public bool IsInFixedStep;

    public int FramesPerSecond => framesPerSecond;
    public double Real => (double)Frames / framesPerSecond;

    public void BeginFrame() {
      ++Frames;
      ScaledStep = Scale / framesPerSecond;
      Scaled += ScaledStep;
    }

    // Says whether another is due in this frame.
    public bool BeginFixedStep() {
      IsInFixedStep = Fixed + FixedStep <= Scaled + 1e-4;
      if (IsInFixedStep) Fixed += FixedStep;
      return IsInFixedStep;
    }

    // Unity 6 keeps it as a fraction.
    private static float SavedFixedStep() {
      Map saved = Project.Here.Settings("TimeManager"), step = saved.Part("Fixed Timestep"), rate = step.Part("m_Rate");
      double seconds = step.Count == 0 ? saved.Number("Fixed Timestep", 0.02)
          : step.Number("m_Count") * rate.Number("m_Denominator", 1) / rate.Number("m_Numerator", 1);
      return (float)Math.Max(Math.Round(seconds, 6), 1e-3);
    }
  }

  // The builder puts these in the place of .NET's own clocks and chance.
  public static class VirtualTime {
    public static DateTime Now =>
        new DateTime(2020, 1, 1).AddHours(Run.Now.Seed % 9_973).AddSeconds(Run.Now.Clock.Real);
    public static int TickCount => (int)(Now.Ticks / TimeSpan.TicksPerMillisecond);
    public static int NextSeed() => Run.Now.Chance.Next();

    public static System.Threading.Tasks.Task Delay(TimeSpan delay) => Delay((int)delay.TotalMilliseconds);

    public static System.Threading.Tasks.Task Delay(int milliseconds) {
      var done = new System.Threading.Tasks.TaskCompletionSource();
      Run.Now.Alarms.Add((Run.Now.Clock.Real + milliseconds / 1e3, done.SetResult));
      return done.Task;
    }
  }
}
