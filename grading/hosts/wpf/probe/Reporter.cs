using System;
using System.Collections.Generic;
using System.Globalization;
using System.Text;
using System.Windows;

namespace Playgrade.Probe;

// A node of the scene. grading/scene/scene.hpp says what its members mean.
internal readonly record struct Piece(
    int Id, Look Look, int X, int Y, int Width, int Height, int Opacity, int Angle, int Button, int Pane,
    bool IsEnabled, bool HasFocus, string Name);

// Sends a run's scenes, each as its differences from the one before.
internal sealed class Reporter(Run run) {
  // How far to look for a piece among those last sent. One that is not found is just sent again.
  private const int Reach = 12;

  private readonly Walker walker = new();
  private List<Piece> pieces = [];
  private List<Piece> sent = [];
  private string head = "";

  // Notes what the windows show now.
  public void Look() {
    Desktop desktop = run.Desktop;
    pieces = walker.Walk(desktop.Panes(out Size size), size);
    head = size.Width < 1 ? "" : string.Create(CultureInfo.InvariantCulture,
        $"w\t{size.Width:F0}\t{size.Height:F0}\t0\t{(desktop.HasDialog ? 1 : 0)}\nt\t{Host.Column(desktop.Title)}\n");
  }

  public void Send(bool isFrozen) {
    var text = new StringBuilder(head);
    foreach (string doubt in run.Doubts) text.Append("d\t").Append(doubt).Append('\n');
    long period = run.Clock.ShortestPeriod.TotalMilliseconds is double ms and < 1e6 ? Math.Max(1, (long)ms) : 0;
    text.Append(CultureInfo.InvariantCulture, $"c\t{period}\t{(isFrozen ? 1 : 0)}\n");
    for (int index = 0, next = 0; index < pieces.Count;) {
      int from = sent.IndexOf(pieces[index], next, Math.Min(Reach, sent.Count - next));
      if (from < 0) {
        Append(text, pieces[index++]);
        continue;
      }
      for (next = from; next < sent.Count && index < pieces.Count && sent[next] == pieces[index]; ++next) ++index;
      text.Append(CultureInfo.InvariantCulture, $"k\t{from}\t{next - from}\n");
    }
    sent = pieces;
    Host.Send(text.Append("end\n").ToString());
  }

  private static void Append(StringBuilder text, Piece piece) {
    int look = piece.Look.Introduce(text);
    text.Append(CultureInfo.InvariantCulture,
        $"p\t{piece.Id}\t{look}\t{piece.X}\t{piece.Y}\t{piece.Width}\t{piece.Height}\t{piece.Opacity}\t");
    text.Append(CultureInfo.InvariantCulture,
        $"{piece.Angle}\t{piece.Button}\t{piece.Pane}\t{(piece.IsEnabled ? 1 : 0)}\t{(piece.HasFocus ? 1 : 0)}\t");
    text.Append(piece.Name).Append('\n');
  }
}
