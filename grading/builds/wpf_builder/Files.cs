using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Playgrade.Builder;

// What was handed in, looked up as Windows would: in any letter case, and with either slash.
internal sealed class Files {
  private readonly Dictionary<string, string> byPath = new(StringComparer.OrdinalIgnoreCase);

  public Files(string top) {
    Top = top;
    All = [.. Directory.EnumerateFiles(top, "*", SearchOption.AllDirectories)
        .Where(path => !NameOf(path).StartsWith('.')).Order(StringComparer.OrdinalIgnoreCase)];
    foreach (string path in All) byPath.TryAdd(path, path);
  }

  public string Top { get; }
  public IReadOnlyList<string> All { get; }

  public static bool Has(string path, params string[] extensions) =>
      extensions.Contains(Path.GetExtension(path), StringComparer.OrdinalIgnoreCase);

  public static bool IsUnder(string path, string folder) =>
      path.StartsWith(folder + '/', StringComparison.OrdinalIgnoreCase);

  public static string Join(string folder, string written) =>
      Path.GetFullPath(Path.Combine(folder, written.Replace('\\', '/').Replace('\0', '?')));

  // Of those that end in the same name, the one that shares the most folders with `written`.
  public static string? Likeliest(IEnumerable<string> paths, string written) {
    string[] wanted = [.. written.Split('/', '\\').Where(part => part != "").Reverse()];
    int Shared(string path) => path.Split('/').Reverse().Zip(wanted)
        .TakeWhile(pair => pair.First.Equals(pair.Second, StringComparison.OrdinalIgnoreCase)).Count();
    return paths.Where(path => Shared(path) > 0).OrderByDescending(Shared).ThenBy(path => path.Length).FirstOrDefault();
  }

  public static void Copy(string from, string to) {
    if (from == to) return;
    Directory.CreateDirectory(Path.GetDirectoryName(to)!);
    File.Copy(from, to, overwrite: true);
  }

  public string NameOf(string path) => Path.GetRelativePath(Top, path);

  public string? Find(string path) => byPath.GetValueOrDefault(path);

  // Where it should be, or else wherever a file of its name is.
  public string? FindAnywhere(string path) {
    if (Find(path) is string exact) return exact;
    string? other = Likeliest(All, path);
    if (other != null) Log.Rescue("Files that are not where the project says were taken from other folders.");
    return other;
  }
}
