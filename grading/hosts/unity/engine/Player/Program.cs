using System.Runtime.InteropServices;
using System.Threading;

namespace Playgrade.Unity;

// Plays the project in the current folder, one run after another.
//
//   UnityEngine SCRIPTS MOST_CPU_MS_OF_A_FRAME BULLET
//
// It is sent lines of these forms, whose columns are split by tabs:
//
//   start SEED                  a new run, in which no scene is loaded until time passes
//   pass MS EVENT...            the events, and then the time
//   look MS EVENT...            the same, answered with a scene; see Reporter.cs
//
// An event is `down KEY`, `up KEY`, `press X Y`, `release X Y` or `edit ...`.
internal static class Program {
  private static readonly StreamWriter Answers = new(Console.OpenStandardOutput(), bufferSize: 1 << 16);

  private static void Main(string[] arguments) {
    CultureInfo.CurrentCulture = CultureInfo.InvariantCulture;
    var requests = new StreamReader(Console.OpenStandardInput());
    Console.SetIn(TextReader.Null);
    Console.SetOut(TextWriter.Null);
    NativeLibrary.SetDllImportResolver(typeof(Program).Assembly,
                                       (name, _, _) => name == Bullet.Library ? NativeLibrary.Load(arguments[2]) : 0);
    TimeSpan mostCpu = TimeSpan.FromMilliseconds(Map.Parse(arguments[1]));
    new Thread(() => EndIfStuck(mostCpu)) { IsBackground = true }.Start();
    AppDomain.CurrentDomain.UnhandledException += (_, args) =>
        End($"broken\t{Limits.Describe((Exception)args.ExceptionObject)}");
    byte[] scripts = File.ReadAllBytes(arguments[0]);
    while (requests.ReadLine()?.Split('\t') is [string verb, string number, .. string[] events]) {
      if (verb == "start") {
        Run.Begin(scripts, (int)Map.Parse(number));
        continue;
      }
      foreach (string one in events) Run.Now.Take(one.Split(' '));
      Run.Now.Pass((int)Map.Parse(number));
      if (verb != "look") continue;
      Run.Now.Reporter.WriteScene(Answers);
      Answers.Flush();
    }
    Environment.Exit(0);
  }

  private static void EndIfStuck(TimeSpan mostCpu) {
    (long progress, TimeSpan since) = (-1, TimeSpan.Zero);
    while (true) {
      Thread.Sleep(250);
      TimeSpan used = Environment.CpuUsage.TotalTime;
      long now = Run.FramesOfAllRuns + Loading.Finished;
      if (now != progress) (progress, since) = (now, used);
      if (used - since >= mostCpu) End(Loading.IsUnderWay ? "broken\tfile that took too long to load" : "stuck");
    }
  }

  private static void End(string why) {
    Answers.Write($"{why}\n");
    Answers.Flush();
    Environment.Exit(0);
  }
}
