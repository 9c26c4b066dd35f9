using System;
using System.Collections.Generic;
using System.Windows;
using System.Windows.Media;

namespace Playgrade.Probe;

// What an element hands down to those inside it.
internal record struct Setting(Matrix ToScene, Rect Sight, int Pane) {
  public double Opacity { get; set; } = 1;
  public int Button { get; set; }
  public string Name { get; set; } = "";
  public string? OwnType { get; set; }  // Of the nearest element whose class is the student's.
  public bool IsEnabled { get; set; } = true;
  public bool HasFocus { get; set; }
  public Geometry? Clip { get; set; }  // In the element's own terms.
}

// The pieces of one scene, as they are collected.
internal sealed class Sheet(Size size) {
  private const int MostPieces = 4_000;
  private const double Margin = 300;
  // A larger picture that is seen through a hole of at most this size is a sheet of sprites.
  private const double LargestSprite = 160;

  private readonly Rect surroundings = Rect.Inflate(new Rect(size), Margin, Margin);

  public List<Piece> Pieces { get; } = [];

  // `box` is in the element's own terms, as is what `draw` draws of `subject`.
  public void Add<T>(int id, Traits traits, Rect box, in Setting setting, T subject, Action<DrawingContext, T>? draw) {
    Matrix matrix = setting.ToScene;
    if (setting.Clip is Geometry clip) {
      box.Intersect(clip.Bounds);
      traits = traits with { Form = $"{traits.Form} {(clip is RectangleGeometry ? box : Walker.Outline(clip))}" };
    }
    if (box.IsEmpty || !(box.Width > 0 && box.Height > 0) || Pieces.Count == MostPieces) return;
    Rect bounds = Rect.Transform(box, matrix);
    if (!surroundings.IntersectsWith(bounds)) return;
    bool isInSight = setting.Sight.IntersectsWith(bounds);
    if (isInSight && traits.Role == Role.Picture && IsSprite(setting.Sight, bounds) && matrix.HasInverse) {
      Matrix back = matrix;
      back.Invert();
      box.Intersect(Rect.Transform(setting.Sight, back));
      if (box.IsEmpty || !(box.Width > 0 && box.Height > 0)) return;
      traits = traits with { Form = $"{traits.Form} {box.X:F0} {box.Y:F0}" };
    }

    bool isMirrored = matrix.Determinant < 0;
    double across = new Vector(matrix.M11, matrix.M12).Length;
    double down = new Vector(matrix.M21, matrix.M22).Length;
    double turn = Math.Atan2(-matrix.M21, matrix.M22);
    bool isBlock = traits is { Role: Role.Shape, Form: "", Fill.IsPlain: true, Edge.IsClear: true };
    int zoom = Math.Max(across, down) switch { > 6 => 8, > 3 => 4, > 1.5 => 2, _ => 1 };
    traits = traits with {
      Type = setting.OwnType ?? traits.Type,
      Width = isBlock ? 1 : PixelsFor(box.Width * zoom, traits.Role),
      Height = isBlock ? 1 : PixelsFor(box.Height * zoom, traits.Role),
      IsMirrored = isMirrored && !isBlock,
    };
    Look look = Look.Find(traits) ?? Draw(traits, box, setting.Clip, subject, draw);

    Point middle = matrix.Transform(new Point(box.X + (box.Width / 2), box.Y + (box.Height / 2)));
    (double width, double height) = (box.Width * across, box.Height * down);
    bool isSeen = isInSight && width >= 0.5 && height >= 0.5;
    Pieces.Add(new Piece(
        id, look, Whole(middle.X - (width / 2)), Whole(middle.Y - (height / 2)), Whole(width), Whole(height),
        isSeen ? Whole(setting.Opacity * 100) : 0, (Whole(turn * 18_000 / Math.PI) + 36_000) % 36_000,
        setting.Button, setting.Pane, setting.IsEnabled, setting.HasFocus, setting.Name));
  }

  private static Look Draw<T>(in Traits traits, Rect box, Geometry? clip, T subject, Action<DrawingContext, T>? draw) =>
      Look.Add(traits, box, draw == null ? null : context => {
        if (clip != null) context.PushClip(clip);
        draw(context, subject);
      });

  private static bool IsSprite(Rect sight, Rect bounds) =>
      Math.Max(sight.Width, sight.Height) <= LargestSprite &&
          bounds.Width * bounds.Height > 1.5 * sight.Width * sight.Height;

  // In steps, so that something that grows has few looks.
  private static int PixelsFor(double length, Role role) {
    int whole = (int)Math.Clamp(Math.Round(length), 1, 4_096);
    return role == Role.Text || whole < 32 ? whole : (whole + 4) / 8 * 8;
  }

  private static int Whole(double value) => (int)Math.Floor(Math.Clamp(value, -1e6, 1e6) + 0.5);
}
