using System;
using System.Collections.Generic;

namespace Playgrade.Probe;

// A run's virtual time, and what is to happen when.
internal sealed class Clock {
  // Windows wakes a timer or a sleeping thread 64 times a second at most.
  private static readonly TimeSpan ShortestWait = TimeSpan.FromSeconds(1.0 / 64);

  private readonly PriorityQueue<Alarm, (TimeSpan Due, long Order)> alarms = new();
  private long made;

  public TimeSpan Now { get; set; }

  // The shortest that any timer has been set to, as Windows would run that one least exactly.
  public TimeSpan ShortestPeriod { get; private set; } = TimeSpan.MaxValue;

  public TimeSpan NextDue {
    get {
      lock (alarms) {
        while (alarms.TryPeek(out Alarm? first, out (TimeSpan Due, long) place)) {
          if (!first.IsCancelled) return place.Due;
          alarms.Dequeue();
        }
        return TimeSpan.MaxValue;
      }
    }
  }

  // How long a wait takes that the program has asked for.
  public TimeSpan Stretch(TimeSpan wait) {
    if (wait < ShortestPeriod) ShortestPeriod = wait;
    return wait < ShortestWait ? ShortestWait : wait;
  }

  // The action runs on the window's thread between the dispatcher's operations, so it must not
  // call the student's code.
  public Alarm After(TimeSpan wait, Action ring) {
    var alarm = new Alarm(ring);
    lock (alarms) alarms.Enqueue(alarm, (wait > TimeSpan.MaxValue - Now ? TimeSpan.MaxValue : Now + wait, made++));
    return alarm;
  }

  // Says whether one was due.
  public bool RingOne() {
    Alarm alarm;
    lock (alarms) {
      if (NextDue > Now) return false;
      alarm = alarms.Dequeue();
    }
    alarm.Ring();
    return true;
  }
}

internal sealed class Alarm(Action ring) {
  public bool IsCancelled { get; private set; }

  public void Ring() => ring();
  public void Cancel() => IsCancelled = true;
}
