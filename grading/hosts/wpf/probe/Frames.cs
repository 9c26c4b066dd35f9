using System;
using System.Reflection;
using System.Windows.Media;
using System.Windows.Threading;

namespace Playgrade.Probe;

// Takes the place of WPF's rendering loop: it ticks animations by the virtual clock and lays the
// window out, 60 times a second, and paints nothing.
internal sealed class Frames {
  private const long Rate = 60;
  private const int MostTicksInAFrame = 153;  // As in WPF.

  private static readonly Type Context = Inside.TypeBeside<Visual>("System.Windows.Media.MediaContext");
  private static readonly FieldInfo IsRendering = Inside.Field(Context, "_isRendering");
  private static readonly FieldInfo Operation = Inside.Field(Context, "_currentRenderOp");
  private static readonly Func<object, DispatcherOperation?> OperationOf =
      Inside.Getter<object, DispatcherOperation?>("_currentRenderOp", Context);

  private readonly Dispatcher dispatcher;
  private readonly Clock clock;
  private readonly object context;
  private readonly Action<TimeSpan> setTime;
  private readonly Action tick, lockTime, unlockTime, layOut, postPaint;
  private readonly Func<bool> isDirty;
  private readonly Func<TimeSpan> untilNextTick;
  private bool isNewFrame;

  public Frames(Dispatcher dispatcher, Clock clock) {
    (this.dispatcher, this.clock) = (dispatcher, clock);
    context = Inside.Method(Context, "From", typeof(Dispatcher)).Invoke(null, [dispatcher])!;
    object manager = Inside.Field(Context, "_timeManager").GetValue(context)!;
    object testClock = Inside.New(Inside.TypeBeside<Visual>(manager.GetType().FullName + "+TestTimingClock"));
    setTime = Inside.Bound<Action<TimeSpan>>(testClock, "set_CurrentTime", typeof(TimeSpan));
    manager.GetType().GetProperty("Clock")!.SetValue(manager, testClock);
    Inside.Bound<Action>(manager, "Restart")();
    tick = Inside.Bound<Action>(manager, "Tick");
    lockTime = Inside.Bound<Action>(manager, "LockTickTime");
    unlockTime = Inside.Bound<Action>(manager, "UnlockTickTime");
    isDirty = Inside.Bound<Func<bool>>(manager, "get_IsDirty");
    untilNextTick = Inside.Bound<Func<TimeSpan>>(manager, "GetNextTickNeeded");
    layOut = Inside.Bound<Action>(context, "FireInvokeOnRenderCallbacks");
    postPaint = Inside.Bound<Action>(context, "PostRender");
    Inside.Field(Context, "_renderMessage").SetValue(context, new DispatcherOperationCallback(Paint));
    Inside.Field(Context, "_animRenderMessage").SetValue(context, new DispatcherOperationCallback(Paint));
  }

  public event Action? Painted;

  // The program's handlers of CompositionTarget.Rendering.
  public event EventHandler? Rendering;

  public bool AreWanted => Rendering != null || untilNextTick() >= TimeSpan.Zero;
  public bool IsPaintDue => OperationOf(context) != null;
  public TimeSpan Next { get; private set; }

  // The clock has moved.
  public void CatchUp(bool isLookedAt) {
    setTime(clock.Now);
    bool isFrame = clock.Now >= Next;
    isNewFrame |= isFrame;
    Next = new TimeSpan(
        ((((clock.Now.Ticks + 1) * Rate / TimeSpan.TicksPerSecond) + 1) * TimeSpan.TicksPerSecond) / Rate);
    if ((isFrame || isLookedAt) && AreWanted) postPaint();
  }

  private object? Paint(object? unused) {
    IsRendering.SetValue(context, true);
    try {
      int ticks = 0;
      do {
        tick();
        lockTime();
        layOut();
        if (isNewFrame && Rendering != null) {
          isNewFrame = false;
          Rendering(dispatcher, (EventArgs)Inside.New(typeof(RenderingEventArgs), clock.Now));
          layOut();
        }
      } while (isDirty() && ++ticks < MostTicksInAFrame);
      unlockTime();
    } finally {
      OperationOf(context)?.Abort();
      Operation.SetValue(context, null);
      IsRendering.SetValue(context, false);
    }
    Painted?.Invoke();
    return null;
  }
}
