using System;
using System.Diagnostics;
using System.Media;
using System.Windows;
using System.Windows.Controls;
using System.Windows.Media;

namespace Playgrade.Probe.StandIns;

[Replaces("System.Windows.MessageBox")]
public static class MessageBoxes {
  public static MessageBoxResult Show(string text) => Show(text, "");
  public static MessageBoxResult Show(string text, string caption) => Show(text, caption, MessageBoxButton.OK);
  public static MessageBoxResult Show(string text, string caption, MessageBoxButton choice) =>
      Dialog.Ask(text, caption, choice);
  public static MessageBoxResult Show(string text, string caption, MessageBoxButton choice, MessageBoxImage _) =>
      Show(text, caption, choice);
  public static MessageBoxResult Show(string text, string caption, MessageBoxButton choice,
      MessageBoxImage _, MessageBoxResult _1) => Show(text, caption, choice);
  public static MessageBoxResult Show(string text, string caption, MessageBoxButton choice,
      MessageBoxImage _, MessageBoxResult _1, MessageBoxOptions _2) => Show(text, caption, choice);
  public static MessageBoxResult Show(Window _, string text) => Show(text);
  public static MessageBoxResult Show(Window _, string text, string caption) => Show(text, caption);
  public static MessageBoxResult Show(Window _, string text, string caption, MessageBoxButton choice) =>
      Show(text, caption, choice);
  public static MessageBoxResult Show(Window _, string text, string caption, MessageBoxButton choice,
      MessageBoxImage _1) => Show(text, caption, choice);
  public static MessageBoxResult Show(Window _, string text, string caption, MessageBoxButton choice,
      MessageBoxImage _1, MessageBoxResult _2) => Show(text, caption, choice);
}

// Sound is left out.
[Replaces("System.Media.SoundPlayer")]
public static class SoundPlayers {
  public static void Load(SoundPlayer _) { }
  public static void LoadAsync(SoundPlayer _) { }
  public static void Play(SoundPlayer _) { }
  public static void PlayLooping(SoundPlayer _) { }
  public static void PlaySync(SoundPlayer _) { }
  public static void Stop(SoundPlayer _) { }
}

[Replaces("System.Windows.Media.MediaPlayer")]
public static class MediaPlayers {
  public static void Open(MediaPlayer _, Uri _1) { }
  public static void Play(MediaPlayer _) { }
  public static void Pause(MediaPlayer _) { }
  public static void Stop(MediaPlayer _) { }
  public static void Close(MediaPlayer _) { }
  public static void SetPosition(MediaPlayer _, TimeSpan _1) { }
  public static void SetVolume(MediaPlayer _, double _1) { }
}

[Replaces("System.Windows.Controls.MediaElement")]
public static class MediaElements {
  public static void Play(MediaElement _) { }
  public static void SetSource(MediaElement _, Uri _1) { }
}

[Replaces("System.Console")]
public static class Beeps {
  public static void Beep() { }
  public static void Beep(int _, int ms) => Threads.Sleep(ms);
}

// Some games restart by starting themselves anew.
[Replaces("System.Diagnostics.Process")]
public static class Processes {
  public static Process? Start(string _) => Refuse();
  public static Process? Start(string _, string _1) => Refuse();
  public static Process? Start(ProcessStartInfo _) => Refuse();

  private static Process? Refuse() {
    Run.Current.End("unsure\tThe program starts another program, or itself anew, which Playgrade does not follow.");
    return null;
  }
}
