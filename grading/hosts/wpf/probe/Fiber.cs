using System;
using System.Threading;

namespace Playgrade.Probe;

// A thread for the student's background work. It runs only while the window's thread waits for it,
// so every run takes the same course.
internal sealed class Fiber {
  private static readonly Baton Parked = new();
  [ThreadStatic] private static Fiber? own;
  private static volatile bool isAnyRunning;

  private readonly Baton turn = new();
  private Action? job;

  public Fiber(Action<Fiber> whenIdle) => new Thread(() => Serve(whenIdle)) { IsBackground = true }.Start();

  // Null on any other thread.
  public static Fiber? Own => own;
  public static bool IsAnyRunning => isAnyRunning;

  // It is never given another turn.
  public bool IsAborted { get; set; }

  // These two are for the window's thread, and return once the fiber has parked.
  public void Begin(Action work) {
    job = work;
    Resume();
  }

  public void Resume() {
    if (IsAborted) return;
    isAnyRunning = true;
    turn.Give();
    Parked.Take();
    isAnyRunning = false;
  }

  public void Park() {
    Parked.Give();
    turn.Take();
  }

  private void Serve(Action<Fiber> whenIdle) {
    own = this;
    turn.Take();
    while (true) {
      SynchronizationContext.SetSynchronizationContext(new FiberContext());
      job?.Invoke();
      whenIdle(this);
      Park();
    }
  }
}
