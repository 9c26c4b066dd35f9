using System.Text.Json.Nodes;
using UnityEngine.InputSystem.Utilities;

// With what the classes that Unity generates from such an asset name.
namespace UnityEngine.InputSystem.Utilities {
  public readonly struct ReadOnlyArray<T>(T[] items) {
    public int Count => items.Length;

    public T this[int index] => items[index];
  }
}

namespace UnityEngine.InputSystem {
  public interface IInputActionCollection : IEnumerable<InputAction>;
  public interface IInputActionCollection2 : IInputActionCollection;
  public readonly record struct InputControlScheme(string name);

  public static class InputSystem {
    // Unity 6 makes one asset for the whole project, which is enabled from the start.
    public static InputActionAsset? actions {
      get {
        var asset = Project.Here.Files.Where(path => Project.IsA(path, ".inputactions"))
            .OrderBy(path => !path.Contains("InputSystem_Actions"))
            .Select(path => Run.Now.Assets.Load(path, 0, typeof(InputActionAsset)))
                .FirstOrDefault() as InputActionAsset;
        if (asset is { WasEverEnabled: false }) asset.Enable();
        return asset;
      }
    }
  }

  public sealed class InputActionMap(string name = "") : IEnumerable<InputAction> {
    internal readonly List<InputAction> Actions = [];
    internal string Guid = "";

    public string name { get; } = name;
    public bool enabled => Actions.Exists(action => action.enabled);

    public InputAction this[string actionNameOrId] => FindAction(actionNameOrId, true)!;

    public void Enable() => Actions.ForEach(action => action.Enable());
    public void Disable() => Actions.ForEach(action => action.Disable());
    public IEnumerator<InputAction> GetEnumerator() => Actions.GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();

    public InputAction? FindAction(string actionNameOrId, bool throwIfNotFound = false) =>
        Actions.Find(one => actionNameOrId == one.Guid || $"/{name}/{one.name}".EndsWith(
            $"/{actionNameOrId}", StringComparison.OrdinalIgnoreCase)) ??
        (throwIfNotFound ? throw new UnityException($"There is no action {actionNameOrId}.") : null);
  }

  public sealed class InputActionAsset : ScriptableObject, IInputActionCollection2 {
    internal readonly List<InputActionMap> Maps = [];
    internal bool WasEverEnabled;

    public InputBinding? bindingMask { get; set; }
    public ReadOnlyArray<InputDevice>? devices { get; set; }
    public ReadOnlyArray<InputControlScheme> controlSchemes => new([default]);
    public IEnumerable<InputBinding> bindings => this.SelectMany(action => action.Bindings);
    public bool enabled => Maps.Exists(map => map.enabled);

    public InputAction this[string actionNameOrId] => FindAction(actionNameOrId, true)!;

    public static InputActionAsset FromJson(string json) {
      static string Text(JsonNode? node, string name) => node?[name]?.ToString() ?? "";
      static JsonArray Items(JsonNode? node, string name) => node?[name] as JsonArray ?? [];
      var asset = new InputActionAsset();
      foreach (JsonNode? saved in Items(JsonNode.Parse(json), "maps")) {
        var map = new InputActionMap(Text(saved, "name")) { Guid = Text(saved, "id") };
        asset.Maps.Add(map);
        map.Actions.AddRange(Items(saved, "actions").Select(action => new InputAction(
            Text(action, "name"), Enum.TryParse(Text(action, "type"), out InputActionType type) ? type : 0) {
          Guid = Text(action, "id"),
          Bindings = [.. Items(saved, "bindings").Where(one => Text(one, "action") == Text(action, "name")).Select(
              one => new InputBinding(Text(one, "path")) {
                name = Text(one, "name"), processors = Text(one, "processors") + Text(action, "processors"),
                interactions = Text(one, "interactions") + Text(action, "interactions"),
                Flags = Text(one, "isComposite") == "true" ? 4 : Text(one, "isPartOfComposite") == "true" ? 8 : 0,
              })],
        }));
      }
      return asset;
    }

    public InputActionMap? FindActionMap(string nameOrId, bool throwIfNotFound = false) =>
        Maps.Find(map => map.Guid == nameOrId || map.name.Equals(nameOrId, StringComparison.OrdinalIgnoreCase));

    public InputAction? FindAction(string actionNameOrId, bool throwIfNotFound = false) =>
        Maps.Select(map => map.FindAction(actionNameOrId)).FirstOrDefault(found => found != null) ??
        new InputActionMap().FindAction(actionNameOrId, throwIfNotFound);

    public void Enable() {
      WasEverEnabled = true;
      Maps.ForEach(map => map.Enable());
    }

    public void Disable() => Maps.ForEach(map => map.Disable());
    public int FindControlSchemeIndex(string name) => 0;
    public IEnumerator<InputAction> GetEnumerator() => Maps.SelectMany(map => map.Actions).GetEnumerator();
    IEnumerator IEnumerable.GetEnumerator() => GetEnumerator();
  }

  // A scene names its action by a hash that Unity does not document.
  public sealed class InputActionReference : ScriptableObject {
    public InputAction action {
      get {
        Limits.Meet("an InputActionReference");
        return field ??= new();
      }
    }

    public static implicit operator InputAction(InputActionReference reference) => reference.action;
  }
}
