namespace Playgrade.UnityBuilder;

// Puts the game's own time and chance in the place of .NET's. What cannot be had so is given a name that does not
// exist, and the mender then treats it as any other that the stand-in lacks.
internal sealed class Clocks(SemanticModel model) : CSharpSyntaxRewriter {
  public const string Unavailable = "PlaygradeHasNo";
  private const string Own = "global::Playgrade.Unity.VirtualTime.";

  public static CSharpCompilation MadeVirtual(CSharpCompilation compilation) =>
      compilation.RemoveAllSyntaxTrees().AddSyntaxTrees(compilation.SyntaxTrees.Select(tree =>
          tree.WithRootAndOptions(new Clocks(compilation.GetSemanticModel(tree)).Visit(tree.GetRoot()), tree.Options)));

  public override SyntaxNode? VisitMemberAccessExpression(MemberAccessExpressionSyntax node) {
    string name = node.Name.Identifier.Text;
    bool mayBe = name is "Now" or "UtcNow" or "TickCount" or "Delay" or "Run" or "StartNew" or "Sleep";
    string? instead = (mayBe ? SystemTypeOf(node.Expression) : null, name) switch {
      ("DateTime", "Now" or "UtcNow") => Own + "Now",
      ("Environment", "TickCount") or ("Task", "Delay") => Own + name,
      ("Task" or "Stopwatch" or "Thread", _) and var (type, _) => $"{Unavailable}{type}.{name}",
      _ => null,
    };
    return instead == null ? base.VisitMemberAccessExpression(node) : Expression(instead, node);
  }

  public override SyntaxNode? VisitObjectCreationExpression(ObjectCreationExpressionSyntax node) {
    bool mayBe = node.Type.GetLastToken().Text is "Random" or "Stopwatch" or "Thread" or "Timer";
    return (mayBe ? SystemTypeOf(node.Type) : null) switch {
      "Random" when node.ArgumentList?.Arguments.Count == 0 =>
          Expression($"new global::System.Random({Own}NextSeed())", node),
      not (null or "Random") and string type => Expression($"{Unavailable}{type}.New()", node),
      _ => base.VisitObjectCreationExpression(node),
    };
  }

  private static ExpressionSyntax Expression(string text, SyntaxNode old) =>
      SyntaxFactory.ParseExpression(text).WithTriviaFrom(old);

  private string? SystemTypeOf(ExpressionSyntax name) => model.GetSymbolInfo(name).Symbol is INamedTypeSymbol type &&
      type.ToDisplayString().StartsWith("System.", StringComparison.Ordinal) ? type.Name : null;
}
