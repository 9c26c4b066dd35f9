#include "grading/assignments/sokoban/checks/lockout_trials.hpp"

#include "grading/checks/lockout.hpp"

namespace grading::sokoban {
namespace {

using lockout::Pattern;

// Longer than any lockout, so that a trial starts with every key free.
constexpr int rest_ms = 1300;
constexpr int first_span_ms = 721;
// A game's loop and its lockout both have periods, so trials start at many points in them.
constexpr int phase_step_ms = 113;
constexpr int phase_period_ms = 331;

// The player, rested, with room for two steps.
struct Spot {
  Walker walker;
  int direction = 0;
  int sideways = 0;
  bool room_sideways = false;
};

// A trial counts steps by the picture, which a view that follows over bare floor does not change.
bool shows_two_steps(Walker walker, int direction) {
  for (int i = 0; i < 2 && walker.controls().panorama; ++i) {
    if (walker.step(direction) != Step::moved || !walker.is_surely_placed()) return false;
  }
  return true;
}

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
        if (!walker || !shows_two_steps(*walker, direction)) continue;
        walker->recorded().wait(rest_ms);
        if (walker->follow()) return Spot{std::move(*walker), direction, side, roomy};
      }
    }
  }
  return std::nullopt;
}

class LockoutTrials {
 public:
  explicit LockoutTrials(std::vector<Spot> spots) : spots_(std::move(spots)) {}

  Evidence run() && {
    const std::optional<lockout::Trial> shortest =
        lockout::shortest_double(kinds_of_trial(), {first_span_ms, lockout::longest_ms + 1},
                                 [&](const lockout::Trial& trial) { return doubles(trial); });
    const auto roomy = std::ranges::find_if(spots_, &Spot::room_sideways);
    if (roomy != spots_.end() && shortest && shortest->span_ms > 201) try_two_keys(*roomy);
    return std::move(evidence_);
  }

 private:
  // Each pattern at each spot, in three rounds whose second taps get shorter.
  std::vector<lockout::Trial> kinds_of_trial() const {
    std::vector<lockout::Trial> kinds;
    int sweep = 0;
    for (const int tap_ms : {0, 25, 1}) {
      for (const Pattern pattern :
           {Pattern::hold, Pattern::retap, Pattern::chatter, Pattern::interleave}) {
        for (std::size_t spot = 0; spot < spots_.size(); ++spot) {
          const int delay =
              (static_cast<int>(kinds.size()) * phase_step_ms + sweep * 37) % phase_period_ms;
          kinds.push_back({pattern, 0, pattern == Pattern::retap ? tap_ms : 0, delay, spot});
        }
      }
      ++sweep;
    }
    return kinds;
  }

  Walker begin(const Spot& spot, std::string_view pattern, int delay) const {
    Walker walker = spot.walker;
    walker.recorded().wait(delay);
    sim::Fields fields;
    fields.set("pattern", std::string(pattern));
    fields.set("direction", spot.direction);
    fields.set("key", key_name(walker.recorded().game(), walker.controls().keys[spot.direction]));
    walker.keep("trial", {}, fields);
    return walker;
  }

  bool doubles(const lockout::Trial& trial) {
    constexpr std::size_t glance_ms = 5;
    constexpr int aftermath_ms = 400;
    const Spot& spot = spots_[trial.place];
    Walker walker = begin(spot, name_of(trial.pattern), trial.delay_ms);
    const Controls& controls = walker.controls();
    std::vector<sim::KeySet> keys =
        keys_for(trial, controls.keys[spot.direction], controls.keys[spot.sideways]);
    keys.resize(keys.size() + aftermath_ms);
    int seen = 0;
    for (auto at = keys.begin(); at != keys.end();) {
      const auto limit = at + std::min<std::ptrdiff_t>(glance_ms, keys.end() - at);
      const auto end = std::find_if(at, limit, [&](sim::KeySet other) { return other != *at; });
      walker.recorded().hold(*at, end - at);
      at = end;
      if (seen < 2 && walker.recorded().still_ms() == 0)
        seen = note_moves(walker.recorded(), spot, seen);
    }
    walker.follow();
    walker.insist_on_running();
    walker.keep("after the trial");
    evidence_.recordings.push_back(walker.recording());
    return walker.in_sight() && along(walker.player() - spot.walker.player(), spot.direction) >= 2;
  }

  // Marks the ticks at which the player first shows one and two cells ahead.
  static int note_moves(RecordedSubject& recorded, const Spot& spot, int seen) {
    const Controls& controls = spot.walker.controls();
    const Screen screen = spot.walker.screen_of(recorded.now().picture);
    for (int moves = 2; moves > seen; --moves) {
      for (const Point aside : {Point{}, steps[spot.sideways]}) {
        const Point cell = spot.walker.player() + steps[spot.direction] * moves + aside;
        if (!controls.grid.contains(cell)) continue;
        const Tile tile = controls.grid.tile(*screen, cell);
        if (controls.likeness(tile) < sure_likeness || controls.is_scenery(tile)) continue;
        recorded.mark(moves == 1 ? "first move" : "second move");
        return moves;
      }
    }
    return seen;
  }

  void try_two_keys(const Spot& spot) {
    const Controls& controls = spot.walker.controls();
    if (controls.patient_hold_ms > firm_press_ms) return;  // It may just have missed the second.
    Walker walker = begin(spot, "Two keys", 0);
    walker.recorded().hold(controls.keys[spot.direction], 70);
    Press{controls.keys[spot.sideways], 120, 600}.play(walker.recorded());
    walker.follow();
    walker.keep("after two keys");
    evidence_.recordings.push_back(walker.recording());
  }

  std::vector<Spot> spots_;
  Evidence evidence_;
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
  return LockoutTrials(std::move(spots)).run();
}

}  // namespace grading::sokoban
