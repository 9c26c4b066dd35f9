#include "grading/own/carrier_board.hpp"

#include <bit>
#include <optional>

#include "grading/checks/play.hpp"
#include "grading/checks/recorded_subject.hpp"
#include "grading/checks/student_work.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// The Nano's first four keys are left, right, up and down.
constexpr sim::KeySet keys_across = 0b0011;
constexpr sim::KeySet keys_along = 0b1100;
constexpr sim::KeySet joystick = keys_across | keys_along;

// The directions that change the picture from what it would be with no key held.
sim::KeySet answered_now(const RecordedSubject& recorded, sim::KeySet directions) {
  const auto pictures = [&recorded](sim::KeySet keys) {
    RecordedSubject trial = recorded;
    std::vector<sim::Picture> seen;
    for (int look = 0; look < 2; ++look) {
      trial.hold(keys, 170);
      if (trial.now().picture) seen.push_back(*trial.now().picture);
    }
    return seen;
  };
  const std::vector<sim::Picture> idle = pictures(0);
  sim::KeySet answered = 0;
  for (sim::KeySet key = 1; key <= directions; key <<= 1) {
    if ((directions & key) != 0 && pictures(key) != idle) answered |= key;
  }
  return answered;
}

// Tries at several moments, as a game may begin with a pause, or with a menu that wants a key.
sim::KeySet answered_directions(RecordedSubject recorded) {
  recorded.watch_every(170);
  sim::KeySet answered = 0;
  for (const std::string_view key :
       {"", "", "", "boot", "up", "sw1", "right", "down", "left", "boot"}) {
    if (const auto index = sim::index_of(recorded.game().keys, key))
      recorded.hold(1U << *index, 250);
    recorded.wait(1'000);
    if (recorded.crashed() || answered == joystick) break;
    answered |= answered_now(recorded, joystick & ~answered);
  }
  return answered;
}

// The boards share pins, so two may answer as many directions. Opposite ones are then likelier.
int merit_of(sim::KeySet answered) {
  const bool has_opposites =
      (answered & keys_across) == keys_across || (answered & keys_along) == keys_along;
  return 2 * std::popcount(answered) + (has_opposites ? 1 : 0);
}

// Which pins are set up does not tell: a course's starter sets up those of all its boards.
sim::Fields find_board(const Program& program) {
  sim::Fields settings;
  int best = 0;
  for (const std::string_view board : {"2023-v0", "2023-v1", "2024"}) {
    sim::Setup setup = program.game().setup();
    setup.settings.set("board", board);
    const int merit = merit_of(answered_directions(RecordedSubject(program, setup)));
    if (merit <= best) continue;
    best = merit;
    settings = setup.settings.changed_values();
    if (best == merit_of(joystick)) break;
  }
  return settings;
}

struct KnownBoard {
  KnownBoard(const Program& /*program*/, StudentWork& work) {
    if (const sim::Value* board = work.hints.values.find("board")) hinted.set("board", *board);
  }

  sim::Fields hinted;
  std::optional<sim::Fields> found;
};

}  // namespace

PictureReader on_hinted_board(Lab& lab) {
  return {lab.exploration<KnownBoard>().hinted};
}

PictureReader on_found_board(Lab& lab) {
  auto& known = lab.exploration<KnownBoard>();
  if (known.hinted.find("board")) return {known.hinted};
  if (!known.found) known.found = find_board(lab.program());
  return {*known.found};
}

}  // namespace grading
