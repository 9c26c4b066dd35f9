// The judges of turning and gliding, and of the camera that follows them.

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "grading/assignments/geometry/judges.hpp"
#include "grading/checks/tally.hpp"

namespace grading::geometry {
namespace {

using Outcome = Finding::Outcome;

constexpr int most_degrees_astray = 20;

std::string_view name_of(const Trial& trial) {
  return trial.round->run->game().keys[std::countr_zero(trial.key)];
}

// One key, pressed from rest; `to` is as far as it is followed.
struct Probe {
  const Round* round = nullptr;
  KeySet key = 0;
  Tick from = 0;
  Tick to = 0;

  const View& start() const { return round->at(from); }
  const View& end() const { return round->at(to); }
  bool is_sure() const { return to >= round->after(from, sure_ms) && round->is_listening(from); }
  int intended() const { return start().heading + (key & (key::down | key::s) ? 180 * degree : 0); }
  int moved() const { return distance(start().centre(), end().centre()); }
  int direction() const { return bearing(start().centre(), end().centre()); }
  // Nothing can have stopped the player, or pushed it aside.
  bool has_room() const {
    const Vector3 place = start().centre();
    return start().has_room(place, end().centre()) &&
           start().has_room(place, place + towards(intended(), std::max(moved(), round->size / 2)));
  }
  bool is_straight_glide() const {
    return moved() > round->size / 10 && degrees_between(start().heading, end().heading) < 5;
  }
  Trial trial(std::optional<Finding> finding = {}) const {
    return {round, key, from, std::move(finding)};
  }
};

std::vector<Probe> probes_of(const Rounds& rounds, KeySet keys) {
  std::vector<Probe> probes;
  for (const Round& round : rounds) {
    for (const Hold& hold : round.holds) {
      if (!std::has_single_bit(hold.keys) || (hold.keys & keys) == 0) continue;
      if (!round.is_at_rest(hold.from)) continue;
      probes.push_back(
          {&round, hold.keys, hold.from, std::min(hold.to, round.after(hold.from, sure_ms + 100))});
    }
  }
  return probes;
}

std::vector<Probe> glides_of(const Rounds& rounds) {
  return probes_of(rounds, key::up | key::w | key::down | key::s);
}

// The first plain turn, before a fast one can have gone half way round.
int turn_in(const Probe& probe) {
  int turned = 0;
  for (const View* view = &probe.start(); view <= &probe.end(); ++view) {
    turned = turn_between(probe.start().heading, view->heading);
    if (std::abs(turned) >= 5 * degree) break;
  }
  return turned;
}

std::optional<Finding> judge_camera_at(const Round& round, const View& view, Tick tick) {
  const sim::Entity* camera = view.seen->first("camera");
  if (!camera) return std::nullopt;
  const Run& run = *round.run;
  const Vector3 eye = sim::geometry::block_of(*camera).centre();
  const int above = eye.y - view.centre().y;
  const int behind = distance(eye, view.centre());
  const int sight = bearing(eye, view.centre());
  const int astray = degrees_between(sight, view.heading);
  if (above <= 0) return run.failed("The camera is not above the player.", tick);
  // Steeper than 75 degrees.
  if (above / 15 > behind / 4) {
    return run.failed("The camera is over the player, and not behind it.", tick);
  }
  if (astray > 40) {
    return run.failed(fmt::format("The camera is {} degrees from being behind the player.", astray),
                      tick);
  }
  const int looks = sim::geometry::normalised(camera->attributes.number("heading", sight));
  if (degrees_between(looks, sight) > 60) {
    return run.for_review("The camera is behind the player, but its `heading` looks away.", tick);
  }
  return run.passed("The camera follows the player from behind and above.", tick);
}

}  // namespace

Finding judge_control(const std::vector<Trial>& trials, const Control& control, bool is_strict) {
  const Trial* working = nullptr;
  KeySet works = 0;
  for (const Trial& trial : trials) {
    if ((trial.key & (control.key | control.other_key)) == 0 || !trial.finding) continue;
    if (trial.finding->outcome != Outcome::pass) return *trial.finding;
    works |= trial.key;
    if (!working) working = &trial;
  }
  const Trial* idle = nullptr;
  KeySet idles = 0;
  for (const Trial& trial : trials) {
    if ((trial.key & (control.key | control.other_key) & ~works) == 0) continue;
    idles |= trial.key;
    if (!idle) idle = &trial;
  }
  const std::string lack =
      idle ? fmt::format("The {} key does not {}.", name_of(*idle), control.deed) : "";
  if (idle && (is_strict || std::popcount(idles) == 2)) {
    return idle->round->run->failed(lack, idle->tick);
  }
  if (!working || (is_strict && std::popcount(works) < 2)) {
    return not_exercised(
        fmt::format("The keys that {} were not tried alone, from rest.", control.deed));
  }
  Finding finding = working->finding.value_or(Finding{});
  if (idle) finding.notes.push_back(lack);
  return finding;
}

Finding both(Finding first, Finding second, std::string message) {
  if (second.outcome == Outcome::fail && first.outcome != Outcome::fail) return second;
  if (first.outcome != Outcome::pass) return first;
  if (second.outcome != Outcome::pass) return second;
  first.message = std::move(message);
  first.notes.insert(first.notes.end(), second.notes.begin(), second.notes.end());
  return first;
}

std::optional<Finding> doubt_heading(const Rounds& rounds) {
  const auto doubt = [](const Round& round, Tick tick) {
    return round.run->for_review(
        "Check by hand, as the player's `heading` does not seem to be the way that it faces. With "
        "the kit, that is in thousandths of a degree clockwise from +z.",
        tick);
  };
  int widest = 0;
  for (const Round& round : rounds) {
    for (const View& view : round.views) {
      widest = std::max(widest, std::abs(turn_between(0, view.heading)));
    }
  }
  if (widest > 0 && widest < degree) return doubt(rounds[0], rounds[0].views[0].tick);

  std::vector<Probe> glides = glides_of(rounds);
  std::erase_if(glides,
                [](const Probe& one) { return !one.is_straight_glide() || !one.has_room(); });
  // All true is right, and all reversed is a fault of the keys.
  for (const int turn : {0, 180 * degree}) {
    if (std::ranges::all_of(glides, [&](const Probe& one) {
          return degrees_between(one.direction(), one.intended() + turn) <= most_degrees_astray;
        })) {
      return std::nullopt;
    }
  }
  // A heading from another axis, or the other way round, is wrong by the same rule every time.
  for (const int sense : {1, -1}) {
    const auto offset = [&](const Probe& one) { return one.direction() - sense * one.intended(); };
    if (std::ranges::all_of(glides, [&](const Probe& one) {
          return degrees_between(offset(one), offset(glides[0])) <= most_degrees_astray;
        })) {
      return doubt(*glides[0].round, glides[0].from);
    }
  }
  return std::nullopt;
}

Finding judge_turn(const Rounds& rounds, bool is_strict) {
  if (rounds.empty()) return not_exercised(unseen(rounds, ""));
  if (auto doubt = doubt_heading(rounds)) return *doubt;
  std::vector<Trial> trials;
  for (const Probe& probe : probes_of(rounds, key::left | key::a | key::right | key::d)) {
    const Run& run = *probe.round->run;
    const int turned = turn_in(probe);
    const bool has_room = probe.start().has_room(probe.start().centre(), probe.start().centre());
    if (std::abs(turned) < 2 * degree) {
      if (turned == 0 && probe.is_sure() && has_room) trials.push_back(probe.trial());
    } else if ((turned > 0) == ((probe.key & (key::right | key::d)) != 0)) {
      trials.push_back(probe.trial(run.passed("", probe.from)));
    } else if (has_room) {
      trials.push_back(probe.trial(
          run.failed(fmt::format("The {} key turns the player {}.", name_of(probe.trial()),
                                 turned > 0 ? "clockwise" : "anticlockwise"),
                     probe.from)));
    }
  }
  return both(
      judge_control(trials, {key::left, key::a, "turn the player anticlockwise"}, is_strict),
      judge_control(trials, {key::right, key::d, "turn the player clockwise"}, is_strict),
      "Left turns the player anticlockwise, and right clockwise.");
}

Finding judge_glide(const Rounds& rounds, bool is_strict) {
  if (rounds.empty()) return not_exercised(unseen(rounds, ""));
  if (auto doubt = doubt_heading(rounds)) return *doubt;
  std::vector<Trial> trials;
  std::optional<int> first_heading;
  bool has_two_headings = false;
  for (const Probe& probe : glides_of(rounds)) {
    const Round& round = *probe.round;
    const int astray = degrees_between(probe.direction(), probe.intended());
    if (!probe.is_straight_glide()) {
      if (probe.moved() == 0 && probe.is_sure() && probe.has_room())
        trials.push_back(probe.trial());
    } else if (std::abs(probe.end().centre().y - probe.start().centre().y) > round.size / 2) {
      continue;  // It left the ground, perhaps by a ramp.
    } else if (astray <= most_degrees_astray) {
      trials.push_back(probe.trial(round.run->passed("", probe.from)));
      if (!first_heading) first_heading = probe.start().heading;
      has_two_headings |= degrees_between(*first_heading, probe.start().heading) >= 45;
    } else if (probe.has_room()) {
      trials.push_back(probe.trial(round.run->failed(
          fmt::format("The {} key moves the player {} degrees off the way that it should, given "
                      "where it faces.",
                      name_of(probe.trial()), astray),
          probe.from)));
    }
  }
  Finding finding =
      both(judge_control(trials, {key::up, key::w, "move the player forwards"}, is_strict),
           judge_control(trials, {key::down, key::s, "move the player backwards"}, is_strict),
           "Up and down glide the player forwards and backwards, whichever way it faces.");
  if (finding.outcome != Outcome::pass || has_two_headings) return finding;
  return not_exercised("The player was seen to glide while facing only one way.");
}

Finding judge_steering(const Rounds& rounds, bool is_strict) {
  return both(judge_turn(rounds, is_strict), judge_glide(rounds, is_strict),
              "The player turns and glides as in Part 1.");
}

Finding judge_camera(const Rounds& rounds) {
  if (auto doubt = doubt_heading(rounds)) return *doubt;
  Tally tally;
  for (const Round& round : rounds) {
    const View* first = nullptr;
    for (const Hold& hold : round.holds) {
      const Tick from = round.before(hold.to, camera_rest_ms);
      const View& view = round.at(hold.to);
      if (hold.keys != 0 || from < hold.from ||
          !is_within(round.at(from).centre(), view.centre(), round.size / 4) ||
          degrees_between(round.at(from).heading, view.heading) > 5) {
        continue;
      }
      // An opening shot may fly in from anywhere.
      if (round.is_still(round.views[0].tick, hold.to)) continue;
      const std::optional<Finding> finding = judge_camera_at(round, view, hold.to);
      if (!first) first = &view;
      if ((finding && finding->outcome != Outcome::pass) ||
          (degrees_between(first->heading, view.heading) >= 50 &&
           !is_within(first->centre(), view.centre(), round.size / 2))) {
        tally.add(finding);
      }
    }
  }
  return tally.finding(
      unseen(rounds, "No `camera` was seen after rests of 3 s, facing two ways in two places."));
}

}  // namespace grading::geometry
