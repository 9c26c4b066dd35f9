using UnityEngine.Events;

namespace UnityEngine.EventSystems;

public interface IEventSystemHandler;
public interface IPointerClickHandler : IEventSystemHandler { void OnPointerClick(PointerEventData eventData); }
public interface IPointerDownHandler : IEventSystemHandler { void OnPointerDown(PointerEventData eventData); }
public interface IPointerUpHandler : IEventSystemHandler { void OnPointerUp(PointerEventData eventData); }

// Nothing hovers, drags or moves the selection, so these are never called.
public interface IPointerEnterHandler { void OnPointerEnter(PointerEventData eventData); }
public interface IPointerExitHandler { void OnPointerExit(PointerEventData eventData); }
public interface IBeginDragHandler { void OnBeginDrag(PointerEventData eventData); }
public interface IDragHandler { void OnDrag(PointerEventData eventData); }
public interface IEndDragHandler { void OnEndDrag(PointerEventData eventData); }
public interface ISelectHandler { void OnSelect(BaseEventData eventData); }
public interface IDeselectHandler { void OnDeselect(BaseEventData eventData); }

public enum EventTriggerType { PointerEnter, PointerExit, PointerDown, PointerUp, PointerClick }

public class BaseEventData;

public class PointerEventData : BaseEventData {
  public enum InputButton { Left, Right, Middle }

  public InputButton button => InputButton.Left;
  public Vector2 position => Input.mousePosition;
  public Vector2 delta => default;
}

[Cosmetic] public class StandaloneInputModule : MonoBehaviour;

public class EventSystem : MonoBehaviour {
  public static EventSystem? current => FindObjectsOfType<EventSystem>().FirstOrDefault(one => one.IsLive);

  [field: Saved("m_FirstSelected")] public GameObject? firstSelectedGameObject { get; set; }
  public GameObject? currentSelectedGameObject { get => field ?? firstSelectedGameObject; private set; }

  public void SetSelectedGameObject(GameObject? selected) => currentSelectedGameObject = selected;
  public bool IsPointerOverGameObject(int pointerId = -1) => Run.Now.Interface.UnderPointer().Count > 0;
}

public class EventTrigger : MonoBehaviour, IPointerClickHandler, IPointerDownHandler, IPointerUpHandler {
  [Saved("m_Delegates")] public List<Entry> triggers = [];

  public virtual void OnPointerClick(PointerEventData eventData) => Raise(EventTriggerType.PointerClick, eventData);
  public virtual void OnPointerDown(PointerEventData eventData) => Raise(EventTriggerType.PointerDown, eventData);
  public virtual void OnPointerUp(PointerEventData eventData) => Raise(EventTriggerType.PointerUp, eventData);

  private void Raise(EventTriggerType type, BaseEventData data) =>
      triggers.FindAll(entry => entry.eventID == type).ForEach(entry => entry.callback.Invoke(data));

  [Serializable]
  public class Entry {
    public EventTriggerType eventID;
    public UnityEvent<BaseEventData> callback = new();
  }
}
