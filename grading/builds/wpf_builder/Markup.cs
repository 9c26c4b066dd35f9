using System;
using System.Collections;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using Microsoft.Build.Framework;
using Microsoft.Build.Tasks.Windows;
using Microsoft.Build.Utilities;

namespace Playgrade.Builder;

// Compiles a project's XAML with Microsoft's own two passes. It is their build engine too, which
// only has to take their errors. `lack` is what the project refers to that is not here.
internal sealed class Markup(Project project, Files files, List<string> references, string? lack) : IBuildEngine {
  private readonly string output = Path.Combine(project.Folder, "obj/Debug") + '/';
  private readonly List<string> errors = [];
  private readonly List<ITaskItem> compiled = [];
  private bool isIllFormed;

  public bool NeedsSecondPass { get; private set; }

  bool IBuildEngine.ContinueOnError => false;
  int IBuildEngine.LineNumberOfTaskNode => 0;
  int IBuildEngine.ColumnNumberOfTaskNode => 0;
  string IBuildEngine.ProjectFileOfTaskNode => project.File;

  private string OutputType => project.IsApplication ? "WinExe" : "Library";

  // Gives the C# that it has made.
  public List<(string Path, string Text)> FirstPass(List<Item> items, AbsolutePaths paths) {
    if (items.Count == 0) return [];
    // The passes name a page after its path from the current folder.
    foreach (Item item in items) {
      string place = Files.Join(project.Folder, item.Name);
      Directory.CreateDirectory(Path.GetDirectoryName(place)!);
      File.WriteAllText(place, paths.Mend(Documents.TextOf(item.Path, files)));
    }
    ITaskItem[] Of(string kind) => [.. items.Where(item => item.Kind == kind).Select(item => new TaskItem(item.Name))];
    Environment.CurrentDirectory = project.Folder;
    Directory.CreateDirectory(output);
    var pass = new MarkupCompilePass1 {
      BuildEngine = this,
      Language = "C#",
      LanguageSourceExtension = ".cs",
      AssemblyName = project.AssemblyName,
      RootNamespace = project.RootNamespace,
      OutputType = OutputType,
      OutputPath = output,
      ApplicationMarkup = Of("ApplicationDefinition"),
      PageMarkup = Of("Page"),
      References = [.. references.Select(path => new TaskItem(path))],
      AlwaysCompileMarkupFilesInSeparateDomain = false,
    };
    Check(pass.Execute());
    NeedsSecondPass = pass.RequirePass2ForMainAssembly;
    compiled.AddRange(pass.GeneratedBamlFiles);
    return [.. pass.GeneratedCodeFiles.Select(file => Path.GetFullPath(file.ItemSpec))
        .Select(path => (path, File.ReadAllText(path)))];
  }

  // For pages that name the project's own classes.
  public void SecondPass(byte[] outline) {
    string assembly = Path.Combine(output, Path.GetFileName(project.AssemblyName) + ".dll");
    File.WriteAllBytes(assembly, outline);
    var pass = new MarkupCompilePass2 {
      BuildEngine = this,
      Language = "C#",
      AssemblyName = project.AssemblyName,
      RootNamespace = project.RootNamespace,
      OutputType = OutputType,
      OutputPath = output,
      References = [.. references.Append(assembly).Select(path => new TaskItem(path))],
      AlwaysCompileMarkupFilesInSeparateDomain = false,
    };
    Check(pass.Execute());
    compiled.AddRange(pass.GeneratedBaml);
  }

  public IEnumerable<(string Name, byte[] Bytes)> Compiled() =>
      compiled.Select(file => (Path.GetRelativePath(output, file.ItemSpec), File.ReadAllBytes(file.ItemSpec)));

  void IBuildEngine.LogErrorEvent(BuildErrorEventArgs e) {
    isIllFormed |= e.Code == "MC3000";
    string file = Files.Join(project.Folder, string.IsNullOrEmpty(e.File) ? project.File : e.File);
    errors.Add($"{files.NameOf(file)}({e.LineNumber},{e.ColumnNumber}): error {e.Code}: {e.Message}");
  }

  void IBuildEngine.LogWarningEvent(BuildWarningEventArgs e) { }
  void IBuildEngine.LogMessageEvent(BuildMessageEventArgs e) { }
  void IBuildEngine.LogCustomEvent(CustomBuildEventArgs e) { }
  bool IBuildEngine.BuildProjectFile(string projectFileName, string[] targetNames,
      IDictionary globalProperties, IDictionary targetOutputs) => false;

  private void Check(bool hasWorked) {
    if (hasWorked) return;
    // MC1000 is the compiler's own breakdown.
    bool isOurs = errors.Exists(error => error.Contains("error MC1000", StringComparison.Ordinal));
    throw BuildFailedException.Errors(
        errors, isIllFormed ? null : lack ?? (isOurs ? "Visual Studio's own XAML compiler" : null));
  }
}
