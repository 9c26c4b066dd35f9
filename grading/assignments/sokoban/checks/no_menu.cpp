#include "grading/assignments/sokoban/checks/no_menu.hpp"

#include "grading/assignments/sokoban/checks/rematch.hpp"

namespace grading::sokoban {
namespace {

// An arrow key changes a little of it, and it is not a level.
bool may_be_menu(const Walker& any_level, const Take& take) {
  const Trial trial(take, firm_press_ms);
  const bool answers = std::ranges::any_of(direction_names, [&](std::string_view name) {
    const auto outcome = trial.reaction_to(take.game().key(name), firm_press_ms);
    return outcome && same_scene(*trial.idle().screen, *outcome->screen);
  });
  return answers && !is_in_play(any_level, take);
}

}  // namespace

bool has_no_menu(Investigation& investigation) {
  const Catalogue& catalogue = investigation.catalogue();
  if (catalogue.menu || !catalogue.saw_every_screen || investigation.clues().offers_a_choice)
    return false;
  const Walker& start = investigation.start();
  const Trial in_play(start.take(), long_press_ms);
  for (const std::string_view name : {"boot", "sw1"}) {
    // It may open a menu, or start the next level by itself.
    const auto outcome = in_play.reaction_to(start.take().game().key(name), long_press_ms);
    if (outcome && (may_be_menu(start, outcome->take) || is_in_play(start, outcome->take)))
      return false;
  }
  if (!investigation.first_level_was_won()) return true;
  const Investigation::FirstLevel& first = investigation.first_level();
  const Aftermath after =
      Rematch(first, catalogue).screens_after(first.attempt.planned.walker.take());
  return std::ranges::none_of(after.screens,
                              [&](const Take& take) { return may_be_menu(start, take); });
}

}  // namespace grading::sokoban
