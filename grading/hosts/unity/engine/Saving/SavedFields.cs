using System.Runtime.CompilerServices;
using UnityEngine.Serialization;

namespace Playgrade.Unity;

// Which fields Unity saves, and so fills in from a file and copies in Instantiate.
internal static class SavedFields {
  // Unity's own limit, which ends a class that holds itself.
  private const int DeepestNesting = 10;

  private static readonly ConditionalWeakTable<Type, List<(FieldInfo Field, string[] Names)>> Known = [];

  public delegate Object? Resolver(Reference link, Type wanted);

  public static List<(FieldInfo Field, string[] Names)> Of(Type type) => Known.GetValue(type, _ => [
    .. type.BaseType == null ? [] : Of(type.BaseType),
    .. type.GetFields(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.DeclaredOnly)
        .Where(IsSaved).Select(field =>
            (field, field.GetCustomAttribute<SavedAttribute>()?.Names is [_, ..] names ? names
            : [field.Name, .. field.GetCustomAttributes<FormerlySerializedAsAttribute>().Select(one => one.oldName)])),
  ]);

  // What the file lacks keeps its initial value, though no list, string or plain class of a script's stays null.
  public static void Fill(object target, Map saved, Resolver resolve, int depth = 0) {
    foreach ((FieldInfo field, string[] names) in Of(target.GetType())) {
      object? value = saved.Find(names), old = field.GetValue(target);
      if (value == null && (old != null || field.IsDefined(typeof(SavedAttribute)))) continue;
      field.SetValue(target, Read(field.FieldType, value ?? "", old, resolve, depth));
    }
  }

  public static void Copy(object from, object to, Func<Object, Object> counterpart, int depth = 0) {
    foreach ((FieldInfo field, _) in Of(from.GetType())) {
      field.SetValue(to, Copied(field.GetValue(from), counterpart, depth));
    }
  }

  private static bool IsSaved(FieldInfo field) => field.IsDefined(typeof(SavedAttribute)) ||
      (field.IsPublic || field.IsDefined(typeof(SerializeField))) && !field.IsInitOnly &&
      !field.IsDefined(typeof(NonSerializedAttribute)) && CanSave(ItemOf(field.FieldType) ?? field.FieldType);

  private static bool CanSave(Type type) => IsPlain(type) || type.IsAssignableTo(typeof(Object)) ||
      !type.IsAbstract && !type.IsArray && type.Assembly.GetName().Name is "UnityEngine" or "Assembly-CSharp" &&
      type.IsDefined(typeof(SerializableAttribute), false);

  private static bool IsPlain(Type type) => type.IsPrimitive || type.IsEnum || type == typeof(string);

  private static Type? ItemOf(Type type) => type.IsSZArray ? type.GetElementType()
      : type.IsGenericType && type.GetGenericTypeDefinition() == typeof(List<>) ? type.GenericTypeArguments[0] : null;

  private static object Make(Type type) =>
      type.GetConstructor(BindingFlags.Instance | BindingFlags.Public | BindingFlags.NonPublic, [])?.Invoke(null) ??
      RuntimeHelpers.GetUninitializedObject(type);

  private static object Collected(Type type, IEnumerable<object?> items) {
    object?[] all = [.. items];
    var array = Array.CreateInstance(ItemOf(type)!, all.Length);
    for (int index = 0; index < all.Length; ++index) array.SetValue(all[index], index);
    return type.IsArray ? array : Activator.CreateInstance(type, [array])!;
  }

  private static object? Read(Type type, object saved, object? old, Resolver resolve, int depth) {
    if (type.IsAssignableTo(typeof(Object))) return saved is Reference { Id: not 0 } link ? resolve(link, type) : null;
    if (IsPlain(type)) return Plain(type, saved as string ?? "");
    if (ItemOf(type) is Type item) {
      int size = item.IsPrimitive ? Buffer.ByteLength(Array.CreateInstance(item, 1)) : 4;
      return Collected(type, (saved as List<object> ?? Map.Unpacked(saved as string ?? "", size))
          .Select(one => Read(item, one, null, resolve, depth + 1)));
    }
    if (depth >= DeepestNesting) return old;
    if ((type == typeof(Color) || type == typeof(Color32)) && saved is Map packed && packed.ContainsKey("rgba")) {
      long rgba = (long)packed.Number("rgba");
      var colour = new Color32((byte)rgba, (byte)(rgba >> 8), (byte)(rgba >> 16), (byte)(rgba >> 24));
      return type == typeof(Color) ? (object)(Color)colour : colour;
    }
    object made = old ?? Make(type);
    Fill(made, saved as Map ?? [], resolve, depth + 1);
    return made;
  }

  private static object Plain(Type type, string text) {
    if (type == typeof(string)) return text;
    double number = Map.Parse(text);
    if (type.IsEnum) return Enum.ToObject(type, (long)number);
    if (type == typeof(int)) return (int)(long)number;
    try {
      return Convert.ChangeType(type == typeof(char) ? (int)number
          : (object)number, type, CultureInfo.InvariantCulture);
    } catch (SystemException) {
      return Activator.CreateInstance(type)!;
    }
  }

  private static object? Copied(object? value, Func<Object, Object> counterpart, int depth) {
    if (value is Object thing) return counterpart(thing);
    if (value == null || IsPlain(value.GetType()) || depth >= DeepestNesting) return value;
    if (ItemOf(value.GetType()) != null) {
      return Collected(value.GetType(), ((IList)value).Cast<object?>().Select(one =>
          Copied(one, counterpart, depth + 1)));
    }
    object copy = Make(value.GetType());
    Copy(value, copy, counterpart, depth + 1);
    return copy;
  }
}
