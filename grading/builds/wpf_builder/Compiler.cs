using System;
using System.Collections.Generic;
using System.Globalization;
using System.IO;
using System.Linq;
using System.Text;
using Microsoft.CodeAnalysis;
using Microsoft.CodeAnalysis.CSharp;
using Microsoft.CodeAnalysis.CSharp.Syntax;
using Microsoft.CodeAnalysis.Emit;

namespace Playgrade.Builder;

// One project's C#, and whose fault its errors are. `lacks` is what it refers to that is not here.
internal sealed class Compiler {
  private static readonly string[] MissingNames =
      ["CS0234", "CS0246", "CS0103", "CS1069", "CS0012", "CS7069", "CS1061", "CS0117"];

  private readonly Project project;
  private readonly Files files;
  private readonly List<string> lacks;
  private readonly CSharpParseOptions language;

  public Compiler(Project project, Files files, IEnumerable<string> references, List<string> lacks) {
    (this.project, this.files, this.lacks) = (project, files, lacks);
    // C# 14 changes what some older code means, such as an array's Reverse() and a name `field`.
    bool isNewest = project.Framework.StartsWith("net10.", StringComparison.Ordinal) ||
        project["LangVersion"] is "preview" or "14";
    language = new CSharpParseOptions(
        isNewest ? LanguageVersion.CSharp14 : LanguageVersion.CSharp13, DocumentationMode.None,
        preprocessorSymbols: (project["DefineConstants"] ?? "").Split(';', ',', ' ')
            .Concat(["DEBUG", "TRACE"]).Where(SyntaxFacts.IsValidIdentifier));
    Compilation = CSharpCompilation.Create(
        project.AssemblyName, [], references.Select(path => MetadataReference.CreateFromFile(path)),
        new CSharpCompilationOptions(
            project.IsApplication ? OutputKind.WindowsApplication : OutputKind.DynamicallyLinkedLibrary,
            mainTypeName: project.IsApplication ? project["StartupObject"] : null, allowUnsafe: true, warningLevel: 0,
            concurrentBuild: false, deterministic: true,
            assemblyIdentityComparer: DesktopAssemblyIdentityComparer.Default));
    Add([("usings.g.cs", string.Concat(GlobalUsings().Select(name => $"global using global::{name};\n")))]);
  }

  public CSharpCompilation Compilation { get; private set; }

  public void Add(IEnumerable<(string Path, string Text)> sources, params MetadataReference[] references) {
    List<SyntaxTree> trees =
        [.. sources.Select(source => CSharpSyntaxTree.ParseText(source.Text, language, source.Path, Encoding.UTF8))];
    // No library could mend these.
    List<Diagnostic> errors = ErrorsIn(trees.SelectMany(tree => tree.GetDiagnostics()));
    if (errors.Count > 0) throw BuildFailedException.Errors(errors.Select(Describe), null);
    Compilation = Compilation.AddSyntaxTrees(trees);
    if (references.Length > 0) Compilation = Compilation.AddReferences(references);
  }

  // The assembly with no code, for XAML that names the project's own classes.
  public byte[] Outline() => Emit(new EmitOptions(metadataOnly: true, includePrivateMembers: true), []);

  // With symbols, so that a crash names its file and line.
  public byte[] Emit(IReadOnlyList<ResourceDescription> resources) =>
      Emit(new EmitOptions(debugInformationFormat: DebugInformationFormat.Embedded), resources);

  private static List<Diagnostic> ErrorsIn(IEnumerable<Diagnostic> all) =>
      [.. all.Where(one => one.Severity == DiagnosticSeverity.Error)];

  private static UsingDirectiveSyntax? UsingAt(Diagnostic error) =>
      error.Location.SourceTree?.GetRoot().FindNode(error.Location.SourceSpan)
          .FirstAncestorOrSelf<UsingDirectiveSyntax>();

  private IEnumerable<string> GlobalUsings() {
    string[] usual =
        ["System", "System.Collections.Generic", "System.Linq", "System.Threading", "System.Threading.Tasks"];
    string[] added = [.. project.UsesWpf ? [] : (string[])["System.IO", "System.Net.Http"],
                      .. project.UsesForms ? (string[])["System.Drawing", "System.Windows.Forms"] : []];
    return (project.IsOn("ImplicitUsings") ? usual.Concat(added) : [])
        .Concat(project.Others("Using").Select(item => item.Name));
  }

  private byte[] Emit(EmitOptions options, IReadOnlyList<ResourceDescription> resources) {
    using var image = new MemoryStream();
    List<Diagnostic> errors =
        ErrorsIn(Compilation.Emit(image, manifestResources: resources, options: options).Diagnostics);
    if (errors.Count == 0) return image.ToArray();
    if (DropUnknownUsings(errors)) return Emit(options, resources);
    throw BuildFailedException.Errors(errors.Select(Describe),
        errors.Select(NeedBehind).FirstOrDefault(need => need != null));
  }

  // Visual Studio adds these by itself, and many name parts of .NET Framework that are never used.
  private bool DropUnknownUsings(List<Diagnostic> errors) {
    List<UsingDirectiveSyntax> unknown =
        [.. errors.Where(error => MissingNames.Contains(error.Id)).Select(UsingAt).OfType<UsingDirectiveSyntax>()
        .Where(one => lacks.Count > 0 ||
            one.NamespaceOrType.ToString().Split('.')[0] is "System" or "Microsoft" or "Windows").Distinct()];
    foreach (IGrouping<SyntaxTree, UsingDirectiveSyntax> group in unknown.GroupBy(one => one.SyntaxTree)) {
      SyntaxNode rest = group.Key.GetRoot().RemoveNodes(group, SyntaxRemoveOptions.KeepExteriorTrivia)!;
      Compilation = Compilation.ReplaceSyntaxTree(group.Key, group.Key.WithRootAndOptions(rest, language));
    }
    foreach (UsingDirectiveSyntax one in unknown) {
      lacks.Add("the library " + one.NamespaceOrType);
      Log.Rescue($"`using {one.NamespaceOrType}` was left out, as that is not here.");
    }
    return unknown.Count > 0;
  }

  // Null if Visual Studio would have stopped at it too.
  private string? NeedBehind(Diagnostic error) {
    string message = error.GetMessage(CultureInfo.InvariantCulture);
    if (MissingNames.Contains(error.Id) && lacks.Count > 0) return lacks[0];
    bool isGone = error.Id is "CS1069" or "CS7069" or "CS0012" or "CS0619" ||
                  (error.Id == "CS0234" && message.Contains("namespace 'System", StringComparison.Ordinal) &&
                      !project.IsSdkStyle);
    if (isGone) return "a part of .NET Framework that .NET 10 lacks";
    string[] added = ["'System.Linq.", "'System.Index'", "'System.Range'", "'System.Threading.Lock'",
        "'System.Collections.Generic.", "'System.Half'", "'System.Windows.ThemeMode'"];
    bool clashes = error.Id is "CS0104" or "CS0121" &&
        added.Any(name => message.Contains(name, StringComparison.Ordinal));
    return clashes ? "its own version of .NET, as .NET 10 has added a name that it uses" : null;
  }

  private string Describe(Diagnostic error) {
    FileLinePositionSpan place = error.Location.GetMappedLineSpan();
    string path = place.HasMappedPath ?
        Files.Join(Path.GetDirectoryName(error.Location.SourceTree!.FilePath)!, place.Path) : place.Path;
    string where = place.IsValid ?
        $"{files.NameOf(path)}({place.StartLinePosition.Line + 1},{place.StartLinePosition.Character + 1})"
                                 : $"{files.NameOf(project.File)}(1,1)";
    return $"{where}: error {error.Id}: {error.GetMessage(CultureInfo.InvariantCulture)}";
  }
}
