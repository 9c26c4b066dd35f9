namespace UnityEngine;

// Only Unity's own few are known. Any other has no shape here.
public class Mesh : Object {
  [Saved] internal PrimitiveType? Primitive;

  public Mesh() { }

  internal Mesh(PrimitiveType primitive) => (Primitive, name) = (primitive, primitive.ToString());

  public Bounds bounds => new(default, Primitive switch {
    PrimitiveType.Capsule or PrimitiveType.Cylinder => new(1, 2, 1),
    PrimitiveType.Plane => new(10, 0, 10),
    PrimitiveType.Quad => new(1, 1, 0),
    _ => Vector3.one,
  });
}

public class MeshFilter : Component {
  [field: Saved("m_Mesh")] public Mesh? sharedMesh { get; set; }
  public Mesh? mesh { get => sharedMesh; set => sharedMesh = value; }
}

[Cosmetic]
public class Shader : Object {
  public static Shader Find(string name) => new() { name = name };
  public static int PropertyToID(string name) => name.Length;
}

[Cosmetic]
public class Material : Object, IReadsItself {
  public Material() { }
  public Material(Shader? shader) => this.shader = shader;
  public Material(Material source) => (color, IsTransparent) = (source.color, source.IsTransparent);

  [field: Saved] public Color color { get; set; } = Color.white;
  public Shader? shader { get; set; }
  public Texture? mainTexture { get; set; }
  public Vector2 mainTextureOffset { get; set; }

  [field: Saved] internal bool IsTransparent { get; private set; }

  public Color GetColor(string name) => color;
  public float GetFloat(string name) => 0;
  public void Lerp(Material start, Material end, float t) => color = Color.Lerp(start.color, end.color, t);

  public void SetColor(string name, Color value) {
    if (name is "_Color" or "_BaseColor") color = value;
  }

  // Each version of Unity has its own way to write a property's name beside its value.
  void IReadsItself.Read(Map saved) {
    Map? Named(string name) => saved.Part("m_SavedProperties").Items("m_Colors").OfType<Map>()
        .Select(one => one.Find("data") as Map ?? one)
        .Select(one => (one.Part("first").Find("name") ?? one.Find("first")) as string == name ? one.Find("second")
                                                                                             : one.Find(name))
        .OfType<Map>().FirstOrDefault();
    IsTransparent = saved.Number("m_CustomRenderQueue") >= 3_000;
    if ((Named("_BaseColor") ?? Named("_Color")) is not Map own) return;
    color = new((float)own.Number("r"), (float)own.Number("g"), (float)own.Number("b"), (float)own.Number("a", 1));
  }
}

[Cosmetic]
public class Renderer : Component {
  private bool hasOwnMaterial;

  public bool enabled { get => IsEnabled; set => IsEnabled = value; }
  public bool isVisible => IsLive;
  [field: Saved("m_Materials")] public Material?[] sharedMaterials { get; set; } = [];
  public Material?[] materials { get => [material, .. sharedMaterials.Skip(1)]; set => sharedMaterials = value; }

  public Material? sharedMaterial {
    get => sharedMaterials.FirstOrDefault();
    set => (sharedMaterials, hasOwnMaterial) = ([value, .. sharedMaterials.Skip(1)], false);
  }

  // Reading it makes a copy that no other renderer has.
  public Material material {
    get {
      if (!hasOwnMaterial) sharedMaterial = sharedMaterial is Material shared ? new(shared) : new Material();
      hasOwnMaterial = true;
      return sharedMaterial!;
    }
    set => sharedMaterial = value;
  }

  public Bounds bounds => Bounds.Around(transform.position, Vector3.Scale(
      transform.lossyScale, GetComponent<MeshFilter>()?.sharedMesh?.bounds.extents ?? default), transform.rotation);

  internal Color Colour => sharedMaterial?.color ?? Color.white;
  internal bool IsClear => sharedMaterial is { IsTransparent: true, color.a: < 0.05f };
}

public class MeshRenderer : Renderer;
public class SkinnedMeshRenderer : Renderer;
public class SpriteRenderer : Renderer;
public class LineRenderer : Renderer;
public class TrailRenderer : Renderer;
public class ParticleSystemRenderer : Renderer;

[Cosmetic]
public class Texture : Object {
  public int width { get; set; } = 1;
  public int height { get; set; } = 1;
}

public class RenderTexture : Texture;

public class Texture2D : Texture {
  // The colour that a script gave it.
  internal Color? Fill;

  public Texture2D() { }
  public Texture2D(int width, int height, params object[] format) => (this.width, this.height) = (width, height);

  public static Texture2D whiteTexture => new() { Fill = Color.white };
  public static Texture2D blackTexture => new() { Fill = Color.clear };

  public void SetPixel(int x, int y, Color color) => Fill = color;
  public void Apply() { }
}
