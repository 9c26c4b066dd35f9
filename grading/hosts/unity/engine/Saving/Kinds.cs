using TMPro;
using UnityEngine.EventSystems;
using UnityEngine.InputSystem;
using UnityEngine.UI;

namespace Playgrade.Unity;

// The class to make for an object in a file.
internal static class Kinds {
  private static readonly Dictionary<string, Type> EnginesOwn = typeof(Object).Assembly.GetExportedTypes()
      .Where(type => type.IsAssignableTo(typeof(Object)) && !type.IsAbstract).DistinctBy(type => type.Name)
      .ToDictionary(type => type.Name);

  // The scripts of Unity's own packages have other ids in each version, so they are known by a field. The first that
  // fits is taken. Those with no class change nothing that Playgrade looks at.
  private static readonly (string Field, Type? Class)[] Packaged = [
    ("m_OnClick", typeof(Button)), ("m_FontData", typeof(Text)), ("m_FillMethod", typeof(Image)),
    ("m_UVRect", typeof(RawImage)), ("m_fontSize", typeof(TextMeshProUGUI)), ("m_text", typeof(TextMeshProUGUI)),
    ("m_UiScaleMode", typeof(CanvasScaler)), ("m_IgnoreReversedGraphics", typeof(GraphicRaycaster)),
    ("m_FirstSelected", typeof(EventSystem)), ("m_Delegates", typeof(EventTrigger)), ("m_WholeNumbers", typeof(Slider)),
    ("m_IsOn", typeof(Toggle)), ("m_TextViewport", typeof(TMP_InputField)), ("m_CharacterLimit", typeof(InputField)),
    ("m_CaptionText", typeof(Dropdown)), ("m_CellSize", typeof(GridLayoutGroup)),
    ("m_ChildForceExpandWidth", typeof(VerticalLayoutGroup)), ("m_NotificationBehavior", typeof(PlayerInput)),
    ("m_Navigation", typeof(Selectable)), ("m_EffectColor", typeof(Outline)), ("m_Text", typeof(Text)),
    ("m_Sprite", typeof(Image)), ("m_SubmitButton", null), ("m_SubmitAction", null), ("m_HorizontalFit", null),
    ("m_IgnoreLayout", null), ("m_ShowMaskGraphic", null), ("m_Softness", null), ("m_AspectMode", null),
    ("m_MovementType", null), ("m_AllowSwitchOff", null), ("m_EventMask", null), ("sharedProfile", null),
    ("volumeLayer", null), ("m_RenderShadows", null), ("m_UsePipelineSettings", null), ("m_pivot", null),
  ];

  private static readonly string[] OnlyLooks = [
    "Behaviour", "FlareLayer", "GUILayer", "Halo", "LensFlare", "LightProbeGroup", "LODGroup", "OcclusionArea",
    "Projector", "ReflectionProbe", "Skybox", "SortingGroup", "Tree", "WindZone",
  ];

  // Null if it is left out; the owner is then in doubt, unless it is known to be harmless.
  public static Type? ClassOf(Entry entry, GameObject? owner) {
    if (entry.Type == "MonoBehaviour") return ScriptOf(entry.Fields, owner);
    if (EnginesOwn.TryGetValue(entry.Type.Replace("PhysicsMaterial", "PhysicMaterial"), out Type? type)) return type;
    if (owner is not null && !OnlyLooks.Contains(entry.Type) &&
        !entry.Type.StartsWith("Audio", StringComparison.Ordinal)) {
      owner.Doubt = $"It has a {entry.Type}, which Playgrade does not run.";
    }
    return null;
  }

  private static Type? ScriptOf(Map saved, GameObject? owner) {
    Reference script = saved.Link("m_Script");
    string? path = Project.Here.PathOf(script.Guid);
    if (Run.Now.Game.GetType(Project.Here.ClassIn(path) ?? "?") is Type own) return own;
    foreach ((string field, Type? type) in Packaged.Where(one => saved.ContainsKey(one.Field))) {
      // Only its id tells a row from a column.
      bool isRow = script is { Id: -405508275 } or { Guid: "30649d3a9faa99c48a7b1166b86bf2a0" };
      return isRow ? typeof(HorizontalLayoutGroup) : field == "m_fontSize" && saved.ContainsKey("m_renderer")
          ? typeof(TextMeshPro) : type;
    }
    if (script.Id == 0 || owner is null) return null;
    if (path == null && WithTheseFields(saved) is [Type only]) return only;
    owner.Doubt = "It has a script that was not handed in or belongs to a package, which Playgrade cannot run.";
    // Such a script could do anything.
    if (owner.GetComponent<Camera>() is null) Run.Now.Limits.Note(owner.Doubt.Replace("It has", "The scene has"));
    return null;
  }

  // For a script whose .meta file is missing.
  private static List<Type> WithTheseFields(Map saved) {
    HashSet<string> names = [.. saved.Keys.Where(name => !name.StartsWith("m_", StringComparison.Ordinal))];
    return [.. Run.Now.Game.GetTypes().Where(type => type.IsSubclassOf(typeof(MonoBehaviour)) && names.Count > 0 &&
        names.IsSubsetOf(SavedFields.Of(type).SelectMany(field => field.Names)))];
  }
}
