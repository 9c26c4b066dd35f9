using System;
using System.Collections.Generic;
using System.Globalization;
using System.Runtime.InteropServices;
using System.Text;
using System.Windows;
using System.Windows.Media;
using System.Windows.Media.Imaging;

namespace Playgrade.Probe;

internal enum Role { Picture = 'p', Shape = 's', Text = 't', Button = 'b', Box = 'i' }

// All that decides how something looks. Things with equal traits are drawn once.
internal readonly record struct Traits(
    Role Role, Paint Fill, Paint Edge = default, string Text = "", string Form = "") {
  public string Type { get; init; } = "";
  public int Width { get; init; }
  public int Height { get; init; }
  public bool IsMirrored { get; init; }
}

// What something looks like, with its pixels. It is sent once in the life of the process.
internal sealed class Look {
  private const double MostPixels = 160_000;
  // Of looks that are new in every frame, such as a canvas that is painted by hand.
  private const long MostPixelsInAll = 24_000_000;

  private static readonly Dictionary<Traits, Look> Known = [];
  private static int introduced;
  private static long pixelsDrawn;

  private string? line;
  private int number;

  // Too many have been drawn for the process to serve another run as it served the first.
  public static bool AreUsedUp => pixelsDrawn > MostPixelsInAll / 2;

  public static Look? Find(in Traits traits) => Known.GetValueOrDefault(traits);

  // The drawing is in terms of `box`. With none, the look has no pixels.
  public static Look Add(in Traits traits, Rect box, Action<DrawingContext>? draw) {
    double shrink = Math.Min(1, Math.Sqrt(MostPixels / traits.Width / traits.Height));
    int width = Math.Max(1, (int)(traits.Width * shrink));
    int height = Math.Max(1, (int)(traits.Height * shrink));
    uint[] pixels =
        draw == null || pixelsDrawn > MostPixelsInAll ? [] : Render(box, width, height, traits.IsMirrored, draw);
    pixelsDrawn += pixels.Length;
    string file = traits.Fill.Asset?.Name ?? (traits.Role == Role.Shape
        ? $"#{(traits.Fill.IsClear ? traits.Edge : traits.Fill).Colour & 0xFFFFFF:x6}" : "");
    return Known[traits] = new Look {
      line = string.Create(CultureInfo.InvariantCulture,
          $"l\t{(char)traits.Role}\t{Host.Column(file)}\t{traits.Type}\t{Host.Column(traits.Text)}\t" +
          $"{(pixels.Length == 0 ? 0 : width)}\t{Convert.ToHexStringLower(MemoryMarshal.AsBytes(pixels.AsSpan()))}\n"),
    };
  }

  // Adds its line if it has not been sent, and gives its number.
  public int Introduce(StringBuilder text) {
    if (line == null) return number;
    text.Append(line);
    line = null;
    return number = introduced++;
  }

  private static uint[] Render(Rect box, int width, int height, bool isMirrored, Action<DrawingContext> draw) {
    var toPixels = new Matrix(1, 0, 0, 1, -box.X, -box.Y);
    toPixels.Scale(width / box.Width, height / box.Height);
    if (isMirrored) toPixels.ScaleAt(-1, 1, width / 2.0, 0);
    var visual = new DrawingVisual();
    using (DrawingContext context = visual.RenderOpen()) {
      context.PushTransform(new MatrixTransform(toPixels));
      draw(context);
    }
    var bitmap = new RenderTargetBitmap(width, height, 96, 96, PixelFormats.Pbgra32);
    bitmap.Render(visual);
    uint[] pixels = new uint[width * height];
    bitmap.CopyPixels(pixels, width * sizeof(uint), 0);
    foreach (ref uint pixel in pixels.AsSpan()) pixel = Unmultiplied(pixel);
    return pixels;
  }

  private static uint Unmultiplied(uint pixel) {
    uint alpha = pixel >> 24;
    if (alpha is 0 or 0xFF) return pixel;
    uint Part(int shift) => Math.Min(((pixel >> shift) & 0xFF) * 0xFF / alpha, 0xFF) << shift;
    return (alpha << 24) | Part(16) | Part(8) | Part(0);
  }
}
