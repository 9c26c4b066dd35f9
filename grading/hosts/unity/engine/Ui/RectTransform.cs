namespace UnityEngine;

[Serializable]
public class RectOffset(int left = 0, int right = 0, int top = 0, int bottom = 0) {
  [Saved("m_Left")] public int left = left;
  [Saved("m_Right")] public int right = right;
  [Saved("m_Top")] public int top = top;
  [Saved("m_Bottom")] public int bottom = bottom;
}

public sealed class RectTransform : Transform {
  [Saved("m_AnchorMin")] private Vector2 lowAnchor = Vector2.one / 2;
  [Saved("m_AnchorMax")] private Vector2 highAnchor = Vector2.one / 2;
  [Saved("m_Pivot")] private Vector2 ownPivot = Vector2.one / 2;
  [Saved("m_AnchoredPosition")] private Vector2 shift;
  [Saved("m_SizeDelta")] private Vector2 extra = new(100, 100);

  public enum Axis { Horizontal, Vertical }

  public Vector2 anchorMin { get => lowAnchor; set => Change(ref lowAnchor, value, true); }
  public Vector2 anchorMax { get => highAnchor; set => Change(ref highAnchor, value, true); }
  public Vector2 pivot { get => ownPivot; set => Change(ref ownPivot, value, true); }
  public Vector2 anchoredPosition { get => shift; set => Change(ref shift, value, true); }
  public Vector2 sizeDelta { get => extra; set => Change(ref extra, value, true); }
  public Vector3 anchoredPosition3D { get => shift; set => anchoredPosition = value; }
  public Vector2 offsetMin { get => shift - extra * pivot; set => Span(value, offsetMax); }
  public Vector2 offsetMax { get => offsetMin + extra; set => Span(offsetMin, value); }

  public Rect rect {
    get {
      Vector2 size = Outer.size * (anchorMax - anchorMin) + extra;
      return new(-size * pivot, size);
    }
  }

  public override Vector3 localPosition {
    get => (Vector3)(Anchor + shift) + Vector3.forward * offset.z;
    set {
      anchoredPosition = (Vector2)value - Anchor;
      Change(ref offset, value, value.IsFinite);
    }
  }

  private Rect Outer => (parent as RectTransform)?.rect ?? default;
  private Vector2 Anchor => Outer.min + Outer.size * (anchorMin + (anchorMax - anchorMin) * pivot);

  public void SetSizeWithCurrentAnchors(Axis axis, float size) => sizeDelta +=
      axis == Axis.Horizontal ? new Vector2(size - rect.width, 0) : new Vector2(0, size - rect.height);

  private void Span(Vector2 low, Vector2 high) =>
      (sizeDelta, anchoredPosition) = (high - low, low + (high - low) * pivot);
}
