#include "grading/assignments/sokoban/checks/lockout_search.hpp"

#include "sim/core/rng.hpp"

namespace grading::sokoban {
namespace {

// A game that acts only as a key goes down shows its lockout to a tap at the trial's very end.
enum class Pattern { hold, retap, chatter, interleave, late_tap, last_moment_tap };

constexpr std::array<std::string_view, 6> pattern_names{
    "Holding it down",      "Tapping it again",
    "A chattering contact", "Pressing another key in between",
    "Tapping it again",     "Tapping it again"};
constexpr int late_tap_ms = 25;

// Longer than any lockout, so that a trial starts with every key free.
constexpr int rest_ms = 1300;
constexpr int first_span_ms = 720;
constexpr int longest_span_ms = 1300;
// A game's loop and its lockout both have periods, so trials start at many points in them.
constexpr int phase_step_ms = 113;
constexpr int phase_period_ms = 331;
constexpr int phases = 3;

// The player, rested, with room for two steps.
struct Spot {
  Walker walker;
  int direction = 0;
  int sideways = 0;
  bool room_sideways = false;
};

std::optional<Spot> find_spot(Survey& survey, int direction) {
  const Board& board = survey.board();
  const Point ahead = steps[direction];
  for (const bool roomy : {true, false}) {
    for (const Point cell : Cells(survey.routes().cells())) {
      for (int side = 0; side < directions; ++side) {
        if (is_horizontal(side) == is_horizontal(direction) || !survey.usable_directions()[side])
          continue;
        const Cells way{cell + ahead, cell + ahead * 2, cell + ahead + steps[side],
                        cell + ahead * 2 + steps[side]};
        const auto end = roomy ? way.end() : way.begin() + 2;
        if (!std::all_of(way.begin(), end, [&](Point next) { return board.is_walkable(next); }))
          continue;
        // Floor and what lies outside the board can look alike, so only a visit proves the room.
        if (!std::all_of(way.begin(), end,
                         [&](Point next) { return survey.walk_to(next).has_value(); }))
          continue;
        std::optional<Walker> walker = survey.walk_to(cell);
        if (!walker) continue;
        walker->take().wait(rest_ms);
        if (walker->follow()) return Spot{std::move(*walker), direction, side, roomy};
      }
    }
  }
  return std::nullopt;
}

// The keys for each millisecond. The key under trial is down in the first and in the last.
std::vector<sim::KeySet> keys_for(Pattern pattern, int span_ms, sim::KeySet key,
                                  sim::KeySet other) {
  std::vector<sim::KeySet> keys(span_ms + 1, key);
  const auto fill = [&](int from_tenths, int to_tenths, sim::KeySet with) {
    std::fill(keys.begin() + span_ms * from_tenths / 10, keys.begin() + span_ms * to_tenths / 10,
              with);
  };
  if (pattern == Pattern::retap) fill(3, 7, 0);
  if (pattern == Pattern::late_tap || pattern == Pattern::last_moment_tap) {
    fill(3, 10, 0);
    if (pattern == Pattern::late_tap)
      std::fill(keys.end() - std::min(late_tap_ms, span_ms / 2), keys.end(), key);
  }
  if (pattern == Pattern::interleave) {
    fill(3, 7, 0);
    std::fill(keys.begin() + span_ms * 7 / 20, keys.begin() + span_ms * 13 / 20, other);
  }
  if (pattern == Pattern::chatter) {
    // Bursts like a real switch's, between stretches that are long enough for any filter.
    sim::Rng rng(1);
    for (int ms = 0; ms < span_ms; ++ms) {
      if (ms % 40 < 10 && rng.percent(60)) keys[ms] = 0;
    }
  }
  keys.front() = keys.back() = key;
  return keys;
}

class LockoutSearch {
 public:
  explicit LockoutSearch(std::vector<Spot> spots) : spots_(std::move(spots)) {}

  Evidence run() && {
    sweep(first_span_ms);
    if (!shortest_) sweep(longest_span_ms);
    const auto roomy = std::ranges::find_if(spots_, &Spot::room_sideways);
    if (roomy != spots_.end() && shortest_ > 200) try_two_keys(*roomy);
    return std::move(evidence_);
  }

 private:
  // Each trial is just shorter than the best so far, so that most cost a single run.
  void sweep(int span_ms) {
    int count = 0;
    for (int phase = 0; phase < phases; ++phase) {
      const Pattern retap =
          std::array{Pattern::retap, Pattern::late_tap, Pattern::last_moment_tap}[phase];
      for (const Pattern pattern : {Pattern::hold, retap, Pattern::chatter, Pattern::interleave}) {
        for (const Spot& spot : spots_) {
          const int delay = (count++ * phase_step_ms + phase * 37) % phase_period_ms;
          const int span = shortest_ ? *shortest_ - 2 : span_ms;
          if (span > 0 && doubles(spot, pattern, delay, span)) tighten(spot, pattern, delay, span);
        }
      }
    }
  }

  // Trims the trial's end, and then its start, which a slow poller does not see.
  void tighten(const Spot& spot, Pattern pattern, int delay, int span) {
    for (const bool at_start : {false, true}) {
      // The start seldom has anything to spare, so a small cut is tried there first.
      int shorter = at_start ? span - 1 : span / 2;
      for (int too_short = 0; span - too_short > 1; shorter = (too_short + span) / 2) {
        const int later = at_start ? delay + span - shorter : delay;
        if (doubles(spot, pattern, later, shorter)) {
          delay = later;
          span = shorter;
        } else {
          too_short = shorter;
        }
      }
    }
    shortest_ = span;
  }

  Walker begin(const Spot& spot, std::string_view pattern, int delay) const {
    Walker walker = spot.walker;
    walker.take().wait(delay);
    sim::Fields fields;
    fields.set("pattern", std::string(pattern));
    fields.set("direction", spot.direction);
    fields.set("key", key_name(walker.take().game(), walker.controls().keys[spot.direction]));
    walker.keep("trial", {}, fields);
    return walker;
  }

  bool doubles(const Spot& spot, Pattern pattern, int delay, int span) {
    constexpr std::size_t glance_ms = 5;
    constexpr int aftermath_ms = 400;
    Walker walker = begin(spot, pattern_names[static_cast<std::size_t>(pattern)], delay);
    const Controls& controls = walker.controls();
    std::vector<sim::KeySet> keys =
        keys_for(pattern, span, controls.keys[spot.direction], controls.keys[spot.sideways]);
    keys.resize(keys.size() + aftermath_ms);
    int seen = 0;
    for (auto at = keys.begin(); at != keys.end();) {
      const auto limit = at + std::min<std::ptrdiff_t>(glance_ms, keys.end() - at);
      const auto end = std::find_if(at, limit, [&](sim::KeySet other) { return other != *at; });
      walker.take().hold(*at, end - at);
      at = end;
      if (seen < 2 && walker.take().still_ms() == 0) seen = note_moves(walker.take(), spot, seen);
    }
    walker.follow();
    walker.insist_on_running();
    walker.keep("after the trial");
    evidence_.recordings.push_back(walker.recording());
    return walker.in_sight() && along(walker.player() - spot.walker.player(), spot.direction) >= 2;
  }

  // Marks the ticks at which the player first shows one and two cells ahead.
  static int note_moves(Take& take, const Spot& spot, int seen) {
    const Controls& controls = spot.walker.controls();
    for (int moves = 2; moves > seen; --moves) {
      for (const Point aside : {Point{}, steps[spot.sideways]}) {
        const Point cell = spot.walker.player() + steps[spot.direction] * moves + aside;
        if (!controls.grid.contains(cell)) continue;
        const Tile tile = controls.grid.tile(*take.now().picture, cell);
        if (controls.likeness(tile) < sure_likeness || controls.is_scenery(tile)) continue;
        take.mark(moves == 1 ? "first move" : "second move");
        return moves;
      }
    }
    return seen;
  }

  void try_two_keys(const Spot& spot) {
    const Controls& controls = spot.walker.controls();
    if (controls.patient_hold_ms > firm_press_ms) return;  // It may just have missed the second.
    Walker walker = begin(spot, "Two keys", 0);
    walker.take().hold(controls.keys[spot.direction], 70);
    Press{controls.keys[spot.sideways], 120, 600}.play(walker.take());
    walker.follow();
    walker.keep("after two keys");
    evidence_.recordings.push_back(walker.recording());
  }

  std::vector<Spot> spots_;
  Evidence evidence_;
  std::optional<int> shortest_;
};

}  // namespace

Evidence search_lockout(Survey survey) {
  if (survey.start().controls().stride > 1) {
    return {
        {survey.start().recording()},
        "Even the shortest press moves the player several cells, so triggers cannot be counted."};
  }
  std::vector<Spot> spots;
  for (int direction = 0; direction < directions; ++direction) {
    if (!survey.usable_directions()[direction]) continue;
    if (auto spot = find_spot(survey, direction)) spots.push_back(std::move(*spot));
  }
  if (spots.empty()) return {{survey.start().recording()}};
  return LockoutSearch(std::move(spots)).run();
}

}  // namespace grading::sokoban
