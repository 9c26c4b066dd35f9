using System;
using System.Collections.Generic;
using System.Windows.Threading;

namespace Playgrade.Probe;

// Carries out Playgrade's requests. The student's code may not return for a long time, as inside
// ShowDialog or Thread.Sleep, so the requests are a coroutine that goes on from wherever the
// window's thread is: the dispatcher when it has nothing else to do, or Block.
internal sealed class Pump {
  // A thread that calls Dispatcher.Invoke in a tight loop would otherwise hold the clock still.
  private const int MostWakingsAtOnce = 50;

  private static readonly Func<Dispatcher, int> DepthOf = Inside.Getter<Dispatcher, int>("_frameDepth");
  private static readonly Action<DispatcherOperation> Invoke = Unbound("Invoke");
  private static readonly Action<DispatcherOperation> Complete = Unbound("InvokeCompletions");

  private readonly Run run;
  private readonly Reporter reporter;
  private readonly IEnumerator<Pause> script;
  private readonly object queueLock;
  private readonly Func<DispatcherPriority> highestPriority;
  private readonly Func<DispatcherOperation> dequeue;
  private int turns;
  private int depthOfTurn = 1;
  private bool owesMessages;
  private bool isBlocked;
  // Whether anything has run since the last look. If not, the windows are as they were.
  private bool hasStirred = true;

  public Pump(Run run) {
    this.run = run;
    reporter = new Reporter(run);
    script = Script().GetEnumerator();
    object queue = Inside.Field(typeof(Dispatcher), "_queue").GetValue(run.Dispatcher)!;
    queueLock = Inside.Field(typeof(Dispatcher), "_instanceLock").GetValue(run.Dispatcher)!;
    highestPriority = Inside.Bound<Func<DispatcherPriority>>(queue, "get_MaxPriority");
    dequeue = Inside.Bound<Func<DispatcherOperation>>(queue, "Dequeue");
    // A handler that has the window painted before it goes on is about to keep it waiting.
    run.Frames.Painted += () => {
      if (DepthOf(run.Dispatcher) > depthOfTurn) reporter.Look();
    };
    run.Dispatcher.BeginInvoke(DispatcherPriority.SystemIdle, Turn);
  }

  // What the coroutine waits for.
  private enum Pause { Operations, Messages }

  // Time passes while the window stays as it was last painted, as it would on Windows.
  public void Block(Func<bool> isDone, TimeSpan most) {
    if (!run.Frames.IsPaintDue) reporter.Look();
    bool isLate = false;
    Alarm? alarm = most < TimeSpan.Zero ? null : run.Clock.After(most, () => isLate = true);
    isBlocked = true;
    while (!isLate && !isDone()) Proceed();
    isBlocked = false;
    hasStirred = true;
    alarm?.Cancel();
  }

  private static Action<DispatcherOperation> Unbound(string name) =>
      Inside.Method(typeof(DispatcherOperation), name).CreateDelegate<Action<DispatcherOperation>>();

  private void Proceed() {
    script.MoveNext();
    owesMessages |= script.Current == Pause.Messages;
    if (run.Ending is string ending) run.End(ending);
  }

  // Each of Windows' messages is a call to Wine's server, so the dispatcher's operations are run
  // from here for as long as there is no input.
  private void Turn() {
    int turn = ++turns;
    owesMessages = false;
    hasStirred = true;
    depthOfTurn = DepthOf(run.Dispatcher);
    run.Dispatcher.BeginInvoke(DispatcherPriority.SystemIdle, Turn);
    while (!owesMessages) {
      Proceed();
      while (!owesMessages && NextOperation() is DispatcherOperation operation) {
        Invoke(operation);
        Complete(operation);
        hasStirred = true;
        Watchdog.NoteErrand();
        // It may have opened a dialog and closed it again, or closed the one that this turn is in.
        bool mayBeOver = depthOfTurn > 1 && depthOfTurn != run.Desktop.OpenLoops;
        if (turns != turn || mayBeOver || run.Dispatcher.HasShutdownStarted) return;
      }
    }
  }

  private DispatcherOperation? NextOperation() {
    lock (queueLock) return highestPriority() > DispatcherPriority.SystemIdle ? dequeue() : null;
  }

  private IEnumerable<Pause> Script() {
    run.Desktop.Activate();
    yield return Pause.Messages;
    for (string[] request = ["look", "0"]; request[0] != "start"; request = NextRequest()) {
      foreach (string words in request[2..]) {
        foreach (Action move in run.Input.MovesFor(words)) {
          move();
          yield return Pause.Messages;
        }
      }
      TimeSpan end = run.Clock.Now + TimeSpan.FromMilliseconds(Host.Number(request[1]));
      foreach (Pause pause in PassTime(end)) yield return pause;
      if (request[0] != "look") continue;
      if (!isBlocked && hasStirred) {
        hasStirred = false;
        reporter.Look();
      }
      reporter.Send(isBlocked);
    }
  }

  private string[] NextRequest() {
    string[] request = Host.Read();
    Watchdog.NoteProgress();
    if (request[0] != "start") return request;
    Host.PutBack(request);
    run.Retire();
    return request;
  }

  private IEnumerable<Pause> PassTime(TimeSpan end) {
    Clock clock = run.Clock;
    for (int wakings = 0; ;) {
      yield return Pause.Operations;
      if (run.Desktop.Activate()) yield return Pause.Messages;
      if (clock.RingOne()) {
        hasStirred = true;
        continue;
      }
      bool mayWake = wakings < MostWakingsAtOnce;
      if (mayWake && run.Fibers.AreWaiting && run.Fibers.WakeOne()) {
        ++wakings;
        hasStirred = true;
        continue;
      }
      if (clock.Now >= end) yield break;
      TimeSpan frame = run.Frames.AreWanted || !mayWake ? run.Frames.Next : end;
      clock.Now = new TimeSpan(Math.Min(Math.Min(frame.Ticks, end.Ticks), clock.NextDue.Ticks));
      run.Frames.CatchUp(isLookedAt: clock.Now == end);
      wakings = 0;
      Watchdog.NoteProgress();
    }
  }
}
