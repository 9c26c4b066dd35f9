using System;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Threading;
using System.Threading.Tasks;

namespace Playgrade.Probe.StandIns;

// Gives .NET's own delays and timers the virtual clock.
internal sealed class VirtualTime : TimeProvider {
  public static readonly VirtualTime Provider = new();

  public override ITimer CreateTimer(TimerCallback callback, object? state, TimeSpan dueTime, TimeSpan period) {
    if (Fiber.Own == null && !Run.Current.Dispatcher.CheckAccess()) Waits.DoubtThread();
    var timer = new VirtualTimer(() => callback(state));
    timer.Change(dueTime, period);
    return timer;
  }

  private sealed class VirtualTimer(Action callback) : ITimer {
    private readonly Ticker ticker = new();

    public bool Change(TimeSpan dueTime, TimeSpan period) {
      ticker.Repeat(dueTime, period, callback);
      return true;
    }

    public void Dispose() => ticker.Stop();

    public ValueTask DisposeAsync() {
      Dispose();
      return default;
    }
  }
}

[Replaces("System.Threading.Tasks.Task")]
public static class Tasks {
  public static Task Delay(int ms) => Delay(ms, default);
  public static Task Delay(TimeSpan time) => Delay(time, default);
  public static Task Delay(int ms, CancellationToken token) => Delay(TimeSpan.FromMilliseconds(ms), token);
  public static Task Delay(TimeSpan time, CancellationToken token) => Task.Delay(time, VirtualTime.Provider, token);

  public static void Wait(Task task) => Wait(task, Timeout.Infinite);
  public static bool Wait(Task task, int ms) => Wait(task, TimeSpan.FromMilliseconds(ms));
  public static bool Wait(Task task, TimeSpan most) => Waits.Until(() => task.IsCompleted, most) && task.Wait(0);
  public static void WaitAll(Task[] tasks) => Wait(Task.WhenAll(tasks));
  public static void WaitAll(ReadOnlySpan<Task> tasks) => Wait(Task.WhenAll(tasks));

  public static int WaitAny(Task[] tasks) {
    Waits.Until(() => tasks.Any(task => task.IsCompleted), Timeout.InfiniteTimeSpan);
    return Array.FindIndex(tasks, task => task.IsCompleted);
  }

  // What follows would otherwise go to the real thread pool.
  public static ConfiguredTaskAwaitable ConfigureAwait(Task task, bool staysInContext) =>
      task.ConfigureAwait(staysInContext || Fiber.Own != null);
}

[Replaces("System.Threading.PeriodicTimer")]
public static class PeriodicTimers {
  public static PeriodicTimer New(TimeSpan period) => new(period, VirtualTime.Provider);
}

[Replaces("System.Threading.CancellationTokenSource")]
public static class Cancellations {
  public static CancellationTokenSource New() => New(Timeout.InfiniteTimeSpan);
  public static CancellationTokenSource New(int ms) => New(TimeSpan.FromMilliseconds(ms));
  public static CancellationTokenSource New(TimeSpan time) => new(time, VirtualTime.Provider);
}

[Replaces("System.Threading.ThreadPool")]
public static class Pool {
  public static bool QueueUserWorkItem(WaitCallback work) => QueueUserWorkItem(work, null);

  public static bool QueueUserWorkItem(WaitCallback work, object? state) {
    Fibers.Start(() => work(state));
    return true;
  }
}

[Replaces("System.Threading.Thread")]
public static class Threads {
  private static readonly ConditionalWeakTable<Thread, Work> Works = [];

  public static Thread New(ThreadStart body) => New((object? _) => body());

  public static Thread New(ParameterizedThreadStart body) {
    var thread = new Thread(body);
    Works.Add(thread, new Work(body));
    return thread;
  }

  public static void Start(Thread thread) => Start(thread, null);

  public static void Start(Thread thread, object? argument) {
    if (!Works.TryGetValue(thread, out Work? work)) {
      Waits.DoubtThread();
      thread.Start();
      return;
    }
    work.IsAlive = true;
    Fibers.Start(() => {
      work.Fiber = Fiber.Own;
      if (work.IsAlive) work.Body(argument);
      (work.IsAlive, work.Fiber) = (false, null);
    });
  }

  public static bool GetIsAlive(Thread thread) =>
      Works.TryGetValue(thread, out Work? work) ? work.IsAlive : thread.IsAlive;
  public static void Join(Thread thread) => Join(thread, Timeout.Infinite);
  public static bool Join(Thread thread, int ms) => Join(thread, TimeSpan.FromMilliseconds(ms));
  public static bool Join(Thread thread, TimeSpan most) => Waits.Until(() => !GetIsAlive(thread), most);
  public static void Sleep(int ms) => Sleep(TimeSpan.FromMilliseconds(ms));
  public static void Sleep(TimeSpan time) => Waits.Sleep(time < TimeSpan.Zero ? time : Run.Current.Clock.Stretch(time));

  // As .NET Framework has it, but for the exception.
  public static void Abort(Thread thread) {
    Fiber? fiber = thread == Thread.CurrentThread ? Fiber.Own : null;
    if (Works.TryGetValue(thread, out Work? work)) (work.IsAlive, fiber) = (false, work.Fiber);
    if (fiber == null) return;
    fiber.IsAborted = true;
    if (fiber == Fiber.Own) fiber.Park();
  }

  private sealed class Work(ParameterizedThreadStart body) {
    public ParameterizedThreadStart Body => body;
    public bool IsAlive { get; set; }
    public Fiber? Fiber { get; set; }
  }
}
