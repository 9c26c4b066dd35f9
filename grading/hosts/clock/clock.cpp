#include "grading/hosts/clock/clock.hpp"

#include <dlfcn.h>
#include <sys/random.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <cstdlib>

namespace preloaded {
namespace {

// It is worked out each time, as a guarded static would need the C++ library in a C program.
Pace pace() {
  static std::atomic<const char*> seed;
  if (!seed) seed = std::getenv("PLAYGRADE_SEED");
  return pace_for(seed ? std::strtoull(seed, nullptr, 10) : 0);
}

std::int64_t start_of(clockid_t clock) {
  return clock == CLOCK_REALTIME || clock == CLOCK_REALTIME_COARSE ? pace().date : pace().uptime;
}

std::int64_t read_elapsed(std::int64_t step) {
  return ++readings % pace().readings_in_a_step == 0 ? elapsed += step : elapsed.load();
}

template <class Function>
Function* real(const char* name) {
  return reinterpret_cast<Function*>(dlsym(RTLD_NEXT, name));
}

timespec read_clock(clockid_t clock, std::int64_t step) {
  if (keeps_real_time) {
    timespec time{};
    real<decltype(clock_gettime)>("clock_gettime")(clock, &time);
    return time;
  }
  const std::int64_t reading = start_of(clock) + read_elapsed(step);
  return {reading / second, reading % second};
}

}  // namespace

std::atomic<std::int64_t> elapsed;
std::atomic<int> readings;
constinit thread_local bool keeps_real_time = false;

std::int64_t length_of(const timespec& time) {
  return std::min<std::int64_t>(time.tv_sec, 1'000'000) * second + time.tv_nsec;
}

// SplitMix64
std::uint64_t mixed(std::uint64_t value) {
  value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9;
  value = (value ^ value >> 27) * 0x94D049BB133111EB;
  return value ^ value >> 31;
}

std::uint64_t next_random() {
  static std::atomic<std::uint64_t> draws;
  return mixed(pace().chance + ++draws * 0x9E3779B97F4A7C15);
}

}  // namespace preloaded

using namespace preloaded;

#pragma GCC visibility push(default)
extern "C" {

int clock_gettime(clockid_t clock, timespec* time) noexcept {
  *time = read_clock(clock, pace().step);
  return 0;
}

int gettimeofday(timeval* time, void* /*zone*/) noexcept {
  const timespec exact = read_clock(CLOCK_REALTIME, pace().step);
  *time = {exact.tv_sec, exact.tv_nsec / 1'000};
  return 0;
}

time_t time(time_t* copy) noexcept {
  const time_t now = read_clock(CLOCK_REALTIME, pace().step_of_time).tv_sec;
  if (copy) *copy = now;
  return now;
}

// As on Windows, where these games are written and it tells the time since the start.
clock_t clock() noexcept {
  return read_elapsed(pace().step) / (second / CLOCKS_PER_SEC);
}

int clock_nanosleep(clockid_t clock, int flags, const timespec* length, timespec* left) {
  if (keeps_real_time) {
    return real<decltype(clock_nanosleep)>("clock_nanosleep")(clock, flags, length, left);
  }
  timespec wait = *length;
  if ((flags & TIMER_ABSTIME) != 0) {
    const std::int64_t now = start_of(clock) + elapsed;
    wait = {wait.tv_sec - now / second, wait.tv_nsec - now % second};
  }
  elapsed += std::max<std::int64_t>(length_of(wait), 0);
  return 0;
}

int nanosleep(const timespec* length, timespec* left) {
  return clock_nanosleep(CLOCK_MONOTONIC, 0, length, left) == 0 ? 0 : -1;
}

int usleep(useconds_t microseconds) {
  const timespec length{microseconds / 1'000'000, microseconds % 1'000'000 * 1'000L};
  return nanosleep(&length, nullptr);
}

unsigned sleep(unsigned seconds) {
  const timespec length{seconds, 0};
  return nanosleep(&length, nullptr);
}

ssize_t getrandom(void* bytes, std::size_t count, unsigned /*flags*/) {
  std::generate_n(static_cast<unsigned char*>(bytes), count, next_random);
  return static_cast<ssize_t>(count);
}

int getentropy(void* bytes, std::size_t count) {
  return getrandom(bytes, count, 0) < 0 ? -1 : 0;
}

// What std::random_device's operator() calls.
unsigned random_device_value() asm("_ZNSt13random_device9_M_getvalEv");
unsigned random_device_value() {
  return static_cast<unsigned>(next_random());
}
}
#pragma GCC visibility pop
