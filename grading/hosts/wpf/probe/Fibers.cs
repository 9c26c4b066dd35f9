using System;
using System.Collections.Generic;
using System.Threading;
using System.Threading.Tasks;

namespace Playgrade.Probe;

// A run's background work: what is to start, and what waits for something.
internal sealed class Fibers {
  // Idle ones hold nothing of a run, so all runs share them.
  private static readonly Stack<Fiber> Idle = new();

  private readonly List<(Fiber Fiber, Func<bool> IsReady)> waiting = [];

  public bool AreWaiting => waiting.Count > 0;

  public static void Start(Action work) => Run.Current.Clock.After(TimeSpan.Zero, () => StartNow(work));

  // For the window's thread.
  public static void StartNow(Action work) =>
      (Idle.TryPop(out Fiber? fiber) ? fiber : new Fiber(Idle.Push)).Begin(work);

  // Parks the fiber that calls it.
  public void Await(Fiber fiber, Func<bool> isReady) {
    waiting.Add((fiber, isReady));
    fiber.Park();
  }

  // Says whether one was ready.
  public bool WakeOne() {
    int index = waiting.FindIndex(one => one.IsReady());
    if (index < 0) return false;
    Fiber fiber = waiting[index].Fiber;
    waiting.RemoveAt(index);
    fiber.Resume();
    return true;
  }
}

// .NET tells it of each `await` on a fiber, and of each wait that would block one: for a lock, an
// event, a task or Dispatcher.Invoke.
internal sealed class FiberContext : SynchronizationContext {
  public FiberContext() => SetWaitNotificationRequired();

  public override void Post(SendOrPostCallback d, object? state) => Fibers.Start(() => d(state));

  public override int Wait(nint[] waitHandles, bool waitAll, int millisecondsTimeout) {
    int result = WaitHandle.WaitTimeout;
    bool IsSignalled() =>
        (result = Native.WaitForMultipleObjects(waitHandles.Length, waitHandles, waitAll, 0)) != WaitHandle.WaitTimeout;
    if (Fiber.Own == null) return WaitHelper(waitHandles, waitAll, millisecondsTimeout);
    Waits.Until(IsSignalled, TimeSpan.FromMilliseconds(millisecondsTimeout));
    return result;
  }
}

// Takes the place of the thread pool for the student's tasks. The framework blocks on its own
// tasks, as when it loads a picture, so those stay with the pool.
internal sealed class FiberScheduler : TaskScheduler {
  private static readonly Func<Task, Delegate?> WorkOf = Inside.Getter<Task, Delegate?>("m_action");

  protected override void QueueTask(Task task) {
    if (IsStudents(task)) {
      Fibers.Start(() => TryExecuteTask(task));
    } else {
      ThreadPool.UnsafeQueueUserWorkItem(_ => TryExecuteTask(task), null);
    }
  }

  protected override bool TryExecuteTaskInline(Task task, bool taskWasPreviouslyQueued) =>
      (Fiber.Own != null || !IsStudents(task)) && TryExecuteTask(task);

  protected override IEnumerable<Task> GetScheduledTasks() => [];

  private static bool IsStudents(Task task) =>
      WorkOf(task)?.Method.Module.Assembly is { } assembly &&
      (!Assets.IsStock(assembly) || assembly.GetName().Name == "System.ComponentModel.EventBasedAsync");
}
