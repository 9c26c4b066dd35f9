using System.Buffers.Binary;
using System.Text;

namespace Playgrade.Unity;

// Unity's binary files, from Unity 5 on. Each describes the layout of its own objects, as a tree of fields.
internal sealed class BinaryFile(byte[] bytes) : BinaryReader(new MemoryStream(bytes)) {
  private const int OldestVersion = 14, NewestVersion = 22, DeepestNesting = 64;
  private const int ClassOfScripts = 114, AlignsAfter = 0x4000;

  // The names that no file spells out. Each is known by its offset in this text.
  private const string CommonNames =
      "AABB,AnimationClip,AnimationCurve,AnimationState,Array,Base,BitField,bitset,bool,char,ColorRGBA,Component," +
      "data,deque,double,dynamic_array,FastPropertyName,first,float,Font,GameObject,Generic Mono,GradientNEW,GUID," +
      "GUIStyle,int,list,long long,map,Matrix4x4f,MdFour,MonoBehaviour,MonoScript,m_ByteSize,m_Curve," +
      "m_EditorClassIdentifier,m_EditorHideFlags,m_Enabled,m_ExtensionPtr,m_GameObject,m_Index,m_IsArray," +
      "m_IsStatic,m_MetaFlag,m_Name,m_ObjectHideFlags,m_PrefabInternal,m_PrefabParentObject,m_Script," +
      "m_StaticEditorFlags,m_Type,m_Version,Object,pair,PPtr<Component>,PPtr<GameObject>,PPtr<Material>," +
      "PPtr<MonoBehaviour>,PPtr<MonoScript>,PPtr<Object>,PPtr<Prefab>,PPtr<Sprite>,PPtr<TextAsset>,PPtr<Texture>," +
      "PPtr<Texture2D>,PPtr<Transform>,Prefab,Quaternionf,Rectf,RectInt,RectOffset,second,set,short,size,SInt16," +
      "SInt32,SInt64,SInt8,staticvector,string,TextAsset,TextMesh,Texture,Texture2D,Transform,TypelessData,UInt16," +
      "UInt32,UInt64,UInt8,unsigned int,unsigned long long,unsigned short,vector,Vector2f,Vector3f,Vector4f," +
      "m_ScriptingClassIdentifier,Gradient,Type*,int2_storage,int3_storage,BoundsInt,m_CorrespondingSourceObject," +
      "m_PrefabInstance,m_PrefabAsset,FileSize,Hash128,";

  private readonly List<string?> guids = [null];
  private int version;
  private long valuesLeft = 2L * bytes.Length;

  public List<Entry> ReadEntries() {
    Skip(8);
    version = BinaryPrimitives.ReverseEndianness(ReadInt32());
    if (version is < OldestVersion or > NewestVersion) {
      throw new InvalidDataException("it is neither text nor in the binary form of Unity 5 or later");
    }
    long start = BinaryPrimitives.ReverseEndianness(ReadUInt32());
    Skip(4);
    if (version >= 22) start = BinaryPrimitives.ReadInt64BigEndian(ReadBytes(28).AsSpan(12));
    SkipText();
    Skip(4);
    if (!ReadBoolean()) throw new InvalidDataException("it was made for a player, and does not describe its objects");
    List<Layout> layouts = Many(ReadLayout);
    List<(long Id, long Offset, Layout Layout, bool IsStripped)> places = Many(() => ReadPlace(layouts));
    Project.RequireFewEnough(places.Count);
    Many(() => Skip(4) + Align() + Skip(8));
    guids.AddRange(Many(ReadGuid));
    return places.ConvertAll(place => {
      BaseStream.Position = start + place.Offset;
      return new Entry(place.Id, place.Layout.Root.Type, ReadValue(place.Layout.Root) as Map ?? [], place.IsStripped);
    });
  }

  private long Skip(long count) => BaseStream.Position += count;
  private long Align() => Skip(-BaseStream.Position & 3);
  private long SkipText() => Skip(Math.Max(bytes.AsSpan((int)BaseStream.Position).IndexOf((byte)0), 0) + 1);
  private List<T> Many<T>(Func<T> read) => [.. Enumerable.Range(0, ReadCount()).Select(_ => read())];

  private int ReadCount() {
    int count = ReadInt32();
    return count >= 0 && count <= bytes.Length - BaseStream.Position ? count : throw new EndOfStreamException();
  }

  private Layout ReadLayout() {
    int classId = ReadInt32();
    bool isStripped = version >= 16 && ReadBoolean();
    Skip((version >= 17 ? 2 : 0) + (classId < 0 || classId == ClassOfScripts ? 32 : 16));
    (int count, int textSize, int nodeSize) = (ReadCount(), ReadCount(), version >= 19 ? 32 : 24);
    byte[] nodes = ReadBytes(checked(count * nodeSize));
    string text = Encoding.Latin1.GetString(ReadBytes(textSize)).Replace('\0', ',');
    if (version >= 21) Many(ReadInt32);
    string NameAt(int place) {
      int offset = BitConverter.ToInt32(nodes, place);
      string names = offset < 0 ? CommonNames : text;
      offset &= int.MaxValue;
      return offset < names.Length ? names[offset..names.IndexOf(',', offset)] : "";
    }
    var path = new Field[DeepestNesting];
    for (int at = 0; at < nodes.Length; at += nodeSize) {
      int level = nodes[at + 2];
      path[level] = new(NameAt(at + 4), NameAt(at + 8), (nodes[at + 3] & 1) != 0, BitConverter.ToInt32(nodes, at + 12),
                        (BitConverter.ToInt32(nodes, at + 20) & AlignsAfter) != 0, []);
      if (level > 0) path[level - 1].Parts.Add(path[level]);
    }
    return new(classId, path[0], isStripped);
  }

  private (long, long, Layout, bool) ReadPlace(List<Layout> layouts) {
    Align();
    (long id, long offset, _, int type) =
        (ReadInt64(), version >= 22 ? ReadInt64() : ReadUInt32(), ReadInt32(), ReadInt32());
    Skip((version < 16 ? 2 : 0) + (version < 17 ? 2 : 0));
    bool isStripped = version is 15 or 16 && ReadBoolean();
    Layout layout = version >= 16 ? layouts[type] : layouts.First(one => one.ClassId == type);
    return (id, offset, layout, isStripped || layout.IsStripped);
  }

  // A .meta file writes each byte's low digit first.
  private string ReadGuid() {
    SkipText();
    string guid = Convert.ToHexStringLower([.. ReadBytes(16).Select(one => (byte)(one << 4 | one >> 4))]);
    Skip(4);
    SkipText();
    return guid;
  }

  private object ReadValue(Field field) {
    if (--valuesLeft < 0) throw new InvalidDataException("it describes more than it holds");
    object value = field.Parts.Count == 0 ? ReadNumber(field).ToString(CultureInfo.InvariantCulture)
        : field.IsArray && field.Parts[^1].Type == "char" ? Encoding.UTF8.GetString(ReadBytes(ReadCount()))
        : field.IsArray ? Many(() => ReadValue(field.Parts[^1]))
        : field.Parts is [{ IsArray: true } array] ? ReadValue(array)
        : ReadMap(field);
    if (field.Aligns) Align();
    return value;
  }

  private object ReadMap(Field field) {
    Map map = [];
    foreach (Field part in field.Parts) map[part.Name] = ReadValue(part);
    if (!field.Type.StartsWith("PPtr<", StringComparison.Ordinal)) return map;
    return new Reference(long.Parse(map.Text("m_PathID"), CultureInfo.InvariantCulture),
                         guids[(int)map.Number("m_FileID")]);
  }

  private IConvertible ReadNumber(Field field) => field switch {
    { Type: "float" } => (IConvertible)ReadSingle(),
    { Type: "double" } => ReadDouble(),
    { Size: 1 } => ReadByte(),
    { Size: 2 } => ReadInt16(),
    { Size: 4 } => ReadInt32(),
    { Size: 8 } => ReadInt64(),
    _ => 0,
  };

  private sealed record Field(string Type, string Name, bool IsArray, int Size, bool Aligns, List<Field> Parts);
  private sealed record Layout(int ClassId, Field Root, bool IsStripped);
}
