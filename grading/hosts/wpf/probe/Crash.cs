using System;
using System.Diagnostics;
using System.IO;
using System.Linq;
using System.Net;
using System.Runtime.InteropServices;

namespace Playgrade.Probe;

// Tells Playgrade of an exception that nothing caught.
internal static class Crash {
  public static void Report(object thrown) {
    var outer = (Exception)thrown;
    Exception cause = outer.GetBaseException();
    StackFrame? frame = OwnFrame(cause) ?? OwnFrame(outer.InnerException) ?? OwnFrame(outer);
    string place = frame == null ? "" :
        $" at {Path.GetFileName(frame.GetFileName())}:{frame.GetFileLineNumber()}";
    string kind = MayBeOurs(cause) ? "unsure" : "crashed";
    string said = Host.Column($"{cause.GetType().Name}{place}: {cause.Message}").TrimEnd('.');
    Console.OpenStandardError().Write(System.Text.Encoding.UTF8.GetBytes(outer.ToString()));
    Host.Quit($"ended\t{kind}\tThe program crashed with {said}.");
  }

  // Only the student's assemblies have symbols.
  private static StackFrame? OwnFrame(Exception? exception) => exception == null ? null :
      new StackTrace(exception, true).GetFrames().FirstOrDefault(frame => frame.GetFileName() != null);

  // Wine, the sandbox or the newer .NET may be behind these, as may a file on the student's own disk.
  private static bool MayBeOurs(Exception cause) =>
      cause is IOException or UnauthorizedAccessException or ExternalException
          or NotSupportedException or TypeLoadException or MissingMemberException or WebException
          or OutOfMemoryException or FileFormatException or BadImageFormatException
          or InvalidProgramException or AccessViolationException
          or System.Configuration.ConfigurationException
      || cause.TargetSite?.Module == typeof(Crash).Module
      || cause.TargetSite?.DeclaringType?.Namespace is "System.Windows.Media.Imaging" or "System.Drawing"
      || (OwnFrame(cause) == null &&
          cause.TargetSite?.DeclaringType?.Namespace?.StartsWith("MS.", StringComparison.Ordinal) == true);
}
