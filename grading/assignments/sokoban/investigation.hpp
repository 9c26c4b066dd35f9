#pragma once

#include <optional>

#include "grading/assignments/sokoban/clues.hpp"
#include "grading/assignments/sokoban/discovery/attempt.hpp"
#include "grading/assignments/sokoban/discovery/menu.hpp"
#include "grading/checks/exploration.hpp"
#include "grading/checks/student_work.hpp"

namespace grading::sokoban {

// One level of the menu, read.
struct Level {
  std::string route;
  Survey survey;
};

struct Catalogue {
  std::vector<Level> levels;
  bool complete = true;
  Screen menu;               // Null if no screen was found on which arrows change the level.
  std::vector<Press> start;  // From that screen into the level.
  // Every screen on the way in was walked in full, whether or not it is a menu.
  bool saw_every_screen = true;
};

// What the scenarios share about one firmware. Each part is worked out when it is first asked
// for, from the parts before it alone, and all but the entry can throw Mishap.
class Investigation {
 public:
  struct FirstLevel {
    Survey survey;
    Attempt attempt;
  };

  Investigation(const Program& program, StudentWork& work)
      : program_(program), work_(work), known_(read_hints(work.hints)) {}

  const Known& known() const { return known_; }
  const Clues& clues() { return clues_ ? *clues_ : clues_.emplace(clues_in(work_.hand_in())); }
  const Entry& entry();
  // On the grid that reads best: a push and a win choose among the entry's rivals.
  const Walker& start();
  // By lines of steps on both axes, or by a win. Throws nothing.
  bool grid_is_confirmed();
  // Whether the screen is a window on a larger board. Throws nothing.
  bool board_scrolls();
  // It is not, or else every level has been pieced together and a win has confirmed one. Throws
  // nothing.
  bool all_was_in_view();
  // The first level, with room to walk in. If trying its tiles ends in a Mishap, only the floor is
  // known.
  const Survey& glance();
  // The first level, with each kind of tile tried.
  const Survey& survey();
  // The first level, after trying to win it.
  const FirstLevel& first_level();
  // A win confirms the grid and the roles of the tiles. Throws nothing.
  bool first_level_was_won();
  // With its targets known, if it was won.
  const Survey& best_survey() { return first_level_was_won() ? first_level().survey : survey(); }
  const Catalogue& catalogue();
  // The last push ends the scene, so some rules show only with two boxes or more. This is a try at
  // such a level if there is one, and otherwise the try at the first.
  const Attempt& several_boxes();

 private:
  // All that follows from one grid.
  struct Progress {
    Checkpoint<Survey> survey;
    Checkpoint<FirstLevel> first_level;
  };

  void choose_grid();
  int merit_of_grid();
  bool look_for_scrolling();
  Catalogue read_levels(const Menu& menu);

  const Program& program_;
  StudentWork& work_;
  Known known_;
  std::optional<Clues> clues_;
  std::optional<Entry> entry_;
  bool has_chosen_grid_ = false;
  std::optional<bool> board_scrolls_;
  Progress progress_;
  Checkpoint<Survey> glance_;
  Checkpoint<Catalogue> catalogue_;
  Checkpoint<Attempt> several_boxes_;
};

// The obstacles that make a level's layout.
Cells layout_of(const Board& board);

}  // namespace grading::sokoban
