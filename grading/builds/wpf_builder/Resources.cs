using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Resources;
using System.Resources.Extensions;
using System.Text;
using System.Xml.Linq;
using Microsoft.CodeAnalysis;

namespace Playgrade.Builder;

// What is embedded in a project's assembly: its pages, its pictures and its .resx files.
internal static class Resources {
  public static List<ResourceDescription> Of(Project project, Files files,
      IEnumerable<(string Name, byte[] Bytes)> pages) {
    var all = new Dictionary<string, byte[]> {
      [project.AssemblyName + ".g.resources"] = ForWpf(project, files, pages),
    };
    foreach (Item item in project.Items("EmbeddedResource")) {
      if (files.FindAnywhere(item.Path) is not string path) continue;
      string folders = (Path.GetDirectoryName(item.Name) ?? "").Replace(' ', '_').Replace('-', '_').Replace('/', '.');
      string name = string.Join('.',
          ((string[])[project.RootNamespace, folders, Path.GetFileName(item.Name)]).Where(part => part != ""));
      if (Files.Has(path, ".resx")) {
        all[item["LogicalName"] ?? Path.ChangeExtension(name, ".resources")] = FromResx(path, files);
      } else {
        all[item["LogicalName"] ?? name] = File.ReadAllBytes(path);
      }
    }
    return [.. all.Select(one => new ResourceDescription(one.Key, () => new MemoryStream(one.Value), isPublic: true))];
  }

  // As WPF looks it up: in lower case, and escaped as in an address.
  public static string KeyOf(string name) =>
      new Uri(new Uri("http://resources/"), name.Replace("#", "%23", StringComparison.Ordinal))
      .GetComponents(UriComponents.Path, UriFormat.UriEscaped).ToLowerInvariant();

  private static byte[] ForWpf(Project project, Files files, IEnumerable<(string Name, byte[] Bytes)> pages) {
    IEnumerable<(string Name, byte[]? Bytes)> others =
        project.Items("Resource", "SplashScreen").Select(item => (item.Name, Read(item.Path, files)));
    using var bytes = new MemoryStream();
    using (var writer = new ResourceWriter(bytes)) {
      foreach ((string name, byte[]? content) in pages.Select(page => (page.Name, (byte[]?)page.Bytes))
          .Concat(others).DistinctBy(one => KeyOf(one.Item1))) {
        if (content != null) writer.AddResource(KeyOf(name), new MemoryStream(content));
      }
    }
    return bytes.ToArray();
  }

  private static byte[]? Read(string path, Files files) =>
      files.FindAnywhere(path) is string found ? File.ReadAllBytes(found) : Pictures.StandInFor(path);

  private static byte[] FromResx(string path, Files files) {
    using var bytes = new MemoryStream();
    using (var writer = new PreserializedResourceWriter(bytes)) {
      foreach (XElement data in Documents.Parse(path, files, "MSB3103").Elements("data")
          .DistinctBy(one => one.Attribute("name")?.Value.ToUpperInvariant())) {
        string name = data.Attribute("name")?.Value ?? "";
        string value = data.Element("value")?.Value ?? "";
        string type = data.Attribute("type")?.Value ?? "System.String";
        if (type.StartsWith("System.Resources.ResXFileRef", StringComparison.Ordinal)) {
          string[] parts = value.Trim().Split(';');
          if (Read(Files.Join(Path.GetDirectoryName(path)!, parts[0]), files) is byte[] content) {
            AddFile(writer, name, parts[1], content);
          }
        } else if (data.Attribute("mimetype") != null) {
          writer.AddTypeConverterResource(name, Convert.FromBase64String(value), type);
        } else {
          writer.AddResource(name, value, type);
        }
      }
    }
    return bytes.ToArray();
  }

  private static void AddFile(PreserializedResourceWriter writer, string name, string type, byte[] content) {
    switch (type.Split(',')[0].Trim()) {
      case "System.String":
        using (var reader = new StreamReader(new MemoryStream(content), Encoding.UTF8)) {
          writer.AddResource(name, reader.ReadToEnd());
        }
        break;
      case "System.Byte[]":
        writer.AddResource(name, content);
        break;
      case "System.IO.MemoryStream":
        writer.AddResource(name, new MemoryStream(content));
        break;
      default:
        writer.AddActivatorResource(name, new MemoryStream(content), type);
        break;
    }
  }
}
