using System.Text.RegularExpressions;
using UnityEngine.EventSystems;
using UnityEngine.UI;

namespace Playgrade.Unity;

// Something on the screen. Its role is as in grading/scene/scene.hpp, and `Button` is the id of the one that it is in.
internal sealed record Patch(int Id, char Role, Rect Area, Color Colour, string Text, string Name, int Button = 0,
                             bool IsEnabled = true);

// What lies on the screen, and what a click does to it.
internal sealed class Interface {
  private GameObject? pressed;
  private GameObject? pressedInWorld;

  public bool NeedsLayout { get; set; }
  public Immediate Immediate { get; } = new();

  public void TakeInput() {
    if (Input.GetMouseButtonDown(0)) {
      pressed = Clickable();
      pressedInWorld = Camera.InUse(Run.Now.Scenes.Objects(false)) is Camera camera &&
          Physics.Raycast(camera.ScreenPointToRay(Input.mousePosition), out RaycastHit hit) ? hit.collider!.Owner
              : null;
      Tell<IPointerDownHandler>(pressed, one => one.OnPointerDown(new()));
      if (pressedInWorld) pressedInWorld!.SendMessage("OnMouseDown");
    }
    if (Input.GetMouseButtonUp(0)) {
      Tell<IPointerUpHandler>(pressed, one => one.OnPointerUp(new()));
      Tell<IPointerClickHandler>(pressed, one => one.OnPointerClick(new()));
      if (pressedInWorld) pressedInWorld!.SendMessage("OnMouseUpAsButton");
      if (pressedInWorld) pressedInWorld!.SendMessage("OnMouseUp");
    }
    if (Input.GetKeyDown(KeyCode.Return)) {
      Tell<Button>(EventSystem.current?.currentSelectedGameObject, button => button.OnPointerClick(new()));
    }
  }

  public void Draw() {
    if (NeedsLayout) Roots(Run.Now.Scenes.Objects(false)).ToList().ForEach(canvas => canvas.LayOut());
    NeedsLayout = false;
    Immediate.Draw();
  }

  // From back to front.
  public List<Patch> Patches(List<GameObject> objects, Camera? camera) {
    List<Patch> patches = [.. objects.Select(one => InWorld(one, camera)).OfType<Patch>()];
    foreach ((Graphic graphic, Rect area, float alpha) in Drawn(objects, camera)) {
      GameObject? button = HandlerOf(graphic.Owner);
      bool isEnabled = button?.GetComponent<Selectable>()?.IsInteractable() ?? true;
      char role = graphic.Words != null ? 't' : graphic.Picture != null ? 'p' : 's';
      patches.Add(new(graphic.Id, role, area, graphic.color with { a = alpha }, Plain(graphic.Words ?? graphic.Picture),
                      graphic.name, button?.Id ?? 0, isEnabled));
    }
    return [.. patches, .. Immediate.Patches];
  }

  // From front to back.
  public List<(Graphic Graphic, Rect Area)> UnderPointer() {
    List<GameObject> objects = Run.Now.Scenes.Objects(false);
    static bool TakesClicks(Graphic one) => one.raycastTarget && one.GetComponentInParent<GraphicRaycaster>() &&
                                            one.GetComponentsInParent<CanvasGroup>().All(group => group.blocksRaycasts);
    return [.. Drawn(objects, Camera.InUse(objects)).Select(one => (one.Graphic, one.Area))
        .Where(one => one.Area.Contains(Input.mousePosition) && TakesClicks(one.Graphic)).Reverse()];
  }

  private static string Plain(string? text) =>
      text?.Contains('<') == true ? Regex.Replace(text, "</?[a-zA-Z#][^>]*>", "") : text ?? "";

  private static IEnumerable<Canvas> Roots(List<GameObject> objects) => objects
      .Where(one => one.Place is RectTransform).Select(one => one.GetComponent<Canvas>()).OfType<Canvas>()
      .Where(canvas => canvas.IsLive && canvas.isRootCanvas).OrderBy(canvas => canvas.sortingOrder);

  private static GameObject? HandlerOf(GameObject part) => part.Place.Ancestry().Select(place => place.Owner)
      .FirstOrDefault(one => one.Components.Exists(script => script is IEventSystemHandler && script.IsLive));

  private static void Tell<T>(GameObject? target, Action<T> call) {
    foreach (T handler in target ? target!.GetComponents<T>() : []) {
      if (handler is Component { IsLive: true } script) Script.Guarded(() => call(handler), script);
    }
  }

  private static List<(Graphic Graphic, Rect Area, float Alpha)> Drawn(List<GameObject> objects, Camera? camera) {
    List<(Graphic, Rect, float)> drawn = [];
    void Visit(GameObject one, Camera? eye, float alpha) {
      if (!one.activeSelf || one.GetComponent<Canvas>() is { IsLive: false }) return;
      if (one.GetComponent<CanvasGroup>() is { IsLive: true } group) alpha *= Mathf.Clamp01(group.alpha);
      if (one.GetComponent<Graphic>() is { IsLive: true } graphic) {
        float own = Mathf.Clamp01(graphic.color.a) * (one.GetComponent<CanvasRenderer>()?.GetAlpha() ?? 1);
        drawn.Add((graphic, graphic.AreaSeenBy(eye), one.Place.lossyScale.x == 0 ? 0 : alpha * own));
      }
      foreach (Transform child in one.Place.Children) Visit(child.Owner, eye, alpha);
    }
    foreach (Canvas canvas in Roots(objects))
      Visit(canvas.Owner, canvas.renderMode == RenderMode.WorldSpace ? camera : null, 1);
    return drawn;
  }

  // Words that stand in the world, and things there that take a click.
  private static Patch? InWorld(GameObject one, Camera? camera) {
    (string? words, Color colour, bool takesClicks) = (null, Color.clear, false);
    foreach (Component part in one.Components) {
      if (!part.IsLive) continue;
      if (part is TextMesh mesh) (words, colour) = (mesh.text, mesh.color);
      if (part is TMPro.TextMeshPro text) (words, colour) = (text.Words, text.color);
      takesClicks |= part is MonoBehaviour { Script.TakesClicks: true };
    }
    if (words == null && !takesClicks || camera is null) return null;
    Vector3 place = one.GetComponent<Collider>()?.bounds.center ?? one.Place.position;
    place = one.GetComponent<GUIText>() ? Vector3.Scale(place, new(Screen.width, Screen.height, 0))
                                        : camera.WorldToScreenPoint(place);
    if (place.z < 0 || one.GetComponent<Renderer>() is { enabled: false }) colour.a = 0;
    return new(one.Id, words == null ? 's' : 't', new(place.x - 150, place.y - 20, 300, 40), colour, Plain(words),
               one.name, takesClicks ? one.Id : 0);
  }

  // A person would find a free spot on a button, so only what covers all of it is in the way.
  private GameObject? Clickable() {
    List<(Graphic Graphic, Rect Area)> under = EventSystem.current is null ? [] : UnderPointer();
    int first = under.FindIndex(one => HandlerOf(one.Graphic.Owner) is not null);
    if (first < 0) return null;
    if (Cursor.lockState == CursorLockMode.Locked) {
      Run.Now.Limits.Note("The cursor is still locked, so no button can be clicked; but Unity's editor frees it.");
      return null;
    }
    Rect area = under[first].Area;
    bool isCovered = under.Take(first).Any(over => over.Area.Contains(area.min) && over.Area.Contains(area.max));
    if (isCovered) Run.Now.Limits.Note("Something lies over a button on Playgrade's screen, and may not on another.");
    return isCovered ? null : HandlerOf(under[first].Graphic.Owner);
  }
}
