using System;
using System.Collections.Generic;
using System.Linq;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Controls.Primitives;
using System.Windows.Interop;
using System.Windows.Media;
using System.Windows.Threading;

namespace Playgrade.Probe;

// A window, a popup or a message box, and where the scene shows it.
internal readonly record struct Pane(Visual? Root, Dialog? Dialog, Rect Place);

// A run's windows as one scene: the largest, and those shown since, each over its middle.
internal sealed class Desktop(Dispatcher dispatcher) {
  private static readonly Func<Window, bool> IsModal = Inside.Getter<Window, bool>("_showingAsDialog");
  private static readonly Func<Window, object?> LoopOf = Inside.Getter<Window, object?>("_dispatcherFrame");
  private static readonly Func<Application, bool> IsRunning = Inside.Getter<Application, bool>("_ownDispatcherStarted");

  private readonly List<Window> shown = [];
  private readonly List<Dialog> dialogs = [];
  private readonly HashSet<Window> watched = [];
  private Window? activated;

  public Dialog? TopDialog => dialogs.LastOrDefault();
  public bool HasDialog => dialogs.Count > 0 || (shown.Count > 1 && IsModal(shown[^1]));
  public string Title => shown.LastOrDefault()?.Title ?? "";

  // The message loops that the application and its modal windows still need.
  public int OpenLoops =>
      (Application.Current is { } application && IsRunning(application) ? 1 : 0) +
      shown.Count(window => LoopOf(window) != null);

  public static nint HandleOf(Visual root) => (PresentationSource.FromVisual(root) as HwndSource)?.Handle ?? 0;

  // Called for each window once it has a size.
  public void Watch(Window window) {
    if (!watched.Add(window)) return;
    void Follow() {
      shown.Remove(window);
      if (window.IsVisible) shown.Add(window);
    }
    window.IsVisibleChanged += (_, _) => Follow();
    window.Closed += (_, _) => shown.Remove(window);
    Follow();
  }

  public void Open(Dialog dialog) => dialogs.Add(dialog);
  public void Close(Dialog dialog) => dialogs.Remove(dialog);

  public void CloseFront() {
    if (TopDialog is Dialog dialog) {
      dialog.Press("escape");
    } else if (Panes(out _).FindLast(pane => pane.Root is Window).Root is Window front && shown.Count > 1) {
      dispatcher.BeginInvoke(front.Close);
    }
  }

  // Gives the keyboard to the newest window, as Windows would. Says whether that is another one.
  public bool Activate() {
    Window? top = shown.Count > 0 ? shown[^1] : null;
    if (top == activated) return false;
    activated = top;
    if (top != null) dispatcher.BeginInvoke(DispatcherPriority.Send, () => Native.SetForegroundWindow(HandleOf(top)));
    return true;
  }

  // From back to front.
  public List<Pane> Panes(out Size whole) {
    var panes = new List<Pane>();
    foreach (Window window in shown) {
      if (VisualTreeHelper.GetChildrenCount(window) == 0) continue;
      // The window's own size counts its frame.
      var inside = (UIElement)VisualTreeHelper.GetChild(window, 0);
      var place = new Rect(inside.RenderSize);
      if (panes.Count > 0 && Area(place) >= Area(panes[0].Place)) panes.Clear();
      panes.Add(new Pane(window, null, place));
    }
    foreach (PresentationSource source in PresentationSource.CurrentSources) {
      if (source.Dispatcher == dispatcher && IsPopup(source.RootVisual)) {
        panes.Add(new Pane(source.RootVisual, null, new Rect(((UIElement)source.RootVisual).RenderSize)));
      }
    }
    if (TopDialog is Dialog dialog) panes.Add(new Pane(null, dialog, new Rect(dialog.Size)));

    var size = new Size();
    foreach (Pane pane in panes.Where(one => one.Dialog == null || panes.Count == 1)) {
      size = new Size(Math.Max(size.Width, pane.Place.Width), Math.Max(size.Height, pane.Place.Height));
    }
    whole = size;
    return panes.ConvertAll(pane => pane with {
      Place = new Rect(new Point(Math.Max(0, Math.Floor((size.Width - pane.Place.Width) / 2)),
                                 Math.Max(0, Math.Floor((size.Height - pane.Place.Height) / 2))), pane.Place.Size),
    });
  }

  private static double Area(Rect place) => place.Width * place.Height;

  // A tooltip opens by the real clock.
  private static bool IsPopup(Visual? root) =>
      root is FrameworkElement { Parent: Popup { IsOpen: true, Child: not ToolTip } };
}
