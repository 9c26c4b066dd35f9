namespace UnityEngine {
  [AttributeUsage(AttributeTargets.All)] public sealed class SerializeField : Attribute;
  [AttributeUsage(AttributeTargets.All)] public sealed class HideInInspector : Attribute;

  [AttributeUsage(AttributeTargets.Class)]
  public sealed class DefaultExecutionOrder(int order) : Attribute {
    public int order { get; } = order;
  }

  [AttributeUsage(AttributeTargets.Class, AllowMultiple = true)]
  public sealed class RequireComponent(params Type[] types) : Attribute {
    internal Type[] Types => types;
  }

  // These only change how the editor shows things. The builder leaves out any other that it does not know.
  [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
  public class PropertyAttribute(params object[] arguments) : Attribute {
    internal object[] Arguments => arguments;
  }

  public sealed class HeaderAttribute(string header) : PropertyAttribute(header);
  public sealed class TooltipAttribute(string tooltip) : PropertyAttribute(tooltip);
  public sealed class RangeAttribute(float min, float max) : PropertyAttribute(min, max);
  public sealed class MinAttribute(float min) : PropertyAttribute(min);
  public sealed class SpaceAttribute(float height = 8) : PropertyAttribute(height);
  public sealed class TextAreaAttribute(int minLines = 3, int maxLines = 3) : PropertyAttribute(minLines, maxLines);
  public sealed class AddComponentMenu(string menuName, int order = 0) : PropertyAttribute(menuName, order);
  public sealed class ContextMenu(string itemName) : PropertyAttribute(itemName);
  public sealed class ExecuteInEditMode : PropertyAttribute;
  public sealed class DisallowMultipleComponent : PropertyAttribute;

  public enum RuntimeInitializeLoadType {
    AfterSceneLoad, BeforeSceneLoad, AfterAssembliesLoaded, BeforeSplashScreen, SubsystemRegistration,
  }

  [AttributeUsage(AttributeTargets.Method)]
  public sealed class RuntimeInitializeOnLoadMethodAttribute(RuntimeInitializeLoadType loadType = 0) : Attribute {
    public RuntimeInitializeLoadType loadType { get; } = loadType;
  }
}

namespace UnityEngine.Serialization {
  [AttributeUsage(AttributeTargets.All, AllowMultiple = true)]
  public sealed class FormerlySerializedAsAttribute(string oldName) : Attribute {
    public string oldName { get; } = oldName;
  }
}
