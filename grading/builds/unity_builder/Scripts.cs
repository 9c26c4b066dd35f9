using System.Text.RegularExpressions;

namespace Playgrade.UnityBuilder;

// Which files Unity would compile for the game, and how.
internal static class Scripts {
  private const string Aliases = "global using PhysicsMaterial = UnityEngine.PhysicMaterial;\n" +
                                 "global using PhysicsMaterialCombine = UnityEngine.PhysicMaterialCombine;";

  public static CSharpParseOptions Language { get; } = new(LanguageVersion.CSharp10, DocumentationMode.None,
                                                           preprocessorSymbols: Symbols());

  public static CSharpCompilation Compilation(IEnumerable<string> references) {
    var everywhere = new EnumerationOptions { RecurseSubdirectories = true, MatchCasing = MatchCasing.CaseInsensitive };
    IEnumerable<SyntaxTree> trees =
        Directory.EnumerateFiles(Directory.Exists("Assets") ? "Assets" : ".", "*.cs", everywhere)
        .Select(path => Path.GetRelativePath(".", path)).Where(path => !Regex.IsMatch(path, "(^|/)(Editor|Tests)/|~/"))
        .Order(StringComparer.Ordinal).Select(path => Parse(File.ReadAllText(path), path));
    return Clocks.MadeVirtual(CSharpCompilation.Create(
        "Assembly-CSharp", trees.Append(Parse(Aliases, "")), references.Select(path =>
            MetadataReference.CreateFromFile(path)),
        new(OutputKind.DynamicallyLinkedLibrary, allowUnsafe: true, warningLevel: 0, concurrentBuild: false,
            deterministic: true)));
  }

  public static SyntaxTree Parse(string text, string path) => CSharpSyntaxTree.ParseText(text, Language, path);

  // Those that come with Unity's templates and packages, and so compile there.
  public static bool AreUnitysOwn(SyntaxTree tree) =>
      Regex.IsMatch(tree.FilePath, "/(TextMesh Pro|Standard Assets|TutorialInfo|StarterAssets|Samples|Plugins)/");

  // A file stands for the class with its name, or else for its first script.
  public static IEnumerable<string> Classes(CSharpCompilation compilation) {
    foreach (SyntaxTree tree in compilation.SyntaxTrees.Where(one => one.FilePath != "")) {
      SemanticModel model = compilation.GetSemanticModel(tree);
      INamedTypeSymbol? script = tree.GetRoot().DescendantNodes(node => node is not TypeDeclarationSyntax)
          .OfType<ClassDeclarationSyntax>().Select(one => model.GetDeclaredSymbol(one)!)
          .Where(type => Ancestry(type).Any(IsEngines) && !type.IsAbstract)
          .OrderBy(type => type.Name != Path.GetFileNameWithoutExtension(tree.FilePath)).FirstOrDefault();
      if (script != null) yield return $"{tree.FilePath}\t{script.ToDisplayString()}";
    }
  }

  public static bool IsEngines(ISymbol? symbol) => symbol?.ContainingAssembly?.Name == "UnityEngine";

  public static IEnumerable<ITypeSymbol> Ancestry(ITypeSymbol? type) {
    for (; type != null; type = type.BaseType) yield return type;
  }

  // As in a build for Windows, by the project's own version of Unity.
  private static List<string> Symbols() {
    const string record = "ProjectSettings/ProjectVersion.txt";
    Match found = Regex.Match(File.Exists(record) ? File.ReadAllText(record) : "", @"(\d{1,4})\.(\d{1,2})\.");
    Version version = found.Success ? Version.Parse(found.Value + "0") : new(2022, 3, 0);
    int[] years = [5, .. Enumerable.Range(2017, 7), 6000];
    return [
      "UNITY_STANDALONE", "UNITY_STANDALONE_WIN", "ENABLE_LEGACY_INPUT_MANAGER",
      .. File.Exists("Packages/manifest.json") &&
          File.ReadAllText("Packages/manifest.json").Contains("unity.inputsystem")
          ? (string[])["ENABLE_INPUT_SYSTEM"] : [],
      .. years.SelectMany(year => Enumerable.Range(0, 7).Select(minor => new Version(year, minor, 0)))
          .Where(one => one <= version).Select(one => $"UNITY_{one.Major}_{one.Minor}_OR_NEWER"),
    ];
  }
}
