using UnityEngine.UI;

namespace UnityEngine {
  public enum RenderMode { ScreenSpaceOverlay, ScreenSpaceCamera, WorldSpace }

  [RequireComponent(typeof(RectTransform))]
  public class Canvas : Behaviour {
    // A canvas of fixed pixels was laid out on the student's own screen, which may have been this much larger.
    private static readonly float[] LargerScreens = [1, 1.5f, 2, 3];

    [field: Saved("m_RenderMode")] public RenderMode renderMode { get; set; } = RenderMode.WorldSpace;
    [field: Saved("m_SortingOrder")] public int sortingOrder { get; set; }
    public Camera? worldCamera { get; set; }
    public float planeDistance { get; set; }
    public bool pixelPerfect { get; set; }
    public bool overrideSorting { get; set; }
    public float scaleFactor { get => transform.localScale.x; set { } }
    public bool isRootCanvas => transform.parent?.GetComponentInParent<Canvas>() is null;

    public static void ForceUpdateCanvases() { }

    internal override void LifeChanged() => Run.Now.Interface.NeedsLayout = true;

    internal void LayOut() {
      bool IsOnScreen(Graphic one) => new Rect(0, 0, Screen.width, Screen.height).Contains(one.AreaSeenBy(null).center);
      float? scaled = GetComponent<CanvasScaler>()?.Scale;
      foreach (float scale in scaled is float only ? [only] : LargerScreens.Select(one => 1 / one).Append(1)) {
        if (renderMode != RenderMode.WorldSpace) FillScreen(scale);
        foreach (LayoutGroup group in GetComponentsInChildren<LayoutGroup>().Where(one => one.IsLive)) group.LayOut();
        if (renderMode == RenderMode.WorldSpace || GetComponentsInChildren<Graphic>().All(IsOnScreen)) return;
      }
    }

    private void FillScreen(float scale) {
      if (transform is not RectTransform own) return;
      var screen = new Vector2(Screen.width, Screen.height);
      (own.anchorMin, own.anchorMax, own.pivot, own.sizeDelta) = (default, default, Vector2.one / 2, screen / scale);
      (own.localScale, own.localRotation, own.localPosition) = (Vector3.one * scale, Quaternion.identity, screen / 2);
    }
  }

  public class CanvasGroup : Behaviour {
    [Saved("m_Alpha")] public float alpha = 1;
    [Saved("m_Interactable")] public bool interactable = true;
    [Saved("m_BlocksRaycasts")] public bool blocksRaycasts = true;
    public bool ignoreParentGroups;
  }

  public class CanvasRenderer : Component {
    private (float From, float To, double Start, float Seconds) fade = (1, 1, 0, 0);

    public void SetAlpha(float alpha) => fade = (alpha, alpha, 0, 0);
    public void SetColor(Color color) => SetAlpha(color.a);

    public float GetAlpha() => fade.Seconds <= 0 ? fade.To
        : Mathf.Lerp(fade.From, fade.To, (float)(Run.Now.Clock.Real - fade.Start) / fade.Seconds);

    internal void FadeTo(float alpha, float seconds) => fade = (GetAlpha(), alpha, Run.Now.Clock.Real, seconds);
  }
}

namespace UnityEngine.UI {
  public class GraphicRaycaster : MonoBehaviour;

  [Cosmetic]
  public class CanvasScaler : MonoBehaviour {
    [Saved("m_UiScaleMode")] public ScaleMode uiScaleMode;
    [Saved("m_ReferenceResolution")] public Vector2 referenceResolution = new(800, 600);

    public enum ScaleMode { ConstantPixelSize, ScaleWithScreenSize, ConstantPhysicalSize }

    // So that all that the student laid out is on the screen.
    internal float? Scale => !IsLive || uiScaleMode != ScaleMode.ScaleWithScreenSize ? null
        : Math.Min(Screen.width / Math.Max(referenceResolution.x, 1),
            Screen.height / Math.Max(referenceResolution.y, 1));
  }

  // Its children get equal shares of its length, which keeps them apart and in their order.
  [Cosmetic]
  public abstract class LayoutGroup : MonoBehaviour {
    [Saved("m_Padding")] public RectOffset padding = new();

    internal override void LifeChanged() => Run.Now.Interface.NeedsLayout = true;

    internal void LayOut() {
      RectTransform[] children = [.. transform.Children.OfType<RectTransform>().Where(one => one.Owner.activeSelf)];
      bool isRow = this is HorizontalLayoutGroup;
      Vector2 along = isRow ? Vector2.right : Vector2.down, whole = (transform as RectTransform)?.rect.size ?? default;
      float share = Math.Max(whole[isRow ? 0 : 1] / Math.Max(children.Length, 1), 40);
      foreach ((int index, RectTransform child) in children.Index()) {
        Vector2 size = child.sizeDelta;
        child.anchorMin = child.anchorMax = child.pivot = Vector2.one / 2;
        child.anchoredPosition = along * share * (index - (children.Length - 1) / 2f);
        size = new(size.x > 0 ? size.x : Math.Max(whole.x, 160), size.y > 0 ? size.y : Math.Max(whole.y, 40));
        child.sizeDelta = isRow ? size with { x = Math.Min(size.x, share) } : size with { y = Math.Min(size.y, share) };
      }
    }
  }

  public class HorizontalLayoutGroup : LayoutGroup;
  public class VerticalLayoutGroup : LayoutGroup;
  public class GridLayoutGroup : LayoutGroup;
}
