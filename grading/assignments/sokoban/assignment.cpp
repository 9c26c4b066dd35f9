#include "grading/assignments/sokoban/assignment.hpp"

#include <algorithm>

#include "embedded/sokoban_rubric.hpp"
#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/hand_in.hpp"
#include "grading/assignments/sokoban/picture_reader.hpp"
#include "sim/nano/nano.hpp"

namespace grading::sokoban {
namespace {

std::vector<Rule> rules() {
  return {{.check = comments_check(), .read_files = read_sources},
          {.check = autolab_check(), .read_files = read_sources},
          boots(),
          debounce(),
          sprite(),
          movement(),
          level_select(),
          box_count(),
          board(),
          push(),
          box_on_target(),
          move_counter(),
          win(),
          solvable(),
          incremental_rendering(),
          welcome(),
          scoreboard(),
          paradox()};
}

}  // namespace

const Assignment& assignment() {
  static const Assignment made =
      make_firmware_assignment("sokoban", {.game = &sim::nano::info(),
                                           .rubric = embedded::sokoban_rubric,
                                           .rules = rules(),
                                           .hints = hint_schema(),
                                           .picture_reader = picture_reader});
  return made;
}

bool is_played(std::string_view check) {
  return std::ranges::any_of(rules(), [&](const Rule& rule) {
    return rule.check.id == check && rule.scenario && rule.check.judge;
  });
}

}  // namespace grading::sokoban
