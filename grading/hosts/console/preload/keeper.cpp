// Waiting for input, and the forks that are kept meanwhile. orders.hpp has the scheme.

#include <fcntl.h>
#include <poll.h>
#include <sys/auxv.h>
#include <sys/personality.h>
#include <sys/single_threaded.h>
#include <sys/syscall.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>

#include <algorithm>
#include <climits>
#include <cstdio>
#include <cstdlib>
#include <utility>

#include "grading/hosts/clock/clock.hpp"
#include "grading/hosts/console/preload/preload.hpp"

namespace preloaded {
namespace {

using grading::console::Order;

constexpr int orders_descriptor = 200;
// A loop around kbhit() is waiting for input, and has to be seen to.
constexpr int most_looks_for_a_key = 1000;
// The process that a keeper has started, as opposed to those that it starts in turn.
constexpr const char* player_variable = "PLAYGRADE_PLAYER";

pid_t player;
char** arguments;
char first_folder[PATH_MAX];
termios first_modes;

bool is_timed = true;  // So a game that runs by the clock stops at its first look for a key.
std::int64_t due;
int looks;
bool has_polled;  // Since it was last blocked.

bool has_input() {
  pollfd input{STDIN_FILENO, POLLIN};
  const timespec at_once{};
  return syscall(SYS_ppoll, &input, 1, &at_once, nullptr, 0) > 0;
}

Order next_order() {
  Order order;
  while (syscall(SYS_read, orders_descriptor, &order, sizeof order) < 0 && errno == EINTR) {
  }
  if (order.kind == Order::Kind::drop) _exit(0);
  return order;
}

void limit_time(int seconds) {
  const itimerval timer{.it_value = {.tv_sec = seconds}};
  setitimer(ITIMER_PROF, &timer, nullptr);
}

void set_number(const char* variable, std::uint64_t number) {
  char text[24];
  std::snprintf(text, sizeof text, "%020llu", static_cast<unsigned long long>(number));
  setenv(variable, text, 1);
}

[[noreturn]] void start_program(std::uint64_t seed) {
  set_number("PLAYGRADE_SEED", seed);
  set_number(player_variable, getpid());
  tcsetattr(STDIN_FILENO, TCSANOW, &first_modes);
  fcntl(STDIN_FILENO, F_SETFL, 0);
  for (int descriptor = 3; descriptor < FileState::most_descriptors; ++descriptor)
    close(descriptor);
  limit_time(grading::console::most_seconds_for_a_step);
  // NOLINTNEXTLINE(performance-no-int-to-ptr)
  const auto* path = reinterpret_cast<const char*>(getauxval(AT_EXECFN));
  if (chdir(first_folder) == 0) execv(path, arguments);
  _exit(127);
}

// Returns only in a child.
void keep(Order order) {
  limit_time(0);
  const FileState files;
  termios modes{};
  tcgetattr(STDIN_FILENO, &modes);
  const int flags = fcntl(STDIN_FILENO, F_GETFL);
  for (;; order = next_order()) {
    if (order.kind == Order::Kind::again || order.kind == Order::Kind::start) files.restore();
    if (order.kind != Order::Kind::keep) {
      tcflush(STDIN_FILENO, TCIFLUSH);
      tcsetattr(STDIN_FILENO, TCSANOW, &modes);
      fcntl(STDIN_FILENO, F_SETFL, flags);
    }
    const pid_t child = fork();
    if (child < 0) _exit(127);
    if (child == 0) {
      player = getpid();
      if (order.kind == Order::Kind::keep || order.kind == Order::Kind::again) return;
      start_program(order.number);
    }
    int status = 0;
    while (waitpid(child, &status, 0) < 0 && errno == EINTR) {
    }
    char text[16];
    std::snprintf(text, sizeof text, "%d", status);
    report(Report::ended, text, true);
  }
}

void wait_for_order(bool polls) {
  flush_output();
  for (;;) {
    // A fork would lose any other threads, and the keys that have not been read yet.
    const bool can_keep = __libc_single_threaded && !(polls && has_input());
    const char text[] = {static_cast<char>(reads), can_keep ? 'k' : '-', polls ? 'p' : '-', 0};
    report(Report::waits, text, true);
    const Order order = next_order();
    if (order.kind != Order::Kind::go) {
      keep(order);
      continue;
    }
    due = (is_timed ? due : elapsed.load()) + static_cast<std::int64_t>(order.number) * millisecond;
    is_timed = order.number > 0;
    looks = 0;
    return limit_time(grading::console::most_seconds_for_a_step);
  }
}

[[gnu::constructor]] void begin(int /*count*/, char** given) {
  const char* orders = std::getenv(grading::console::orders_variable);
  const char* started = std::getenv(player_variable);
  if (!orders || (started && std::strtol(started, nullptr, 10) != getpid())) return;
  arguments = given;
  if (!getcwd(first_folder, sizeof first_folder)) return;
  tcgetattr(STDIN_FILENO, &first_modes);
  if (!started) {
    open_journal();
    const int pipe = open(orders, O_RDONLY);
    if (pipe < 0 || dup2(pipe, orders_descriptor) < 0) return;
    close(pipe);
    // A variable that was never set may hold an address, which should be the same each time.
    personality(ADDR_NO_RANDOMIZE);
    report(Report::ended, "0", true);
    keep(next_order());
  }
  player = getpid();
  replace_standard_input();
  gather_output();
}

}  // namespace

Reads reads = Reads::unknown;

bool runs_by_the_clock() {
  return is_timed && has_polled;
}

bool takes_orders() {
  return player != 0 && player == getpid();
}

void report(Report kind, const char* text, bool wants_an_order) {
  using namespace grading::console;
  constexpr char end[] = {report_end, 0};
  char whole[400];
  const int size =
      std::snprintf(whole, sizeof whole, "%s%c%.300s%s", report_start, static_cast<char>(kind),
                    text, wants_an_order ? order_is_due : end);
  for (long sent = 0; sent < size;) {
    const long more = syscall(SYS_write, STDIN_FILENO, whole + sent, size - sent);
    if (more < 0 && errno != EAGAIN && errno != EINTR) return;
    sent += std::max(more, 0L);
  }
}

void await_input() {
  while (takes_orders() && !has_input()) {
    if (is_timed) elapsed = due = std::max(elapsed.load(), due);
    has_polled = false;
    wait_for_order(false);
  }
}

bool look_for_input(std::int64_t patience) {
  constexpr std::int64_t length_of_a_look = millisecond / 10;
  constexpr std::int64_t longest_lead = 10 * millisecond;  // Each look at the clock adds to it.
  // What it slept before is not held against it, and a look that only empties the buffer is free.
  if (!std::exchange(has_polled, true) && is_timed) due = std::max(due, elapsed + millisecond);
  // One that has slept beyond the present must not take a key before it wakes.
  while (is_timed && elapsed > due + longest_lead) wait_for_order(true);
  const std::int64_t end = elapsed + std::max(patience, length_of_a_look);
  while (!has_input()) {
    if (elapsed >= end) return false;
    if (is_timed ? elapsed >= due : ++looks >= most_looks_for_a_key) {
      wait_for_order(true);
    } else {
      elapsed = is_timed ? std::min(end, due) : end;
    }
  }
  return true;
}

}  // namespace preloaded
