using System;
using System.Collections.Generic;
using System.IO;
using System.IO.Enumeration;
using System.Linq;
using System.Xml.Linq;

namespace Playgrade.Builder;

// A file of a project. `Name` is its path inside the project, which for a linked one is not where it is.
internal sealed record Item(string Kind, string Path, string Name, XElement? Element = null) {
  public string? this[string key] =>
      Element?.Attribute(key)?.Value ?? Element?.Elements().FirstOrDefault(child => child.Name.LocalName == key)?.Value;
}

// A .csproj, old-style or SDK-style, read as data. Its targets and imports are not followed.
internal sealed class Project {
  private static readonly string[] FileKinds =
      ["Compile", "Page", "ApplicationDefinition", "Resource", "SplashScreen", "EmbeddedResource", "Content", "None"];

  private readonly XElement root;
  private readonly Files files;
  private readonly List<Item> items = [];

  public Project(string path, Files files) : this(path, Documents.Parse(path, files, "MSB4025"), files) { }

  private Project(string path, XElement root, Files files) {
    (File, this.root, this.files) = (path, root, files);
    if (IsSdkStyle) AddDefaultItems();
    foreach (XElement element in Named("ItemGroup").Elements().Where(one => FileKinds.Contains(one.Name.LocalName))) {
      Apply(element);
    }
  }

  public string File { get; }
  public string Folder => Path.GetDirectoryName(File)!;
  public bool IsSdkStyle => root.Attribute("Sdk") != null;
  public bool IsApplication => this["OutputType"]?.EndsWith("exe", StringComparison.OrdinalIgnoreCase) == true;
  public bool UsesWpf => IsOn("UseWPF") || Refers("PresentationFramework");
  public bool UsesForms => IsOn("UseWindowsForms") || Refers("System.Windows.Forms");
  public string AssemblyName => this["AssemblyName"] ?? Path.GetFileNameWithoutExtension(File);
  public string RootNamespace => this["RootNamespace"] ?? Path.GetFileNameWithoutExtension(File).Replace(' ', '_');
  public string Framework => (this["TargetFramework"] ?? this["TargetFrameworks"] ?? "").Split(';')[0];

  // As deep as Visual Studio's, since programs reach their files by paths such as ..\..\a.png.
  public string OutputFolder => Path.Combine(Folder, "bin/Debug", IsSdkStyle ? Path.GetFileName(Framework) : "");

  // A property.
  public string? this[string name] => Named("PropertyGroup").Where(IsForDebugging).Elements()
      .LastOrDefault(one => one.Name.LocalName == name && one.Value.Trim() != "")?.Value.Trim()
      .Replace("$(MSBuildProjectName.Replace(\" \", \"_\"))", Path.GetFileNameWithoutExtension(File).Replace(' ', '_'),
          StringComparison.Ordinal)
      .Replace("$(MSBuildProjectName)", Path.GetFileNameWithoutExtension(File), StringComparison.Ordinal);

  // For sources that came with no project file: what Visual Studio's template would be.
  public static IEnumerable<Project> Implied(Files files) =>
      from path in files.All
      where Path.GetFileName(path).Equals("App.xaml", StringComparison.OrdinalIgnoreCase)
      select Template(path, files);

  public bool IsOn(string property) => this[property]?.ToUpperInvariant() is "TRUE" or "ENABLE";

  public IEnumerable<Item> Items(params string[] kinds) => items.Where(item => kinds.Contains(item.Kind));

  // What is not a file of the project's own, such as a reference. Its name is as written.
  public IEnumerable<Item> Others(string kind) =>
      from element in Named(kind)
      let name = Uri.UnescapeDataString(element.Attribute("Include")?.Value ?? "")
      where name != ""
      select new Item(kind, Files.Join(Folder, name), name, element);

  private static Project Template(string application, Files files) {
    Log.Rescue("There is no project file, so the sources were built as a new WPF project.");
    string name = Documents.Parse(application, files, "MC3000").Attributes()
        .FirstOrDefault(one => one.Name.LocalName == "Class")?.Value.Split('.')[0] ?? "Game";
    return new Project(Path.Combine(Path.GetDirectoryName(application)!, name + ".csproj"), XElement.Parse("""
        <Project Sdk="Microsoft.NET.Sdk">
          <PropertyGroup>
            <OutputType>WinExe</OutputType><UseWPF>true</UseWPF><TargetFramework>net8.0-windows</TargetFramework>
          </PropertyGroup>
          <ItemGroup><Resource Include="**/*.png;**/*.jpg;**/*.jpeg;**/*.gif;**/*.bmp;**/*.ico" /></ItemGroup>
        </Project>
        """), files);
  }

  private static bool IsForDebugging(XElement group) =>
      group.Attribute("Condition")?.Value.Contains("Release", StringComparison.OrdinalIgnoreCase) != true;

  private static bool Fits(string pattern, string path) {
    int wild = pattern.IndexOf("**", StringComparison.Ordinal);
    return wild < 0
        ? FileSystemName.MatchesSimpleExpression(pattern, path) && pattern.Count('/') == path.Count('/')
        : path.StartsWith(pattern[..wild], StringComparison.OrdinalIgnoreCase) &&
          FileSystemName.MatchesSimpleExpression("*" + pattern[(wild + 2)..], path);
  }

  private IEnumerable<XElement> Named(string name) => root.Descendants().Where(one => one.Name.LocalName == name);

  private bool Refers(string assembly) => Others("Reference").Any(one => one.Name.Split(',')[0] == assembly);

  private IEnumerable<string> Own => files.All.Where(path =>
      Files.IsUnder(path, Folder) && !Files.IsUnder(path, Folder + "/bin") && !Files.IsUnder(path, Folder + "/obj"));

  private void AddDefaultItems() {
    bool IsOff(string property) => string.Equals(this[property], "false", StringComparison.OrdinalIgnoreCase);
    if (IsOff("EnableDefaultItems")) return;
    foreach (string path in Own) {
      string name = Path.GetRelativePath(Folder, path);
      bool isApplication =
          name.Equals("App.xaml", StringComparison.OrdinalIgnoreCase) && !IsOff("EnableDefaultApplicationDefinition");
      string kind = isApplication ? "ApplicationDefinition" : Files.Has(path, ".xaml") ? "Page" :
                    Files.Has(path, ".cs") ? "Compile" : Files.Has(path, ".resx") ? "EmbeddedResource" : "None";
      if (!IsOff($"EnableDefault{kind}Items")) items.Add(new Item(kind, path, name));
    }
  }

  private List<string> Patterns(XElement element, string attribute) => [..
      (element.Attribute(attribute)?.Value ?? "")
          .Split(';', StringSplitOptions.RemoveEmptyEntries | StringSplitOptions.TrimEntries)
      .Where(written => !written.Contains("$(", StringComparison.Ordinal))
      .Select(written => Files.Join(Folder, Uri.UnescapeDataString(written)))];

  private void Apply(XElement element) {
    string kind = element.Name.LocalName;
    foreach (string pattern in Patterns(element, "Remove")) {
      items.RemoveAll(item => item.Kind == kind && Fits(pattern, item.Path));
    }
    foreach (string pattern in Patterns(element, "Update")) {
      for (int index = 0; index < items.Count; ++index) {
        if (items[index].Kind == kind && Fits(pattern, items[index].Path)) {
          items[index] = items[index] with { Element = element };
        }
      }
    }
    List<string> excluded = Patterns(element, "Exclude");
    foreach (string pattern in Patterns(element, "Include")) {
      foreach (string path in pattern.Contains('*', StringComparison.Ordinal) ?
          Own.Where(one => Fits(pattern, one)) : [pattern]) {
        if (excluded.Exists(one => Fits(one, path))) continue;
        string name = Files.IsUnder(path, Folder) ? Path.GetRelativePath(Folder, path) : Path.GetFileName(path);
        var item = new Item(kind, path, name, element);
        items.RemoveAll(old => old.Kind == kind && old.Path.Equals(path, StringComparison.OrdinalIgnoreCase));
        items.Add(item with { Name = item["Link"]?.Replace('\\', '/') ?? item.Name });
      }
    }
  }
}
