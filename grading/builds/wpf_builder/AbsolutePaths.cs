using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Text.RegularExpressions;

namespace Playgrade.Builder;

// Points paths on the student's own disk, such as C:\Users\me\Game\words.txt, at what was handed in.
internal sealed class AbsolutePaths(Files files) {
  private static readonly Regex Written =
      new("""(?<=["/>])[A-Za-z]:[\\/][^"<>{}|?*\r\n]*""", RegexOptions.CultureInvariant);

  private readonly List<string> folders = [.. files.All.Select(path => Path.GetDirectoryName(path)!).Distinct()];

  // Forward slashes are right in XAML and in every kind of C# string.
  public string Mend(string text) =>
      !text.Contains(":\\", StringComparison.Ordinal) && !text.Contains(":/", StringComparison.Ordinal) ? text :
      Written.Replace(text, match => {
        string? found = Find(match.Value);
        if (found == null) return match.Value;
        Log.Rescue("Paths on the student's own disk were pointed at the files that were handed in.");
        return "Z:" + found;
      });

  private string? Find(string written) {
    int end = written.LastIndexOfAny(['\\', '/']) + 1;
    if (end < written.Length &&
        (Files.Likeliest(files.All, written) ?? Files.Likeliest(folders, written)) is string whole) return whole;
    // The rest of the name is added by the program.
    return Files.Likeliest(folders, written[..end]) is string folder ? $"{folder}/{written[end..]}" : null;
  }
}
