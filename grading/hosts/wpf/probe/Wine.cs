using System.Runtime.InteropServices;

namespace Playgrade.Probe;

// What Wine does differently from Windows, and how that is made up for.
internal static class Wine {
  // Wine 8 lists its own exception handlers at gs:[0]. .NET resumes after a `catch` without
  // telling it, so a dead one stays there and the next exception hangs the process. This empties
  // the list whenever .NET or C++ throws. It is machine code, as it runs inside the runtime.
  public static void ForgetDeadHandlers() {
    byte[] code = [
      0x48, 0x8B, 0x01,                    // mov rax, [rcx]       the exception's record
      0x8B, 0x00,                          // mov eax, [rax]       its code
      0x3D, 0x52, 0x43, 0x43, 0xE0,        // cmp eax, 0xE0434352  .NET's
      0x74, 0x0E,                          // je forget
      0x3D, 0x63, 0x73, 0x6D, 0xE0,        // cmp eax, 0xE06D7363  C++'s
      0x74, 0x07,                          // je forget
      0x3D, 0x78, 0x56, 0x34, 0x02,        // cmp eax, 0x02345678  the JIT compiler's
      0x75, 0x0D,                          // jne done
      0x65, 0x48, 0xC7, 0x04, 0x25, 0, 0, 0, 0, 0xFF, 0xFF, 0xFF, 0xFF,  // forget: mov gs:[0], -1
      0x31, 0xC0,                          // done: xor eax, eax   go on searching
      0xC3,                                // ret
    ];
    const int Committed = 0x3000;
    const int Executable = 0x40;
    nint memory = Native.VirtualAlloc(0, code.Length, Committed, Executable);
    Marshal.Copy(code, 0, memory, code.Length);
    Native.AddVectoredExceptionHandler(1, memory);
  }
}
