using System;
using System.Threading;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Media;
using System.Windows.Threading;

namespace Playgrade.Probe;

// A message box. Wine's own would run a loop of its own, outside the virtual clock.
internal sealed class Dialog {
  private const double Width = 320;

  private readonly string text;
  private readonly string caption;
  private readonly MessageBoxResult[] answers;
  private readonly DispatcherFrame? frame = Run.Current.Dispatcher.CheckAccess() ? new() : null;
  private StackPanel? buttons;
  private MessageBoxResult answer;

  private Dialog(string text, string caption, MessageBoxButton choice) {
    (this.text, this.caption) = (text, caption);
    answers = choice switch {
      MessageBoxButton.OKCancel => [MessageBoxResult.OK, MessageBoxResult.Cancel],
      MessageBoxButton.YesNo => [MessageBoxResult.Yes, MessageBoxResult.No],
      MessageBoxButton.YesNoCancel => [MessageBoxResult.Yes, MessageBoxResult.No, MessageBoxResult.Cancel],
      _ => [MessageBoxResult.OK],
    };
  }

  // Made on the window's thread, whichever one asked.
  public UIElement Face => field ??= Draw();
  public Size Size => Face.RenderSize;

  // Returns once it is answered. Timers go on meanwhile, as they do on Windows.
  public static MessageBoxResult Ask(string? text, string? caption, MessageBoxButton choice) {
    var dialog = new Dialog(text ?? "", caption ?? "", choice);
    Run.Current.Desktop.Open(dialog);
    if (dialog.frame != null) {
      Dispatcher.PushFrame(dialog.frame);
    } else {
      Waits.Until(() => dialog.answer != MessageBoxResult.None, Timeout.InfiniteTimeSpan);
    }
    return dialog.answer;
  }

  public void Click(Point at) {
    for (int index = 0; index < answers.Length; ++index) {
      UIElement button = buttons!.Children[index];
      if (button.TransformToAncestor(Face).TransformBounds(new Rect(button.RenderSize)).Contains(at)) {
        Answer(answers[index]);
      }
    }
  }

  public void Press(string key) {
    if (key is "enter" or "space") Answer(answers[0]);
    if (key == "escape" && answers[^1] != MessageBoxResult.No) Answer(answers[^1]);
  }

  private void Answer(MessageBoxResult given) {
    answer = given;
    Run.Current.Desktop.Close(this);
    frame?.Continue = false;
  }

  // Styles of the application's own must not reach it.
  private static T Unstyled<T>(T element) where T : FrameworkElement {
    element.Style = null;
    return element;
  }

  private Border Draw() {
    var lines = Unstyled(new StackPanel { Margin = new Thickness(12) });
    foreach (string line in (ReadOnlySpan<string>)[caption, text]) {
      lines.Children.Add(Unstyled(new TextBlock {
        Text = line, TextWrapping = TextWrapping.Wrap, MaxHeight = 160, Margin = new Thickness(0, 0, 0, 16),
      }));
    }
    buttons = Unstyled(
        new StackPanel { Orientation = Orientation.Horizontal, HorizontalAlignment = HorizontalAlignment.Center });
    foreach (MessageBoxResult one in answers) {
      buttons.Children.Add(Unstyled(new Button {
        Content = Unstyled(new TextBlock { Text = one.ToString() }),
        Width = 76, Height = 24, Margin = new Thickness(4, 0, 4, 0),
      }));
    }
    lines.Children.Add(buttons);
    var face = Unstyled(new Border {
      Child = lines, Width = Width, Background = Brushes.White,
      BorderBrush = Brushes.Gray, BorderThickness = new Thickness(1),
    });
    face.Measure(new Size(Width, double.PositiveInfinity));
    face.Arrange(new Rect(face.DesiredSize));
    return face;
  }
}
