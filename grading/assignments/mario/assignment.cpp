#include "grading/assignments/mario/assignment.hpp"

#include "embedded/mario_rubric.hpp"
#include "embedded/mario_starter.hpp"
#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/assignments/mario/player/pilot.hpp"
#include "grading/assignments/mario/reader/knowledge.hpp"
#include "grading/assignments/mario/reader/reader.hpp"
#include "sim/games/mario/mario.hpp"

namespace grading::mario {
namespace {

std::vector<Rule> marked_by_hand() {
  return {
      manual("looks", "There is a background, and score, HP and the result are shown."),
      manual("design", "The game is object-oriented C++ that draws with Qt."),
      manual("invisible-brick", "Bonus: there is a solid brick that cannot be seen."),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{
      .game = &sim::mario::info(),
      .rubric = embedded::mario_rubric,
      .kit = Kit::cpp,
      .starter = {"game.cpp", embedded::mario_starter},
      .frame_ms = look_ms,
      .rules = concatenated({movement_rules(), obstacle_rules(), brick_rules(), item_rules(),
                             weapon_rules(), enemy_rules(), loss_rules(), flag_rules(),
                             reset_rules(), marked_by_hand()}),
      .reader = reader_spec()};
  return made;
}

}  // namespace grading::mario
