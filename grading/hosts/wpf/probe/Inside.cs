using System;
using System.Reflection;
using System.Reflection.Emit;

namespace Playgrade.Probe;

// Reaches the private members of .NET and WPF, whose versions are pinned for that reason.
internal static class Inside {
  private const BindingFlags Any =
      BindingFlags.Public | BindingFlags.NonPublic | BindingFlags.Instance | BindingFlags.Static;

  public static Type TypeBeside<TNeighbour>(string name) =>
      typeof(TNeighbour).Assembly.GetType(name, throwOnError: true)!;

  public static FieldInfo Field(Type type, string name) =>
      type.GetField(name, Any) ?? throw new MissingFieldException(type.Name, name);

  public static MethodInfo Method(Type type, string name, params Type[] parameters) =>
      type.GetMethod(name, Any, parameters) ?? throw new MissingMethodException(type.Name, name);

  public static T Bound<T>(object owner, string name, params Type[] parameters) where T : Delegate =>
      Method(owner.GetType(), name, parameters).CreateDelegate<T>(owner);

  public static object New(Type type, params object[] arguments) =>
      Activator.CreateInstance(type, Any & ~BindingFlags.Static, null, arguments, null)!;

  // Far quicker than FieldInfo.GetValue.
  public static Func<TOwner, TValue> Getter<TOwner, TValue>(string name, Type? type = null) {
    type ??= typeof(TOwner);
    var getter = new DynamicMethod(name, typeof(TValue), [typeof(TOwner)], type, true);
    ILGenerator code = getter.GetILGenerator();
    code.Emit(OpCodes.Ldarg_0);
    code.Emit(OpCodes.Ldfld, Field(type, name));
    code.Emit(OpCodes.Ret);
    return getter.CreateDelegate<Func<TOwner, TValue>>();
  }

  // Reflection refuses to set a static field that is read-only.
  public static void Overwrite(FieldInfo field, object value) {
    var setter = new DynamicMethod(field.Name, null, [field.FieldType], field.DeclaringType!, true);
    ILGenerator code = setter.GetILGenerator();
    code.Emit(OpCodes.Ldarg_0);
    code.Emit(OpCodes.Stsfld, field);
    code.Emit(OpCodes.Ret);
    setter.Invoke(null, [value]);
  }
}
