namespace Playgrade.Unity;

// Changes such as a person could make in Unity's editor. grading/scene/world.hpp has their forms.
internal sealed class Edits {
  private readonly Dictionary<string, string> values = [];

  public string? FirstScene { get; private set; }
  // The numbers of the scripts that have been loaded, as the Inspector would show them.
  public Dictionary<string, double> Seen { get; } = [];

  public void Make(string[] words) {
    if (words is ["set", string variable, string value]) values[variable] = value;
    if (words is ["open", .. string[] name]) FirstScene = string.Join(' ', name);
    if (words is not ["move", _, _, _, _]) return;
    float[] numbers = [.. words[1..].Select(word => (float)Map.Parse(word))];
    if (Run.Now.Scenes.Objects(false).Find(one => one.Id == numbers[0]) is not GameObject moved) return;
    moved.Place.position += new Vector3(numbers[1], numbers[2], numbers[3]) / 1_000;
    if (moved.GetComponent<Rigidbody>() is Rigidbody body) body.velocity = default;
  }

  // To a script that has been loaded, and not yet woken.
  public void ApplyTo(Object script) {
    foreach ((string name, FieldInfo field) in NumbersOf(script.GetType())) {
      if (values.TryGetValue(name, out string? value)) {
        field.SetValue(script, Convert.ChangeType(Map.Parse(value), field.FieldType, CultureInfo.InvariantCulture));
      }
      Seen[name] = Convert.ToDouble(field.GetValue(script), CultureInfo.InvariantCulture);
    }
  }

  // Those that the Inspector shows, as Class.field.
  private static IEnumerable<(string Name, FieldInfo Field)> NumbersOf(Type script) => SavedFields.Of(script)
      .Select(one => one.Field).Where(field => field.Module != typeof(Edits).Module)
      .Where(field => !field.IsDefined(typeof(HideInInspector)))
      .Where(field => Type.GetTypeCode(field.FieldType) is >= TypeCode.Int16 and <= TypeCode.Double)
      .Where(field => !field.FieldType.IsEnum).Select(field => ($"{script.Name}.{field.Name}", field));
}
