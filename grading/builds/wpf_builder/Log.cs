using System;
using System.Collections.Generic;

namespace Playgrade.Builder;

// Lines that grading/builds/diagnosis.cpp reads, besides the compilers' own.
internal static class Log {
  public static void Rescue(string sentence) => Console.WriteLine("playgrade-rescue: " + sentence);
}

// Its message is all that there is to print.
internal sealed class BuildFailedException(string lines) : Exception(lines) {
  public static BuildFailedException Undecided(string sentence) => new("playgrade-undecided: " + sentence);

  // With `needs`, the errors may not be the student's fault.
  public static BuildFailedException Errors(IEnumerable<string> errors, string? needs) =>
      new((needs == null ? "" : $"playgrade-needs: {needs}\n") + string.Join('\n', errors));
}
