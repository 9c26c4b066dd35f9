using System.Runtime.InteropServices;
using System.Threading;

namespace Playgrade.Probe;

// Passes the turn from one thread to another. An event would cost several calls to Wine's server,
// and a wait for one would let the window's thread take messages.
internal sealed unsafe class Baton {
  private readonly int* isGiven = (int*)NativeMemory.AllocZeroed(sizeof(int));

  public void Give() {
    Volatile.Write(ref *isGiven, 1);
    Native.WakeByAddressSingle(isGiven);
  }

  public void Take() {
    int no = 0;
    while (Interlocked.Exchange(ref *isGiven, 0) == 0) {
      Native.WaitOnAddress(isGiven, &no, sizeof(int), Native.Forever);
    }
  }
}
