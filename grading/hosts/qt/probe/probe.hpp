#pragma once

#include <dlfcn.h>

#include <cstdint>
#include <string>

#include "grading/hosts/clock/clock.hpp"

// The library that is preloaded into a student's Qt program. A request is one line of words:
//
//   down KEY, up KEY, repeat KEY, press X Y, release X Y    post that event
//   run MS              lets time pass, and replies with the scene, as scene/wire.hpp has it
//   save 0              makes a sleeping copy of the process, and replies with its number
//   resume COPY, drop COPY                                  go on from a copy, or end it
namespace probe {

// The function that the caller stands in front of. It goes by the caller's own symbol, which saves
// spelling out mangled names for each version of Qt.
[[gnu::noinline]] void* hidden_by_caller();

template <class Function>
[[gnu::always_inline]] inline Function* original() {
  return reinterpret_cast<Function*>(hidden_by_caller());
}

// A member is called as a plain function whose first argument is the object.
template <class Member>
struct Plain;
template <class Result, class Class, class... Parameters>
struct Plain<Result (Class::*)(Parameters...) const> {
  using Type = Result(const Class*, Parameters...);
};
template <class Result, class Class, class... Parameters>
struct Plain<Result (Class::*)(Parameters...)> {
  using Type = Result(Class*, Parameters...);
};

using preloaded::next_random;

bool has_other_threads();

// From now on this thread's waits take no time, and call serve() whenever the time is up.
void own_the_event_loop();

// Takes the standard streams, and leaves a parent that ends as the program does.
void open_conversation();
// Reports, and answers requests until one lets time pass. Gives how much, in milliseconds.
int serve();

// The rest needs Qt.
void describe_screen(std::string& report);
void send_key(int key, bool is_down, bool is_repeat);
void send_mouse(int x, int y, bool is_down);
void end_pooled_threads();

}  // namespace probe
