namespace Playgrade.Unity;

// What Unity's files hold, whether they are text or binary: a value is a Map, a List<object>, a Reference or a string.
internal sealed class Map : Dictionary<string, object> {
  public object? Find(params string[] names) {
    foreach (string name in names) {
      if (TryGetValue(name, out object? value)) return value;
    }
    return null;
  }

  public string Text(params string[] names) => Find(names) as string ?? "";
  public Map Part(string name) => Find(name) as Map ?? [];
  public List<object> Items(string name) => Find(name) as List<object> ?? [];
  public Reference Link(params string[] names) => Find(names) as Reference ?? Reference.None;
  public double Number(string name, double otherwise = 0) => Find(name) is string text ? Parse(text) : otherwise;

  public static double Parse(string text) =>
      double.TryParse(text, NumberStyles.Float, CultureInfo.InvariantCulture, out double number) ? number : 0;

  // A text file holds an array of whole numbers as their bytes, in hexadecimal.
  public static List<object> Unpacked(string hex, int size) => !hex.All(char.IsAsciiHexDigit) ? [] :
      [.. hex.Chunk(2 * size).Where(digits => digits.Length == 2 * size).Select(digits =>
          new System.Numerics.BigInteger(Convert.FromHexString(digits)).ToString(CultureInfo.InvariantCulture))];
}

// To an object in the same file, or with a guid in another.
internal sealed record Reference(long Id, string? Guid = null) {
  public static readonly Reference None = new(0);
}

// One object of a file. A stripped one only gives an id to an object that a prefab holds.
internal sealed record Entry(long Id, string Type, Map Fields, bool IsStripped = false);
