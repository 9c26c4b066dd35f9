#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/discovery/controls.hpp"
#include "grading/assignments/sokoban/readings.hpp"
#include "grading/checks/play.hpp"

namespace grading::sokoban {

enum class Step {
  moved,    // One cell, the way that was asked.
  stayed,   // Even after a patient press.
  strayed,  // Somewhere else.
  lost,     // The player, or the whole scene, has gone.
};

// A game in its play scene, with the player in sight. Copying forks it.
class Walker {
 public:
  static constexpr int loading_ms = 12'000;

  // Waits that long, if need be, for the player to appear.
  static std::optional<Walker> arrive(RecordedSubject recorded,
                                      std::shared_ptr<const Controls> controls,
                                      int patience_ms = loading_ms);

  // Waits that long, if need be, for the player to appear in another level of this game.
  std::optional<Walker> arrive_again(RecordedSubject recorded, int patience_ms = loading_ms) const {
    return arrive(std::move(recorded), controls_, patience_ms);
  }

  // Tries to move one cell. No length of press suits every game, so a press that is missed or
  // acts twice is taken back and made again. Throws Mishap if the program crashes in play.
  Step step(int direction);

  // One press of the usual length, whatever comes of it.
  void tap(int direction);

  // For the push that should win. Its press starts brief, so as not to last into the next scene,
  // and no time is spent in waiting for a player who has gone.
  void expect_ending();

  // Looks at the screen again after the subject has been played directly. False if the player or
  // the scene has gone.
  bool follow(std::optional<int> direction = std::nullopt);

  // Whether any key still moves the player.
  bool responds() const;
  // Throws Mishap unless it does.
  void insist_on_response();
  // Throws Mishap if the program has crashed.
  void insist_on_running();

  // Takes over what a fork has seen of a board that scrolls.
  void learn_from(const Walker& scout);

  // Keeps a reading of the screen with the player and these things on it.
  void keep(std::string label, const std::vector<Thing>& seen = {}, const sim::Fields& extra = {});

  RecordedSubject& recorded() { return recorded_; }
  const RecordedSubject& recorded() const { return recorded_; }
  const Recording& recording() const { return recorded_.recording(); }
  const Controls& controls() const { return *controls_; }
  const Grid& grid() const { return controls_->grid; }
  // What the grid lies on: the LCD's picture, or a panorama if the board scrolls.
  const Screen& screen() const { return view_.picture; }
  // What screen() would be, were this on the LCD.
  Screen screen_of(const Screen& lcd) const { return view_of(lcd).picture; }
  const Screen& lcd() const { return lcd_; }
  Point cell_under(Point lcd_pixel) const;
  Tile tile(Point cell) const { return grid().tile(*screen(), cell); }
  Point player() const { return player_; }
  bool in_sight() const { return in_sight_; }
  // Whether the picture alone showed the last step, as it may not where the board scrolls.
  bool is_surely_placed() const { return view_.is_sure; }

 private:
  Walker(RecordedSubject recorded, std::shared_ptr<const Controls> controls, Screen lcd, View view,
         Point player);

  View view_of(const Screen& lcd, std::optional<int> direction = std::nullopt) const;
  bool may_have_stepped(const sim::Picture& lcd, int direction) const;
  std::optional<Point> locate(const sim::Picture& next, std::optional<int> direction) const;
  Walker pressed(int direction, int pause_ms, int hold_ms) const;
  bool keys_change_the_screen() const;
  Step outcome(const Walker& after, int direction) const;
  Walker cut_to_one_step(int direction, int pause_ms, int hold_ms, Walker too_far) const;

  RecordedSubject recorded_;
  std::shared_ptr<const Controls> controls_;
  Screen lcd_;
  View view_;
  View last_sighting_;  // The last with the player on it.
  Point player_;
  bool in_sight_ = true;
  bool expects_ending_ = false;
  int hold_ms_;
  int period_ms_;
};

}  // namespace grading::sokoban
