#include "grading/assignments/rpg/assignment.hpp"

#include "embedded/rpg_rubric.hpp"
#include "embedded/rpg_starter.hpp"
#include "grading/assignments/rpg/checks/checks.hpp"
#include "grading/assignments/rpg/findings/survey.hpp"
#include "grading/assignments/rpg/reader/reader.hpp"

#include "sim/games/rpg/rpg.hpp"

namespace grading::rpg {
namespace {

std::vector<Rule> marked_by_hand() {
  return {
      manual("design",
             "Character keeps the state, has three functions that change it, and updates it in "
             "and after combat. The comments explain the classes, and the menus are easy to read."),
      manual("plan-classes",
             "The preliminary report has a title, name and id, and describes three classes."),
      manual("plan-relations", "The preliminary report describes how the classes are related."),
      manual("plan-use-cases", "The preliminary report gives the menu options' use cases."),
      manual("peer-grade", "The mark that other students gave the video."),
      manual("report",
             "A report of 1 to 2 pages explains the design, the classes, how to operate the "
             "program and how it differs from the plan."),
      manual("video", "A video of under 5 minutes shows all the required functionality."),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{
      .game = &sim::rpg::info(),
      .rubric = embedded::rpg_rubric,
      .kit = Kit::cpp,
      .starter = {"game.cpp", embedded::rpg_starter},
      .frame_ms = 1'000,
      .rules = concatenated({character_rules(), duel_rules(), menu_rules(), save_rules(),
                             source_rules(), marked_by_hand()}),
      .reader = {{.medium = scene::Medium::terminal,
                  .make = [](const scene::Launch& launch,
                             const sim::Fields& hints) -> std::unique_ptr<Reader> {
                    return std::make_unique<GameReader>(launch, hints);
                  },
                  .hints = reader_hints(),
                  .sample = sample_run,
                  .notes = notes_on_bad_input,
                  .survey = survey}}};
  return made;
}

}  // namespace grading::rpg
