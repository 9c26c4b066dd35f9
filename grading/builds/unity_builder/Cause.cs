namespace Playgrade.UnityBuilder;

// Whose doing a compiler's error is, from the least to the most the student's.
internal enum Cause { Looks, Lack, Unknown, Slip }

// Weighs the errors of one file.
internal sealed class Causes(SemanticModel model, IEnumerable<Diagnostic> errors) {
  // Types of Unity's that need no further `using`, and members of every script, that the stand-in lacks.
  private static readonly HashSet<string> Lacking = [.. """
      Awaitable BoxCollider2D CapsuleCollider2D CharacterJoint CircleCollider2D Cloth Collider2D Collision2D
      ColorUtility CombineInstance ConfigurableJoint ContentSizeFitter Cubemap Display Event EventType FilterMode
      FixedJoint ForceMode2D FullScreenMode GL GUITexture GUIUtility GeometryUtility GradientAlphaKey GradientColorKey
      Graphics Gyroscope HingeJoint HorizontalWrapMode ISerializationCallbackReceiver Joint JointMotor JointSpring
      JsonUtility LayoutElement LensFlare Mask Matrix4x4 Microphone MovieTexture NavMeshAgent Navigation
      ContactFilter2D ParticleCollisionEvent ParticleEmitter
      Physics2D Projector RaycastHit2D RectInt RectTransformUtility ReflectionProbe Resolution
      Rigidbody2D ScaleMode ScreenCapture ScreenOrientation ScrollRect Scrollbar SleepTimeout SpringJoint
      StateMachineBehaviour AnimatorStateInfo SystemLanguage Terrain TerrainCollider TerrainData TextureFormat
      TextureWrapMode ToggleGroup VerticalWrapMode WWW WWWForm WebCamTexture WheelCollider WheelHit WindZone WrapMode
      destroyCancellationToken didAwake didStart InstantiateAsync FindSceneObjectsOfType
      """.Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries)];

  // Unity 4 had these on every script, and a later editor offers to rewrite them.
  private static readonly string[] OldShortcuts =
      ["animation", "audio", "camera", "collider", "guiText", "light", "particleSystem", "renderer", "rigidbody"];

  // A double for a float, a change to a copy, and a variable that is not assigned or is declared twice.
  private static readonly string[] AlwaysSlips = ["CS0664", "CS1612", "CS0165", "CS0161", "CS0128", "CS0136"];

  // Those that the file uses, and that are not here.
  private readonly string[] namespaces =
      [.. errors.Select(error => NodeOf(error).FirstAncestorOrSelf<UsingDirectiveSyntax>())
      .OfType<UsingDirectiveSyntax>().Select(one => one.NamespaceOrType.ToString())];

  private bool UsesAPackage => namespaces.Any(name => !name.StartsWith("Unity", StringComparison.Ordinal) &&
                                                      !name.StartsWith("System", StringComparison.Ordinal));

  public static SyntaxNode NodeOf(Diagnostic error) =>
      error.Location.SourceTree!.GetRoot().FindNode(error.Location.SourceSpan, getInnermostNodeForTie: true);

  public Cause Of(Diagnostic error) {
    SyntaxNode node = NodeOf(error);
    if (node.AncestorsAndSelf().Any(one => one is UsingDirectiveSyntax or AttributeSyntax)) return Cause.Looks;
    if (AlwaysSlips.Contains(error.Id)) return Cause.Slip;
    if (IsOnlyLooks(node.FirstAncestorOrSelf<StatementSyntax>())) return Cause.Looks;
    string name = (node as SimpleNameSyntax ?? (node as MemberAccessExpressionSyntax)?.Name)?.Identifier.Text ?? "";
    if (Lacking.Contains(name) || name.StartsWith(Clocks.Unavailable, StringComparison.Ordinal)) return Cause.Lack;
    Cause unknownName = UsesAPackage || namespaces.Length == 0 ? Cause.Unknown : Cause.Lack;
    return error.Id switch {
      "CS0234" => Cause.Lack,
      "CS0246" => unknownName,
      "CS0103" when char.IsUpper(name.FirstOrDefault()) && node.Parent is MemberAccessExpressionSyntax => unknownName,
      "CS0103" => OfMissingMember(model.GetEnclosingSymbol(node.SpanStart)?.ContainingType, name),
      "CS1061" or "CS0117" or "CS0426" => OfMissingMember(ReceiverOf(node), name),
      "CS0104" => name is "Random" or "Object" or "Debug" ? Cause.Slip : Cause.Unknown,
      // Another assembly of the project may hold the other, and .NET has added methods since Unity's.
      "CS0101" or "CS0111" or "CS0102" or "CS0229" or "CS0121" => Cause.Unknown,
      _ => TouchesTheEngine(node) ? Cause.Unknown : Cause.Slip,
    };
  }

  // It sets, calls or names a member that a type for looks lacks, and does nothing else.
  public bool IsOnlyLooks(StatementSyntax? statement) {
    ExpressionSyntax? target = statement switch {
      ExpressionStatementSyntax { Expression: AssignmentExpressionSyntax assignment } => assignment.Left,
      ExpressionStatementSyntax { Expression: InvocationExpressionSyntax call } => call.Expression,
      LocalDeclarationStatementSyntax { Declaration: { Variables: [var only] } declaration }
          when declaration.Type.IsVar || model.GetTypeInfo(declaration.Type).Type is IErrorTypeSymbol =>
              only.Initializer?.Value,
      _ => null,
    };
    for (; target is MemberAccessExpressionSyntax access; target = access.Expression) {
      if (model.GetTypeInfo(access.Expression).Type is not ITypeSymbol type || type is IErrorTypeSymbol) continue;
      return !UsesAPackage && !HasEffects(statement!) && Scripts.IsEngines(type) && IsMarked(type, "Cosmetic") &&
             (type.Name == "Debug" || !HasMemberLike(type, access.Name.Identifier.Text));
    }
    return false;
  }

  public ITypeSymbol? ReceiverOf(SyntaxNode name) => (name as MemberAccessExpressionSyntax ?? name.Parent) switch {
    MemberAccessExpressionSyntax access when access.Expression != name => model.GetTypeInfo(access.Expression).Type,
    QualifiedNameSyntax qualified when qualified.Right == name => model.GetTypeInfo(qualified.Left).Type,
    MemberBindingExpressionSyntax =>
        model.GetTypeInfo(name.FirstAncestorOrSelf<ConditionalAccessExpressionSyntax>()!.Expression).Type,
    AssignmentExpressionSyntax { Parent: InitializerExpressionSyntax list } => model.GetTypeInfo(list.Parent!).Type,
    _ => null,
  };

  private static bool IsMarked(ITypeSymbol type, string mark) => Scripts.Ancestry(type).Take(mark == "Whole" ? 1 : 99)
      .Any(one => one.GetAttributes().Any(attribute => attribute.AttributeClass?.Name == mark + "Attribute"));

  private static bool HasMemberLike(ITypeSymbol type, string name) => Scripts.Ancestry(type)
      .SelectMany(one => one.GetMembers()).Any(member => member.Name.Equals(name, StringComparison.OrdinalIgnoreCase));

  private Cause OfMissingMember(ITypeSymbol? type, string name) {
    if (type == null || OldShortcuts.Contains(name) || UsesAPackage) return Cause.Unknown;
    if (Scripts.Ancestry(type).Any(one => one is IErrorTypeSymbol)) return Cause.Unknown;
    if (Scripts.IsEngines(type)) return IsMarked(type, "Whole") || HasMemberLike(type, name) ? Cause.Unknown
        : Cause.Lack;
    bool isComplete =
        Scripts.Ancestry(type).FirstOrDefault(Scripts.IsEngines) is not { } parent || IsMarked(parent, "Whole");
    return isComplete && namespaces.Length == 0 ? Cause.Slip : Cause.Unknown;
  }

  private bool HasEffects(StatementSyntax statement) => statement.DescendantNodes().Any(node =>
      node is PostfixUnaryExpressionSyntax || node.IsKind(SyntaxKind.PreIncrementExpression) ||
      node.IsKind(SyntaxKind.PreDecrementExpression) ||
      node is InvocationExpressionSyntax && model.GetSymbolInfo(node).Symbol?.Locations.Any(one =>
          one.IsInSource) == true);

  // The stand-in may lack an overload, a setter or a conversion that Unity has.
  private bool TouchesTheEngine(SyntaxNode node) {
    SyntaxNode whole =
        node.AncestorsAndSelf().FirstOrDefault(one => one is StatementSyntax or MemberDeclarationSyntax) ?? node;
    return whole.DescendantNodesAndSelf().OfType<ExpressionSyntax>().Any(part =>
        model.GetTypeInfo(part).Type is var type &&
            (Scripts.IsEngines(type) || type is IErrorTypeSymbol { Name: not "" }) ||
        model.GetSymbolInfo(part) is var info && info.CandidateSymbols.Prepend(info.Symbol).Any(Scripts.IsEngines));
  }
}
