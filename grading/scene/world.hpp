#pragma once

#include <array>
#include <map>
#include <memory>
#include <string>

#include "grading/scene/stage.hpp"

// What a 3D game shows behind its screen, in terms of no engine and no game. Lengths are in
// millimetres, with x east, y up and z north.
namespace grading::scene {

struct Body {
  enum Trait {
    solid = 1,
    trigger = 2,  // It notices what enters it, and stops nothing.
    weight = 4,   // Forces move it.
    camera = 8,   // The one whose picture is shown.
    particles = 16,
    script = 32,
    on_screen = 64,  // It belongs to what lies over the picture, and its place means nothing.
  };

  int id = 0;      // The same for as long as it lasts, and never used again in that run.
  int parent = 0;  // 0 for none. It is carried along by that.
  int traits = 0;
  std::string shape;  // Cube, Sphere, Capsule, Cylinder, Plane, Quad or Model; empty if not seen.
  sim::Colour colour = 0;
  sim::Vector3 position;
  sim::Vector3 scale;           // In thousandths.
  std::array<int, 4> rotation;  // A quaternion's x, y, z and w, in millionths.
  // The box along the axes round what is solid or a trigger.
  sim::Vector3 middle;
  sim::Vector3 extent;
  std::string name;
  std::string tag;
  std::string doubt;  // A sentence on why the engine itself might treat it otherwise.

  bool has(int any_trait) const { return (traits & any_trait) != 0; }
};

struct World {
  std::string level;  // The name of the part of the game that is loaded.
  int loads = 0;      // Counts up each time that a level replaces another.
  int sky = -1;       // A colour, or -1 for the engine's own.
  int field_of_view = 60;
  int light = 0;            // Of all its lamps together, with 100 for a usual one.
  int unshown_changes = 0;  // Counts up when a script changes fog, a shader or the like.
  std::string error;     // The last that a script had in this level. The engine goes on after one.
  bool is_whole = true;  // Otherwise there are more bodies than these.
  std::map<int, std::shared_ptr<const Body>> bodies;  // By id; shared by the scenes of a run.
  // The whole numbers that an editor would show for the scripts loaded so far, as Class.field.
  std::shared_ptr<const std::map<std::string, int>> variables;

  const Body* find(int id) const {
    const auto found = bodies.find(id);
    return found == bodies.end() ? nullptr : found->second.get();
  }
};

// For the levels that are loaded from now on. The first is loaded when time first passes.
inline Event setting_variable(const std::string& name, int value) {
  return {Event::Kind::edit, "set " + name + ' ' + std::to_string(value)};
}

// Before time first passes: the game begins in this level.
inline Event opening_level(const std::string& name) {
  return {Event::Kind::edit, "open " + name};
}

inline Event moving_body(int id, sim::Vector3 by) {
  std::string text = "move";
  for (const int number : {id, by.x, by.y, by.z}) text += ' ' + std::to_string(number);
  return {Event::Kind::edit, text};
}

}  // namespace grading::scene
