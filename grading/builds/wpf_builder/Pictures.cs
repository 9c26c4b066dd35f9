using System;
using System.Buffers.Binary;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Text;

namespace Playgrade.Builder;

// Mends pictures that Wine cannot read, and makes up those that are missing.
internal static class Pictures {
  private const int Side = 32;

  private static readonly string[] Extensions = [".png", ".jpg", ".jpeg", ".jfif", ".gif", ".bmp", ".webp", ".ico"];

  // Wine's decoders fail on progressive JPEG and animated GIF, and it has none for WebP. Each is
  // rewritten under its own name, as WPF goes by what a file holds.
  public static void MakeReadable(Files files) {
    foreach (string path in files.All.Where(one => Files.Has(one, Extensions))) {
      byte[] bytes = File.ReadAllBytes(path);
      string? format =
          bytes.AsSpan().StartsWith("GIF8"u8) ? "gif" : IsWebp(bytes) ? "webp" : IsProgressive(bytes) ? "jpeg" : null;
      if (format == null) continue;
      // Through files of plain names, as ImageMagick gives a meaning to many characters of a name.
      string original = Path.Combine(Path.GetTempPath(), "original");
      string converted = Path.Combine(Path.GetTempPath(), "converted");
      File.WriteAllBytes(original, bytes);
      var start = new ProcessStartInfo("convert",
          [$"{format}:{original}[0]", "-interlace", "none", (format == "jpeg" ? "jpeg:" : "png32:") + converted]) {
        RedirectStandardError = true,
      };
      using Process converter = Process.Start(start)!;
      converter.BeginErrorReadLine();
      converter.WaitForExit();
      if (File.Exists(converted)) File.Move(converted, path, overwrite: true);
    }
  }

  // A square whose colour follows from the name. Null if the name is no picture's.
  public static byte[]? StandInFor(string path) {
    if (!Files.Has(path, Extensions)) return null;
    Log.Rescue("Pictures that the project names were not handed in, so plain squares stand in for them.");
    uint colour = Encoding.UTF8.GetBytes(Path.GetFileName(path).ToUpperInvariant())
        .Aggregate(2166136261, (hash, one) => (hash ^ one) * 16777619);
    const int Header = 54;
    byte[] bitmap = new byte[Header + (Side * Side * 4)];
    "BM"u8.CopyTo(bitmap);
    // The file's size, where its pixels start, the size of its second header, width, height, then one plane of 32 bits.
    foreach ((int at, int value) in (ReadOnlySpan<(int, int)>)[(2, bitmap.Length), (10, Header),
        (14, 40), (18, Side), (22, Side), (26, 0x200001)]) {
      BinaryPrimitives.WriteInt32LittleEndian(bitmap.AsSpan(at), value);
    }
    for (int at = Header; at < bitmap.Length; at += 4) {
      BinaryPrimitives.WriteUInt32LittleEndian(bitmap.AsSpan(at), colour | 0xFF000000);
    }
    return bitmap;
  }

  private static bool IsWebp(ReadOnlySpan<byte> bytes) =>
      bytes.Length > 12 && bytes.StartsWith("RIFF"u8) && bytes[8..].StartsWith("WEBP"u8);

  // Follows the segments up to the one that starts the frame.
  private static bool IsProgressive(ReadOnlySpan<byte> bytes) {
    if (bytes is not [0xFF, 0xD8, ..]) return false;
    for (int at = 2; at + 4 <= bytes.Length && bytes[at] == 0xFF;
         at += 2 + BinaryPrimitives.ReadUInt16BigEndian(bytes[(at + 2)..])) {
      if (bytes[at + 1] is 0xC0 or 0xC1 or 0xC2) return bytes[at + 1] == 0xC2;
    }
    return false;
  }
}
