using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Windows.Media;
using System.Windows.Media.Imaging;
using System.Windows.Threading;

namespace Playgrade.Probe;

// Takes the place of WPF's table of decoded pictures. Many games load a picture anew for each frame
// or each cell, and Wine decodes slowly. WPF's own table forgets a picture at the next collection,
// and serves only the thread that first loaded it, which here is that of an earlier run.
internal sealed class PictureCache : Hashtable {
  private const long MostPixelsKept = 40_000_000;

  private static readonly Type Caches = Inside.TypeBeside<Visual>("System.Windows.Media.Imaging.ImagingCache");
  private static readonly PictureCache Own = new();

  private readonly List<BitmapImage> kept = [];
  private long pixels;

  public override object? this[object key] {
    get => base[key];
    set {
      base[key] = value;
      if (pixels >= MostPixelsKept || value is not WeakReference { Target: BitmapImage picture }) return;
      kept.Add(picture);
      pixels += (long)picture.PixelWidth * picture.PixelHeight;
    }
  }

  public static void Install() => Inside.Overwrite(Inside.Field(Caches, "_imageCache"), Own);

  // A picture that belongs to no thread serves them all.
  public static void HandOn() {
    FieldInfo owner = Inside.Field(typeof(DispatcherObject), "_dispatcher");
    foreach (BitmapImage picture in Own.kept) owner.SetValue(picture, null);
    ((Hashtable)Inside.Field(Caches, "_decoderCache").GetValue(null)!).Clear();
  }
}
