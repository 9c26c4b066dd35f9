// The solids that do nothing but stand in the way.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grading/assignments/mario/checks/checks.hpp"

namespace grading::mario {
namespace {

constexpr int steady_ms = 200;

bool keeps_his_height(const Round& round, const Frame& frame) {
  return round.lasts(frame.tick, steady_ms) &&
         round.at(frame.tick, steady_ms / 2).mario.y == frame.mario.y &&
         round.at(frame.tick, steady_ms).mario.y == frame.mario.y;
}

bool is_mostly_over(const Box& mario, const Box& box) {
  return 5 * box.shared_width(mario) >= 3 * std::min(mario.width, box.width);
}

bool is_at_his_knees(const Box& mario, const Box& box) {
  return box.y <= mario.centre_y() && box.bottom() >= mario.bottom() - mario.height / 4;
}

bool stands_on(const Round& round, const Frame& frame, const Box& box) {
  return std::abs(frame.mario.bottom() - box.y) <= frame.mario.height / 4 &&
         is_mostly_over(frame.mario, box) && keeps_his_height(round, frame);
}

bool is_stopped_by(const Round& round, const Frame& frame, const Box& box) {
  const Box& mario = frame.mario;
  if (std::abs(gap_between(mario, box)) > mario.width / 3 || !is_at_his_knees(mario, box) ||
      !keeps_his_height(round, frame)) {
    return false;
  }
  const Run& run = round.run();
  const int side = side_of(box, mario);
  const sim::KeySet towards = side > 0 ? run.game().key("d") | run.game().key("right")
                                       : run.game().key("a") | run.game().key("left");
  const auto earlier = run.inputs_between(0, frame.tick + 1);
  return !earlier.empty() && (earlier.back().input.keys & towards) != 0 &&
         run.inputs_between(frame.tick + 1, frame.tick + run.ticks_in(steady_ms)).empty() &&
         side * (round.at(frame.tick, steady_ms).mario.x - mario.x) <= 2;
}

// On level ground, from clear of it to well inside. To clip it in mid-air is only a glitch.
// Gives the frame in which he was still clear of it.
const Frame* walk_into(const Round& round, const Frame& frame, const Box& box) {
  if (!overlap_deeply(frame.mario, box) || !is_at_his_knees(frame.mario, box)) return nullptr;
  for (const Frame* earlier = &frame; earlier->mario.y == frame.mario.y; --earlier) {
    if (gap_between(earlier->mario, box) >= 0)
      return earlier->has_ground_within(4) ? earlier : nullptr;
    if (earlier == &round.frames().front()) break;
  }
  return nullptr;
}

bool falls_into(const Round& round, const Frame& frame, const Box& box) {
  if (frame.mario.bottom() < box.y + frame.mario.height * 3 / 4 ||
      !overlap_deeply(frame.mario, box)) {
    return false;
  }
  for (const Frame* earlier = &frame; is_mostly_over(earlier->mario, box); --earlier) {
    if (earlier->mario.bottom() <= box.y) return earlier->mario.height == frame.mario.height;
    if (earlier <= &round.at(frame.tick, -600)) break;
  }
  return false;
}

// Many games stop a fall and forget the walk, so the two are counted apart.
struct Solidity {
  Votes sideways;
  Votes upright;

  Finding finding(const std::string& unseen) const {
    Tally both;
    both.add(sideways.finding(unseen));
    both.add(upright.finding(unseen));
    return both.finding(unseen);
  }
};

void add_meetings(const Round& round, const std::string& kind, Solidity& solidity) {
  const std::string name = spoken(kind);
  const std::string stops = fmt::format("A {} stops Mario.", name);
  for (const Frame& frame : round.alive()) {
    for (const sim::Entity& brick : frame.seen->entities) {
      const Box box = area_of(brick);
      if (!grown(frame.mario, frame.mario.width / 3 + 1).overlaps(box) || brick.kind != kind)
        continue;
      if (stands_on(round, frame, box)) {
        solidity.upright.kept(round.passed(frame, stops));
      } else if (is_stopped_by(round, frame, box)) {
        solidity.sideways.kept(round.passed(frame, stops), side_of(box, frame.mario));
      } else if (const Frame* outside = walk_into(round, frame, box)) {
        solidity.sideways.missed(round.failed(frame, fmt::format("Mario walked into a {}.", name)),
                                 side_of(box, outside->mario));
      } else if (falls_into(round, frame, box)) {
        solidity.upright.missed(round.failed(frame, fmt::format("Mario fell into a {}.", name)));
      }
    }
  }
}

Finding judge_obstacle(const Rounds& rounds, const std::string& kind) {
  Solidity solidity;
  for (const Round& round : rounds) {
    add_meetings(round, kind, solidity);
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != kind || !bump.is_square || !bump.after->is_playing()) continue;
      if (bump.has_changed_it()) {
        solidity.upright.broken(round.failed(
            *bump.strike,
            fmt::format("A {} should stay as it is when struck from below.", spoken(kind))));
      } else if (bump.stopped_him) {
        solidity.upright.kept(round.passed(
            *bump.strike, fmt::format("A {} stops Mario, and stays as it is.", spoken(kind))));
      }
    }
  }
  Finding finding = solidity.finding(fmt::format("Mario did not get to a {}.", spoken(kind)));
  // Stone may all be in the air, but a pipe is there to be walked against.
  if (kind == "pipe" && finding.outcome == Finding::Outcome::pass &&
      !solidity.sideways.is_ever_kept()) {
    return not_exercised("Mario stood on a pipe, but did not get to walk against one.");
  }
  return finding;
}

Judge is_an_obstacle(std::string_view kind) {
  return by_rounds(
      [kind](const Rounds& rounds, const sim::Settings&) {
        return judge_obstacle(rounds, std::string(kind));
      },
      {kind});
}

const sim::Entity* floor_in_the_air(const Round& round, const Frame& frame) {
  const int lowest = lowest_floor(*frame.seen).value_or(0);
  for (const sim::Entity* brick : frame.seen->all("floor_brick")) {
    const Box box = area_of(*brick);
    const Box beneath{box.x, box.bottom(), box.width, box.height / 2};
    if (beneath.bottom() < lowest && box.bottom() > 0 && round.has_in_view(frame, box) &&
        !solid_in(*frame.seen, beneath) && !has_stranger_in(*frame.seen, beneath)) {
      return brick;
    }
  }
  return nullptr;
}

Finding judge_floor(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Solidity solidity;
  for (const Round& round : rounds) {
    add_meetings(round, "floor_brick", solidity);
    for (std::size_t index = 0; index < round.alive().size(); index += 20) {
      const Frame& frame = round.alive()[index];
      if (const sim::Entity* brick = floor_in_the_air(round, frame)) {
        return round.failed(frame, fmt::format("The floor brick at ({}, {}) is in the air.",
                                               brick->position.x, brick->position.y));
      }
    }
  }
  return solidity.upright.finding("Mario was not seen to stand on a floor brick.");
}

}  // namespace

std::vector<Rule> obstacle_rules() {
  return {
      behaviour({.id = "floor-brick",
                 .rule = "Floor bricks carry Mario, and appear only on the ground.",
                 .scenario = cross_the_map,
                 .judge = by_rounds(judge_floor, {"floor_brick"})}),
      behaviour({.id = "stone-brick",
                 .rule = "A stone brick stops Mario, and stays as it is when struck.",
                 .scenario = meet_a_stone_brick,
                 .judge = is_an_obstacle("stone_brick")}),
      behaviour({.id = "pipe",
                 .rule = "A water pipe stops Mario.",
                 .scenario = meet_a_pipe,
                 .judge = is_an_obstacle("pipe")}),
  };
}

}  // namespace grading::mario
