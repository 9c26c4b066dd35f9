using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.CodeAnalysis;

namespace Playgrade.Builder;

// The steps that make one project's assembly, after those of the projects that it refers to.
// `built` has the assembly of each project so far.
internal sealed class ProjectBuild(Project project, Files files, Toolkit toolkit, string output,
    Dictionary<string, string?> built) {
  private static readonly string[] NeverData =
      [".cs", ".xaml", ".csproj", ".sln", ".user", ".resx", ".settings", ".dll", ".exe", ".pdb"];

  private readonly List<string> lacks = [];

  // Gives the path of the assembly.
  public string Run() {
    built[project.File] = null;
    Directory.CreateDirectory(output);
    List<string> references = [.. StockReferences(), .. OwnReferences()];
    var paths = new AbsolutePaths(files);
    List<(string Path, string Text)> sources =
        [.. Present("Compile").Select(item => (item.Path, paths.Mend(File.ReadAllText(item.Path))))];
    List<Item> markup = Present("Page", "ApplicationDefinition");
    string written = string.Concat(
        sources.Select(source => source.Text).Concat(markup.Select(item => Documents.TextOf(item.Path, files))));
    // A kit that Playgrade supplied is in no project file.
    if (files.All.FirstOrDefault(path =>
        Path.GetFileName(path) == "Playgrade.cs" && Files.IsUnder(path, project.Folder)) is string kit &&
        !sources.Exists(source => Path.GetFileName(source.Path) == "Playgrade.cs")) {
      sources.Add((kit, File.ReadAllText(kit)));
    }

    var compiler = new Compiler(project, files, references, lacks);
    compiler.Add(sources);
    var xaml = new Markup(project, files, references, lacks.FirstOrDefault());
    compiler.Add(xaml.FirstPass(markup, paths));
    compiler.Add([("content.g.cs", string.Concat(project.Items("Content").Select(item =>
        $"[assembly: System.Windows.Resources.AssemblyAssociatedContentFile(@\"{Resources.KeyOf(item.Name)}\")]\n")
            .Where(_ => project.UsesWpf)))]);
    if (xaml.NeedsSecondPass) xaml.SecondPass(compiler.Outline());

    var redirector = new Redirector(toolkit.Probe, compiler.Compilation);
    compiler.Add([("standins.g.cs", redirector.Anchors())], MetadataReference.CreateFromFile(toolkit.Probe));
    byte[] image = compiler.Emit(Resources.Of(project, files, xaml.Compiled()));
    string assembly = Path.Combine(output, Path.GetFileName(project.AssemblyName) + ".dll");
    File.WriteAllBytes(assembly, redirector.Redirect(image));
    CopyData(assembly, written);
    return built[project.File] = assembly;
  }

  private IEnumerable<string> StockReferences() =>
      Directory.EnumerateFiles(toolkit.DesktopReferences, "*.dll")
          .Concat(Directory.EnumerateFiles(toolkit.CoreReferences, "*.dll")).DistinctBy(Path.GetFileName)
          .Where(path => project.UsesForms || !Path.GetFileName(path).Contains("Forms", StringComparison.Ordinal))
          .Order(StringComparer.Ordinal);

  private IEnumerable<string> OwnReferences() {
    foreach (Item reference in project.Others("ProjectReference")) {
      if (files.FindAnywhere(reference.Path) is not string path) {
        lacks.Add($"the project {Path.GetFileName(reference.Path)}, which was not handed in");
      } else if (!built.ContainsKey(path)) {
        new ProjectBuild(new Project(path, files), files, toolkit, output, built).Run();
      }
    }
    foreach (string? assembly in built.Values) {
      if (assembly != null) yield return assembly;
    }
    HashSet<string> stock = [.. StockReferences().Select(path => Path.GetFileNameWithoutExtension(path))];
    foreach (Item reference in project.Others("Reference")) {
      string name = reference.Name.Split(',')[0];
      if (stock.Contains(name)) continue;
      if (reference["HintPath"] is string hint &&
          files.FindAnywhere(Files.Join(project.Folder, hint)) is string library) {
        Files.Copy(library, Path.Combine(output, Path.GetFileName(library)));
        yield return library;
      } else {
        bool isPackage = reference["HintPath"]?.Contains("packages", StringComparison.OrdinalIgnoreCase) == true;
        lacks.Add(isPackage ? "packages from NuGet" : "the library " + name);
      }
    }
    if (project.Others("PackageReference").Any(package => !stock.Contains(package.Name))) {
      lacks.Add("packages from NuGet");
    }
    lacks.AddRange(project.Others("COMReference").Select(component => "Windows' component " + component.Name));
  }

  // Visual Studio stops at a source that is missing. Here the compiler says whether it matters.
  private List<Item> Present(params string[] kinds) {
    var found = new List<Item>();
    foreach (Item item in project.Items(kinds)) {
      bool isGenerated = Files.IsUnder(item.Path, project.Folder + "/Properties");
      if ((isGenerated ? files.Find(item.Path) : files.FindAnywhere(item.Path)) is string path) {
        found.Add(item with { Path = path });
      } else {
        Log.Rescue($"The project names {item.Name}, which was not handed in.");
      }
    }
    return found;
  }

  private void CopyData(string assembly, string written) {
    foreach (Item item in project.Items("Content", "None", "Resource", "EmbeddedResource")) {
      if (item.Name.Equals("App.config", StringComparison.OrdinalIgnoreCase) &&
          files.Find(item.Path) is string settings) {
        Configuration.Copy(settings, assembly + ".config");
      }
      if (item["CopyToOutputDirectory"] is null or "Never") continue;
      string copy = Files.Join(output, item.Name);
      if (files.FindAnywhere(item.Path) is string path) {
        Files.Copy(path, copy);
      } else if (Pictures.StandInFor(item.Name) is byte[] picture) {
        Directory.CreateDirectory(Path.GetDirectoryName(copy)!);
        File.WriteAllBytes(copy, picture);
      }
    }
    // Students copy these into bin by hand, and then leave bin out.
    HashSet<string> embedded =
        new(project.Items("Resource").Select(item => item.Path), StringComparer.OrdinalIgnoreCase);
    foreach (string path in files.All.Where(one => Files.IsUnder(one, project.Folder) && !Files.Has(one, NeverData))) {
      string name = Path.GetRelativePath(project.Folder, path);
      string first = name.Split('/')[0];
      string copy = Path.Combine(output, name);
      if (first is "bin" or "obj" or "Properties" || File.Exists(copy) ||
          !written.Contains(first, StringComparison.OrdinalIgnoreCase)) continue;
      Files.Copy(path, copy);
      if (!embedded.Contains(path)) Log.Rescue("Data files that the project does not copy to bin were put there.");
    }
  }
}

internal static class Configuration {
  // Without the sections that only .NET Framework knows, which would stop the settings from loading.
  public static void Copy(string from, string to) {
    try {
      var whole = System.Xml.Linq.XElement.Load(from);
      whole.Elements().Where(section => section.Name.LocalName.StartsWith("system.", StringComparison.Ordinal))
          .ToList().ForEach(section => section.Remove());
      whole.Save(to);
    } catch (System.Xml.XmlException) {
      Files.Copy(from, to);
    }
  }
}
