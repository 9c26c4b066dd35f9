using System.Collections.Immutable;
using System.Reflection.Metadata;

namespace Playgrade.Builder;

// Spells out the types in a signature, well enough to tell a method's overloads apart.
internal sealed class TypeNames : ISignatureTypeProvider<string, int> {
  public static readonly TypeNames Instance = new();

  public string GetTypeFromReference(MetadataReader reader, TypeReferenceHandle handle, byte rawTypeKind) {
    TypeReference type = reader.GetTypeReference(handle);
    return $"{reader.GetString(type.Namespace)}.{reader.GetString(type.Name)}";
  }

  public string GetPrimitiveType(PrimitiveTypeCode typeCode) => typeCode.ToString();
  public string GetSZArrayType(string elementType) => elementType + "[]";
  public string GetArrayType(string elementType, ArrayShape shape) => elementType + "[,]";
  public string GetByReferenceType(string elementType) => elementType + "&";
  public string GetPointerType(string elementType) => elementType + "*";
  public string GetPinnedType(string elementType) => elementType;
  public string GetModifiedType(string modifier, string unmodifiedType, bool isRequired) => unmodifiedType;
  public string GetGenericInstantiation(string genericType, ImmutableArray<string> typeArguments) =>
      $"{genericType}<{string.Join(',', typeArguments)}>";
  public string GetGenericMethodParameter(int genericContext, int index) => "?";
  public string GetGenericTypeParameter(int genericContext, int index) => "?";
  public string GetFunctionPointerType(MethodSignature<string> signature) => "?";
  public string GetTypeFromDefinition(MetadataReader reader, TypeDefinitionHandle handle, byte rawTypeKind) => "?";
  public string GetTypeFromSpecification(MetadataReader reader, int genericContext,
      TypeSpecificationHandle handle, byte rawTypeKind) => "?";
}
