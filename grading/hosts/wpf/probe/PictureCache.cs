using System;
using System.Collections;
using System.Collections.Generic;
using System.Reflection;
using System.Windows.Media;
using System.Windows.Media.Imaging;
using System.Windows.Threading;

namespace Playgrade.Probe;

// Takes the place of WPF's two tables of decoded pictures. Many games load a picture anew for each
// frame or each cell, and Wine decodes slowly. WPF's own tables forget a picture at the next
// collection, and serve only the thread that first loaded it, which here is that of an earlier run.
internal sealed class PictureCache : Hashtable {
  private const int MostKept = 500;

  private static readonly List<DispatcherObject> Kept = [];

  public override object? this[object key] {
    get => base[key];
    set {
      base[key] = value;
      if (Kept.Count < MostKept && value is WeakReference { Target: DispatcherObject held }) Kept.Add(held);
    }
  }

  public static void Install() {
    Type caches = Inside.TypeBeside<Visual>("System.Windows.Media.Imaging.ImagingCache");
    Inside.Overwrite(Inside.Field(caches, "_imageCache"), new PictureCache());
    Inside.Overwrite(Inside.Field(caches, "_decoderCache"), new PictureCache());
  }

  // What belongs to no thread serves them all.
  public static void HandOn() {
    FieldInfo owner = Inside.Field(typeof(DispatcherObject), "_dispatcher");
    FieldInfo frames = Inside.Field(typeof(BitmapDecoder), "_frames");
    foreach (DispatcherObject held in Kept) {
      owner.SetValue(held, null);
      if (held is not BitmapDecoder || frames.GetValue(held) is not IEnumerable decoded) continue;
      foreach (object? frame in decoded) {
        if (frame != null) owner.SetValue(frame, null);
      }
    }
  }
}
