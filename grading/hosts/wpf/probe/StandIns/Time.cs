using System;
using System.Diagnostics;
using System.Runtime.CompilerServices;

namespace Playgrade.Probe.StandIns;

// The day starts at another moment for each seed, as programs seed their own chance from it.
[Replaces("System.DateTime")]
public static class Dates {
  private static readonly DateTime Noon = new(2024, 1, 15, 12, 0, 0, DateTimeKind.Local);

  public static DateTime GetNow() => Noon + Uptime();
  public static DateTime GetUtcNow() => DateTime.SpecifyKind(GetNow(), DateTimeKind.Utc);
  public static DateTime GetToday() => GetNow().Date;

  internal static TimeSpan Uptime() =>
      Waits.ReadClock() + new TimeSpan(((uint)Run.Current.Seed % 100_000) * 12_345_679L);
}

[Replaces("System.DateTimeOffset")]
public static class OffsetDates {
  public static DateTimeOffset GetNow() => Dates.GetUtcNow();
  public static DateTimeOffset GetUtcNow() => Dates.GetUtcNow();
}

[Replaces("System.Environment")]
public static class Surroundings {
  public static int GetTickCount() => (int)GetTickCount64();
  public static long GetTickCount64() => 1_000_000 + (long)Dates.Uptime().TotalMilliseconds;
  public static void Exit(int _) => Run.Current.Exit();
}

// Wine's counter runs at ten million a second, as a TimeSpan's ticks do.
[Replaces("System.Diagnostics.Stopwatch")]
public static class Stopwatches {
  private static readonly ConditionalWeakTable<Stopwatch, Laps> All = [];

  public static long GetTimestamp() => Dates.Uptime().Ticks;
  public static TimeSpan GetElapsedTime(long since) => new(GetTimestamp() - since);
  public static bool GetIsRunning(Stopwatch watch) => Of(watch).Since != null;
  public static TimeSpan GetElapsed(Stopwatch watch) =>
      Of(watch).Before + (Waits.ReadClock() - Of(watch).Since ?? default);
  public static long GetElapsedMilliseconds(Stopwatch watch) => (long)GetElapsed(watch).TotalMilliseconds;
  public static long GetElapsedTicks(Stopwatch watch) => GetElapsed(watch).Ticks;
  public static void Start(Stopwatch watch) => Of(watch).Since ??= Waits.ReadClock();
  public static void Stop(Stopwatch watch) => (Of(watch).Before, Of(watch).Since) = (GetElapsed(watch), null);
  public static void Reset(Stopwatch watch) => All.Remove(watch);

  public static void Restart(Stopwatch watch) {
    Reset(watch);
    Start(watch);
  }

  public static Stopwatch StartNew() {
    var watch = new Stopwatch();
    Start(watch);
    return watch;
  }

  private static Laps Of(Stopwatch watch) => All.GetOrCreateValue(watch);

  private sealed class Laps {
    public TimeSpan Before { get; set; }
    public TimeSpan? Since { get; set; }
  }
}
