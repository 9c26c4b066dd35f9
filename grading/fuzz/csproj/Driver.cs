using System;
using System.IO;
using System.Linq;
using System.Xml;

namespace Playgrade.Builder;

// For each path of a .csproj that it is sent, prints what was read of it, or else "fault: " and why.
internal static class Driver {
  private static readonly string[] Kinds = ["Compile", "Page", "ApplicationDefinition", "Resource", "Content", "None"];

  private static void Main() {
    var files = new Files(Environment.CurrentDirectory);
    TextWriter answers = Console.Out;
    Console.SetOut(TextWriter.Null);
    while (Console.ReadLine() is string path) {
      try {
        answers.WriteLine(Outcome(path, files));
      } catch (SystemException error) {
        answers.WriteLine("fault: " + error.ToString().ReplaceLineEndings(" "));
      }
    }
  }

  private static string Outcome(string path, Files files) {
    Project project;
    try {
      project = new Project(path, files);
    } catch (BuildFailedException refusal) {
      if (!refusal.Message.Contains("error MSB", StringComparison.Ordinal)) return "undecided";
      return IsWellFormed(path) ? "fault: well-formed XML is blamed on the student" : "refused";
    }
    if (!Files.IsUnder(Path.GetFullPath(project.OutputFolder), project.Folder)) {
      return "fault: the output folder is outside the project";
    }
    foreach (string kind in Kinds) {
      if (project.Items(kind).CountBy(item => item.Path.ToUpperInvariant()).Any(count => count.Value > 1)) {
        return "fault: a file is listed twice";
      }
    }
    return string.Join(' ', project.IsApplication, project.UsesWpf, project.UsesForms,
                       project.AssemblyName == project.RootNamespace, project.Others("ProjectReference").Any(),
                       project.Others("PackageReference").Any(),
                       string.Join(',', Kinds.Select(kind => new string('+', project.Items(kind).Count()))));
  }

  // From its bytes, as MSBuild reads it. The reader would overlook half a character at the very end.
  private static bool IsWellFormed(string path) {
    try {
      using var bytes = new MemoryStream([.. File.ReadAllBytes(path), (byte)'\n']);
      using var reader = XmlReader.Create(bytes);
      while (reader.Read()) { }
      return true;
    } catch (XmlException) {
      return false;
    }
  }
}
