#pragma once

#include <optional>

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
  const Entry& entry();
  const Walker& start();
  // The first level, with only its floor known.
  const Survey& glance();
  // The first level, with each kind of tile tried.
  const Survey& survey();
  // The first level, after trying to win it.
  const FirstLevel& first_level();
  // A win confirms the grid and the roles of the tiles. Throws nothing.
  bool first_level_was_won();
  const Catalogue& catalogue();
  // The last push ends the scene, so some rules show only with two boxes or more. This is a try at
  // such a level if there is one, and otherwise the try at the first.
  const Attempt& several_boxes();

 private:
  Catalogue read_levels(const Menu& menu);

  const Program& program_;
  StudentWork& work_;
  Known known_;
  std::optional<Entry> entry_;
  Checkpoint<Survey> glance_;
  Checkpoint<Survey> survey_;
  Checkpoint<FirstLevel> first_level_;
  Checkpoint<Catalogue> catalogue_;
  Checkpoint<Attempt> several_boxes_;
};

// The obstacles that make a level's layout.
Cells layout_of(const Board& board);

}  // namespace grading::sokoban
