using System.IO;
using System.Linq;
using System.Reflection.Metadata;
using System.Reflection.PortableExecutable;

namespace Playgrade.Probe;

// A library that was handed in as a .dll has not been through the builder, and so calls no stand-in.
internal static class Library {
  public static bool KeepsItsOwnTime(string path) {
    using var image = new PEReader(File.OpenRead(path));
    MetadataReader metadata = image.GetMetadataReader();
    string[] names =
        [.. metadata.TypeReferences.Select(type => metadata.GetString(metadata.GetTypeReference(type).Name))];
    return !names.Contains(nameof(StandIns.DispatcherTimers)) &&
        names.Any(name => name is "DispatcherTimer" or "ElapsedEventHandler");
  }
}
