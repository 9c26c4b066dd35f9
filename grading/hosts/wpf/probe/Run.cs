using System;
using System.Collections.Generic;
using System.Diagnostics.CodeAnalysis;
using System.IO;
using System.Reflection;
using System.Runtime.InteropServices;
using System.Runtime.Loader;
using System.Threading;
using System.Windows.Threading;

namespace Playgrade.Probe;

// One run of the student's program. It has a thread and a copy of the assembly to itself, and so
// its own dispatcher and static fields. When it is over its threads are left to sleep, wherever
// they are, as nothing else would stop the student's code for sure.
internal sealed class Run {
  private const int StackBytes = 4 << 20;

  private static readonly Baton Over = new();

  private readonly SortedSet<string> doubts = new(StringComparer.Ordinal);

  private Run(int seed) {
    Current = this;
    Seed = seed;
    Chance = new Random(seed);
    Frames = new Frames(Dispatcher, Clock);
    Desktop = new Desktop(Dispatcher);
    Input = new Input(Desktop, Clock);
    Pump = new Pump(this);
  }

  [AllowNull] public static Run Current { get; private set; }

  public int Seed { get; }
  public Random Chance { get; }
  public Dispatcher Dispatcher { get; } = Dispatcher.CurrentDispatcher;
  public Clock Clock { get; } = new();
  public Fibers Fibers { get; } = new();
  public Frames Frames { get; }
  public Desktop Desktop { get; }
  public Input Input { get; }
  public Pump Pump { get; }
  public IReadOnlyCollection<string> Doubts => doubts;

  // Set by a fiber, for the window's thread to act on.
  public string? Ending { get; private set; }

  // Returns once the run is over.
  public static void Play(string path, int seed) {
    var thread = new Thread(() => new Run(seed).CallMain(path), StackBytes);
    thread.SetApartmentState(ApartmentState.STA);
    thread.Start();
    Over.Take();
  }

  public void Doubt(string why) {
    lock (doubts) doubts.Add(why);
  }

  [DoesNotReturn]
  public void End(string ending) {
    if (Dispatcher.CheckAccess()) {
      Host.Send($"ended\t{ending}\n");
      Retire();
    }
    Ending = ending;
    if (Fiber.Own is Fiber fiber) fiber.Park();
    Host.Quit($"ended\t{ending}");
  }

  [DoesNotReturn]
  public void Exit() => End("exited\tThe program closed itself.");

  // Called on the window's thread. Its windows go without the student's code being told.
  [DoesNotReturn]
  public void Retire() {
    const int Procedure = -4;
    nint ignoring = NativeLibrary.GetExport(NativeLibrary.Load("user32"), "DefWindowProcW");
    var windows = new List<nint>();
    Native.EnumThreadWindows(Native.GetCurrentThreadId(), (window, _) => {
      Native.SetWindowLongPtrW(window, Procedure, ignoring);
      windows.Add(window);
      return true;
    }, 0);
    windows.ForEach(Native.DestroyWindow);
    Input.ReleaseAll();
    Over.Give();
    Native.Rest();
  }

  private void CallMain(string path) {
    var context = new AssemblyLoadContext(null);
    context.Resolving += (_, name) => {
      string beside = Path.Combine(Path.GetDirectoryName(path)!, name.Name + ".dll");
      if (!File.Exists(beside)) return null;
      if (Library.KeepsItsOwnTime(beside)) {
        Doubt($"The library {name.Name} has timers that Playgrade does not control.");
      }
      return context.LoadFromAssemblyPath(beside);
    };
    context.EnterContextualReflection();
    Assembly assembly = context.LoadFromAssemblyPath(path);
    Framework.Adopt(assembly);
    MethodInfo main = assembly.EntryPoint!;
    object[] arguments = main.GetParameters().Length == 0 ? [] : [Array.Empty<string>()];
    main.Invoke(null, BindingFlags.DoNotWrapExceptions, null, arguments, null);
    Exit();
  }
}
