#pragma once

#include <memory>

#include "grading/scene/stage.hpp"
#include "grading/subjects/subject.hpp"

namespace grading {

// Follows one run of a game that knows nothing of Playgrade. It knows the game, and no toolkit.
class Reader {
 public:
  virtual ~Reader() = default;

  virtual std::unique_ptr<Reader> fork() const = 0;

  // Whether a start may change this setting.
  virtual bool takes(std::string_view /*setting*/) const { return false; }
  // Called before `enter`, with the settings that it takes.
  virtual void stage(const sim::Settings& /*settings*/) {}
  // Takes a program that has just started to where play begins. Throws Fault.
  virtual void enter(scene::Stage& /*stage*/) const {}
  // What the program is sent for an input of the reference game.
  virtual scene::Events act(const sim::Input& input, bool begins_frame) = 0;
  // It is given every scene in turn, with the step that led there. At a scene that has an `end`,
  // the reading's fault says what that means for this game.
  virtual Reading read(const scene::Scene& scene, const scene::Step& cause) = 0;
  // The `click` of an input that lands at this point of a scene.
  virtual sim::Point aim(sim::Point in_scene) const { return in_scene; }
  // For a terminal: whether a program that polls the keyboard is to run by the clock. Otherwise it
  // runs until it is plain that it waits for a key.
  virtual bool keeps_time() const { return false; }
};

// Its subjects each join a stage to a fork of the reader, and look at least once a frame.
std::unique_ptr<Program> read_program(const sim::GameInfo& game, int frame_ms, scene::Medium medium,
                                      scene::Launch launch, std::unique_ptr<Reader> reader);

}  // namespace grading
