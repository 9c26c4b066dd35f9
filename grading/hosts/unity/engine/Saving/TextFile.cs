using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;

namespace Playgrade.Unity;

// Unity's YAML. Its lines between objects are not valid YAML, so libyaml is given one object at a time.
internal static unsafe class TextFile {
  private const string Library = "libyaml-0.so.2";
  private const int DeepestNesting = 64;
  // More than the size of a yaml_parser_t, and of a yaml_event_t.
  private const int ParserBytes = 1024, EventBytes = 256;
  private const int OffsetOfValue = 24, OffsetOfLength = 32;

  private enum Event { StreamEnd = 2, Scalar = 6, SequenceStart, SequenceEnd, MappingStart, MappingEnd }

  public static List<Entry> Read(string text) {
    text = text.Replace("\r\n", "\n").Replace('\r', '\n');
    Project.RequireFewEnough(text.AsSpan().Count("\n--- "));
    // A damaged head is matched too, or its object would be dropped unseen.
    MatchCollection heads = Regex.Matches(text, @"^---(?: !u!\d+ &(-?\d+)( stripped)?)?.*", RegexOptions.Multiline);
    List<Entry> entries = [];
    for (int index = 0; index < heads.Count; ++index) {
      Match head = heads[index];
      int end = index + 1 < heads.Count ? heads[index + 1].Index : text.Length;
      if (!long.TryParse(head.Groups[1].Value, CultureInfo.InvariantCulture, out long id)) {
        throw new InvalidDataException($"line {text.AsSpan(0, head.Index).Count('\n') + 1} has no object's id");
      }
      if (Parse(text[(head.Index + head.Length)..end]) is not Map { Count: 1 } whole) {
        throw new InvalidDataException($"object {id} is not valid YAML");
      }
      string type = whole.Keys.First();
      entries.Add(new(id, type, whole.Part(type), head.Groups[2].Success));
    }
    return entries;
  }

  // Null if it is malformed.
  private static object? Parse(string yaml) {
    byte* parser = stackalloc byte[ParserBytes];
    byte[] bytes = Encoding.UTF8.GetBytes(yaml + "\n");
    fixed (byte* input = bytes) {
      if (yaml_parser_initialize(parser) == 0) return null;
      yaml_parser_set_input_string(parser, input, bytes.Length);
      object? value = Next(parser, 0);
      yaml_parser_delete(parser);
      return value;
    }
  }

  // The next value; an Event at the end of a sequence or a mapping; or null after an error.
  private static object? Next(byte* parser, int depth) {
    byte* next = stackalloc byte[EventBytes];
    while (depth < DeepestNesting && yaml_parser_parse(parser, next) != 0) {
      Event kind = *(Event*)next;
      string? text = kind != Event.Scalar ? null
          : Encoding.UTF8.GetString(*(byte**)(next + OffsetOfValue), *(int*)(next + OffsetOfLength));
      yaml_event_delete(next);
      switch (kind) {
        case 0 or Event.StreamEnd: return null;
        case Event.Scalar: return text;
        case Event.SequenceEnd or Event.MappingEnd: return kind;
        case Event.SequenceStart: return Items(parser, depth + 1);
        case Event.MappingStart: return Items(parser, depth + 1) is List<object> items ? Paired(items) : null;
      }
    }
    return null;
  }

  private static List<object>? Items(byte* parser, int depth) {
    List<object> items = [];
    for (object? item; (item = Next(parser, depth)) is not Event; items.Add(item)) {
      if (item == null) return null;
    }
    return items;
  }

  private static object Paired(List<object> items) {
    Map map = [];
    for (int index = 0; index + 1 < items.Count; index += 2) map[items[index] as string ?? ""] = items[index + 1];
    return long.TryParse(map.Text("fileID"), CultureInfo.InvariantCulture, out long id)
        ? new Reference(id, map.Find("guid") as string) : map;
  }

  [DllImport(Library)] private static extern int yaml_parser_initialize(byte* parser);
  [DllImport(Library)] private static extern void yaml_parser_set_input_string(byte* parser, byte* input, nint size);
  [DllImport(Library)] private static extern int yaml_parser_parse(byte* parser, byte* next);
  [DllImport(Library)] private static extern void yaml_event_delete(byte* next);
  [DllImport(Library)] private static extern void yaml_parser_delete(byte* parser);
}
