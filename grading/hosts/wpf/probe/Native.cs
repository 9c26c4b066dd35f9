using System.Diagnostics.CodeAnalysis;
using System.Runtime.InteropServices;

[assembly: DefaultDllImportSearchPaths(DllImportSearchPath.System32)]

namespace Playgrade.Probe;

// The Windows functions that the probe calls.
internal static unsafe class Native {
  public const nint ThisProcess = -1;
  public const int Forever = -1;

  public delegate bool WindowVisitor(nint window, nint unused);

  // Windows' INPUT, for 64 bits.
  [StructLayout(LayoutKind.Explicit, Size = 40)]
  public struct Input {
    [FieldOffset(0)] public int IsKey;
    [FieldOffset(8)] public short Key;
    [FieldOffset(10)] public short Scan;
    [FieldOffset(12)] public int KeyFlags;
    [FieldOffset(16)] public int KeyTime;
    [FieldOffset(8)] public int X;
    [FieldOffset(12)] public int Y;
    [FieldOffset(20)] public int MouseFlags;
    [FieldOffset(24)] public int MouseTime;
  }

  // Stops this thread for good. Unlike a managed wait, it takes no messages.
  [DoesNotReturn]
  public static void Rest() {
    while (true) Sleep(Forever);
  }

  [DllImport("kernel32")] public static extern nint AddVectoredExceptionHandler(int isFirst, nint handler);
  [DllImport("kernel32")] public static extern int GetCurrentThreadId();
  [DllImport("kernel32")] public static extern void Sleep(int ms);
  [DllImport("kernel32")] public static extern void TerminateProcess(nint process, int status);
  [DllImport("kernel32")] public static extern nint VirtualAlloc(nint at, nint size, int how, int access);
  [DllImport("kernel32")] public static extern int WaitForMultipleObjects(int count, nint[] handles, bool all, int ms);
  [DllImport("kernelbase")] public static extern void WaitOnAddress(int* address, int* unwanted, nint size, int ms);
  [DllImport("kernelbase")] public static extern void WakeByAddressSingle(int* address);

  [DllImport("user32")] public static extern void DestroyWindow(nint window);
  [DllImport("user32")] public static extern void EnumThreadWindows(int thread, WindowVisitor visit, nint unused);
  [DllImport("user32")] public static extern nint GetForegroundWindow();
  [DllImport("user32")] public static extern int GetSystemMetrics(int which);
  [DllImport("user32")] public static extern bool IsWindowEnabled(nint window);
  [DllImport("user32")] public static extern int MapVirtualKeyW(int code, int how);
  [DllImport("user32")] public static extern void PostMessageW(nint window, int message, nint first, nint second);
  [DllImport("user32")] public static extern void SendInput(int count, in Input input, int size);
  [DllImport("user32")] public static extern void SetCaretBlinkTime(int ms);
  [DllImport("user32")] public static extern void SetForegroundWindow(nint window);
  [DllImport("user32")] public static extern void SetWindowLongPtrW(nint window, int which, nint value);
  [DllImport("user32")] public static extern short VkKeyScanW(ushort letter);
}
