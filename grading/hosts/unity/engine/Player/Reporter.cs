using System.Text.RegularExpressions;

namespace Playgrade.Unity;

// Writes what the game shows: the lines of grading/scene/world_wire.hpp, and then those of wire.hpp for what lies on
// the screen. It changes nothing in the game, as not every step is looked at.
internal sealed class Reporter {
  private const int MostBodies = 5_000, MostNodes = 500;
  private const RigidbodyConstraints Anchored =
      RigidbodyConstraints.FreezePositionX | RigidbodyConstraints.FreezePositionZ;

  private readonly Dictionary<int, (Body Body, int Look)> sent = [];
  private readonly Dictionary<(char, int, string), int> looks = [];
  private int lookNumber;
  private int loadsSeen;

  [Flags]
  private enum Has { Solid = 1, Trigger = 2, Weight = 4, Camera = 8, Particles = 16, Script = 32, OnScreen = 64 }

  public void WriteScene(TextWriter lines) {
    Run run = Run.Now;
    if (run.HasQuit) {
      lines.Write("quit\n");
      return;
    }
    List<GameObject> objects = run.Scenes.Objects(false);
    Camera? camera = Camera.InUse(objects);
    int sky = camera is { clearFlags: not CameraClearFlags.Skybox } ? camera.backgroundColor.Rgb : -1;
    float light = objects.Sum(one => one.GetComponent<Light>() is { IsLive: true } lamp ? lamp.Brightness : 0);
    lines.Write($"s\t{Clean(run.Scenes.Active.Name)}\t{run.Scenes.Loads}\t{sky}\t{camera?.fieldOfView ?? 60:0}\t" +
                $"{Whole(light * 100)}\t{run.Limits.UnshownChanges}\t{Clean(run.Limits.Error)}\n");
    WriteBodies(lines, objects, camera);
    foreach ((string name, double value) in loadsSeen != run.Scenes.Loads ? run.Edits.Seen : []) {
      if (double.IsInteger(value)) lines.Write($"v\t{name}\t{Whole((float)value)}\n");
    }
    loadsSeen = run.Scenes.Loads;
    lines.Write($"end\nw\t{Screen.width}\t{Screen.height}\t0\t0\n");
    foreach (string doubt in run.Limits.Doubts) lines.Write($"d\t{Clean(doubt)}\n");
    foreach (Patch patch in run.Interface.Patches(objects, camera).Take(MostNodes)) WriteNode(lines, patch);
    lines.Write("end\n");
  }

  private static string Clean(string text) =>
      text.Length <= 200 && !text.Any(char.IsControl) ? text
          : Regex.Replace(text[..Math.Min(text.Length, 200)], @"\p{Cc}+", " ");

  private static int Whole(float value) => (int)Math.Clamp(MathF.Round(value), -5e8f, 5e8f);
  private static string Millis(Vector3 v) => $"{Whole(v.x * 1e3f)}\t{Whole(v.y * 1e3f)}\t{Whole(v.z * 1e3f)}";

  private static Body Describe(GameObject one, Camera? camera) {
    Transform place = one.Place;
    var body = new Body(place.parent?.Owner.Id ?? 0, one.name, one.Tag, one.Doubt) {
      Position = place.position, Rotation = place.rotation, Scale = place.lossyScale,
      Has = place is RectTransform ? Has.OnScreen : 0,
    };
    foreach (Component part in one.Components) {
      if (!part.IsLive) continue;
      if (part is Collider { HasShape: true } collider) {
        Bounds bounds = collider.bounds;
        if ((body.Has & (Has.Solid | Has.Trigger)) != 0) bounds.Encapsulate(new Bounds(body.Middle, body.Extent));
        (body.Middle, body.Extent) = (bounds.center, bounds.size);
      }
      if (part is MeshRenderer renderer && one.GetComponent<MeshFilter>()?.sharedMesh is var mesh) {
        body.Shape = mesh?.Primitive?.ToString() ?? (mesh is not null || one.Doubt != null ? "Model" : null);
        body.Colour = renderer.Colour.Rgb;
        if (renderer.IsClear) body.Shape = null;
      }
      body.Has |= part switch {
        Collider { HasShape: true } shaped => shaped.isTrigger ? Has.Trigger : Has.Solid,
        Rigidbody { isKinematic: false } mover when !mover.constraints.HasFlag(Anchored) => Has.Weight,
        Camera when part == camera => Has.Camera,
        ParticleSystem { IsShowing: true } => Has.Particles,
        MonoBehaviour { Script.IsStudents: true } => Has.Script,
        _ => 0,
      };
    }
    return body;
  }

  private void WriteBodies(TextWriter lines, List<GameObject> objects, Camera? camera) {
    ++lookNumber;
    if (objects.Count > MostBodies) lines.Write("f\n");
    foreach (GameObject one in objects.Take(MostBodies)) {
      Body body = Describe(one, camera);
      bool isSame = sent.TryGetValue(one.Id, out var before) && before.Body == body;
      sent[one.Id] = (body, lookNumber);
      if (isSame) continue;
      Quaternion turn = body.Rotation;
      lines.Write($"b\t{one.Id}\t{body.Parent}\t{(int)body.Has}\t{body.Shape}\t{body.Colour}\t" +
                  $"{Millis(body.Position)}\t{Millis(body.Scale)}\t" +
                  $"{Millis(new Vector3(turn.x, turn.y, turn.z) * 1e3f)}\t{Whole(turn.w * 1e6f)}\t" +
                  $"{Millis(body.Middle)}\t{Millis(body.Extent)}\t{Clean(body.Name)}\t{Clean(body.Tag)}\t" +
                  $"{body.Doubt}\n");
    }
    foreach ((int id, var last) in sent) {
      if (last.Look != lookNumber && sent.Remove(id)) lines.Write($"x\t{id}\n");
    }
  }

  private void WriteNode(TextWriter lines, Patch patch) {
    (char Role, int Rgb, string Text) look = (patch.Role, patch.Colour.Rgb, Clean(patch.Text));
    if (!looks.TryGetValue(look, out int number)) {
      looks[look] = number = looks.Count;
      lines.Write($"l\t{look.Role}\t#{look.Rgb:x6}\t\t{look.Text}\t0\t\n");
    }
    Rect area = patch.Area;
    lines.Write($"p\t{patch.Id}\t{number}\t{Whole(area.x)}\t{Whole(Screen.height - area.yMax)}\t{Whole(area.width)}\t" +
                $"{Whole(area.height)}\t{Whole(patch.Colour.a * 100)}\t0\t{patch.Button}\t0\t" +
                $"{(patch.IsEnabled ? 1 : 0)}\t0\t{Clean(patch.Name)}\n");
  }

  private record struct Body(int Parent, string Name, string Tag, string? Doubt) {
    public Has Has;
    public string? Shape;
    public int Colour;
    public Vector3 Position, Scale, Middle, Extent;
    public Quaternion Rotation;
  }
}
