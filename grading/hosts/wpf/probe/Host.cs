using System;
using System.Diagnostics.CodeAnalysis;
using System.Globalization;
using System.IO;
using System.Text;

namespace Playgrade.Probe;

// The conversation with Playgrade. A request is a line of columns, split by tabs:
//
//   start SEED                     answered by `started` and a scene, or by `spent`
//   look MS EVENT...               answered by a scene, as in grading/scene/wire.hpp
//   pass MS EVENT...               not answered
//
// `ended KIND SENTENCE` may come in place of a scene.
internal static class Host {
  private const int LongestColumn = 300;

  private static readonly StreamReader Requests = new(Console.OpenStandardInput());
  private static readonly Stream Replies = Console.OpenStandardOutput();
  private static string[]? unread;

  public static string[] Read() {
    string[]? request = unread ?? Requests.ReadLine()?.Split('\t');
    unread = null;
    if (request == null) Quit("");
    return request;
  }

  public static void PutBack(string[] request) => unread = request;

  // Gives the seed. Requests that were meant for a run that has ended are dropped.
  public static int AwaitStart() {
    while (true) {
      if (Read() is ["start", string seed]) return (int)Number(seed);
    }
  }

  public static void Send(string text) => Replies.Write(Encoding.UTF8.GetBytes(text));

  [DoesNotReturn]
  public static void Quit(string lastLine) {
    Send(lastLine + "\n");
    Native.TerminateProcess(Native.ThisProcess, 0);
    Native.Rest();
  }

  public static long Number(string text) => long.Parse(text, CultureInfo.InvariantCulture);

  // On one line, and with no tab.
  public static string Column(string text) => string.Join(
      ' ', text[..Math.Min(text.Length, LongestColumn)].Split((char[]?)null, StringSplitOptions.RemoveEmptyEntries));
}
