using System;
using System.Windows;
using System.Windows.Threading;
using Forms = System.Windows.Forms;

// What a WPF program may borrow from Windows Forms.
namespace Playgrade.Probe.StandIns;

[Replaces("System.Windows.Forms.Timer")]
public static class FormsTimers {
  private static readonly Action<Forms.Timer, EventArgs> Tick =
      Inside.Method(typeof(Forms.Timer), "OnTick", typeof(EventArgs)).CreateDelegate<Action<Forms.Timer, EventArgs>>();

  public static bool GetEnabled(Forms.Timer timer) => Ticker.Of(timer).IsOn;
  public static void Stop(Forms.Timer timer) => Ticker.Of(timer).Stop();

  public static void Start(Forms.Timer timer) {
    if (!GetEnabled(timer)) Arm(timer);
  }

  public static void SetEnabled(Forms.Timer timer, bool isOn) => (isOn ? Start : (Action<Forms.Timer>)Stop)(timer);

  public static void SetInterval(Forms.Timer timer, int ms) {
    timer.Interval = ms;
    if (GetEnabled(timer)) Arm(timer);
  }

  // Unlike WPF's own, it goes on ticking while a handler shows a message box.
  private static void Arm(Forms.Timer timer) {
    Ticker ticker = Ticker.Of(timer);
    ticker.Set(TimeSpan.FromMilliseconds(timer.Interval), () => {
      int version = ticker.Version;
      Run.Current.Dispatcher.BeginInvoke(DispatcherPriority.Background, () => {
        if (ticker.Version != version) return;
        Arm(timer);
        Tick(timer, EventArgs.Empty);
      });
    });
  }
}

// Both toolkits number their buttons and answers as Windows does.
[Replaces("System.Windows.Forms.MessageBox")]
public static class FormsMessageBoxes {
  public static Forms.DialogResult Show(string text) => Show(text, "");
  public static Forms.DialogResult Show(string text, string caption) => Show(text, caption, Forms.MessageBoxButtons.OK);
  public static Forms.DialogResult Show(string text, string caption, Forms.MessageBoxButtons choice) =>
      (Forms.DialogResult)Dialog.Ask(text, caption, (MessageBoxButton)choice);
  public static Forms.DialogResult Show(string text, string caption, Forms.MessageBoxButtons choice,
      Forms.MessageBoxIcon _) => Show(text, caption, choice);
}
