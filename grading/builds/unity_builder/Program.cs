global using System;
global using System.Collections.Generic;
global using System.Globalization;
global using System.IO;
global using System.Linq;
global using Microsoft.CodeAnalysis;
global using Microsoft.CodeAnalysis.CSharp;
global using Microsoft.CodeAnalysis.CSharp.Syntax;
using System.Runtime.Loader;

namespace Playgrade.UnityBuilder;

// Compiles the scripts of the Unity project in the current folder against the stand-in for UnityEngine.
//
//   builder SDK_FOLDER CORE_REFERENCES ENGINE PRODUCT
//
// It also writes playgrade-classes.tsv. grading/builds/diagnosis.cpp reads its lines that begin with `playgrade-`.
internal static class Program {
  private static int Main(string[] arguments) {
    AssemblyLoadContext.Default.Resolving += (context, name) =>
        context.LoadFromAssemblyPath(Path.Combine(arguments[0], "Roslyn/bincore", name.Name + ".dll"));
    return Build([.. Directory.GetFiles(arguments[1], "*.dll").Order(), arguments[2]], arguments[3]) ? 0 : 1;
  }

  private static bool Build(string[] references, string product) {
    const int mostRounds = 30;
    var mender = new Mender(Scripts.Compilation(references));
    for (int round = 0; round < mostRounds; ++round) {
      using var image = new MemoryStream();
      List<Diagnostic> errors =
          [.. mender.Compilation.Emit(image).Diagnostics.Where(one => one.Severity == DiagnosticSeverity.Error)];
      if (errors.Count == 0) {
        File.WriteAllBytes(product, image.ToArray());
        File.WriteAllLines("playgrade-classes.tsv", Scripts.Classes(mender.Compilation));
        mender.Report();
        return true;
      }
      // Emit stops at errors in declarations, and this does not. Any later error follows from the mending.
      if (round == 0) errors =
          [.. mender.Compilation.GetDiagnostics().Where(one => one.Severity == errors[0].Severity)];
      if (round == 0 && mender.Blame(errors) is [_, ..] slips) return Stop(slips);
      if (round + 1 < mostRounds && mender.Mend(errors)) continue;
      Console.WriteLine("playgrade-needs: more of Unity than Playgrade stands in for");
      return Stop(errors);
    }
    return false;
  }

  private static bool Stop(List<Diagnostic> errors) {
    foreach (Diagnostic error in errors) Console.WriteLine(CSharpDiagnosticFormatter.Instance.Format(error,
        CultureInfo.InvariantCulture));
    return false;
  }
}
