using System.IO;
using System.Linq;

namespace Playgrade.Probe;

// A run that has written a file, such as a high score, would change the next run in this sandbox.
internal sealed class FileWatch(params string[] folders) {
  private readonly long first = Stamp(folders);

  public bool HaveChanged() => Stamp(folders) != first;

  private static long Stamp(string[] folders) => folders
      .SelectMany(folder => new DirectoryInfo(folder).EnumerateFiles("*", SearchOption.AllDirectories))
      .Sum(file => (long)(file.FullName, file.Length, file.LastWriteTimeUtc).GetHashCode());
}
