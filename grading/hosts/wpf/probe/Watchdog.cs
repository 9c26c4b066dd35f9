using System;
using System.Globalization;
using System.Threading;

namespace Playgrade.Probe;

// Ends a program that computes without end while the virtual clock stands still.
internal static class Watchdog {
  private const int BetweenLooksMs = 250;

  private static long moments;
  private static long errands;

  // The clock has moved, or a request has come.
  public static void NoteProgress() => ++moments;

  // The dispatcher has finished something.
  public static void NoteErrand() => ++errands;

  public static void Start(TimeSpan mostCpu) => new Thread(() => Watch(mostCpu)) { IsBackground = true }.Start();

  private static void Watch(TimeSpan mostCpu) {
    long lastMoment = -1;
    long errandsHalfway = 0;
    TimeSpan since = TimeSpan.Zero;
    while (true) {
      Native.Sleep(BetweenLooksMs);
      TimeSpan used = Environment.CpuUsage.TotalTime;
      if (Volatile.Read(ref moments) != lastMoment) (lastMoment, since) = (moments, used);
      if (used - since < mostCpu / 2) errandsHalfway = Volatile.Read(ref errands);
      if (used - since < mostCpu) continue;
      // On Windows, the window of either of these would still answer.
      if (Fiber.IsAnyRunning || Volatile.Read(ref errands) != errandsHalfway) {
        Host.Quit("ended\tunsure\tThe program keeps a thread or its dispatcher busy without a pause, " +
                  "so its clock could not be moved on.");
      }
      Host.Quit(string.Create(CultureInfo.InvariantCulture,
          $"ended\thung\tThe program hung: one frame took over {mostCpu.TotalSeconds} s of CPU time."));
    }
  }
}
