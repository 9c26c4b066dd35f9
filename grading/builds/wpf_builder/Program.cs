using System;
using System.Collections.Generic;
using System.IO;
using System.Linq;
using System.Runtime.Loader;

namespace Playgrade.Builder;

// Builds the WPF application in the current folder as Visual Studio would, but for .NET 10 and
// without MSBuild, so that nothing of the student's runs and nothing is downloaded.
//
//   builder SDK_FOLDER CORE_REFERENCES DESKTOP_REFERENCES PROBE RECORD
//
// It writes the path of the program into the file RECORD.
internal static class Program {
  private static int Main(string[] arguments) {
    string[] folders = [
      Path.Combine(arguments[0], "Roslyn/bincore"), arguments[0],
      Path.Combine(arguments[0], "Sdks/Microsoft.NET.Sdk.WindowsDesktop/tools/net10.0"),
    ];
    AssemblyLoadContext.Default.Resolving += (context, name) => folders
        .Select(folder => Path.Combine(folder, name.Name + ".dll")).Where(File.Exists)
        .Select(context.LoadFromAssemblyPath).FirstOrDefault();
    try {
      Build(new Toolkit(arguments[1], arguments[2], arguments[3]), arguments[4]);
      return 0;
    } catch (BuildFailedException failure) {
      Console.WriteLine(failure.Message);
      return 1;
    } catch (Exception mishap) when (mishap is not OutOfMemoryException) {
      string sentence = $"Playgrade's builder could not go on: {mishap.Message}";
      Console.WriteLine(BuildFailedException.Undecided(sentence).Message);
      Console.WriteLine(mishap);
      return 1;
    }
  }

  private static void Build(Toolkit toolkit, string record) {
    var files = new Files(Environment.CurrentDirectory);
    Project game = Choose(files);
    Pictures.MakeReadable(files);
    var built = new Dictionary<string, string?>();
    string program = new ProjectBuild(game, files, toolkit, game.OutputFolder, built).Run();
    File.WriteAllText(record, files.NameOf(program));
  }

  private static Project Choose(Files files) {
    List<Project> all =
        [.. files.All.Where(path => Files.Has(path, ".csproj")).Select(path => new Project(path, files))];
    List<Project> games = all.FindAll(project => project.IsApplication && project.UsesWpf);
    if (games.Count == 0 && all.Exists(project => project.UsesWpf)) {
      games = all.FindAll(project => project.IsApplication);
    }
    if (games.Count == 0) games = [.. Project.Implied(files)];
    // Visual Studio leaves copies in folders such as Backup.
    if (games.Count > 1 && files.All.FirstOrDefault(path => Files.Has(path, ".sln", ".slnx")) is string solution) {
      string text = Documents.TextOf(solution, files).Replace('\\', '/');
      List<Project> listed = games.FindAll(game => text.Contains(
          $"\"{Path.GetRelativePath(Path.GetDirectoryName(solution)!, game.File)}\"",
              StringComparison.OrdinalIgnoreCase));
      if (listed.Count > 0 && files.All.Count(path => Files.Has(path, ".sln", ".slnx")) == 1) games = listed;
    }
    if (games.Count == 1) return games[0];
    throw BuildFailedException.Undecided(games.Count == 0
        ? "No project makes a WPF application, and there is no App.xaml to start from."
        : $"There are several WPF applications, such as {files.NameOf(games[0].File)} and " +
          $"{files.NameOf(games[1].File)}; pick one with the hint `build.folder`.");
  }
}

// Where the reference assemblies and the probe are.
internal sealed record Toolkit(string CoreReferences, string DesktopReferences, string Probe);
