#include "grading/assignments/sokoban/checks/no_menu.hpp"

#include "grading/assignments/sokoban/checks/rematch.hpp"

namespace grading::sokoban {
namespace {

// An arrow key changes a little of it, and it is not a level.
bool may_be_menu(const Walker& any_level, const RecordedSubject& recorded) {
  const Trial trial(recorded, firm_press_ms);
  const bool answers = std::ranges::any_of(direction_names, [&](std::string_view name) {
    const auto outcome = trial.reaction_to(recorded.game().key(name), firm_press_ms);
    return outcome && same_scene(*trial.idle().screen, *outcome->screen);
  });
  return answers && !is_in_play(any_level, recorded);
}

}  // namespace

bool has_no_menu(Investigation& investigation) {
  const Catalogue& catalogue = investigation.catalogue();
  if (catalogue.menu || !catalogue.saw_every_screen || investigation.clues().offers_a_choice)
    return false;
  const Walker& start = investigation.start();
  const Trial in_play(start.recorded(), long_press_ms);
  for (const std::string_view name : {"boot", "sw1"}) {
    // It may open a menu, or start the next level by itself.
    const auto outcome = in_play.reaction_to(start.recorded().game().key(name), long_press_ms);
    if (outcome && (may_be_menu(start, outcome->recorded) || is_in_play(start, outcome->recorded)))
      return false;
  }
  if (!investigation.first_level_was_won()) return true;
  const Investigation::FirstLevel& first = investigation.first_level();
  const Aftermath after =
      Rematch(first, catalogue).screens_after(first.attempt.planned.walker.recorded());
  return std::ranges::none_of(
      after.screens, [&](const RecordedSubject& recorded) { return may_be_menu(start, recorded); });
}

}  // namespace grading::sokoban
