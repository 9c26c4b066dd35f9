// Preloaded into a console program. Time passes only when it sleeps or looks at the clock.

#include <dlfcn.h>
#include <poll.h>
#include <strings.h>
#include <sys/ioctl.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <cstdarg>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "grading/hosts/clock/clock.hpp"

// A game that seeds afresh for each roll must not roll the same for ever, so each reading is later.
preloaded::Pace preloaded::pace_for(std::uint64_t seed) {
  const std::int64_t date =
      (1'700'000'000 + static_cast<std::int64_t>(seed % 10'000) * 10'007) * second;
  return {date, date, seed << 32, 1, millisecond + 1009, second};
}

namespace {

constexpr int most_looks_for_a_key = 1000;
std::atomic<int> looks_for_a_key;

bool runs(const char* command, const char* program) {
  const std::size_t length = std::strlen(program);
  return strncasecmp(command, program, length) == 0 && std::strchr(" >", command[length]);
}

}  // namespace

#pragma GCC visibility push(default)
extern "C" {

// A loop around kbhit() is waiting for input, and has to be seen to.
int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  if (descriptor == STDIN_FILENO && request == FIONREAD &&
      ++looks_for_a_key % most_looks_for_a_key == 0) {
    pollfd input{STDIN_FILENO, POLLIN};
    poll(&input, 1, -1);
  }
  return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
}

// Windows's commands for the console, which a shell would only complain of.
int system(const char* command) {
  if (!command) return 1;
  if (runs(command, "cls") || runs(command, "clear")) {
    std::fputs("\033[2J\033[H", stdout);
    return 0;
  }
  for (const char* program : {"chcp", "color", "mode", "pause", "title"}) {
    if (runs(command, program)) return 0;
  }
  return reinterpret_cast<int (*)(const char*)>(dlsym(RTLD_NEXT, "system"))(command);
}
}
#pragma GCC visibility pop
