using System;
using System.Threading;

namespace Playgrade.Probe;

// Blocks whichever thread calls it, in virtual time. A negative time is for ever.
internal static class Waits {
  // More than any frame's honest work, so the program is in a loop that waits for the clock.
  private const int MostReadings = 5_000;
  private static readonly TimeSpan Glance = TimeSpan.FromMilliseconds(1);

  [ThreadStatic] private static int readings;
  [ThreadStatic] private static TimeSpan lastRead;

  public static void Sleep(TimeSpan time) {
    Run run = Run.Current;
    if (run.Dispatcher.CheckAccess()) {
      run.Pump.Block(() => false, time);
    } else if (Fiber.Own is Fiber fiber) {
      if (time >= TimeSpan.Zero) run.Clock.After(time, fiber.Resume);
      fiber.Park();
    } else {
      DoubtThread();
      Thread.Sleep(time);
    }
  }

  // Says whether it came true in time. It is not asked again once it has.
  public static bool Until(Func<bool> isDone, TimeSpan most) {
    if (isDone()) return true;
    if (most == TimeSpan.Zero) return false;
    Run run = Run.Current;
    bool wasDone = false;
    if (run.Dispatcher.CheckAccess()) {
      run.Pump.Block(() => wasDone = isDone(), most);
    } else if (Fiber.Own is Fiber fiber) {
      bool isLate = false;
      Alarm? alarm = most < TimeSpan.Zero ? null : run.Clock.After(most, () => isLate = true);
      run.Fibers.Await(fiber, () => (wasDone = isDone()) || isLate);
      alarm?.Cancel();
    } else {
      DoubtThread();
      wasDone = SpinWait.SpinUntil(isDone, most);
    }
    return wasDone;
  }

  // The time, for the student's code.
  public static TimeSpan ReadClock() {
    Clock clock = Run.Current.Clock;
    if (clock.Now != lastRead) readings = 0;
    if (++readings > MostReadings) {
      Sleep(Glance);
      readings = MostReadings - 20;
    }
    return lastRead = clock.Now;
  }

  public static void DoubtThread() => Run.Current.Doubt(
      "The program works on a thread that Playgrade's clock does not control, so its timing may differ on Windows.");
}
