#pragma once

#include <memory>
#include <optional>
#include <string>
#include <string_view>

#include "grading/builds/build.hpp"
#include "grading/subjects/qt/screen.hpp"

namespace grading::qt {

// 5 or 6 for a built program that uses Qt Widgets, and otherwise 0.
int qt_version_of(const Build& build);
// Whether this Playgrade was built with the probe for that version.
bool has_probe(int version);

// A key as Qt numbers it, from a letter, a digit, or a name such as `left` or `space`.
std::optional<int> key_named(std::string_view name);

// What reaches the program at the start of a step, in this order.
class Events {
 public:
  Events& key(int key, bool is_down);
  Events& repeat(int key);
  Events& mouse(sim::Point at, bool is_down);

  const std::string& words() const { return words_; }

 private:
  std::string words_;
};

// A Qt program under the probe, at one moment of one run. A copy is a fork. It costs a copy of the
// process once either has moved on; for a program with threads, playing the run again.
class App {
 public:
  // Both throw protocol::Fault if the program ends or hangs, and screen() is then the last one.
  App(Job job, int qt_version, std::uint64_t seed);
  void step(const Events& events, int ms);

  const Screen& screen() const;

 private:
  class Box;
  struct Moment;

  void arrive();

  std::shared_ptr<const Job> job_;
  std::shared_ptr<Moment> moment_;
};

}  // namespace grading::qt
