// What the program prints is sent in one piece when it waits, as a terminal is slow to take lines.

#include <strings.h>
#include <sys/syscall.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <initializer_list>

#include "grading/hosts/console/preload/preload.hpp"

namespace preloaded {
namespace {

FILE* first_stderr;  // Null unless output is gathered.

// What goes to stderr has to keep its place among the rest.
FILE* merged(FILE* stream) {
  return stream == first_stderr ? stdout : stream;
}

void print_last_words(int signal) {
  flush_output();
  std::signal(signal, SIG_DFL);
  std::raise(signal);
}

bool runs(const char* command, const char* program) {
  const std::size_t length = std::strlen(program);
  return strncasecmp(command, program, length) == 0 && std::strchr(" >", command[length]);
}

}  // namespace

void gather_output() {
  static char buffer[1 << 13];
  setvbuf(stdout, buffer, _IOFBF, sizeof buffer);
  first_stderr = stderr;
  stderr = stdout;
  for (const int signal : {SIGABRT, SIGFPE, SIGILL, SIGSEGV}) std::signal(signal, print_last_words);
}

void flush_output() {
  fflush_unlocked(stdout);
}

}  // namespace preloaded

using namespace preloaded;

#pragma GCC visibility push(default)
extern "C" {

int fflush(FILE* stream) {
  if (first_stderr && merged(stream) == stdout) return 0;
  return HIDDEN(int(FILE*), "fflush")(stream);
}

std::size_t fwrite(const void* bytes, std::size_t size, std::size_t count, FILE* stream) {
  return HIDDEN(std::size_t(const void*, std::size_t, std::size_t, FILE*), "fwrite")(
      bytes, size, count, merged(stream));
}

int putc(int byte, FILE* stream) {
  return HIDDEN(int(int, FILE*), "putc")(byte, merged(stream));
}

ssize_t write(int descriptor, const void* bytes, std::size_t count) {
  if (descriptor == STDOUT_FILENO || descriptor == STDERR_FILENO) flush_output();
  return syscall(SYS_write, descriptor, bytes, count);
}

// Windows's commands for the console, which a shell would only complain of.
int system(const char* command) {
  if (!command) return 1;
  if (runs(command, "cls") || runs(command, "clear")) {
    std::fputs("\033[2J\033[H", stdout);
    return 0;
  }
  for (const char* program :
       {"chcp", "color", "mode", "pause", "read", "sleep", "timeout", "title"}) {
    if (runs(command, program)) return 0;
  }
  // A shell's deletion could not be taken back for another fork.
  if (const char* file = std::strrchr(command, ' ');
      file && (runs(command, "rm") || runs(command, "del")) && !std::strpbrk(command, "*?\"'>;&|"))
    return unlink(file + 1) == 0 ? 0 : 1;
  flush_output();
  return HIDDEN(int(const char*), "system")(command);
}
}
#pragma GCC visibility pop
