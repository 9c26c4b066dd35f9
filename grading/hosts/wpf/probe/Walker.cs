using System;
using System.Collections.Generic;
using System.Globalization;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Controls.Primitives;
using System.Windows.Documents;
using System.Windows.Media;
using System.Windows.Shapes;

namespace Playgrade.Probe;

// Turns the visual tree into the pieces of a scene.
internal sealed class Walker {
  // Each element has room for two ids: its own, and one for a background.
  private const int IdsOfAnElement = 2;

  private static readonly Func<UIElement, object?> ContentOf = Inside.Getter<UIElement, object?>("_drawingContent");
  private static readonly Dictionary<Type, (string Name, bool IsOwn, bool DrawsItself)> Classes = [];

  private readonly ConditionalWeakTable<Visual, Notes> noted = [];
  private Sheet sheet = new(default);
  private int lastId;

  public List<Piece> Walk(List<Pane> panes, Size size) {
    sheet = new Sheet(size);
    for (int index = 0; index < panes.Count; ++index) {
      Rect place = panes[index].Place;
      var setting = new Setting(new Matrix(1, 0, 0, 1, place.X, place.Y), Rect.Inflate(place, 1e6, 1e6), index);
      Visit(panes[index].Root ?? panes[index].Dialog!.Face, setting);
    }
    return sheet.Pieces;
  }

  public static string Outline(Geometry geometry) =>
      (geometry as StreamGeometry ?? (Geometry)PathGeometry.CreateFromGeometry(geometry))
          .ToString(CultureInfo.InvariantCulture) +
      geometry.Bounds.ToString(CultureInfo.InvariantCulture);

  private static (string Name, bool IsOwn, bool DrawsItself) ClassOf(Type type) {
    if (Classes.TryGetValue(type, out (string, bool, bool) known)) return known;
    bool isOwn = !Assets.IsStock(type.Assembly);
    bool drawsItself = isOwn && type.IsSubclassOf(typeof(UIElement)) &&
        !Assets.IsStock(Inside.Method(type, "OnRender", typeof(DrawingContext)).Module.Assembly);
    return Classes[type] = (isOwn ? type.Name : "::" + type.Name, isOwn, drawsItself);
  }

  private static void DrawAsItIs(DrawingContext context, Visual visual) =>
      context.DrawDrawing(VisualTreeHelper.GetDrawing(visual));

  private static string TextOf(TextBlock block) =>
      block.Text is { Length: > 0 } text ? text : block.Inlines.Count == 0 ? "" :
          new TextRange(block.ContentStart, block.ContentEnd).Text;

  private static IEnumerable<string> TextsIn(DependencyObject visual) =>
      visual is UIElement { Visibility: not Visibility.Visible } or UIElement { Opacity: 0 } ? [] :
      visual is TextBlock block ? (Assets.PaintOf(block.Foreground).IsClear ? [] : [TextOf(block)]) :
      Enumerable.Range(0, VisualTreeHelper.GetChildrenCount(visual))
          .SelectMany(index => TextsIn(VisualTreeHelper.GetChild(visual, index)));

  private static bool HasStockTemplate(Control control) =>
      DependencyPropertyHelper.GetValueSource(control, Control.TemplateProperty)
          .BaseValueSource == BaseValueSource.DefaultStyle;

  private void Visit(Visual visual, Setting setting) {
    if (visual is UIElement { Visibility: not Visibility.Visible } or AdornerLayer) return;
    Enter(visual, ref setting);
    AddOwnPieces(visual, ref setting);
    if (visual is TextBox) return;
    int count = VisualTreeHelper.GetChildrenCount(visual);
    for (int index = 0; index < count; ++index) {
      if (VisualTreeHelper.GetChild(visual, index) is Visual child) Visit(child, setting);
    }
  }

  private static void Enter(Visual visual, ref Setting setting) {
    Matrix toParent = VisualTreeHelper.GetTransform(visual)?.Value ?? Matrix.Identity;
    Vector offset = VisualTreeHelper.GetOffset(visual);
    toParent.Translate(offset.X, offset.Y);
    setting.ToScene = toParent * setting.ToScene;
    setting.Opacity *= Math.Clamp(VisualTreeHelper.GetOpacity(visual), 0, 1);
    setting.Clip = VisualTreeHelper.GetClip(visual);
    if (setting.Clip != null) {
      setting.Sight = Rect.Intersect(setting.Sight, Rect.Transform(setting.Clip.Bounds, setting.ToScene));
    }
    if (visual is not FrameworkElement element) return;
    setting.IsEnabled = element.IsEnabled;
    setting.HasFocus = element.IsKeyboardFocused;
    if (element.TemplatedParent is Control) return;
    if (element is Window or Page) return;
    if (element.Name != "" || VisualTreeHelper.GetParent(element) is Panel) setting.Name = element.Name;
    if (ClassOf(element.GetType()) is (string name, true, _)) setting.OwnType = name;
  }

  private void AddOwnPieces(Visual visual, ref Setting setting) {
    (string type, _, bool drawsItself) = ClassOf(visual.GetType());
    var element = visual as UIElement;
    bool isButton = visual is ButtonBase or MenuItem && visual is not RepeatButton { TemplatedParent: ScrollBar };
    if (visual is Viewport3D) Run.Current.Doubt("The program draws in three dimensions, which Playgrade does not see.");
    if (element != null && ContentOf(element) == null && !isButton && visual is not TextBox) return;
    Notes notes = noted.GetValue(visual, _ => new Notes(lastId += IdsOfAnElement));
    notes.Refresh(element == null ? new object() : ContentOf(element));
    var box = new Rect(element?.RenderSize ?? default);

    if (isButton) {
      var traits = new Traits(Role.Button, default, Text: string.Join(' ', TextsIn(visual))) { Type = type };
      sheet.Add<Visual>(notes.Id, traits, box, setting, visual, null);
      setting.Button = notes.Id;
      if (!drawsItself) return;
    }
    switch (drawsItself ? null : visual) {
      case Shape shape:
        AddShape(shape, notes, type, setting);
        break;
      case Image { Source: { } source }:
        sheet.Add(notes.Id, new Traits(Role.Picture, new Paint(0, Assets.AssetOf(source))) { Type = type },
            box, setting, visual, DrawAsItIs);
        break;
      case TextBlock block:
        AddBackground(notes.Id + 1, block.Background, null, box, type, setting);
        AddText(block, notes, type, setting);
        break;
      case TextBox field:
        AddBackground(notes.Id + 1, field.Background, field.BorderBrush, box, type, setting);
        AddTextBox(field, notes.Id, type, setting);
        break;
      // The theme hides a button's own colour or picture while it is pressed or disabled.
      case Border { TemplatedParent: ButtonBase button } when HasStockTemplate(button):
        AddBackground(notes.Id, button.Background, button.BorderBrush, box, "::Button", setting);
        break;
      case Border border:
        bool hasEdge = border.BorderThickness != default;
        bool isPlain = !hasEdge && border.CornerRadius == default;
        string form = isPlain ? "" : $"{border.BorderThickness} {border.CornerRadius}";
        Paint edge = hasEdge ? Assets.PaintOf(border.BorderBrush) : default;
        AddArea(notes.Id, new Traits(Role.Shape, Assets.PaintOf(border.Background), edge, Form: form) { Type = type },
                box, setting, visual, DrawAsItIs);
        break;
      case Panel panel:
        AddBackground(notes.Id, panel.Background, null, box, type, setting);
        break;
      default:
        notes.Drawing ??= VisualTreeHelper.GetDrawing(visual);
        Drawings.Add(sheet, notes.Drawing, setting, element == null ? notes.Id : 0);
        break;
    }
  }

  private void AddArea<T>(int id, Traits traits, Rect box, in Setting setting, T subject,
      Action<DrawingContext, T> draw) {
    if (traits.Fill.IsClear && traits.Edge.IsClear) return;
    if (traits.Fill.Asset != null) traits = traits with { Role = Role.Picture };
    sheet.Add(id, traits, box, setting, subject, draw);
  }

  private void AddBackground(int id, Brush? fill, Brush? edge, Rect box, string type, in Setting setting) =>
      AddArea(id, new Traits(Role.Shape, Assets.PaintOf(fill), Assets.PaintOf(edge)) { Type = type },
          box, setting, (fill, edge, box),
              static (context, area) =>
                  context.DrawRectangle(area.fill, area.edge == null ? null : new Pen(area.edge, 2), area.box));

  private void AddShape(Shape shape, Notes notes, string type, in Setting setting) {
    var traits = new Traits(Role.Shape, Assets.PaintOf(shape.Fill), Assets.PaintOf(shape.Stroke)) { Type = type };
    if (shape is Rectangle or Ellipse) {
      string form = shape is Ellipse ? "round" : shape is Rectangle { RadiusX: > 0 } ? "rounded" : "";
      AddArea<Visual>(notes.Id, traits with { Form = form }, new Rect(shape.RenderSize), setting, shape, DrawAsItIs);
      return;
    }
    // A path's geometry can be changed in place.
    Rect bounds = shape.RenderedGeometry.Bounds;
    if (notes.Form == null || bounds != notes.Box) {
      (notes.Form, notes.Box) = (Outline(shape.RenderedGeometry), bounds);
      notes.Sector = Sector.Of(shape.RenderedGeometry);
    }
    if (notes.Sector != null) {
      var pen = new Pen(shape.Stroke, shape.StrokeThickness);
      if (Sector.TryAdd(sheet, notes.Id, traits, notes.Sector, shape.Fill, pen, setting)) return;
    }
    double edge = traits.Edge.IsClear ? 0 : shape.StrokeThickness / 2;
    if (bounds.IsEmpty) return;
    AddArea<Visual>(notes.Id, traits with { Form = notes.Form }, Rect.Inflate(bounds, edge, edge), setting,
                    shape, DrawAsItIs);
  }

  private void AddText(TextBlock block, Notes notes, string type, Setting setting) {
    if (notes.Form == null) {
      notes.Text = TextOf(block);
      notes.Box = Drawings.TextBounds(VisualTreeHelper.GetDrawing(block));
      IEnumerable<string> parts = block.Inlines.Count < 2 ? [] :
          block.Inlines.Select(part => $"{part.Foreground}{(part as System.Windows.Documents.Run)?.Text.Length}");
      notes.Form = string.Join<object>(' ', [block.FontFamily, block.FontSize, block.FontWeight, .. parts]);
    }
    if (string.IsNullOrWhiteSpace(notes.Text)) return;
    Paint ink = Assets.PaintOf(block.Foreground);
    if (ink.IsClear || block.FontSize < 2) setting.Opacity = 0;
    setting.Clip = null;  // Other fonts than Windows' may take more room.
    sheet.Add<Visual>(notes.Id,
        new Traits(Role.Text, ink with { Asset = null }, Text: notes.Text, Form: notes.Form) { Type = type },
                      notes.Box, setting, block, static (context, visual) =>
                          Drawings.DrawGlyphs(context, VisualTreeHelper.GetDrawing(visual)));
  }

  private void AddTextBox(TextBox field, int id, string type, in Setting setting) {
    if (field.IsReadOnly && string.IsNullOrWhiteSpace(field.Text)) return;
    Role role = field.IsReadOnly ? Role.Text : Role.Box;
    var traits = new Traits(role, Assets.PaintOf(field.Foreground), Text: field.Text) { Type = type };
    sheet.Add(id, traits, new Rect(field.RenderSize), setting, field, static (context, box) => context.DrawText(
        new FormattedText(box.Text, CultureInfo.InvariantCulture, FlowDirection.LeftToRight,
                          new Typeface(box.FontFamily, box.FontStyle, box.FontWeight, box.FontStretch),
                              box.FontSize, box.Foreground, 1),
        new Point(3, 1)));
  }

  // What is known of one element. All but its id holds until it is next drawn.
  private sealed class Notes(int id) {
    private object? content;

    public int Id => id;
    public string? Form { get; set; }
    public string Text { get; set; } = "";
    public Rect Box { get; set; }
    public Sector? Sector { get; set; }
    public DrawingGroup? Drawing { get; set; }

    public void Refresh(object? now) {
      if (now == content) return;
      Drawings.Release(Drawing);
      (content, Form, Drawing) = (now, null, null);
    }
  }
}
