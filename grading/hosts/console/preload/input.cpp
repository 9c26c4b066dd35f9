// Every usual way to read the keyboard, so that the host hears when the program waits and for what.

#include <fcntl.h>
#include <poll.h>
#include <sys/ioctl.h>
#include <sys/select.h>
#include <sys/syscall.h>
#include <termios.h>
#include <unistd.h>

#include <cerrno>
#include <cstdarg>
#include <cstdio>
#include <cstring>
#include <cwchar>

#include "grading/hosts/clock/clock.hpp"
#include "grading/hosts/console/preload/preload.hpp"

namespace preloaded {
namespace {

// The C library reads its own stdin by a call that cannot be hidden, so another takes its place.
FILE* first_stdin;
FILE* our_stdin;

// The C++ library may have taken hold of the first before it was replaced.
FILE* in_use(FILE* stream) {
  return stream == first_stdin || stream == our_stdin ? stdin : stream;
}

template <class Call>
auto reading(Reads what, Call call) {
  const Reads outer = reads;
  if (outer == Reads::unknown) reads = what;
  const auto result = call();
  reads = outer;
  return result;
}

Reads read_by(const char* format) {
  const char* conversion = std::strchr(format, '%');
  if (!conversion) return Reads::unknown;
  const char letter = conversion[std::strspn(conversion, "%*0123456789hl")];
  if (letter == 'c') return conversion == format ? Reads::byte : Reads::character;
  return letter == 's' ? Reads::word : letter == '[' ? Reads::line : Reads::number;
}

// Whether there is input, after a wait of so many nanoseconds, or of any length if negative.
bool wait_for_input(std::int64_t patience) {
  if (patience >= 0) return look_for_input(patience);
  await_input();
  return true;
}

}  // namespace

void replace_standard_input() {
  const auto read_more = [](void*, char* bytes, std::size_t count) {
    return read(STDIN_FILENO, bytes, count);
  };
  our_stdin = fopencookie(nullptr, "r", {.read = read_more});
  if (!our_stdin) return;
  our_stdin->_fileno = STDIN_FILENO;
  first_stdin = stdin;
  stdin = our_stdin;
}

}  // namespace preloaded

using namespace preloaded;

#pragma GCC visibility push(default)
extern "C" {

ssize_t read(int descriptor, void* bytes, std::size_t count) {
  if (descriptor == STDIN_FILENO && takes_orders()) {
    termios modes{};
    tcgetattr(STDIN_FILENO, &modes);
    const bool has_time_out = (modes.c_lflag & ICANON) == 0 && modes.c_cc[VMIN] == 0;
    const bool never_blocks = (fcntl(STDIN_FILENO, F_GETFL) & O_NONBLOCK) != 0;
    if (!wait_for_input(never_blocks ? 0 : has_time_out ? modes.c_cc[VTIME] * second / 10 : -1)) {
      errno = EAGAIN;
      return never_blocks ? -1 : 0;
    }
  }
  return syscall(SYS_read, descriptor, bytes, count);
}

int ioctl(int descriptor, unsigned long request, ...) noexcept {
  va_list rest;
  va_start(rest, request);
  void* argument = va_arg(rest, void*);
  va_end(rest);
  if (descriptor == STDIN_FILENO && request == FIONREAD && takes_orders()) look_for_input(0);
  return static_cast<int>(syscall(SYS_ioctl, descriptor, request, argument));
}

// Under another name, as the C library's header says that `events` is only written.
int poll_for_input(pollfd* events, nfds_t count, int ms) asm("poll");
int poll_for_input(pollfd* events, nfds_t count, int ms) {
  if (count == 1 && events->fd == STDIN_FILENO && takes_orders()) {
    wait_for_input(ms * millisecond);
    ms = 0;
  }
  return HIDDEN(int(pollfd*, nfds_t, int), "poll")(events, count, ms);
}

int select(int count, fd_set* in, fd_set* out, fd_set* errors, timeval* time) {
  timeval at_once{};
  if (count > 0 && in && FD_ISSET(STDIN_FILENO, in) && takes_orders()) {
    wait_for_input(time ? length_of({time->tv_sec, time->tv_usec * 1'000}) : -1);
    time = &at_once;
  }
  return HIDDEN(int(int, fd_set*, fd_set*, fd_set*, timeval*), "select")(count, in, out, errors,
                                                                         time);
}

int getc(FILE* stream) {
  return HIDDEN(int(FILE*), "getc")(in_use(stream));
}

int ungetc(int byte, FILE* stream) {
  return HIDDEN(int(int, FILE*), "ungetc")(byte, in_use(stream));
}

// Our stream has no wide characters.
wint_t getwc(FILE* stream) {
  if (stream != our_stdin && stream != first_stdin) return fgetwc(stream);
  flush_output();
  return fgetwc(first_stdin);
}

wint_t ungetwc(wint_t code, FILE* stream) {
  return HIDDEN(wint_t(wint_t, FILE*), "ungetwc")(code, stream == our_stdin ? first_stdin : stream);
}

char* fgets(char* text, int size, FILE* stream) {
  return reading(Reads::line,
                 [&] { return HIDDEN(char*(char*, int, FILE*), "fgets")(text, size, stream); });
}

// The C library has a name for each edition of the standard.
#define SCANS(name, symbol)                                                                   \
  int name(const char* format, ...) asm(symbol);                                              \
  int name(const char* format, ...) {                                                         \
    va_list rest;                                                                             \
    va_start(rest, format);                                                                   \
    const int count = reading(read_by(format), [&] { return vfscanf(stdin, format, rest); }); \
    va_end(rest);                                                                             \
    return count;                                                                             \
  }
SCANS(scan_as_in_c99, "__isoc99_scanf")
SCANS(scan_as_in_c23, "__isoc23_scanf")

// A function whose arguments and result are all pointers or integers, by its symbol.
#define READS(what, name, symbol)                                                      \
  void* name(void* one, void* two, void* three, void* four) asm(symbol);               \
  void* name(void* one, void* two, void* three, void* four) {                          \
    return reading(Reads::what, [&] {                                                  \
      return HIDDEN(void*(void*, void*, void*, void*), symbol)(one, two, three, four); \
    });                                                                                \
  }
#define OF_STRINGS \
  "IcSt11char_traitsIcESaIcEERSt13basic_istreamIT_T0_ES7_RNSt7__cxx1112basic_string"
READS(byte, get_character, "getchar")
READS(byte, get_from_stream, "_ZNSi3getEv")
READS(byte, ignore_one, "_ZNSi6ignoreEv")
READS(byte, ignore_some, "_ZNSi6ignoreEl")
READS(byte, ignore_until, "_ZNSi6ignoreEli")
READS(number, extract_int, "_ZNSirsERi")
READS(number, extract_short, "_ZNSirsERs")
READS(number, extract_unsigned, "_ZNSirsERj")
READS(number, extract_long, "_ZNSirsERl")
READS(number, extract_size, "_ZNSirsERm")
READS(number, extract_float, "_ZNSirsERf")
READS(number, extract_double, "_ZNSirsERd")
READS(character, extract_character, "_ZStrsIcSt11char_traitsIcEERSt13basic_istreamIT_T0_ES6_RS3_")
READS(word, extract_word, "_ZStrs" OF_STRINGS "IS4_S5_T1_EE")
READS(line, extract_line, "_ZSt7getline" OF_STRINGS "IS4_S5_T1_EE")
READS(line, extract_line_until, "_ZSt7getline" OF_STRINGS "IS4_S5_T1_EES4_")
READS(line, extract_line_to_array, "_ZNSi7getlineEPcl")
}
#pragma GCC visibility pop
