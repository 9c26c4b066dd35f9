using System;
using System.Globalization;
using System.Linq;
using System.Reflection;
using System.Runtime.CompilerServices;
using System.Runtime.Loader;
using System.Windows;
using System.Windows.Media;
using System.Windows.Media.Imaging;

namespace Playgrade.Probe;

// A picture. `Name` is its file, if it has one, and `Part` tells apart what is made of one file.
internal sealed record Asset(string Name, string Part = "");

// A brush, as a value. `Colour` is 0xAARRGGBB.
internal readonly record struct Paint(uint Colour, Asset? Asset = null, string Detail = "") {
  public bool IsClear => Asset == null && Colour >> 24 == 0;
  public bool IsPlain => Asset == null && Detail == "";
}

// Names brushes and pictures by what they show.
internal static class Assets {
  private static readonly ConditionalWeakTable<object, Asset> Named = [];
  private static int unnamed;

  // Each run loads the student's assemblies into a context of its own.
  public static bool IsStock(Assembly assembly) =>
      AssemblyLoadContext.GetLoadContext(assembly) == AssemblyLoadContext.Default;

  public static Paint PaintOf(Brush? brush) => brush switch {
    null or ImageBrush { ImageSource: null } or GradientBrush { GradientStops: null or { Count: 0 } } => default,
    SolidColorBrush solid => new Paint(Packed(solid.Color, solid.Opacity)),
    ImageBrush image => new Paint(0, AssetOf(image.ImageSource), DetailOf(image)),
    GradientBrush blend => new Paint(
        Packed(blend.GradientStops.MaxBy(stop => stop.Color.A)!.Color, blend.Opacity), null,
        blend.GetType().Name + string.Join(' ', blend.GradientStops)),
    _ => new Paint(0, Named.GetValue(brush, _ => Unique())),
  };

  public static Asset AssetOf(ImageSource source) => source switch {
    CroppedBitmap { Source: { } whole } part => PartOf(whole, part.SourceRect),
    TransformedBitmap { Source: { } whole } turned => PartOf(whole, turned.Transform.Value),
    WriteableBitmap or RenderTargetBitmap => ByPixels((BitmapSource)source),
    _ => Named.GetValue(source, Name),
  };

  private static Asset Name(object source) {
    if (source is BitmapSource { IsDownloading: true }) {
      Run.Current.Doubt("The program loads pictures from the internet, which cannot be reached here.");
      return new Asset("download");
    }
    return source switch {
      BitmapImage { UriSource: { } uri } image => new Asset(uri.OriginalString, $"{image.SourceRect} {image.Rotation}"),
      BitmapFrame { Decoder: { } decoder } frame when decoder.ToString() is { } uri &&
          uri.Contains('/', StringComparison.Ordinal) =>
          new Asset(Uri.UnescapeDataString(uri), decoder.Frames.IndexOf(frame).ToString(CultureInfo.InvariantCulture)),
      BitmapImage { StreamSource: null } => new Asset(""),
      BitmapSource bitmap => ByPixels(bitmap),
      _ => Unique(),
    };
  }

  private static Asset Unique() => new("", (++unnamed).ToString(CultureInfo.InvariantCulture));

  private static Asset PartOf(BitmapSource whole, IFormattable part) {
    Asset asset = AssetOf(whole);
    return asset with { Part = $"{asset.Part} {part}" };
  }

  private static Asset ByPixels(BitmapSource bitmap) {
    int stride = ((bitmap.PixelWidth * bitmap.Format.BitsPerPixel) + 7) / 8;
    byte[] bytes = new byte[stride * bitmap.PixelHeight];
    bitmap.CopyPixels(bytes, stride, 0);
    var hash = new HashCode();
    hash.AddBytes(bytes);
    return new Asset("", $"{bitmap.PixelWidth} {hash.ToHashCode()}");
  }

  private static string DetailOf(ImageBrush brush) {
    var whole = new Rect(0, 0, 1, 1);
    bool isUsual = brush.Viewbox == whole && brush.Viewport == whole && brush.Stretch == Stretch.Fill &&
                   brush.Opacity == 1 && brush.Transform is null or { Value.IsIdentity: true } &&
                   brush.RelativeTransform is null or { Value.IsIdentity: true };
    return isUsual ? "" :
        $"{brush.Viewbox} {brush.Viewport} {brush.Stretch} {brush.Opacity:F1} " +
        $"{brush.Transform?.Value} {brush.RelativeTransform?.Value}";
  }

  private static uint Packed(Color colour, double opacity) =>
      ((uint)(colour.A * Math.Clamp(opacity, 0, 1)) << 24) | (uint)((colour.R << 16) | (colour.G << 8) | colour.B);
}
