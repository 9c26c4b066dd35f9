#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "grading/scene/scene.hpp"

namespace grading::scene {

// What a program shows itself in. Hosts of one medium take the same events and serve the same
// readers.
enum class Medium { window, terminal, world };

struct Event {
  enum class Kind {
    // For a window.
    key_down,
    key_up,
    key_repeat,
    mouse_down,
    mouse_up,
    type,   // Presses whichever keys write the text.
    close,  // Closes the dialog or window that lies over the main one, as its close box would.
    edit,   // For a world: changes it as an editor would. See world.hpp.
    // For a terminal.
    line,
    end_of_input,
    start,  // Starts the program again, with the files that it has written.
  };

  Kind kind = Kind::start;
  std::string text;  // The key's name, the line, or what to type.
  sim::Point at;     // In the window.

  static Event key(std::string name, bool is_down) {
    return {is_down ? Kind::key_down : Kind::key_up, std::move(name)};
  }
  static Event typing(std::string text) { return {Kind::type, std::move(text)}; }
  static Event mouse(sim::Point at, bool is_down) {
    return {is_down ? Kind::mouse_down : Kind::mouse_up, {}, at};
  }
};

using Events = std::vector<Event>;

// A key's name is one of these, or else its one character in lower case.
inline const std::vector<std::string_view> named_keys{"left",   "right",     "up",    "down",
                                                      "space",  "enter",     "shift", "control",
                                                      "escape", "backspace", "tab"};

// The events reach the program in order, and then the time passes.
struct Step {
  Events events;
  int ms = 0;

  bool has(Event::Kind kind) const { return std::ranges::count(events, kind, &Event::kind) > 0; }
};

// A running program, at one moment of one run. A copy is a fork.
class Stage {
 public:
  // What a host supplies. It reports a program's end in the scene, and does not throw it.
  class Driver {
   public:
    virtual ~Driver() = default;

    virtual void step(const Step& step) = 0;
    virtual const Scene& scene() const = 0;
    virtual std::unique_ptr<Driver> fork() const = 0;
  };

  explicit Stage(std::unique_ptr<Driver> driver) : driver_(std::move(driver)) {}
  Stage(const Stage& other) : driver_(other.driver_->fork()) {}
  Stage(Stage&&) = default;
  Stage& operator=(const Stage& other) { return *this = Stage(other); }
  Stage& operator=(Stage&&) = default;
  ~Stage() = default;

  // Throws the scene's `end`, if it then has one.
  void step(Events events, int ms) {
    driver_->step({std::move(events), ms});
    if (const std::optional<Fault>& end = scene().end) throw Fault(*end);
  }

  // The reference is good until the next step.
  const Scene& scene() const { return driver_->scene(); }

 private:
  std::unique_ptr<Driver> driver_;
};

// Starts the program afresh. Its clock and its chance follow from the seed.
using Launch = std::function<Stage(std::uint64_t seed)>;

}  // namespace grading::scene
