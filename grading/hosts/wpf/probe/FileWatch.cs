using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;

namespace Playgrade.Probe;

// A run that has written a file, such as a high score, would change the next run in this sandbox.
internal sealed class FileWatch {
  private const int LargestKept = 1 << 20;
  private const int MostKept = 50;

  private static readonly string[] Data = [".TXT", ".DAT", ".JSON", ".XML", ".CSV", ".BIN", ".INI", ".SAV", ""];

  private readonly string[] folders;
  private readonly Dictionary<string, (long Length, DateTime Written)> first;
  private readonly Dictionary<string, byte[]> kept;

  public FileWatch(params string[] folders) {
    this.folders = folders;
    first = Survey();
    kept = first.Where(file => file.Value.Length is >= 0 and <= LargestKept)
        .Select(file => file.Key).Where(path => Data.Contains(Path.GetExtension(path).ToUpperInvariant()))
        .Take(MostKept).ToDictionary(path => path, File.ReadAllBytes);
  }

  // Says whether all is as it first was.
  public bool PutBack() {
    Dictionary<string, (long Length, DateTime Written)> now = Survey();
    try {
      // What is inside a folder goes before it.
      foreach (string path in now.Keys.Except(first.Keys).OrderByDescending(path => path.Length)) {
        // .NET remembers the settings that were saved.
        if (path.EndsWith(".config", StringComparison.OrdinalIgnoreCase)) return false;
        (now[path].Length < 0 ? Directory.Delete : (Action<string>)File.Delete)(path);
      }
      foreach ((string path, (_, DateTime written)) in first.Except(now)) {
        if (!kept.TryGetValue(path, out byte[]? bytes)) return false;
        File.WriteAllBytes(path, bytes);
        File.SetLastWriteTimeUtc(path, written);
      }
      return true;
    } catch (Exception held) when (held is IOException or UnauthorizedAccessException) {
      return false;  // The last run has left it open.
    }
  }

  // A folder has the length -1.
  private Dictionary<string, (long Length, DateTime Written)> Survey() => folders
      .SelectMany(folder => new DirectoryInfo(folder).EnumerateFileSystemInfos("*", SearchOption.AllDirectories))
      .ToDictionary(entry => entry.FullName,
                    entry => entry is FileInfo file ? (file.Length, file.LastWriteTimeUtc) : (-1, default));
}
