#include "grading/assignments/pairs/assignment.hpp"

#include "embedded/pairs_rubric.hpp"
#include "embedded/pairs_starter.hpp"
#include "grading/assignments/pairs/judges.hpp"
#include "grading/assignments/pairs/reader.hpp"
#include "grading/assignments/pairs/scenarios.hpp"
#include "grading/checks/wpf_course.hpp"
#include "sim/games/pairs/pairs.hpp"

namespace grading::pairs {
namespace {

Judge by_rounds(Finding (*judge)(const Rounds&)) {
  return [judge](const Runs& runs, const sim::Settings&) { return judge(rounds_of(runs)); };
}

std::vector<Rule> rules() {
  return {
      behaviour({.id = "grid",
                 .rule = "The cards lie in a grid of {rows} by {columns}.",
                 .parameters = {{"rows", 4, 1, 10, "rows of cards; a turned grid also passes"},
                                {"columns", 5, 1, 10, "columns of cards"}},
                 .scenario = lay_out,
                 .judge = judge_grid}),
      behaviour({.id = "face-down",
                 .rule = "At the beginning, every card shows its back.",
                 .scenario = lay_out,
                 .judge = judge_face_down,
                 .rests_on = {std::string(the_backs)}}),
      behaviour({.id = "flip",
                 .rule = "Clicking a card turns it to its front, and then a second one.",
                 .scenario = see_every_card,
                 .judge = by_rounds(judge_flip)}),
      behaviour({.id = "pairs",
                 .rule = "Each pattern is on exactly two cards.",
                 .needs = {"flip"},
                 .scenario = see_every_card,
                 .judge = by_rounds(judge_pairs)}),
      behaviour({.id = "match",
                 .rule = "Two identical cards stay on their fronts for the rest of the game.",
                 .needs = {"flip"},
                 .scenario = match_and_play_on,
                 .judge = by_rounds(judge_match)}),
      behaviour({.id = "mismatch",
                 .rule = "Two different cards are both turned back.",
                 .needs = {"flip"},
                 .scenario = see_every_card,
                 .judge = by_rounds(judge_mismatch)}),
      behaviour({.id = "two-at-a-time",
                 .rule = "A third card cannot be turned while two different ones are up.",
                 .needs = {"flip"},
                 .parameters = {{"overlap_ms", 250, 0, 5'000,
                                 "how long a third card may show while two are turning back"}},
                 .scenario = click_a_third_card,
                 .judge = judge_two_at_a_time}),
      behaviour({.id = "same-card",
                 .rule = "Clicking one card twice does not make a pair.",
                 .needs = {"mismatch"},
                 .scenario = click_a_card_twice,
                 .judge = by_rounds(judge_same_card)}),
      behaviour({.id = "win",
                 .rule = "The game shows that it is won once all cards are up, and not before.",
                 .needs = {"flip"},
                 .scenario = play_to_the_end,
                 .judge = by_rounds(judge_win)}),
      behaviour({.id = "restart",
                 .rule = "A Start or Restart button begins a new game at any time: with one card "
                         "up, with two, and after a win.",
                 .needs = {"flip"},
                 .scenario = restart_at_every_stage,
                 .judge = judge_restart}),
      uses_wpf(),
      visual_studio_project(),
      manual("interface",
             "The cards are Buttons whose backs are all alike, and a control shows the win."),
      readme_doc(),
      sound_design(),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{.game = &sim::pairs::info(),
                               .rubric = embedded::pairs_rubric,
                               .kit = Kit::csharp,
                               .starter = {"Game.cs", embedded::pairs_starter},
                               .frame_ms = 100,
                               .rules = rules(),
                               .reader = reader_spec()};
  return made;
}

}  // namespace grading::pairs
