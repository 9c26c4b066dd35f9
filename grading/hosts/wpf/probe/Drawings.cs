using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Windows;
using System.Windows.Media;

namespace Playgrade.Probe;

// What is painted by hand, in OnRender or on a DrawingVisual, as pieces of a scene.
internal static class Drawings {
  // False only for the parts that GetDrawing has made, and so not for a drawing of the program's own.
  private static readonly Func<DependencyObject, bool> CanHandDown =
      Inside.Method(typeof(DependencyObject), "get_CanBeInheritanceContext")
          .CreateDelegate<Func<DependencyObject, bool>>();

  // Only the first piece has the id. Playgrade follows the others by how they look.
  public static void Add(Sheet sheet, Drawing? drawing, Setting setting, int id) {
    setting.Clip = null;
    switch (drawing) {
      case DrawingGroup group:
        if (group.Transform != null) setting.ToScene = group.Transform.Value * setting.ToScene;
        if (group.ClipGeometry != null) {
          setting.Sight = Rect.Intersect(setting.Sight, Rect.Transform(group.ClipGeometry.Bounds, setting.ToScene));
        }
        setting.Opacity *= group.Opacity;
        foreach (Drawing child in group.Children) {
          Add(sheet, child, setting, id);
          id = 0;
        }
        break;
      case GeometryDrawing { Geometry: { } geometry } shape:
        AddGeometry(sheet, shape, geometry, setting, id);
        break;
      case ImageDrawing { ImageSource: { } source } image:
        sheet.Add<Drawing>(id, new Traits(Role.Picture, new Paint(0, Assets.AssetOf(source))),
            image.Rect, setting, image, Draw);
        break;
      case GlyphRunDrawing { GlyphRun: { Characters: { } letters } glyphs } text
          when letters.Any(letter => !char.IsWhiteSpace(letter)):
        var traits = new Traits(Role.Text, Assets.PaintOf(text.ForegroundBrush), Text: new string([.. letters]));
        sheet.Add<Drawing>(id, traits, BoundsOf(glyphs), setting, text, Draw);
        break;
      default:
        break;
    }
  }

  // For what GetDrawing gave. A picture or a brush that is not frozen lists all that use it, and
  // goes through that list at each new use, so the drawings of past frames must leave it.
  public static void Release(DrawingGroup? group) {
    if (group is not { IsFrozen: false }) return;
    foreach (Drawing part in (Drawing[])[.. group.Children]) {
      if (part.IsFrozen || CanHandDown(part)) continue;
      if (part is ImageDrawing image) image.ImageSource = null;
      if (part is GeometryDrawing shape) (shape.Brush, shape.Pen, shape.Geometry) = (null, null, null);
      if (part is GlyphRunDrawing text) text.ForegroundBrush = null;
      Release(part as DrawingGroup);
    }
  }

  // The room that the lines take, which does not depend on which letters they have.
  public static Rect TextBounds(Drawing? drawing) => drawing switch {
    GlyphRunDrawing { GlyphRun: { } glyphs } => BoundsOf(glyphs),
    DrawingGroup group => Rect.Transform(
        group.Children.Select(TextBounds).Aggregate(Rect.Empty, Rect.Union), group.Transform?.Value ?? Matrix.Identity),
    _ => Rect.Empty,
  };

  // Without the background.
  public static void DrawGlyphs(DrawingContext context, Drawing? drawing) {
    if (drawing is GlyphRunDrawing) context.DrawDrawing(drawing);
    if (drawing is not DrawingGroup group) return;
    context.PushTransform(group.Transform ?? Transform.Identity);
    foreach (Drawing child in group.Children) DrawGlyphs(context, child);
    context.Pop();
  }

  // Of a figure that has been flattened.
  public static IEnumerable<Point> PointsOf(PathFigure figure) {
    static IEnumerable<Point> Points(PathSegment segment) =>
        segment is PolyLineSegment lines ? lines.Points : segment is LineSegment line ? [line.Point] : [];
    return figure.Segments.SelectMany(Points).Prepend(figure.StartPoint);
  }

  private static void Draw(DrawingContext context, Drawing drawing) => context.DrawDrawing(drawing);

  private static Rect BoundsOf(GlyphRun glyphs) {
    Rect box = glyphs.ComputeAlignmentBox();
    return box.IsEmpty ? box : Rect.Offset(box, (Vector)glyphs.BaselineOrigin);
  }

  private static void AddGeometry(Sheet sheet, GeometryDrawing shape, Geometry geometry, in Setting setting, int id) {
    (Paint fill, Paint edge) = (Assets.PaintOf(shape.Brush), Assets.PaintOf(shape.Pen?.Brush));
    Rect box = geometry.Bounds;
    if ((fill.IsClear && edge.IsClear) || box.IsEmpty) return;
    var plain = new Traits(Role.Shape, fill, edge);
    if (Sector.TryAdd(sheet, id, plain, Sector.Of(geometry), shape.Brush, shape.Pen, setting)) return;
    bool isUpright = geometry.Transform is null or { Value: { M12: 0, M21: 0 } };
    string form = geometry switch {
      RectangleGeometry rectangle when isUpright => rectangle.RadiusX > 0 ? "rounded" : "",
      EllipseGeometry when isUpright => "round",
      _ => CornersOf(geometry, box.Location),
    };
    double margin = edge.IsClear ? 0 : shape.Pen!.Thickness / 2;
    sheet.Add<Drawing>(id, new Traits(fill.Asset == null ? Role.Shape : Role.Picture, fill, edge, Form: form),
                       Rect.Inflate(box, margin, margin), setting, shape, Draw);
  }

  // The same wherever it is drawn.
  private static string CornersOf(Geometry geometry, Point origin) =>
      string.Concat(geometry.GetFlattenedPathGeometry(2, ToleranceType.Absolute).Figures.SelectMany(PointsOf)
          .Select(point =>
              string.Create(CultureInfo.InvariantCulture, $"{point.X - origin.X:F0},{point.Y - origin.Y:F0} ")));
}
