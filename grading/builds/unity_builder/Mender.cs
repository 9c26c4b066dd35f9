using static Microsoft.CodeAnalysis.CSharp.SyntaxFactory;

namespace Playgrade.UnityBuilder;

// Takes out of the scripts what the stand-in cannot compile. In its place goes a call that raises a doubt if the
// game ever gets there.
internal sealed class Mender(CSharpCompilation compilation) {
  private const string Limits = "global::Playgrade.Unity.Limits";

  private readonly SortedSet<string> lacks = [];
  private readonly SortedSet<string> hollowTypes = [];
  // Variables that stood for looks, and have gone.
  private readonly HashSet<(string Path, string Name)> goneLooks = [];
  private Diagnostic? unexplained;

  public CSharpCompilation Compilation { get; private set; } = compilation;

  // Gives those that Unity would have stopped at too.
  public List<Diagnostic> Blame(List<Diagnostic> errors) {
    List<Diagnostic> slips = [];
    foreach (var file in ByFile(errors).Where(file => !Scripts.AreUnitysOwn(file.Key))) {
      List<Diagnostic> ofSyntax = [.. file.Key.GetDiagnostics().Where(one => one.Severity == DiagnosticSeverity.Error)];
      if (ofSyntax.Count > 0) return ofSyntax;
      var causes = new Causes(Compilation.GetSemanticModel(file.Key), file);
      slips.AddRange(file.Where(error => causes.Of(error) == Cause.Slip));
      unexplained ??= file.FirstOrDefault(error => causes.Of(error) == Cause.Unknown);
    }
    return slips;
  }

  // Says whether it could change anything.
  public bool Mend(List<Diagnostic> errors) {
    CSharpCompilation before = Compilation;
    foreach (var file in ByFile(errors)) {
      var causes = new Causes(before.GetSemanticModel(file.Key), file);
      List<(SyntaxNode Old, string New)> changes = [];
      foreach (Diagnostic error in file) {
        if (ChangeFor(error, causes) is not var (old, text) ||
            changes.Exists(one => one.Old.Span.OverlapsWith(old.Span))) {
          continue;
        }
        changes.Add((old, text));
      }
      if (changes.Count == 0) continue;
      var mended = file.Key.GetText().WithChanges(changes.OrderBy(one => one.Old.SpanStart)
          .Select(one => new Microsoft.CodeAnalysis.Text.TextChange(one.Old.Span, one.New)));
      Compilation = Compilation.ReplaceSyntaxTree(file.Key, Scripts.Parse(mended.ToString(), file.Key.FilePath));
    }
    return Compilation != before;
  }

  public void Report() {
    if (lacks.Count > 0) {
      Console.WriteLine($"playgrade-rescue: What needs these was left out, as Playgrade's stand-in for Unity lacks " +
                        $"them: {string.Join(", ", lacks.Take(8))}{(lacks.Count > 8 ? " and more" : "")}.");
    }
    if (unexplained != null) {
      Console.WriteLine("playgrade-unproven: " +
          CSharpDiagnosticFormatter.Instance.Format(unexplained, CultureInfo.InvariantCulture));
    }
  }

  private static IEnumerable<IGrouping<SyntaxTree, Diagnostic>> ByFile(List<Diagnostic> errors) =>
      errors.Where(error => error.Location.IsInSource).GroupBy(error => error.Location.SourceTree!);

  private static string NameOf(SyntaxNode node, Causes causes) {
    SyntaxNode? named = (node as MemberAccessExpressionSyntax)?.Name ?? node as SimpleNameSyntax;
    string? owner = causes.ReceiverOf(node)?.Name is { Length: > 0 } type ? type + "." : null;
    string text = named != null ? owner + named.GetFirstToken().Text : $"`{node.ToString().Split('\n')[0].Trim()}`";
    return text.Replace(Clocks.Unavailable, "");
  }

  private (SyntaxNode Old, string New)? ChangeFor(Diagnostic error, Causes causes) {
    SyntaxNode node = Causes.NodeOf(error);
    string path = node.SyntaxTree.FilePath;
    if (node.SyntaxTree.GetDiagnostics().Any(one => one.Severity == error.Severity)) return (node.SyntaxTree.GetRoot(),
        "");
    if (node.FirstAncestorOrSelf<UsingDirectiveSyntax>() is { } directive) return (directive, "");
    if (node.FirstAncestorOrSelf<AttributeSyntax>() is { Parent: AttributeListSyntax list } attribute) {
      return (list, list.Attributes.Count == 1 ? ""
          : list.WithAttributes(list.Attributes.Remove(attribute)).ToString());
    }
    StatementSyntax? statement = node.FirstAncestorOrSelf<StatementSyntax>();
    bool followsLooks = statement is ExpressionStatementSyntax or LocalDeclarationStatementSyntax &&
        goneLooks.Contains((path, node.ToString())) && statement.GetFirstToken() == node.GetFirstToken();
    if (followsLooks || causes.IsOnlyLooks(statement)) {
      if (statement is LocalDeclarationStatementSyntax local) goneLooks.Add((path,
          local.Declaration.Variables[0].Identifier.Text));
      bool isLighting = causes.ReceiverOf(node)?.Name is "RenderSettings" or "Light" or "Material" or "Shader";
      return (statement!, isLighting ? $"{Limits}.ChangeLighting();" : ";");
    }
    string name = NameOf(node, causes);
    if (!Scripts.AreUnitysOwn(node.SyntaxTree) &&
        error.Id is "CS0246" or "CS0234" or "CS0103" or "CS1061" or "CS0117") {
      lacks.Add(name);
    }
    if (node.FirstAncestorOrSelf<BaseTypeSyntax>() is { Parent: BaseListSyntax bases } parent &&
        (bases.Types[0] != parent || error.Id != "CS0246")) {
      return (bases, bases.Types.Count == 1 ? "" : bases.WithTypes(bases.Types.Remove(parent)).ToString());
    }
    if (error.Id == "CS0246" && node is SimpleNameSyntax type && node.Parent is not QualifiedNameSyntax) {
      AddHollowType(type);
      return null;
    }
    return Doubting(node, Literal(name).ToString());
  }

  private void AddHollowType(SimpleNameSyntax type) {
    string parameters = string.Join(", ", Enumerable.Range(0, type.Arity).Select(number => $"T{number}"));
    string name = type.Identifier.Text + (type.Arity > 0 ? $"<{parameters}>" : "");
    if (!hollowTypes.Add(name)) return;
    Compilation = Compilation.AddSyntaxTrees(Scripts.Parse($"public class {name} : UnityEngine.MonoBehaviour {{ }}",
        ""));
  }

  // Replaces as little as will do.
  private static (SyntaxNode, string)? Doubting(SyntaxNode node, string what) {
    string meet = $"{Limits}.Meet({what});", halt = $"{{ {meet} throw new UnityEngine.UnityException(); }}";
    foreach (SyntaxNode part in node.AncestorsAndSelf()) {
      (SyntaxNode, string)? change = part switch {
        ExpressionSyntax when part.Parent is IfStatementSyntax or WhileStatementSyntax =>
            (part, $"{Limits}.Instead<bool>({what})"),
        ExpressionSyntax when part.Parent?.Parent?.Parent is VariableDeclarationSyntax { Type.IsVar: false } declared &&
            !part.ToString().StartsWith(Limits, StringComparison.Ordinal) =>
                (part, $"{Limits}.Instead<{declared.Type}>({what})"),
        StatementSyntax and not BlockSyntax => (part, meet),
        BaseMethodDeclarationSyntax { Body: BlockSyntax body } when body.ToString() != halt => (body, halt),
        MemberDeclarationSyntax => (part, ""),
        _ => null,
      };
      if (change != null) return change;
    }
    return null;
  }
}
