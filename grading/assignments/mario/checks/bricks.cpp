#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/checks/chance.hpp"

namespace grading::mario {
namespace {

std::string spoken(std::string kind) {
  std::ranges::replace(kind, '_', ' ');
  return kind;
}

bool is_stone(const sim::Entity* brick) {
  return brick && brick->kind == "stone_brick";
}

// An animation may hold up what a bump does.
bool had_time(const Round& round, const Bump& bump) {
  return round.lasts(bump.strike->tick, 600) && bump.after->is_playing() &&
         (bump.after == &round.frames().back() ||
          round.ms_between(*bump.strike, bump.after[1]) >= 600);
}

bool is_stopped_by(const Round& round, const Frame& frame, const Box& box) {
  const Box& mario = frame.mario;
  if (std::abs(mario.right() - box.x) > mario.width / 4 || box.y > mario.centre_y() ||
      box.bottom() < mario.centre_y() || !round.lasts(frame.tick, 200)) {
    return false;
  }
  const Run& run = round.run();
  const auto earlier = run.inputs_between(0, frame.tick + 1);
  const sim::KeySet rightwards = run.game().key("d") | run.game().key("right");
  return !earlier.empty() && (earlier.back().input.keys & rightwards) != 0 &&
         run.inputs_between(frame.tick + 1, frame.tick + run.ticks_in(200)).empty() &&
         round.at(frame.tick, 200).mario.x <= mario.x + 2;
}

void tally_solidity(const Round& round, const std::string& kind, Tally& tally) {
  for (const Frame& frame : round.frames()) {
    if (!frame.is_playing()) break;
    const Box& mario = frame.mario;
    for (const sim::Entity& brick : frame.seen->entities) {
      const Box box = area_of(brick);
      if (box.shared_width(mario) < -mario.width || brick.kind != kind) continue;
      const bool stands = 2 * box.shared_width(mario) >= std::min(mario.width, box.width) &&
                          std::abs(mario.bottom() - box.y) <= mario.height / 4 &&
                          round.lasts(frame.tick, 200) &&
                          round.at(frame.tick, 100).mario.y == mario.y &&
                          round.at(frame.tick, 200).mario.y == mario.y;
      if (overlap_deeply(mario, box)) {
        tally.add_miss(round.failed(frame, fmt::format("Mario went into a {}.", spoken(kind))));
      } else if (stands || is_stopped_by(round, frame, box)) {
        tally.add(round.passed(frame, fmt::format("A {} stops Mario.", spoken(kind))));
      }
    }
  }
  for (const Bump& bump : round.bumps()) {
    if (bump.brick->kind != kind || !bump.is_square) continue;
    const sim::Entity* left = bump.left_behind();
    if (!left || left->kind != kind) {
      tally.add(round.failed(
          *bump.strike,
          fmt::format("A {} should stay as it is when struck from below.", spoken(kind))));
    }
  }
}

Judge is_an_obstacle(std::string kind) {
  return by_rounds([kind = std::move(kind)](const Rounds& rounds, const sim::Settings&) {
    Tally tally;
    for (const Round& round : rounds) tally_solidity(round, kind, tally);
    return tally.finding(fmt::format("Mario did not get to a {}.", spoken(kind)));
  });
}

Finding judge_floor(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    tally_solidity(round, "floor_brick", tally);
    for (std::size_t index = 0; index < round.frames().size(); index += 20) {
      const Frame& frame = round.frames()[index];
      const int lowest = lowest_floor(*frame.seen).value_or(0);
      for (const sim::Entity* brick : frame.seen->all("floor_brick")) {
        const Box box = area_of(*brick);
        if (box.bottom() + box.height / 2 < lowest &&
            !solid_in(*frame.seen, {box.x, box.bottom(), box.width, box.height / 2})) {
          tally.add(round.failed(
              frame, fmt::format("The floor brick at ({}, {}) is in the air.", box.x, box.y)));
        }
      }
    }
  }
  return tally.finding("Mario was not seen to stand on a floor brick.");
}

Finding judge_broken_brick(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "broken_brick") continue;
      if (!bump.left_behind()) {
        tally.add(round.passed(*bump.strike, "A broken brick disappears when struck from below."));
      } else if (bump.is_square && had_time(round, bump)) {
        tally.add_miss(
            round.failed(*bump.strike, "A broken brick was struck from below, and stayed."));
      }
    }
  }
  return tally.finding("Mario did not strike a broken brick from below.");
}

Finding judge_normal_brick(const Rounds& rounds, const sim::Settings& parameters) {
  const int due = parameters["coins"];
  struct Count {
    int coins = 0;
    bool is_sure = true;
    int bumps_since_due = 0;
  };
  Tally tally;
  for (const Round& round : rounds) {
    std::map<std::pair<int, int>, Count> counts;
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "normal_brick") continue;
      const Box box = area_of(*bump.brick);
      Count& count = counts[{box.x, box.centre_y() / box.height}];
      const Frame& strike = *bump.strike;
      const auto coins = static_cast<int>(std::ranges::count(round.gifts_of(bump), "coin"));
      if (!bump.is_square && coins == 0) continue;
      count.is_sure &= bump.is_square;
      if (count.coins >= due && coins == 0) ++count.bumps_since_due;
      count.coins += coins;
      if (!count.is_sure) continue;
      if (!bump.left_behind()) {
        tally.add_miss(round.failed(strike, "A normal brick disappeared when it was struck."));
      } else if (count.coins > due) {
        tally.add_miss(round.failed(
            strike, fmt::format("A normal brick gave {} coins. It should turn to stone after {}.",
                                count.coins, due)));
      } else if (is_stone(bump.left_behind()) && count.coins == due) {
        tally.add(round.passed(
            strike, fmt::format("A normal brick gave {} coins and turned to stone.", due)));
      } else if (is_stone(bump.left_behind()) && had_time(round, bump)) {
        tally.add_miss(round.failed(
            strike, fmt::format("A normal brick turned to stone after {} coins, and not {}.",
                                count.coins, due)));
      } else if (count.bumps_since_due > 1) {
        tally.add_miss(round.failed(
            strike, fmt::format("A normal brick gave {} coins, and did not turn to stone.", due)));
      }
    }
  }
  return tally.finding("No normal brick was seen to give all its coins.");
}

Finding judge_box_brick(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "box_brick" || !bump.is_square) continue;
      const std::vector<std::string> gifts = round.gifts_of(bump);
      if (gifts.size() == 1 && is_stone(bump.left_behind())) {
        tally.add(round.passed(
            *bump.strike,
            fmt::format("A box brick gave a {}, and turned to stone.", spoken(gifts[0]))));
      } else if (had_time(round, bump)) {
        tally.add_miss(round.failed(
            *bump.strike, gifts.size() == 1 ? "A box brick was struck, and did not turn to stone."
                                            : fmt::format("A box brick gave {} items, and not one.",
                                                          gifts.size())));
      }
    }
  }
  return tally.finding("Mario did not strike a box brick from below.");
}

// The first box of each seed's game is one independent trial.
Finding judge_box_random(const Runs& runs, const sim::Settings& /*parameters*/) {
  std::set<std::uint64_t> seeds;
  std::set<std::string> from_first, from_any;
  for (const Run& run : runs) {
    const std::string gift = first_gift(run);
    if (!gift.empty() && seeds.insert(run.setup().seed).second) from_first.insert(gift);
  }
  const auto trials = std::ssize(seeds);
  if (from_first.size() == kinds_of_item) {
    return with(runs.back().passed(
                    fmt::format("In {} games, the first box gave each of the three items.", trials),
                    runs.back().length()),
                "games", trials);
  }
  const auto rarity = too_rare(0, trials, least_chance_of_an_item, kinds_of_item);
  if (!rarity && from_first.size() == 1 && trials >= seeds_to_see_no_chance) {
    return runs.front().for_review(
        fmt::format("In {} games with different seeds, the first box always gave a {}. Either what "
                    "it holds is fixed, or its chance does not follow Playgrade's seed.",
                    trials, spoken(*from_first.begin())),
        runs.front().length());
  }
  if (!rarity) return not_exercised("Too few boxes were opened to tell.");
  for (const Round& round : rounds_of(runs)) {
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "box_brick") continue;
      for (const std::string& gift : round.gifts_of(bump)) from_any.insert(gift);
    }
  }
  std::string missing;
  for (const char* kind : {"coin", "super_mushroom", "fire_flower"}) {
    if (!from_first.contains(kind) && (missing.empty() || !from_any.contains(kind))) missing = kind;
  }
  const std::string said =
      fmt::format("In {} games, the first box never gave a {}. ", trials, spoken(missing));
  const Run& run = runs.front();
  if (!from_any.contains(missing))
    return with(run.failed(said + *rarity, run.length()), "games", trials);
  return run.for_review(said +
                            "Another box did: either what each holds is fixed, or the program's "
                            "chance does not follow Playgrade's seed.",
                        run.length());
}

}  // namespace

std::vector<Rule> brick_rules() {
  return {
      behaviour({.id = "floor-brick",
                 .rule = "Floor bricks carry Mario, and appear only on the ground.",
                 .scenario = meet_obstacles,
                 .judge = by_rounds(judge_floor)}),
      behaviour({.id = "stone-brick",
                 .rule = "A stone brick stops Mario, and stays as it is when struck.",
                 .scenario = meet_obstacles,
                 .judge = is_an_obstacle("stone_brick")}),
      behaviour({.id = "pipe",
                 .rule = "A water pipe stops Mario.",
                 .scenario = meet_obstacles,
                 .judge = is_an_obstacle("pipe")}),
      behaviour({.id = "broken-brick",
                 .rule = "A broken brick disappears when struck from below.",
                 .scenario = bump_broken_brick,
                 .judge = by_rounds(judge_broken_brick)}),
      behaviour({.id = "normal-brick",
                 .rule = "Struck from below, a normal brick gives a coin or nothing, and turns to "
                         "stone after {coins} coins.",
                 .parameters = {{"coins", 5, 1, 8, "How many coins a normal brick gives"}},
                 .scenario = empty_normal_brick,
                 .judge = by_rounds(judge_normal_brick)}),
      behaviour({.id = "box-brick",
                 .rule = "Struck from below, a box brick gives one item and turns to stone.",
                 .scenario = open_boxes,
                 .judge = by_rounds(judge_box_brick)}),
      behaviour({.id = "box-random",
                 .rule = "Chance decides whether a box gives a coin, a super mushroom or a fire "
                         "flower.",
                 .scenario = open_boxes,
                 .judge = judge_box_random}),
  };
}

}  // namespace grading::mario
