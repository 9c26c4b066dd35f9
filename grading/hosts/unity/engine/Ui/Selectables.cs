using UnityEngine.Events;
using UnityEngine.EventSystems;

namespace UnityEngine.UI;

[Cosmetic]
public record struct ColorBlock(Color normalColor, Color highlightedColor, Color pressedColor, Color selectedColor,
                                Color disabledColor, float colorMultiplier, float fadeDuration);

[Cosmetic]
public class Selectable : MonoBehaviour {
  [field: Saved("m_Interactable")] public bool interactable { get; set; } = true;
  [field: Saved("m_TargetGraphic")] public Graphic? targetGraphic { get; set; }
  public Image? image => targetGraphic as Image ?? GetComponent<Image>();
  public ColorBlock colors { get; set; }

  public bool IsInteractable() => interactable && GetComponentsInParent<CanvasGroup>().All(group => group.interactable);
  public void Select() => EventSystem.current?.SetSelectedGameObject(gameObject);
}

public class Button : Selectable, IPointerClickHandler {
  [field: Saved("m_OnClick")] public ButtonClickedEvent onClick { get; set; } = new();

  public virtual void OnPointerClick(PointerEventData eventData) {
    if (IsInteractable()) onClick.Invoke();
  }

  [Serializable] public class ButtonClickedEvent : UnityEvent;
}

public class Toggle : Selectable, IPointerClickHandler {
  [Saved("onValueChanged")] public UnityEvent<bool> onValueChanged = new();

  [field: Saved("m_IsOn")] public bool isOn { get; set => Value.Change(ref field, value, onValueChanged); }

  public virtual void OnPointerClick(PointerEventData eventData) => isOn ^= IsInteractable();
}

public class Slider : Selectable {
  [Saved("m_OnValueChanged")] public UnityEvent<float> onValueChanged = new();
  [Saved("m_MinValue")] public float minValue;
  [Saved("m_MaxValue")] public float maxValue = 1;
  [Saved("m_WholeNumbers")] public bool wholeNumbers;

  [field: Saved("m_Value")]
  public float value { get; set => Value.Change(ref field, Mathf.Clamp(value, minValue, maxValue), onValueChanged); }
}

public class InputField : Selectable {
  [Saved("m_OnValueChanged")] public UnityEvent<string> onValueChanged = new();
  [Saved("m_OnEndEdit")] public UnityEvent<string> onEndEdit = new();

  [field: Saved("m_Text")] public string text { get; set => Value.Change(ref field, value, onValueChanged); } = "";
}

public class Dropdown : Selectable {
  [Saved("m_OnValueChanged")] public UnityEvent<int> onValueChanged = new();

  [field: Saved("m_Value")] public int value { get; set => Value.Change(ref field, value, onValueChanged); }
}

file static class Value {
  public static void Change<T>(ref T kept, T value, UnityEvent<T> changed) {
    if (EqualityComparer<T>.Default.Equals(kept, value)) return;
    kept = value;
    changed.Invoke(value);
  }
}
