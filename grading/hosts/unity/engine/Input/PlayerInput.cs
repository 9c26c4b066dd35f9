using UnityEngine.Events;

namespace UnityEngine.InputSystem;

public enum PlayerNotifications { SendMessages, BroadcastMessages, InvokeUnityEvents, InvokeCSharpEvents }

public sealed class InputValue(InputAction action) {
  public bool isPressed => action.IsPressed();

  public T Get<T>() where T : struct => action.ReadValue<T>();
}

public class PlayerInput : MonoBehaviour {
  [Saved("m_ActionEvents")] private readonly ActionEvent[] wired = [];

  public event Action<InputAction.CallbackContext>? onActionTriggered;

  [field: Saved("m_Actions")] public InputActionAsset? actions { get; set; }
  [field: Saved("m_NotificationBehavior")] public PlayerNotifications notificationBehavior { get; set; }
  [field: Saved("m_DefaultActionMap")] public string defaultActionMap { get; set; } = "";
  public InputActionMap? currentActionMap { get; private set; }
  public string currentControlScheme => "Keyboard&Mouse";

  internal override int WakingOrder => int.MinValue;

  public void ActivateInput() => SwitchCurrentActionMap(defaultActionMap);
  public void DeactivateInput() => currentActionMap?.Disable();

  public void SwitchCurrentActionMap(string mapNameOrId) {
    DeactivateInput();
    currentActionMap = actions?.FindActionMap(mapNameOrId) ?? actions?.Maps.FirstOrDefault();
    currentActionMap?.Enable();
  }

  internal override void LifeChanged() {
    if (actions is null) return;
    foreach (InputAction action in actions) {
      action.started -= Notify;
      action.performed -= Notify;
      action.canceled -= Notify;
      if (!IsLive) continue;
      action.started += Notify;
      action.performed += Notify;
      action.canceled += Notify;
    }
    (IsLive ? (Action)ActivateInput : DeactivateInput)();
  }

  // A message is sent when an action is performed, and when one that has a value goes back to none.
  private void Notify(InputAction.CallbackContext context) {
    InputAction action = context.action;
    if (notificationBehavior == PlayerNotifications.InvokeCSharpEvents) onActionTriggered?.Invoke(context);
    if (notificationBehavior == PlayerNotifications.InvokeUnityEvents) {
      wired.FirstOrDefault(one => one.Action == action.Guid)?.Invoke(context);
    }
    if (!context.performed && !(context.canceled && action.type == InputActionType.Value)) return;
    string name = action.name.Replace(" ", ""), message = $"On{char.ToUpperInvariant(name[0])}{name[1..]}";
    if (notificationBehavior == PlayerNotifications.SendMessages) SendMessage(message, new InputValue(action));
    if (notificationBehavior == PlayerNotifications.BroadcastMessages)
      BroadcastMessage(message, new InputValue(action));
  }

  [Serializable]
  private sealed class ActionEvent : UnityEvent<InputAction.CallbackContext> {
    [Saved("m_ActionId")] public string Action = "";
  }
}
