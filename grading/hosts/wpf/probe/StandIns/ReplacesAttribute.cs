using System;

namespace Playgrade.Probe.StandIns;

// Marks a class whose methods the builder puts in place of that type's, wherever the student's code
// calls them. A method stands for the member of its name and parameters: `New` for a constructor,
// `GetX` for the getter of X, and so on. One for an instance member takes the instance first.
[AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
internal sealed class ReplacesAttribute(string type) : Attribute {
  public string Type => type;
}
