#include "grading/assignments/typing/assignment.hpp"

#include "embedded/typing_rubric.hpp"
#include "embedded/typing_starter.hpp"
#include "grading/assignments/typing/checks.hpp"
#include "grading/assignments/typing/reader/reader.hpp"
#include "grading/checks/wpf_course.hpp"
#include "sim/games/typing/typing.hpp"

namespace grading::typing {
namespace {

std::vector<Rule> rules() {
  return {
      behaviour({.id = "start-button",
                 .rule = "A Start button begins the game.",
                 .scenario = press_start,
                 .judge = judge_start_button}),
      behaviour({.id = "fall",
                 .rule = "Words fall from the top to the bottom.",
                 .needs = {"start-button"},
                 .scenario = press_start,
                 .judge = judge_fall}),
      behaviour({.id = "keep-coming",
                 .rule = "New words keep falling for as long as the game runs.",
                 .needs = {"fall"},
                 .scenario = keep_typing,
                 .judge = judge_keep_coming}),
      behaviour({.id = "destroy",
                 .rule = "Typing any falling word destroys it, and costs no life.",
                 .needs = {"start-button"},
                 .scenario = type_words,
                 .judge = judge_destroy}),
      behaviour({.id = "typo",
                 .rule = "A word is not destroyed by part of it, or by a wrong spelling.",
                 .needs = {"start-button"},
                 .scenario = make_mistakes,
                 .judge = judge_typo}),
      behaviour({.id = "lowest-first",
                 .rule = "If a word is on the screen more than once, typing it destroys only the "
                         "one closest to the bottom.",
                 .needs = {"destroy"},
                 .scenario = wait_for_repeats,
                 .judge = judge_lowest_first}),
      behaviour({.id = "lose-life",
                 .rule = "Each word that reaches the bottom costs one life.",
                 .needs = {"fall"},
                 .scenario = type_nothing,
                 .judge = judge_lose_life}),
      behaviour({.id = "game-over",
                 .rule = "Lives are limited: the game ends when they run out.",
                 .needs = {"fall"},
                 .scenario = type_nothing,
                 .judge = judge_game_over}),
      uses_wpf(),
      visual_studio_project(),
      manual("interface", "Words are typed in a TextBox, and the window shows the lives left."),
      manual("background", "The game has a background that makes it less boring."),
      readme_doc(),
      sound_design(),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{.game = &sim::typing::info(),
                               .rubric = embedded::typing_rubric,
                               .kit = Kit::csharp,
                               .starter = {"Game.cs", embedded::typing_starter},
                               .frame_ms = 200,
                               .rules = rules(),
                               .reader = reader_spec()};
  return made;
}

}  // namespace grading::typing
