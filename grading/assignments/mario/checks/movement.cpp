#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "grading/assignments/mario/checks/checks.hpp"

namespace grading::mario {
namespace {

const sim::SettingSpec strict_keys{"strict_keys", 0, 0, 1, "Fail a game that has other keys"};

struct Hold {
  sim::Tick from = 0;
  sim::Tick to = 0;
};

// The times for which the key was down while the round was being played.
std::vector<Hold> holds_of(const Round& round, std::string_view key) {
  const Run& run = round.run();
  const sim::Tick start = round.frames().front().tick;
  const sim::Tick end = round.ending() ? round.ending()->tick : run.length();
  std::vector<Hold> holds;
  bool was_down = false;
  for (const sim::InputChange& change : run.inputs_between(start, end)) {
    const bool is_down = (change.input.keys & run.game().key(key)) != 0;
    if (is_down && !was_down) holds.push_back({change.tick, end});
    if (was_down && !is_down) holds.back().to = change.tick;
    was_down = is_down;
  }
  std::erase_if(holds, [&](const Hold& hold) { return !round.lasts(hold.to, 0); });
  return holds;
}

Finding judge_walking_key(const Rounds& rounds, std::string_view key, int direction) {
  const char* way = direction < 0 ? "left" : "right";
  Finding finding = not_exercised(fmt::format("'{}' was never held with room to walk.", key));
  for (const Round& round : rounds) {
    for (const Hold& hold : holds_of(round, key)) {
      const Frame& from = round.at(hold.from);
      const Box& mario = from.mario;
      const int walked = direction * (round.at(hold.to).mario.x - mario.x);
      if (walked >= 5) return round.run().passed({}, hold.from);
      const Box ahead{mario.x + direction * 20, mario.y, mario.width, mario.height / 2};
      if (round.run().ms(hold.to - hold.from) >= 200 && ahead.x > from.number("camera_x") &&
          !solid_in(*from.seen, ahead)) {
        finding = round.run().failed(
            fmt::format("'{}' was held, and Mario did not move {}.", key, way), hold.from);
      }
    }
  }
  return finding;
}

bool walks_by_arrows(const Rounds& rounds) {
  return judge_walking_key(rounds, "right", 1).outcome == Finding::Outcome::pass &&
         judge_walking_key(rounds, "d", 1).outcome != Finding::Outcome::pass;
}

// `own` are the program's keys, or empty if it has the handout's.
Finding with_keys(Finding finding, std::string_view own, std::string_view handouts,
                  const sim::Settings& parameters) {
  if (own.empty() || finding.outcome != Finding::Outcome::pass) return finding;
  const std::string said = fmt::format("It uses {}, where the handout has {}.", own, handouts);
  if (parameters["strict_keys"] == 0) {
    finding.notes.push_back(said);
  } else {
    finding.outcome = Finding::Outcome::fail;
    finding.message = said;
  }
  return finding;
}

Finding judge_walk(const Rounds& rounds, const sim::Settings& parameters) {
  const bool by_arrows = walks_by_arrows(rounds);
  Finding left = judge_walking_key(rounds, by_arrows ? "left" : "a", -1);
  Finding right = judge_walking_key(rounds, by_arrows ? "right" : "d", 1);
  if (right.outcome == Finding::Outcome::fail) return right;
  if (left.outcome != Finding::Outcome::pass) return left;
  if (right.outcome == Finding::Outcome::pass) right.message = "Mario walks left and right.";
  const sim::Fields& fields = rounds.front().run().last().fields;
  return with_keys(right, fields.text("walk_keys", by_arrows ? "left and right" : ""), "a and d",
                   parameters);
}

std::vector<Hold> jump_presses(const Round& round) {
  std::vector<Hold> presses = holds_of(round, "w");
  return presses.empty() ? holds_of(round, "up") : presses;
}

Finding judge_any_jump(const Rounds& rounds) {
  Finding finding = not_exercised("'w' was never pressed while Mario stood in the open.");
  for (const Round& round : rounds) {
    for (const Hold& press : jump_presses(round)) {
      const Frame& from = round.at(press.from);
      const Box& mario = from.mario;
      if (!from.has_ground_within(6) || !round.lasts(press.from, 500)) continue;
      const Frame* apex = &from;
      const Frame* end = &round.at(press.from, 3'000);
      const Frame* frame = &from;
      for (; frame <= end && frame->mario.bottom() < apex->mario.bottom() + 10; ++frame) {
        if (frame->mario.bottom() < apex->mario.bottom()) apex = frame;
      }
      const int height = mario.bottom() - apex->mario.bottom();
      if (height >= 15 && frame <= end) {
        return with(
            round.run().passed(fmt::format("Mario jumps {} pixels high, and falls back.", height),
                               press.from),
            "height", height);
      }
      if (height >= 15 && round.lasts(press.from, 3'000) && !end->has_ground_within(6)) {
        return round.run().failed("Mario jumped, and 3 s later had not begun to fall.", press.from);
      }
      if (height < 15 && round.run().ms(press.to - press.from) >= 80 &&
          !solid_in(*from.seen, {mario.x, mario.y - 30, mario.width, 30})) {
        finding = round.run().failed("'w' was pressed, and Mario did not jump.", press.from);
      }
    }
  }
  return finding;
}

Finding judge_jump(const Rounds& rounds, const sim::Settings& parameters) {
  const sim::Fields& fields = rounds.front().run().last().fields;
  return with_keys(judge_any_jump(rounds), fields.text("jump_key"), "w", parameters);
}

Finding judge_no_double_jump(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  const auto is_in_open_air = [](const Frame& frame) {
    return !solid_in(*frame.seen, {frame.mario.x - 10, frame.mario.centre_y(),
                                   frame.mario.width + 20, frame.mario.height / 2 + 30}) &&
           !has_one_in(*frame.seen, "toxic_mushroom", grown(frame.mario, 40));
  };
  Tally tally;
  for (const Round& round : rounds) {
    for (const Hold& press : jump_presses(round)) {
      const Frame& from = round.at(press.from);
      if (round.at(press.from, -60).mario.bottom() >= from.mario.bottom() ||
          !std::all_of(&round.at(press.from, -120), &from + 1, is_in_open_air) ||
          !round.lasts(press.from, 200)) {
        continue;
      }
      const Frame* lowest = &from;
      bool rose = false;
      bool is_clear = true;
      for (const Frame* frame = &from; frame <= &round.at(press.from, 200) && !rose; ++frame) {
        if (frame->mario.bottom() > lowest->mario.bottom()) lowest = frame;
        rose = frame->mario.bottom() <= lowest->mario.bottom() - 10;
        is_clear &= is_in_open_air(*frame);
      }
      if (!rose) {
        tally.add(round.passed(from, "The jump key does nothing in mid-air."));
      } else if (is_clear) {
        tally.add(
            round.failed(from, "The jump key was pressed in mid-air, and Mario jumped again."));
      }
    }
  }
  return tally.finding("'w' was never pressed as Mario fell.");
}

Finding judge_camera(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  std::optional<Finding> at_the_edge;
  for (const Round& round : rounds) {
    const Frame& start = round.frames().front();
    for (const Frame& frame : round.alive()) {
      if (!frame.has("camera_x")) continue;
      const Box view = view_of(*frame.seen, round.run().game().size.x);
      if (view.shared_width(frame.mario) < 0) {
        votes.missed(round.failed(frame, "Mario walked out of the view."));
      } else if (std::abs(view.x - start.number("camera_x")) >= 100) {
        votes.kept(round.passed(frame, "The view moves along with Mario."));
      } else if (!at_the_edge && frame.mario.right() > view.right() - view.width / 20) {
        at_the_edge = round.failed(frame, "Mario got to the edge of the view, and it never moved.");
      }
    }
  }
  if (at_the_edge && !votes.is_ever_kept() && rounds.facts.flag(fact::swept))
    votes.missed(*at_the_edge);
  Finding finding =
      votes.finding("`camera_x` was not seen while Mario went far enough to move the view.");
  // Losing sight of him is the fault itself, and no reason for doubt.
  finding.span.emplace();
  return finding;
}

// Since when a mushroom that Mario can see has been doing the same.
struct Watch {
  const Frame* since = nullptr;
  int x = 0;
  int first_y = 0;
  const Frame* level_since = nullptr;
  int y = 0;
  int lead = 0;     // The furthest that it has gone, and on which side.
  int level_x = 0;  // One that has not moved from here may be asleep.
};

// A mushroom that is asleep, or one that died with no change in its looks, stands still too. So one
// that moves outweighs any that do not.
struct Roaming {
  Votes votes;
  bool has_any_moved = false;
  std::optional<Finding> standing;
};

// One that is still walking along the top of some bricks may yet walk off into the air.
bool keeps_to_the_ground(Watch& watch, const Box& box, int floor) {
  const int gone = box.x - watch.x;
  if (std::abs(gone) > std::abs(watch.lead)) watch.lead = gone;
  const bool has_turned = std::abs(watch.lead - gone) >= 20;
  return has_turned || 2 * (box.y - watch.first_y) > box.height ||
         2 * (floor - box.bottom()) < box.height;
}

void watch_mushrooms(const Round& round, std::string_view kind, Roaming& roaming) {
  const std::string name = spoken(kind);
  std::map<int, Watch> watched;
  for (const Frame& frame : round.alive()) {
    const int floor = frame.mario.bottom() - frame.depth;
    for (const sim::Entity* mushroom : frame.seen->all(kind)) {
      const Box box = area_of(*mushroom);
      // Further off it may be asleep, or on bricks that are not listed.
      if (gap_between(box, frame.mario) > 500 || box.y > floor) {
        watched.erase(mushroom->id);
        continue;
      }
      Watch& watch = watched.try_emplace(mushroom->id, Watch{&frame, box.x, box.y}).first->second;
      const bool is_earthbound = keeps_to_the_ground(watch, box, floor);
      const bool has_moved = std::abs(watch.lead) >= 20;
      roaming.has_any_moved |= has_moved;
      if (has_moved && is_earthbound && !roaming.votes.is_ever_kept()) {
        roaming.votes.kept(round.passed(frame, fmt::format("A {} moves about.", name)));
      } else if (!roaming.standing && round.lasts(watch.since->tick, 2'000) &&
                 entity_with_id(*round.at(watch.since->tick, 2'000).seen, mushroom->id)) {
        roaming.standing = round.failed(frame, fmt::format("A {} stood still for 2 s.", name));
      }
      const Box beneath{box.x - 10, box.centre_y(), box.width + 20, box.height / 2 + 15};
      if (!watch.level_since || box.y != watch.y || solid_in(*frame.seen, beneath) ||
          has_stranger_in(*frame.seen, beneath) || !round.has_in_view(frame, box)) {
        watch.level_since = &frame;
        watch.y = box.y;
        watch.level_x = box.x;
      } else if (round.ms_between(*watch.level_since, frame) > 700 && box.x != watch.level_x) {
        roaming.votes.broken(
            round.failed(frame, fmt::format("A {} hangs in the air, and should fall.", name)));
      }
    }
  }
}

}  // namespace

Judge walks_and_falls(std::string_view kind) {
  const auto judge = [kind](const Rounds& rounds, const sim::Settings&) {
    Roaming roaming;
    for (const Round& round : rounds) watch_mushrooms(round, kind, roaming);
    if (roaming.standing && !roaming.has_any_moved) roaming.votes.missed(*roaming.standing);
    return roaming.votes.finding(
        roaming.has_any_moved
            ? fmt::format("A {} moved, but was not seen to come to the end of its bricks.",
                          spoken(kind))
            : fmt::format("No {} was in sight for long enough.", spoken(kind)));
  };
  return by_rounds(judge, {kind});
}

std::vector<Rule> movement_rules() {
  return {
      behaviour({.id = "walk",
                 .rule = "'a' moves Mario left, and 'd' right.",
                 .parameters = {strict_keys},
                 .scenario = try_the_keys,
                 .judge = by_rounds(judge_walk)}),
      behaviour({.id = "jump",
                 .rule = "'w' makes Mario jump, and gravity brings him down.",
                 .parameters = {strict_keys},
                 .scenario = try_the_keys,
                 .judge = by_rounds(judge_jump)}),
      behaviour({.id = "no-double-jump",
                 .rule = "Mario cannot jump again while he is in the air.",
                 .needs = {"jump"},
                 .scenario = try_the_keys,
                 .judge = by_rounds(judge_no_double_jump)}),
      behaviour({.id = "camera",
                 .rule = "The view moves with Mario, so that he stays in it.",
                 .scenario = cross_the_map,
                 .judge = by_rounds(judge_camera)}),
  };
}

}  // namespace grading::mario
