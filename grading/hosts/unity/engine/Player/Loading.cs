namespace Playgrade.Unity;

// Lasts while a file is read or its objects are made. That time is Playgrade's, so it never counts as a game's hang.
internal sealed class Loading : IDisposable {
  private static volatile int open, finished;

  public Loading() => ++open;

  public static bool IsUnderWay => open > 0;
  public static int Finished => finished;

  public void Dispose() {
    ++finished;
    --open;
  }
}
