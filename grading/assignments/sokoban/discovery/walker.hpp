#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/discovery/controls.hpp"
#include "grading/checks/play.hpp"

namespace grading::sokoban {

// Something that the grader has made out in a cell, for the judge and for whoever watches.
struct Thing {
  std::string_view kind;
  Point cell;
};

std::vector<Thing> things(std::string_view kind, const Cells& cells);
// As an entity, with its `column` and its `row`.
void add_thing(sim::Observation& observation, const Grid& grid, const Thing& thing);

enum class Step {
  moved,    // One cell, the way that was asked.
  stayed,   // Even after a patient press.
  strayed,  // Somewhere else.
  lost,     // The player, or the whole scene, has gone.
};

// A game in its play scene, with the player in sight. Copying forks it.
class Walker {
 public:
  // Waits a few seconds, if need be, for the player to appear.
  static std::optional<Walker> arrive(Take take, std::shared_ptr<const Controls> controls);

  // Likewise, for another level of the same game.
  std::optional<Walker> arrive_again(Take take) const { return arrive(std::move(take), controls_); }

  // Tries to move one cell. No length of press suits every game, so a press that is missed or
  // acts twice is taken back and made again. Throws Mishap if the program crashes in play.
  Step step(int direction);

  // One press of the usual length, whatever comes of it.
  void tap(int direction);

  // Looks at the screen again after the take has been played directly. False if the player or
  // the scene has gone.
  bool follow(std::optional<int> direction = std::nullopt);

  // Whether any key still moves the player.
  bool responds() const;
  // Throws Mishap unless it does.
  void insist_on_response();
  // Throws Mishap if the program has crashed.
  void insist_on_running();

  // Keeps a reading of the screen with the player and these things on it.
  void keep(std::string label, const std::vector<Thing>& seen = {}, const sim::Fields& extra = {});

  Take& take() { return take_; }
  const Take& take() const { return take_; }
  const Recording& recording() const { return take_.recording(); }
  const Controls& controls() const { return *controls_; }
  const Grid& grid() const { return controls_->grid; }
  const Screen& screen() const { return screen_; }
  Tile tile(Point cell) const { return grid().tile(*screen_, cell); }
  Point player() const { return player_; }
  bool in_sight() const { return in_sight_; }

 private:
  Walker(Take take, std::shared_ptr<const Controls> controls, Screen screen, Point player);

  std::optional<Point> locate(const sim::Picture& next, std::optional<int> direction) const;
  Walker pressed(int direction, int pause_ms, int hold_ms) const;
  Step outcome(const Walker& after, int direction) const;
  Walker cut_to_one_step(int direction, int pause_ms, int hold_ms, Walker too_far) const;

  Take take_;
  std::shared_ptr<const Controls> controls_;
  Screen screen_;
  Screen last_sighting_;  // The last screen with the player on it.
  Point player_;
  bool in_sight_ = true;
  int hold_ms_;
  int period_ms_;
};

}  // namespace grading::sokoban
