#pragma once

#include <memory>

#include "grading/subjects/reading.hpp"
#include "sim/core/game_info.hpp"

namespace grading {

namespace scene {
struct Scene;
}

// As Input::data, for a program that `takes` the first. That one starts the program again, with
// the files that it has written.
constexpr std::string_view restart = "restart";
constexpr std::string_view end_of_input = "end of input";

// Something that is being graded, while it runs.
class Subject {
 public:
  virtual ~Subject() = default;

  // Lets `ticks` ticks pass with the input's keys held and its events in the first of them.
  virtual void advance(const sim::Input& input, sim::Tick ticks) = 0;
  virtual Reading read() = 0;
  sim::Observation observe() { return read().shown(); }

  // Another subject at this same moment: by snapshot if possible, else by restart and replay.
  virtual std::unique_ptr<Subject> fork() const = 0;

  // These are for a TA's own checks, which look at the screen itself.
  // What its host shows; null if it has no host. It is good until time passes.
  virtual const scene::Scene* scene() const { return nullptr; }
  // The `click` of an input that lands at this point of that scene.
  virtual sim::Point aim(sim::Point in_scene) const { return in_scene; }
  // How far its picture is turned clockwise from the way that the program draws it.
  virtual int quarter_turns() const { return 0; }
};

class Reader;

// A submission that is ready to run, any number of times.
class Program {
 public:
  virtual ~Program() = default;

  // Gives the keys, the tick and the settings that its subjects take.
  virtual const sim::GameInfo& game() const = 0;
  virtual std::unique_ptr<Subject> start(const sim::Setup& setup) const = 0;
  // Whether a start may change this setting, or give a `level`.
  virtual bool takes(std::string_view /*name*/) const { return true; }
  // The image that it runs, if it is firmware.
  virtual std::string_view firmware() const { return {}; }
  // The reader that its subjects fork, if it is read from its scenes.
  virtual const Reader* reader() const { return nullptr; }
};

}  // namespace grading
