namespace UnityEngine;

public enum CameraClearFlags { Skybox = 1, Color, SolidColor = 2, Depth, Nothing }
public enum CursorLockMode { None, Locked, Confined }

[Cosmetic]
public static class Screen {
  public static int width => 1280;
  public static int height => 720;
  public static bool fullScreen { get => false; set { } }
}

[Cosmetic]
public static class Cursor {
  public static bool visible { get => true; set { } }
  public static CursorLockMode lockState { get => Run.Now.Controls.Lock; set => Run.Now.Controls.Lock = value; }
}

[Cosmetic]
public class Camera : Behaviour {
  [Saved("m_TargetTexture")] internal Texture? Target = null;

  public static Camera? main => allCameras.FirstOrDefault(one => one.CompareTag("MainCamera"));
  public static Camera? current => main;
  public static Camera[] allCameras => [.. FindObjectsOfType<Camera>().Where(one => one.IsLive)];

  [field: Saved("field of view")] public float fieldOfView { get; set; } = 60;
  [field: Saved("m_Depth")] public float depth { get; set; }
  [field: Saved("m_ClearFlags")] public CameraClearFlags clearFlags { get; set; } = CameraClearFlags.Skybox;
  [field: Saved("m_BackGroundColor")] public Color backgroundColor { get; set; }
  [field: Saved("m_NormalizedViewPortRect")] public Rect rect { get; set; } = new(0, 0, 1, 1);
  [field: Saved("orthographic")] public bool orthographic { get; set; }
  [field: Saved("orthographic size")] public float orthographicSize { get; set; } = 5;
  [field: Saved("near clip plane")] public float nearClipPlane { get; set; } = 0.3f;
  [field: Saved("far clip plane")] public float farClipPlane { get; set; } = 1_000;
  public float aspect { get => (float)Screen.width / Screen.height; set { } }
  public int pixelWidth => Screen.width;
  public int pixelHeight => Screen.height;

  private static Vector3 Pixels => new(Screen.width, Screen.height, 1);
  private static Vector3 Middle => new Vector3(Screen.width, Screen.height) / 2;

  public Vector3 WorldToScreenPoint(Vector3 position) {
    Vector3 own = transform.InverseTransformDirection(position - transform.position);
    return (Middle + own / MetresInAPixel(own.z)) with { z = own.z };
  }

  public Vector3 ScreenToWorldPoint(Vector3 position) => transform.position +
      transform.rotation * (((position - Middle) * MetresInAPixel(position.z)) with { z = position.z });

  public Ray ScreenPointToRay(Vector3 pos) {
    Vector3 near = ScreenToWorldPoint(pos with { z = nearClipPlane });
    return new(near, ScreenToWorldPoint(pos with { z = nearClipPlane + 10 }) - near);
  }

  public Vector3 ScreenToViewportPoint(Vector3 position) =>
      new(position.x / Pixels.x, position.y / Pixels.y, position.z);
  public Vector3 ViewportToScreenPoint(Vector3 position) => Vector3.Scale(position, Pixels);
  public Vector3 WorldToViewportPoint(Vector3 position) => ScreenToViewportPoint(WorldToScreenPoint(position));
  public Vector3 ViewportToWorldPoint(Vector3 position) => ScreenToWorldPoint(ViewportToScreenPoint(position));
  public Ray ViewportPointToRay(Vector3 pos) => ScreenPointToRay(ViewportToScreenPoint(pos));

  // The one whose picture fills the screen in the end. Of two at one depth, Unity shows the one enabled last.
  internal static Camera? InUse(List<GameObject> objects) => objects.Select(one => one.GetComponent<Camera>())
      .OfType<Camera>().Where(one => one.IsLive && one.Target is null)
      .OrderBy(one => (one.rect.width * one.rect.height > 0.5, one.clearFlags < CameraClearFlags.Depth, one.depth))
      .LastOrDefault();

  internal override void LifeChanged() {
    if (IsLive && allCameras.Any(one => one != this && one.depth == depth && one.rect == rect && one.Target is null)) {
      Owner.Doubt = "Another camera has the same depth, and Unity does not say which of them is shown.";
      foreach (Camera other in allCameras.Where(one => one.depth == depth)) other.Owner.Doubt = Owner.Doubt;
    }
  }

  private float MetresInAPixel(float distance) =>
      (orthographic ? orthographicSize : distance * Mathf.Tan(fieldOfView * Mathf.Deg2Rad / 2)) / Middle.y;
}
