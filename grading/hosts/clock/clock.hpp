#pragma once

#include <atomic>
#include <cstdint>
#include <ctime>

// The clock and the chance of a student's program, which follow from $PLAYGRADE_SEED. It is part of
// each library that a host preloads. It is no guard: the sandbox is.
namespace preloaded {

constexpr std::int64_t millisecond = 1'000'000;
constexpr std::int64_t second = 1'000 * millisecond;

// What a host chooses. Times are in nanoseconds.
struct Pace {
  std::int64_t date;    // At the start. Most programs take their own seed from it.
  std::int64_t uptime;  // What the monotonic clocks start from.
  std::uint64_t chance;
  // A program that waits by watching the clock must get there, so reading it lets time pass.
  int readings_in_a_step;
  std::int64_t step;
  std::int64_t step_of_time;  // For time(), which shows only whole seconds.
};

// Each host's library defines this.
Pace pace_for(std::uint64_t seed);

extern std::atomic<std::int64_t> elapsed;
extern std::atomic<int> readings;  // Towards the next step.
// For a thread whose waits the host cannot skip.
[[gnu::tls_model("initial-exec")]] extern constinit thread_local bool keeps_real_time;

std::int64_t length_of(const timespec& time);
std::uint64_t mixed(std::uint64_t value);
std::uint64_t next_random();

}  // namespace preloaded
