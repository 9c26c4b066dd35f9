#include "grading/builds/other_platforms.hpp"

#include <fnmatch.h>

#include <algorithm>

#include "embedded/other_libc_stand_in.hpp"
#include "grading/builds/sources.hpp"

namespace grading::builds {
namespace {

// Each is a list of patterns for fnmatch, parted by spaces. A name that starts with an underscore
// is reserved for the compiler and its library.
constexpr std::string_view windows_names =
    "_* *_s itoa ltoa ultoa lltoa strupr strlwr strrev strset strnset stricmp strnicmp strcmpi "
    "memicmp wcsicmp getch getche kbhit putch cprintf cputs cscanf clrscr gotoxy textcolor "
    "randomize flushall filelength errno_t rsize_t Sleep Beep PlaySound* mciSend* MessageBox* "
    "[GS]etConsole* [GS]etStdHandle Get*KeyState GetTickCount* GetLastError Get[LS]*Time "
    "QueryPerformance* [RW]*Console* Fill*Console* Flush*Console* [GS]etCursor* *Directory[AW] "
    "CreateFile* CreateThread CloseHandle Find*File* ZeroMemory MultiByteTo* WideCharTo* "
    "timeGetTime "
    "WinMain* WINAPI HANDLE HWND BOOL BYTE WORD DWORD UINT COORD TCHAR WCHAR LP*STR TEXT MAX_PATH "
    "SYSTEMTIME LARGE_INTEGER CONSOLE_* VK_* STD_*_HANDLE [BF]*GROUND_* CP_*";
constexpr std::string_view macos_names =
    "isnumber ishexnumber isideogram isphonogram isrune isspecial digittoint arc4random* "
    "srand*dev strlc* wcslc* strnstr strtonum strmode reallocf fgetln fpurge funopen heapsort "
    "mergesort radixsort [gs]etprogname sysctl* kqueue kevent fls flsl malloc_size mach_* "
    "memset_pattern* timingsafe_* freezero flsll fmtcheck fparseln *sort_b "
    "dispatch_* *_np OSAtomic* CF[A-Z][a-z]* NS[A-Z][a-z]* CG[A-Z][a-z]* TARGET_OS_*";
constexpr std::string_view windows_headers =
    "win*.h ws2*.h conio.h direct.h io.h mmsystem.h process.h tchar.h graphics.h easyx.h dos.h "
    "intrin.h sdkddkver.h *api.h crtdbg.h corecrt*.h vcruntime*.h atl*.h afx*.h stdafx.h pch.h "
    "targetver.h shlobj.h d3d*.h";
constexpr std::string_view macos_headers =
    "mach/* mach-o/* libkern/* dispatch/* malloc/malloc.h sys/_* sys/sysctl.h sys/event.h "
    "sys/syslimits.h xlocale.h targetconditionals.h availability*.h core*/core*.h *kit/*kit.h "
    "cocoa/* carbon/* foundation/* applicationservices/* opengl/* glut/* __*";

// GCC's errors, with ? for a space, for calls that Windows's libraries take in another form.
constexpr std::string_view windows_forms =
    "*?call?to?'std::exception::exception(* too?few?arguments?to?function*mkdir* "
    "'_[A-Z]*'?is?not?a?member?of?'std::*";

bool fits_any(const std::string& name, std::string_view patterns) {
  while (!patterns.empty()) {
    const std::string pattern(patterns.substr(0, patterns.find(' ')));
    if (fnmatch(pattern.c_str(), name.c_str(), 0) == 0) return true;
    patterns.remove_prefix(std::min(pattern.size() + 1, patterns.size()));
  }
  return false;
}

std::string platform_of(const std::string& name, std::string_view windows, std::string_view macos) {
  if (fits_any(name, macos)) return "macOS's library";
  return fits_any(name, windows) ? "Win32" : "";
}

}  // namespace

std::string platform_with_name(const std::string& name) {
  return platform_of(name, windows_names, macos_names);
}

std::string platform_with_header(const std::string& header) {
  return platform_of(sim::lower_case(header), windows_headers, macos_headers);
}

std::string platform_with_form(const std::string& error) {
  return platform_of(error, windows_forms, "");
}

bool looks_like_c_library(const std::string& name) {
  return name.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789") == std::string::npos &&
         fits_any(name,
                  "str* wcs* mem* is* get* set* to* *to[a-z] *printf *scanf *alloc* *rand* *sort");
}

std::string stand_in_switch(const std::string& name) {
  const std::string macro = "PLAYGRADE_WANTS_" + name;
  return contains(stand_ins(), macro + '\n') ? macro : "";
}

std::string_view stand_ins() {
  return embedded::other_libc_stand_in;
}

}  // namespace grading::builds
