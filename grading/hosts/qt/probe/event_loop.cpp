// Turns each wait of the program's main thread into a jump in time.
#include <poll.h>
#include <pthread.h>
#include <sys/personality.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <cstdlib>
#include <ctime>
#include <new>

#include "grading/hosts/qt/probe/probe.hpp"

// The date is some moment in 2024.
preloaded::Pace preloaded::pace_for(std::uint64_t seed) {
  const std::uint64_t chance = mixed(seed + 1);
  const std::int64_t date =
      1'704'067'200 * second + static_cast<std::int64_t>(chance % 31'000'000'000) * millisecond;
  return {date, 1'000 * second, chance, 5'000, millisecond, millisecond};
}

using namespace preloaded;

namespace probe {
namespace {

// A program that never waits has to see time pass too.
constexpr int polls_in_a_millisecond = 8;

std::int64_t report_at = 0;
int polls = 0;
bool owns_loop = false;
std::atomic<int> other_threads = 0;

struct Thread {
  void* (*run)(void*);
  void* argument;
};

void* run_thread(void* data) {
  struct Count {
    ~Count() { --other_threads; }
  } const count;
  keeps_real_time = true;
  const Thread thread = *static_cast<Thread*>(data);
  delete static_cast<Thread*>(data);
  return thread.run(thread.argument);
}

// Addresses decide the order of a set of pointers, and what an uninitialised member holds.
[[gnu::constructor]] void fix_addresses_and_seed(int /*count*/, char** arguments,
                                                 char** environment) {
  const int persona = personality(0xFFFFFFFF);
  if (persona != -1 && (persona & ADDR_NO_RANDOMIZE) == 0 &&
      personality(persona | ADDR_NO_RANDOMIZE) != -1 &&
      (personality(0xFFFFFFFF) & ADDR_NO_RANDOMIZE) != 0) {
    execve("/proc/self/exe", arguments, environment);
  }
  std::srand(static_cast<unsigned>(next_random()));
}

}  // namespace

void* hidden_by_caller() {
  Dl_info caller{};
  dladdr(__builtin_return_address(0), &caller);
  return dlsym(RTLD_NEXT, caller.dli_sname);
}

bool has_other_threads() {
  return other_threads > 0;
}

void own_the_event_loop() {
  owns_loop = true;
}

}  // namespace probe

using namespace probe;

#pragma GCC visibility push(default)
extern "C" {

int ppoll(pollfd* files, nfds_t count, const timespec* patience, const sigset_t* mask) {
  static const auto real = original<int(pollfd*, nfds_t, const timespec*, const sigset_t*)>();
  if (keeps_real_time || !owns_loop) return real(files, count, patience, mask);
  const timespec none{};
  const int ready = real(files, count, &none, mask);
  std::int64_t wait = patience ? length_of(*patience) : 1'000 * second;
  if (ready != 0 || wait == 0) {
    if (++polls < polls_in_a_millisecond) return ready;
    wait = millisecond;
  }
  polls = 0;
  readings = 0;
  if (elapsed < report_at) {
    elapsed = std::min(elapsed + wait, report_at);
  } else {
    report_at += serve() * millisecond;
  }
  return ready;
}

// What ppoll becomes in a fortified Qt.
// NOLINTNEXTLINE(readability-identifier-naming)
int __ppoll_chk(pollfd* files, nfds_t count, const timespec* patience, const sigset_t* mask,
                std::size_t /*room*/) {
  return ppoll(files, count, patience, mask);
}

int pthread_create(pthread_t* thread, const pthread_attr_t* attributes, void* (*run)(void*),
                   void* argument) noexcept {
  static const auto real = original<decltype(pthread_create)>();
  auto* const start = new (std::nothrow) Thread{run, argument};
  if (!start) return EAGAIN;
  ++other_threads;
  const int error = real(thread, attributes, run_thread, start);
  if (error != 0) --other_threads;
  return error;
}
}
#pragma GCC visibility pop
