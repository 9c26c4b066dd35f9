// The hole and the last HP.
#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/assignments/mario/checks/fight.hpp"

namespace grading::mario {
namespace {

// It said that he had lost, and went on by itself with one HP fewer.
bool only_costs_a_life(const Round& round, const Round* next) {
  if (!next || round.alive().empty()) return false;
  const std::int64_t hp = next->frames().front().number("hp");
  const auto inputs = round.run().inputs_between(round.ending()->tick, next->frames().front().tick);
  return hp > 0 && hp == round.alive().back().number("hp") - 1 &&
         std::ranges::none_of(inputs, [](const auto& change) { return change.input.has_event(); });
}

void expect_loss(const Rounds& rounds, const Round& round, const Frame& from,
                 std::string_view cause, Votes& votes) {
  const Frame* end = round.ending();
  const Round* next = rounds.after(round);
  const auto fail = [&](const Frame& frame, std::string_view outcome) {
    Finding failure = round.failed(frame, fmt::format("Mario {}, and {}.", cause, outcome));
    failure.span.emplace();
    // Where the source has no ending, none can have been overlooked.
    if (!rounds.facts.flag(fact::lacks("ending"))) failure.rests_on.emplace_back("ending");
    votes.missed(std::move(failure));
  };
  if (end ? only_costs_a_life(round, next) : next != nullptr) {
    fail(next->frames().front(), "was put back to play on");
  } else if (end && end->seen->status == sim::Status::lost) {
    votes.kept(round.passed(*end, fmt::format("Mario {}, and the game was lost.", cause)));
  } else if (end || round.lasts(from.tick, ending_ms)) {
    fail(end ? *end : round.at(from.tick, ending_ms), "the game was not lost");
  }
}

// Some games end as soon as his feet are below the floor.
const Frame* start_of_fall(const Round& round) {
  if (round.fall() || !round.ending() || round.alive().empty()) return round.fall();
  const Frame& last = round.alive().back();
  const Box below{last.mario.x + last.mario.width / 4, last.mario.y, last.mario.width / 2,
                  farthest};
  return last.depth > 0 && last.number("hp", 1) > 0 && !solid_in(*last.seen, below) ? &last
                                                                                    : nullptr;
}

Finding judge_hole(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    if (const Frame* fall = start_of_fall(round))
      expect_loss(rounds, round, *fall, "fell into a hole", votes);
  }
  return votes.finding("Mario did not get to a hole.");
}

// A game that ends only below 0 HP is ended by the next wound, which may come within the time that
// an ending is given. So may a game's own ending, but Mario cannot be steered meanwhile.
void expect_no_more_play(const Round& round, const Frame& last, Votes& votes) {
  constexpr int longest_lag_ms = 1'000;
  const Frame* const end = round.ending();
  const Frame* const late = &round.at(last.tick, longest_lag_ms);
  if (!end || late >= end) return;
  std::set<bool> ways_walked;
  for (const Frame* frame = &round.at(last.tick, 300); frame < end; ++frame) {
    const int stride = frame[1].mario.x - frame->mario.x;
    if (stride != 0 && frame[1].is_playing()) ways_walked.insert(stride > 0);
  }
  // One who is held still while the game ends may be hurt again where he stands.
  if (ways_walked.size() < 2) return;
  if (end->number("hp") < late->number("hp") && late->number("hp") == 0) {
    votes.broken(round.failed(
        *end, "Mario lost his last HP, and the game went on until he was hurt once more."));
  } else {
    votes.broken(
        round.run().for_review("Mario could still walk about after his last HP had gone. The game "
                               "ended later, perhaps at another wound.",
                               end->tick));
  }
}

Finding judge_no_hp(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) {
    if (const Frame* last = loss_of_last_hp(round, rounds.after(round))) {
      expect_loss(rounds, round, *last, "lost his last HP", votes);
      expect_no_more_play(round, *last, votes);
    }
  }
  return votes.finding("Mario was not seen to run out of HP.");
}

}  // namespace

std::vector<Rule> loss_rules() {
  return {
      behaviour({.id = "hole",
                 .rule = "Falling into a hole loses the game.",
                 .scenario = fall_into_a_hole,
                 .judge = by_rounds(judge_hole)}),
      behaviour({.id = "no-hp",
                 .rule = "Losing the last HP loses the game.",
                 .scenario = lose_every_hp,
                 .judge = by_rounds(judge_no_hp, {"toxic_mushroom"})}),
  };
}

}  // namespace grading::mario
