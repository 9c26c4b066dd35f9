#pragma once

#include <map>
#include <optional>
#include <set>
#include <string>

#include "grading/assignments/geometry/reader/bodies.hpp"
#include "grading/assignments/geometry/reader/screen.hpp"
#include "grading/reading/way_in.hpp"

// What trying a game out has shown of it.
namespace grading::geometry {

using sim::Status;
using Kinds = std::set<std::string>;
using Wordings = std::set<std::string>;

struct Player {
  std::string name;
  std::string turner;  // The name of the part of it that turns.
  Vector3 front = own_forward;
  Vector3 upright = straight_up;  // Both along the turner's own axes.
  Vector3 offset;                 // Of its middle, along its own axes.
  Vector3 size;
  int ground = 0;  // The height of its underside at rest.

  int width() const { return std::max(size.x, size.z); }
  const Body* find_in(const World& world) const;
  const Body& turner_of(const World& world, const Body& body) const;
  Block box(const Body& body) const;
};

// How a part answers a win, a loss or a quit.
struct Ending {
  Wordings messages;
  std::optional<int> silent_ms;  // If there is no message: how long until the part is left.
};

struct Part {
  int number = 0;
  std::string level;
  Player player;
  bool jumps = false;
  Kinds pickups;
  Kinds projectiles;
  Kinds effects;  // What comes of moving, jumping or firing, and so is no explosion.

  Wordings usual_texts;
  std::map<std::string, int> usual_veils;  // The opacity of what lies over it in play, by name.
  std::map<Status, Ending> endings;
  std::optional<std::string> counter;  // A key of `numbers_on`, or empty if no number counts.
  // Of the world, or empty if surely none sets the pickups that win.
  std::optional<std::string> quota_variable;
  std::vector<Doubt> doubts;

  // Whether it has the size of a pickup, and one of their kinds.
  bool is_pickup(const Body& body) const;
  bool could_be_picked_up(const Body& body) const;
  // Those that have not been taken.
  Bodies pickups_in(const World& world) const;
};

struct Menu {
  std::set<std::string> levels;
  // By their keys: those that lead to `part1`, `part2` or `quit`.
  std::multimap<std::string, std::string> buttons;
  std::map<std::string, int> parts;  // The number of the part that a button starts, by its key.
  Wordings texts;

  bool is_shown(const Scene& scene) const;
};

struct Layout {
  scene::Events edits;  // That the hints ask for, before the game begins.
  reading::Way way_in;  // To the menu, past any title.
  Menu menu;
  std::vector<Part> parts;

  void begin(scene::Stage& stage, scene::Events more_edits = {}) const;
};

}  // namespace grading::geometry
