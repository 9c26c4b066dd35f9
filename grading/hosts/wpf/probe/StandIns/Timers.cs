using System;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Timers;
using System.Windows.Threading;
using ElapsingTimer = System.Timers.Timer;
using Timer = System.Threading.Timer;

namespace Playgrade.Probe.StandIns;

// The virtual half of a timer. The real one holds the handlers and settings, and is never started.
internal sealed class Ticker {
  private static readonly ConditionalWeakTable<object, Ticker> All = [];

  private Alarm? alarm;

  public bool IsOn { get; private set; }
  // Changes whenever it is set or stopped.
  public int Version { get; private set; }

  public static Ticker Of(object timer) => All.GetOrCreateValue(timer);

  public void Set(TimeSpan wait, Action ring) {
    Stop();
    IsOn = true;
    Clock clock = Run.Current.Clock;
    alarm = clock.After(clock.Stretch(wait), ring);
  }

  // As .NET's timers for threads do: on a fiber, never if `due` is negative, and once with no period.
  public void Repeat(TimeSpan due, TimeSpan period, Action callback) {
    Stop();
    if (due < TimeSpan.Zero) return;
    Set(due, () => {
      if (period > TimeSpan.Zero) Repeat(period, period, callback);
      Fibers.StartNow(callback);
    });
  }

  public void Stop() {
    alarm?.Cancel();
    IsOn = false;
    ++Version;
  }
}

[Replaces("System.Windows.Threading.DispatcherTimer")]
public static class DispatcherTimers {
  private static readonly Func<DispatcherTimer, EventHandler?> HandlersOf =
      Inside.Getter<DispatcherTimer, EventHandler?>("Tick");
  private static readonly Func<DispatcherTimer, DispatcherPriority> PriorityOf =
      Inside.Getter<DispatcherTimer, DispatcherPriority>("_priority");

  public static DispatcherTimer New(TimeSpan interval, DispatcherPriority priority, EventHandler handler,
      Dispatcher dispatcher) {
    var timer = new DispatcherTimer(priority, dispatcher) { Interval = interval };
    timer.Tick += handler;
    Start(timer);
    return timer;
  }

  public static bool GetIsEnabled(DispatcherTimer timer) => Ticker.Of(timer).IsOn;
  public static void Stop(DispatcherTimer timer) => Ticker.Of(timer).Stop();

  public static void Start(DispatcherTimer timer) {
    if (!GetIsEnabled(timer)) Arm(timer);
  }

  public static void SetIsEnabled(DispatcherTimer timer, bool isOn) =>
      (isOn ? Start : (Action<DispatcherTimer>)Stop)(timer);

  public static void SetInterval(DispatcherTimer timer, TimeSpan interval) {
    timer.Interval = interval;
    if (GetIsEnabled(timer)) Arm(timer);
  }

  // As in WPF, the next wait begins when the handlers have returned.
  private static void Arm(DispatcherTimer timer) {
    Ticker ticker = Ticker.Of(timer);
    ticker.Set(timer.Interval, () => {
      int version = ticker.Version;
      timer.Dispatcher.BeginInvoke(PriorityOf(timer), () => {
        if (ticker.Version == version) HandlersOf(timer)?.Invoke(timer, EventArgs.Empty);
        if (ticker.Version == version) Arm(timer);
      });
    });
  }
}

[Replaces("System.Timers.Timer")]
public static class ElapsingTimers {
  private static readonly Func<ElapsingTimer, ElapsedEventHandler?> HandlersOf =
      Inside.Getter<ElapsingTimer, ElapsedEventHandler?>("_onIntervalElapsed");
  private static readonly Func<ElapsingTimer, bool> IsDisposed = Inside.Getter<ElapsingTimer, bool>("_disposed");

  public static bool GetEnabled(ElapsingTimer timer) => Ticker.Of(timer).IsOn;
  public static void Stop(ElapsingTimer timer) => Ticker.Of(timer).Stop();
  public static void Close(ElapsingTimer timer) => Stop(timer);

  public static void Start(ElapsingTimer timer) {
    if (!GetEnabled(timer)) Arm(timer);
  }

  public static void SetEnabled(ElapsingTimer timer, bool isOn) => (isOn ? Start : (Action<ElapsingTimer>)Stop)(timer);

  public static void SetInterval(ElapsingTimer timer, double ms) {
    timer.Interval = ms;
    if (GetEnabled(timer)) Arm(timer);
  }

  private static void Arm(ElapsingTimer timer) =>
      Ticker.Of(timer).Set(TimeSpan.FromMilliseconds(timer.Interval), () => {
        (timer.AutoReset && !IsDisposed(timer) ? Arm : (Action<ElapsingTimer>)Stop)(timer);
        if (!IsDisposed(timer)) Fibers.StartNow(() => Elapse(timer));
      });

  // The real timer swallows exceptions too.
  private static void Elapse(ElapsingTimer timer) {
    try {
      HandlersOf(timer)?.Invoke(timer, new ElapsedEventArgs(Dates.GetNow()));
    } catch (Exception) {
    }
  }
}

[Replaces("System.Threading.Timer")]
public static class ThreadingTimers {
  private static readonly ConditionalWeakTable<Timer, Action> Callbacks = [];

  public static Timer New(TimerCallback callback) {
    var timer = new Timer(callback);
    Callbacks.Add(timer, () => callback(timer));
    return timer;
  }

  public static Timer New(TimerCallback callback, object? state, int due, int period) =>
      New(callback, state, (long)due, period);

  public static Timer New(TimerCallback callback, object? state, long due, long period) =>
      New(callback, state, TimeSpan.FromMilliseconds(due), TimeSpan.FromMilliseconds(period));

  public static Timer New(TimerCallback callback, object? state, TimeSpan due, TimeSpan period) {
    var timer = new Timer(callback);
    Callbacks.Add(timer, () => callback(state));
    Change(timer, due, period);
    return timer;
  }

  public static bool Change(Timer timer, int due, int period) => Change(timer, (long)due, period);

  public static bool Change(Timer timer, long due, long period) =>
      Change(timer, TimeSpan.FromMilliseconds(due), TimeSpan.FromMilliseconds(period));

  public static bool Change(Timer timer, TimeSpan due, TimeSpan period) {
    if (Callbacks.TryGetValue(timer, out Action? callback)) Ticker.Of(timer).Repeat(due, period, callback);
    return true;
  }

  public static void Dispose(Timer timer) {
    Ticker.Of(timer).Stop();
    Callbacks.Remove(timer);
  }
}

[Replaces("System.Windows.Media.CompositionTarget")]
public static class Renderings {
  public static void AddRendering(EventHandler handler) => Run.Current.Frames.Rendering += handler;
  public static void RemoveRendering(EventHandler handler) => Run.Current.Frames.Rendering -= handler;
}
