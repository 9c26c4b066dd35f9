#include "hil/judging/lockout_trials.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/checks/lockout.hpp"
#include "hil/judging/lockstep.hpp"

namespace hil {
namespace {

using namespace std::chrono_literals;
using grading::lockout::Pattern;
using grading::lockout::Trial;

constexpr int shortest_rest_ms = 400;
constexpr Time longest_countable_move = 200ms;

// Thrown when there can be no more trials; Trials says why.
struct Stuck {};

class Experimenter {
 public:
  Experimenter(Bench& bench, Means means) : bench_(bench), means_(means) {}

  Trials run(const std::vector<Station>& stations, int guess_ms) && {
    const RunGuard guard(bench_);
    try {
      for (const Station& station : stations) {
        if (!station_ || station_->way != station.way) leave();
        station_ = &station;
        find_tap();
        if (const std::optional<int> shortest = search(guess_ms)) guess_ms = *shortest - 1;
      }
      // A board that has died triggers nothing twice, so it must be seen to answer after the end.
      if (station_) find_tap();
    } catch (const Stuck&) {
      // What was tried so far is still worth seeing.
    }
    leave();
    bench_.finish();
    return std::move(trials_);
  }

 private:
  // What had been seen when a trial began.
  struct Mark {
    std::size_t events = 0;
    std::size_t edges = 0;
    std::size_t presses = 0;
  };

  Mark mark() const {
    return {bench_.log().events().size(), bench_.timeline().drawing.size(),
            bench_.timeline().presses.size()};
  }

  void leave() {
    if (recorded_) trials_.recordings.push_back(recorded_->recording());
    recorded_.reset();
  }

  void arrive() {
    for (int tries = 0; !recorded_; ++tries) {
      Followed followed = follow(bench_, *station_->way, means_, false);
      if (!followed.difference.empty() && tries == 0) continue;
      recorded_ = std::move(followed.recorded);
      trials_.difference = followed.difference;
      if (!followed.difference.empty()) throw Stuck{};
    }
    recorded_->wait(shortest_rest_ms);
    home_ = recorded_->now().picture;
  }

  // A good guess only makes it quicker.
  std::optional<int> search(int guess_ms) {
    std::vector<Trial> kinds;
    for (const Pattern pattern :
         {Pattern::retap, Pattern::hold, Pattern::chatter, Pattern::interleave}) {
      kinds.push_back({.pattern = pattern, .tap_ms = tap_ms_});
    }
    constexpr int longest = grading::lockout::longest_ms;
    const std::optional<Trial> best = shortest_double(
        kinds, {std::min(guess_ms + 2, longest), std::min(guess_ms + 64, longest), longest},
        [&](const Trial& trial) { return count(trial) >= 2; });
    if (!best) return std::nullopt;
    int seen = 1;
    for (const int extra : {0, 0, 0, 1, 1, 2, 4, 8, 16, 32, 64, 128, 256}) {
      if (seen < witnesses && count({best->pattern, best->span_ms + extra, tap_ms_}) >= 2) ++seen;
    }
    return best->span_ms;
  }

  // The shortest press that is noticed each time. On DC, also how long one move draws.
  void find_tap() {
    for (const int tap_ms : {1, 2, 5, 15, 40, 100, 250, 700}) {
      if (tap_ms < tap_ms_) continue;
      const int needed = tap_ms == tap_ms_ ? 1 : witnesses;
      int noticed = 0;
      calibrating_ = true;
      while (noticed < needed && count({Pattern::hold, tap_ms}) > 0) ++noticed;
      calibrating_ = false;
      if (noticed < needed) continue;
      tap_ms_ = tap_ms;
      trials_.uncountable = move_draws_for_ > longest_countable_move;
      if (trials_.uncountable) throw Stuck{};
      return;
    }
    trials_.difference = fmt::format("it never answered the {} key", station_->name);
    throw Stuck{};
  }

  // Makes a trial from the station, and goes back there. -1 if its triggers cannot be counted.
  int count(Trial trial) {
    return despite_glitches([&] {
      try {
        if (!recorded_) arrive();
        const int triggers = attempt(trial);
        if (means_ != Means::serial) go_back(trial, triggers);
        return triggers;
      } catch (const Glitch&) {
        leave();
        throw;
      }
    });
  }

  int attempt(Trial trial) {
    // A game's loop has a period, so trials start at many points in it.
    recorded_->wait(5 + ++attempts_ * 37 % 101);
    const std::string_view pattern = name_of(trial.pattern);
    recorded_->mark(fmt::format("{}: {}, {} ms", station_->name, pattern, trial.span_ms));
    const Mark start = mark();
    const auto keys = keys_for(trial, station_->key, station_->other);
    for (auto at = keys.begin(); at != keys.end();) {
      const auto end = std::find_if(at, keys.end(), [&](sim::KeySet next) { return next != *at; });
      recorded_->hold(*at, end - at);
      at = end;
    }
    recorded_->wait(rest_ms_);

    int triggers = triggers_since(start);
    // Drawing does not say which key it is for, so one move is put down to the other.
    if (means_ == Means::edges && std::ranges::count(keys, station_->other) > 0 &&
        station_->other != 0) {
      --triggers;
    }
    const Timeline::Press& down = bench_.timeline().presses.at(start.presses);
    const Timeline::Press& up = bench_.timeline().presses.back();
    sim::Observation reading = recorded_->now();
    reading.fields.set("trial_key", std::string(station_->name));
    reading.fields.set("pattern", std::string(pattern));
    reading.fields.set("trial_triggers", triggers);
    reading.fields.set("blind_us", blind_time(trial) / 1us);
    reading.fields.set("least_us", (up.earliest - down.latest) / 1us);
    reading.fields.set("most_us", (up.latest - down.earliest + 999ns) / 1us);
    recorded_->keep(std::string(trial_label), std::move(reading));

    // Rests need only outlast the lockout.
    if (triggers >= 2 && trial.pattern != Pattern::interleave)
      rest_ms_ = std::clamp(trial.span_ms + 100, shortest_rest_ms, rest_ms_);
    return triggers;
  }

  Time time_for_a_move() const { return move_draws_for_ * 5 / 4 + 25ms; }

  Time blind_time(Trial trial) const {
    const Time span = milliseconds(trial.span_ms);
    // On DC, moves that come close together look like one.
    if (calibrating_ || (means_ == Means::edges && span < 4 * time_for_a_move())) return span;
    // The firmware may notice the first press late, and miss the end of the last.
    return milliseconds(2 * tap_ms_ - 1);
  }

  int triggers_since(const Mark& start) {
    if (means_ == Means::serial) return bench_.log().triggers(station_->name, start.events);
    if (means_ == Means::pixels)
      return cells_moved(*station_, *home_, *recorded_->now().picture).value_or(-1);
    const std::vector<Time>& edges = bench_.timeline().drawing;
    if (calibrating_ && edges.size() > start.edges)
      move_draws_for_ = std::max(move_draws_for_, edges.back() - edges[start.edges]);
    int moves = 0;
    Time drawn_by = Time::min();
    for (std::size_t i = start.edges; i < edges.size(); ++i) {
      if (edges[i] <= drawn_by) continue;
      ++moves;
      drawn_by = edges[i] + time_for_a_move();
    }
    return moves;
  }

  void go_back(Trial trial, int steps) {
    if (steps == 0 && trial.pattern != Pattern::interleave) return;
    if (trial.pattern == Pattern::interleave || steps < 0 || steps > 2 || station_->back == 0)
      return leave();
    while (steps-- > 0) {
      const Mark start = mark();
      recorded_->hold(station_->back, std::max(tap_ms_, calibrating_ ? trial.span_ms : 1));
      recorded_->wait(rest_ms_);
      if (triggers_since(start) != (means_ == Means::edges ? 1 : steps)) return leave();
    }
  }

  Bench& bench_;
  Means means_;
  Trials trials_;
  const Station* station_ = nullptr;
  std::optional<grading::RecordedSubject> recorded_;  // At the station, if there is one.
  std::shared_ptr<const sim::Picture> home_;
  int attempts_ = 0;
  int rest_ms_ = grading::lockout::longest_ms;
  int tap_ms_ = 0;
  bool calibrating_ = false;
  Time move_draws_for_{};
};

}  // namespace

Trials try_lockouts(Bench& bench, const std::vector<Station>& stations, Means means, int guess_ms) {
  return Experimenter(bench, means).run(stations, guess_ms);
}

}  // namespace hil
