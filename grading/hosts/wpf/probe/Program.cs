using System;
using System.IO;
using System.Text;

namespace Playgrade.Probe;

// Plays one student's program any number of times, as hosts/wpf/sandbox.cpp asks.
internal static class Program {
  private static void Main(string[] arguments) {
    Wine.ForgetDeadHandlers();
    string top = Environment.CurrentDirectory;
    string assembly = Path.GetFullPath(File.ReadAllText(arguments[0]));
    string folder = Path.GetDirectoryName(assembly) + @"\";
    AppContext.SetData("APP_CONTEXT_BASE_DIRECTORY", folder);
    Encoding.RegisterProvider(CodePagesEncodingProvider.Instance);
    Console.SetIn(TextReader.Null);
    Console.SetOut(TextWriter.Null);
    Console.SetError(TextWriter.Null);
    AppDomain.CurrentDomain.UnhandledException += (_, news) => Crash.Report(news.ExceptionObject);
    Watchdog.Start(TimeSpan.FromMilliseconds(Host.Number(arguments[1])));

    var files = new FileWatch(top, @"C:\users");
    for (int runs = 0; ; ++runs) {
      int seed = Host.AwaitStart();
      if (runs > 0 && (Look.AreUsedUp || Environment.WorkingSet > Host.Number(arguments[2]) || !files.PutBack())) {
        Host.Quit("spent");
      }
      Host.Send("started\n");
      Environment.CurrentDirectory = folder;
      Run.Play(assembly, seed);
    }
  }
}
