using UnityEngine.UI;

namespace UnityEngine {
  public enum FontStyle { Normal, Bold, Italic, BoldAndItalic }
  public enum TextAlignment { Left, Center, Right }

  public enum TextAnchor {
    UpperLeft, UpperCenter, UpperRight, MiddleLeft, MiddleCenter, MiddleRight, LowerLeft, LowerCenter, LowerRight,
  }

  // Words that stand in the world, or that Unity 4 put on the screen.
  [Cosmetic]
  public class TextMesh : Behaviour {
    [field: Saved("m_Text", "m_text")] public string text { get; set; } = "";
    [field: Saved("m_Color", "m_fontColor")] public Color color { get; set; } = Color.white;
  }

  public class GUIText : TextMesh;
}

namespace UnityEngine.UI {
  [Cosmetic, RequireComponent(typeof(RectTransform))]
  public class Graphic : MonoBehaviour {
    [field: Saved("m_fontColor", "m_Color")] public Color color { get; set; } = Color.white;
    [field: Saved("m_RaycastTarget")] public bool raycastTarget { get; set; } = true;
    [field: Saved("m_Material")] public Material? material { get; set; }
    public RectTransform rectTransform => (RectTransform)transform;
    public Canvas? canvas => GetComponentInParent<Canvas>();
    public CanvasRenderer canvasRenderer => GetComponent<CanvasRenderer>() ?? gameObject.AddComponent<CanvasRenderer>();

    internal virtual string? Words => null;
    // A picture of the student's, which may say anything and be of any opacity.
    internal virtual string? Picture => null;

    public void CrossFadeAlpha(float alpha, float duration, bool ignoreTimeScale) =>
        canvasRenderer.FadeTo(alpha, duration);

    public void CrossFadeColor(Color targetColor, float duration, bool ignoreTimeScale, bool useAlpha) {
      if (useAlpha) CrossFadeAlpha(targetColor.a, duration, ignoreTimeScale);
    }

    internal override void LifeChanged() => Run.Now.Interface.NeedsLayout = true;

    // On the screen, upwards from its lower left. The camera is for a canvas that stands in the world.
    internal Rect AreaSeenBy(Camera? camera) {
      Rect own = (Owner.Place as RectTransform)?.rect ?? default;
      Vector3 one = Owner.Place.TransformPoint(own.min), other = Owner.Place.TransformPoint(own.max);
      if (camera is not null) (one, other) = (camera.WorldToScreenPoint(one), camera.WorldToScreenPoint(other));
      return new(Vector2.Min(one, other), (other - one).Absolute);
    }
  }

  public class MaskableGraphic : Graphic;

  public class Text : MaskableGraphic {
    [field: Saved("m_Text")] public string? text { get => field ?? ""; set; }
    public int fontSize { get; set; } = 14;
    public Font? font { get; set; }
    public FontStyle fontStyle { get; set; }
    public TextAnchor alignment { get; set; }

    internal override string? Words => text;
  }

  public class Image : MaskableGraphic {
    [field: Saved("m_Sprite")] public Sprite? sprite { get; set; }
    [field: Saved("m_FillAmount")] public float fillAmount { get; set; } = 1;

    internal override string? Picture => sprite?.name is "" or null ? null : sprite.name;
  }

  public class RawImage : MaskableGraphic {
    [field: Saved("m_Texture")] public Texture? texture { get; set; }

    internal override string? Picture => texture?.name;
  }

  [Cosmetic] public class Shadow : MonoBehaviour;
  public class Outline : Shadow;
}

namespace TMPro {
  public enum FontStyles { Normal, Bold, Italic, Underline = 4 }
  public enum TextAlignmentOptions { TopLeft, Top, TopRight, Left, Center, Right, BottomLeft, Bottom, BottomRight,
      Midline }

  [Cosmetic] public class TMP_FontAsset : Object;

  public class TMP_Text : MaskableGraphic {
    [field: Saved("m_text")] public string? text { get; set; }
    public float alpha { get => color.a; set => color = color with { a = value }; }
    public float fontSize { get; set; } = 36;

    internal override string? Words => text ?? "";

    public void SetText(string sourceText, bool syncTextInputBox = true) => text = sourceText;

    public void SetText(string sourceText, params float[] numbers) =>
        text = System.Text.RegularExpressions.Regex.Replace(
        sourceText, @"\{(\d)[^}]*\}", place => $"{numbers.ElementAtOrDefault(place.Groups[1].Value[0] - '0')}");
  }

  public class TextMeshProUGUI : TMP_Text;
  public class TextMeshPro : TMP_Text;
  public class TMP_InputField : InputField;
  public class TMP_Dropdown : Dropdown;
}
