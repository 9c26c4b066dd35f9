using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Windows;
using System.Windows.Media;

namespace Playgrade.Probe;

// A slice of a pie. Some programs draw theirs anew at every angle, which would make thousands of
// looks. So each is given as one upright slice that is turned.
internal readonly record struct Sector(Point Apex, double Radius, double Bearing, double Sweep) {
  private const double SmallestRadius = 40;

  // Adds what `Of` has found, if it can be drawn so, and says whether it could.
  public static bool TryAdd(Sheet sheet, int id, Traits traits, Sector? found, Brush? fill, Pen? pen, Setting setting) {
    if (found is not Sector sector || !traits.Fill.IsPlain || traits.Fill.IsClear || setting.Clip != null) return false;
    Matrix turn = Matrix.Identity;
    turn.Rotate(sector.Bearing);
    turn.Translate(sector.Apex.X, sector.Apex.Y);
    setting.ToScene = turn * setting.ToScene;
    double edge = traits.Edge.IsClear ? 0 : pen!.Thickness / 2;
    double half = sector.Sweep >= 180 ? sector.Radius : sector.OnRim(sector.Sweep / 2).X;
    var box = new Rect(-half, -sector.Radius, 2 * half, sector.Radius + Math.Max(0, sector.OnRim(sector.Sweep / 2).Y));
    string form = string.Create(CultureInfo.InvariantCulture, $"sector {sector.Radius} {sector.Sweep} {edge}");
    sheet.Add(id, traits with { Form = form }, Rect.Inflate(box, edge, edge), setting, (sector, fill, pen),
        static (context, slice) => context.DrawGeometry(slice.fill, slice.pen, slice.sector.Upright()));
    return true;
  }

  public static Sector? Of(Geometry geometry) {
    if (geometry is not (PathGeometry or StreamGeometry)) return null;
    Rect bounds = geometry.Bounds;
    if (bounds.IsEmpty || Math.Max(bounds.Width, bounds.Height) < SmallestRadius) return null;
    if (geometry.GetFlattenedPathGeometry(0.25, ToleranceType.Absolute).Figures is not [PathFigure figure]) return null;
    List<Point> points = [.. Drawings.PointsOf(figure)];
    while (points.Count > 1 && (points[^1] - points[0]).Length < 0.1) points.RemoveAt(points.Count - 1);
    if (points.Count < 5) return null;
    return Around(points[0], points[1..]) ?? Around(points[^1], points[..^1]) ??
        Around(points[1], [.. points[2..], points[0]]);
  }

  private static Sector? Around(Point apex, List<Point> rim) {
    double radius = (rim[0] - apex).Length;
    if (radius < SmallestRadius || rim.Any(point => Math.Abs((point - apex).Length - radius) > 0.01 * radius)) {
      return null;
    }
    double sweep = rim.Zip(rim.Skip(1), (from, to) => Vector.AngleBetween(from - apex, to - apex)).Sum();
    double start = Vector.AngleBetween(new Vector(0, -1), rim[0] - apex);
    // Off the halves, so that a rounding error cannot tip a round size either way.
    return Math.Abs(sweep) is < 2 or > 358 ? null :
        new Sector(apex, Math.Floor(radius + 0.4), start + (sweep / 2), Math.Floor((2 * Math.Abs(sweep)) + 0.4) / 2);
  }

  private Point OnRim(double degrees) =>
      new(Radius * Math.Sin(double.DegreesToRadians(degrees)), -Radius * Math.Cos(double.DegreesToRadians(degrees)));

  private PathGeometry Upright() => new([
    new PathFigure(default, [
      new LineSegment(OnRim(-Sweep / 2), true),
      new ArcSegment(OnRim(Sweep / 2), new Size(Radius, Radius), 0, Sweep > 180, SweepDirection.Clockwise, true),
    ], true),
  ]);
}
