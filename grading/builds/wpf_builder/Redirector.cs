using System;
using System.Buffers.Binary;
using System.Collections.Generic;
using System.Collections.Immutable;
using System.Linq;
using System.Reflection.Emit;
using System.Reflection.Metadata;
using System.Reflection.Metadata.Ecma335;
using System.Reflection.PortableExecutable;
using Microsoft.CodeAnalysis;

namespace Playgrade.Builder;

// Points the program's calls of timers, threads, clocks, chance and message boxes at the probe's
// stand-ins; see ReplacesAttribute there. One call takes the place of another, so nothing moves.
internal sealed class Redirector {
  private const string Space = "Playgrade.Probe.StandIns";

  private static readonly Dictionary<short, OpCode> Codes =
      typeof(OpCodes).GetFields().Select(field => (OpCode)field.GetValue(null)!).ToDictionary(code => code.Value);

  private readonly List<(string Replaced, INamedTypeSymbol StandIn)> classes;

  public Redirector(string probe, Compilation compilation) {
    PortableExecutableReference reference = MetadataReference.CreateFromFile(probe);
    Compilation withProbe = compilation.RemoveAllSyntaxTrees().AddReferences(reference);
    INamespaceSymbol space = Space.Split('.').Aggregate(
        ((IAssemblySymbol)withProbe.GetAssemblyOrModuleSymbol(reference)!).GlobalNamespace,
        (outer, name) => outer.GetNamespaceMembers().Single(inner => inner.Name == name));
    classes = [..
      from type in space.GetTypeMembers()
      from attribute in type.GetAttributes()
      where attribute.AttributeClass?.Name == "ReplacesAttribute"
      let replaced = (string)attribute.ConstructorArguments[0].Value!
      where withProbe.GetTypeByMetadataName(replaced) != null
      select (replaced, type)];
  }

  // C# that calls every stand-in, so that the assembly has a token for each. It is never run.
  public string Anchors() {
    static string Named(ITypeSymbol type) => type.ToDisplayString(SymbolDisplayFormat.FullyQualifiedFormat);
    IEnumerable<string> calls =
        from one in classes
        from method in one.StandIn.GetMembers().OfType<IMethodSymbol>()
        where method.DeclaredAccessibility == Accessibility.Public
        let arguments = string.Join(", ", method.Parameters.Select(each => $"default({Named(each.Type)})"))
        select $"{Named(one.StandIn)}.{method.Name}({arguments});\n";
    return $"static class PlaygradeAnchors {{ static void Hold() {{\n{string.Concat(calls)}}} }}\n";
  }

  public byte[] Redirect(byte[] image) {
    using var reader = new PEReader(ImmutableArray.Create(image));
    MetadataReader metadata = reader.GetMetadataReader();
    Dictionary<int, (int Token, bool IsConstructor)> standIns = Match(metadata);
    foreach (MethodDefinitionHandle method in metadata.MethodDefinitions) {
      int address = metadata.GetMethodDefinition(method).RelativeVirtualAddress;
      if (address == 0) continue;
      SectionHeader section = reader.PEHeaders.SectionHeaders[reader.PEHeaders.GetContainingSectionIndex(address)];
      int start = address - section.VirtualAddress + section.PointerToRawData;
      bool isTiny = (image[start] & 3) == 2;
      int header = isTiny ? 1 : 4 * (image[start + 1] >> 4);
      Patch(image.AsSpan(start + header, reader.GetMethodBody(address).GetILReader().Length), standIns);
    }
    return image;
  }

  private static void Patch(Span<byte> body, Dictionary<int, (int Token, bool IsConstructor)> standIns) {
    for (int at = 0; at < body.Length;) {
      OpCode code = Codes[body[at] == 0xFE ? (short)(0xFE00 | body[at + 1]) : body[at]];
      Span<byte> operand = body[(at + code.Size)..];
      // A constructor that is called, and not made anew, is that of a base class.
      if (code.OperandType == OperandType.InlineMethod && code != OpCodes.Ldvirtftn &&
          standIns.TryGetValue(BinaryPrimitives.ReadInt32LittleEndian(operand),
              out (int Token, bool IsConstructor) standIn) &&
          standIn.IsConstructor == (code == OpCodes.Newobj)) {
        if (code != OpCodes.Ldftn) body[at] = (byte)OpCodes.Call.Value;
        BinaryPrimitives.WriteInt32LittleEndian(operand, standIn.Token);
      }
      at += code.Size + code.OperandType switch {
        OperandType.InlineNone => 0,
        OperandType.ShortInlineBrTarget or OperandType.ShortInlineI or OperandType.ShortInlineVar => 1,
        OperandType.InlineVar => 2,
        OperandType.InlineI8 or OperandType.InlineR => 8,
        OperandType.InlineSwitch => 4 + (4 * BinaryPrimitives.ReadInt32LittleEndian(operand)),
        _ => 4,
      };
    }
  }

  // By the token of the member that each stands in for.
  private Dictionary<int, (int Token, bool IsConstructor)> Match(MetadataReader metadata) {
    var replaced = classes.ToDictionary(one => $"{Space}.{one.StandIn.Name}", one => one.Replaced);
    var standIns = new Dictionary<string, int>();
    var originals = new List<(string Key, int Token, bool IsConstructor)>();
    foreach (MemberReferenceHandle handle in metadata.MemberReferences) {
      MemberReference member = metadata.GetMemberReference(handle);
      if (member.Parent.Kind != HandleKind.TypeReference || member.GetKind() != MemberReferenceKind.Method) continue;
      string owner = TypeNames.Instance.GetTypeFromReference(metadata, (TypeReferenceHandle)member.Parent, 0);
      string name = metadata.GetString(member.Name);
      MethodSignature<string> signature = member.DecodeMethodSignature(TypeNames.Instance, 0);
      bool isConstructor = name == ".ctor";
      IEnumerable<string> parameters = signature.Header.IsInstance && !isConstructor ?
          [owner, .. signature.ParameterTypes] : signature.ParameterTypes;
      string verb = isConstructor ? "New" : name.Replace("_", "", StringComparison.Ordinal);
      string call = $"{verb}({string.Join(',', parameters)})".ToUpperInvariant();
      if (replaced.TryGetValue(owner, out string? original)) {
        standIns[$"{original} {call}"] = MetadataTokens.GetToken(handle);
      } else {
        originals.Add(($"{owner} {call}", MetadataTokens.GetToken(handle), isConstructor));
      }
    }
    return originals.Where(one => standIns.ContainsKey(one.Key))
        .ToDictionary(one => one.Token, one => (standIns[one.Key], one.IsConstructor));
  }
}
