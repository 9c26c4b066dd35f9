using System;
using System.IO;
using System.Xml;
using System.Xml.Linq;

namespace Playgrade.Builder;

// Reads the files that describe a project, within limits that no student's project comes near.
internal static class Documents {
  private const int Deepest = 200;

  // The text is UTF-8 by now, whatever its declaration says.
  public static string TextOf(string path, Files files) {
    int mebibytes = Files.Has(path, ".resx") ? 16 : Files.Has(path, ".xaml") ? 2 : 1;
    if (new FileInfo(path).Length > mebibytes << 20) {
      throw BuildFailedException.Undecided($"{files.NameOf(path)} is larger than {mebibytes} MiB, so it was not read.");
    }
    string text = File.ReadAllText(path);
    int start = text.Length - text.AsSpan().TrimStart().Length;
    bool isDeclared = text.AsSpan(start).StartsWith("<?xml ");
    int end = isDeclared ? text.IndexOf("?>", start, StringComparison.Ordinal) : -1;
    if (end >= 0) text = text.Remove(start, end + 2 - start);
    if (IsTooDeep(text)) {
      throw BuildFailedException.Undecided(
          $"{files.NameOf(path)} is nested more than {Deepest} deep, so it was not read.");
    }
    return text;
  }

  // `code` is that of Visual Studio's own error for such a file.
  public static XElement Parse(string path, Files files, string code) {
    try {
      using XmlReader reader = ReaderOf(TextOf(path, files));
      return XElement.Load(reader);
    } catch (XmlException error) {
      throw BuildFailedException.Errors(
          [$"{files.NameOf(path)}({error.LineNumber},{error.LinePosition}): error {code}: {error.Message}"], null);
    }
  }

  private static XmlReader ReaderOf(string text) =>
      XmlReader.Create(new StringReader(text), new XmlReaderSettings { DtdProcessing = DtdProcessing.Ignore });

  private static bool IsTooDeep(string text) {
    using XmlReader reader = ReaderOf(text);
    try {
      while (reader.Read()) {
        if (reader.Depth > Deepest) return true;
      }
    } catch (XmlException) {
      // Whoever parses it reports that.
    }
    return false;
  }
}
