using System.Runtime.Loader;
using System.Threading;

namespace Playgrade.Unity;

// One run of the game. All that can change is kept here, and the student's scripts are loaded anew for each.
internal sealed class Run : SynchronizationContext {
  // By the seed. The first is the usual: one step of physics to each frame.
  private static readonly (int FramesPerSecond, float Friction)[] Conditions = [(50, 1), (144, 2), (30, 0.3f)];

  public static Run Now = null!;
  public static volatile int FramesOfAllRuns;

  public int LastId;
  public System.Random Chance;
  public bool HasQuit;
  private long elapsedMs;

  private Run(byte[] scripts, int seed) {
    Now = this;
    (int framesPerSecond, float friction) = Conditions[(seed + Conditions.Length - 1) % Conditions.Length];
    (Seed, Chance, Clock) = (seed, new(seed), new(framesPerSecond));
    Game = new AssemblyLoadContext(null).LoadFromStream(new MemoryStream(scripts));
    Physics = new(friction);
  }

  public int Seed { get; }
  public Assembly Game { get; }
  public Clock Clock { get; }
  public Simulation Physics { get; }
  public Scenes Scenes { get; } = new();
  public Scripts Scripts { get; } = new();
  public Dictionary<Type, Script> KnownScripts { get; } = [];
  public Coroutines Coroutines { get; } = new();
  public Invocations Invocations { get; } = new();
  public List<(double Due, Action Ring)> Alarms { get; } = [];
  public Assets Assets { get; } = new();
  public Controls Controls { get; } = new();
  public Interface Interface { get; } = new();
  public Dictionary<string, object> Preferences { get; } = [];
  public Edits Edits { get; } = new();
  public Limits Limits { get; } = new();
  public Reporter Reporter { get; } = new();
  public string DataFolder => field ??= Directory.CreateTempSubdirectory().FullName;

  public static void Begin(byte[] scripts, int seed) => SetSynchronizationContext(new Run(scripts, seed));

  // What follows an `await` runs in a later frame.
  public override void Post(SendOrPostCallback d, object? state) {
    if (Current == this) Alarms.Add((0, () => d(state)));
  }

  public void Take(string[] words) {
    if (words is ["edit", .. string[] edit]) Edits.Make(edit);
    if (words is ["down" or "up", string key]) Controls.Queue(KeyNames.Parse(key), words[0] == "down", null);
    if (words is ["press" or "release", string x, string y]) {
      var place = new Vector2((float)Map.Parse(x), Screen.height - (float)Map.Parse(y));
      Controls.Queue(KeyCode.Mouse0, words[0] == "press", place);
    }
  }

  public void Pass(int ms) {
    elapsedMs += ms;
    while (!HasQuit && (Clock.Frames + 1) * 1_000L <= elapsedMs * Clock.FramesPerSecond) PlayFrame();
  }

  // In the order that Unity's manual gives for its events.
  private void PlayFrame() {
    ++FramesOfAllRuns;
    if (Clock.Frames == 0) LoadFirstScene();
    Clock.BeginFrame();
    Scenes.LoadThoseAskedFor();
    Scripts.StartTheNew();
    Controls.BeginFrame();
    while (Clock.BeginFixedStep()) {
      Scripts.CallAll("FixedUpdate");
      Physics.Step();
      Coroutines.Resume(typeof(WaitForFixedUpdate));
      Scenes.DestroyThoseDue();
    }
    Interface.TakeInput();
    Scripts.CallAll("Update");
    Invocations.MakeThoseDue();
    Coroutines.Resume(null);
    foreach (var alarm in Alarms.FindAll(one => one.Due <= Clock.Real)) {
      Alarms.Remove(alarm);
      Script.Guarded(alarm.Ring);
    }
    Scenes.DestroyThoseDue();
    Scripts.CallAll("LateUpdate");
    Interface.Draw();
    Coroutines.Resume(typeof(WaitForEndOfFrame));
    Scenes.DestroyThoseDue();
  }

  private void LoadFirstScene() {
    CallInitialisers(when => when != RuntimeInitializeLoadType.AfterSceneLoad);
    Project project = Project.Here;
    foreach (string why in project.TroublesOfSettings()) Limits.Note(why, isLasting: true);
    string? first = Edits.FirstScene is string name ? project.SceneNamed(name) : project.Scenes.FirstOrDefault();
    if (first == null) Limits.Note("No scene to start with was found in the folder Assets.");
    Scenes.Request(first, 0);
    Scenes.LoadThoseAskedFor();
    CallInitialisers(when => when == RuntimeInitializeLoadType.AfterSceneLoad);
  }

  private void CallInitialisers(Predicate<RuntimeInitializeLoadType> isDue) {
    const BindingFlags statics = BindingFlags.Static | BindingFlags.Public | BindingFlags.NonPublic;
    foreach (MethodInfo method in Game.GetTypes().SelectMany(type => type.GetMethods(statics))) {
      if (method.GetCustomAttribute<RuntimeInitializeOnLoadMethodAttribute>() is { } mark && isDue(mark.loadType)) {
        Script.Guarded(() => method.Invoke(null, BindingFlags.DoNotWrapExceptions, null, null, null));
      }
    }
  }
}
