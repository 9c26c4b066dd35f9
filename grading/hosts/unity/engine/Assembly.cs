// A stand-in for UnityEngine, written from Unity's scripting reference. Students' scripts are compiled against it,
// and Player/Program.cs runs them. docs/tas/unity.md says what it leaves out.

global using System;
global using System.Collections;
global using System.Collections.Generic;
global using System.Globalization;
global using System.IO;
global using System.Linq;
global using System.Reflection;
global using Playgrade.Unity;
global using UnityEngine;
global using Object = UnityEngine.Object;
using System.Diagnostics.CodeAnalysis;

// The names and shapes of the public types are Unity's, so the rules for designing an API cannot apply.
[assembly: SuppressMessage("Design", "CA1010")]
[assembly: SuppressMessage("Design", "CA1051")]
[assembly: SuppressMessage("Design", "CA1069")]
[assembly: SuppressMessage("Naming", "CA1707")]
[assembly: SuppressMessage("Naming", "CA1708")]
[assembly: SuppressMessage("Naming", "CA1710")]
[assembly: SuppressMessage("Naming", "CA1711")]
[assembly: SuppressMessage("Naming", "CA1716")]
[assembly: SuppressMessage("Naming", "CA1720")]
[assembly: SuppressMessage("Performance", "CA1822")]
[assembly: SuppressMessage("Usage", "CA2211")]

namespace Playgrade.Unity;

// The builder reads these two, to know what it means when a script names a member that is not here.

// The type has all the members that scripts use, so such a name is more likely the student's slip.
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct, Inherited = false)]
public sealed class WholeAttribute : Attribute;

// The type changes only how a game looks or sounds, so a statement that sets or calls such a member can be left out.
[AttributeUsage(AttributeTargets.Class | AttributeTargets.Struct)]
public sealed class CosmeticAttribute : Attribute;

// The names that a field of the engine has in Unity's files, in one version or another.
[AttributeUsage(AttributeTargets.Field)]
internal sealed class SavedAttribute(params string[] names) : Attribute {
  public string[] Names => names;
}
