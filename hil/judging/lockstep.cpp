#include "hil/judging/lockstep.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "hil/core/board_program.hpp"
#include "sim/core/text.hpp"

namespace hil {
namespace {

constexpr int patience_ms = 1000;
constexpr int glance_ms = 5;
constexpr int most_repeats = 2;

// How the board stands against the end of a leg.
struct Standing {
  enum Kind {
    level,
    untouched,  // As it was before the leg.
    behind,
    astray,  // No waiting will mend it.
  };

  Kind kind = level;
  std::string difference;
};

class Follower {
 public:
  Follower(Bench& bench, const Forecast& forecast, Means means, bool bounce)
      : bench_(bench),
        forecast_(forecast),
        means_(means),
        cue_(forecast.cues.begin()),
        followed_{grading::RecordedSubject(BoardProgram(bench, means, bounce), forecast.setup)} {}

  Followed run() && {
    for (const Leg& leg : forecast_.legs) {
      events_before_ = bench_.log().events().size();
      edges_before_ = bench_.timeline().drawing.size();
      play(leg);
      Standing standing = wait_for(leg);
      for (int repeat = 1;
           standing.kind == Standing::untouched && leg.keys != 0 && repeat <= most_repeats;
           ++repeat) {
        press_again(leg, repeat);
        standing = wait_for(leg);
      }
      if (standing.kind != Standing::level) {
        followed_.difference = fmt::format("{}, {}", moment_of(leg), standing.difference);
        recorded().mark("differs from the emulator");
        break;
      }
      keep_readings_up_to(leg.to);
      // Comparing takes time, which must not make the next press late.
      catch_up();
    }
    return std::move(followed_);
  }

 private:
  grading::RecordedSubject& recorded() { return followed_.recorded; }

  void catch_up() {
    recorded().wait(std::chrono::ceil<milliseconds>(bench_.elapsed()).count() -
                    recorded().elapsed_ms());
  }

  void play(const Leg& leg) {
    for (sim::Tick tick = leg.from; tick < leg.to;) {
      keep_readings_up_to(tick);
      const sim::Tick next =
          cue_ == forecast_.cues.end() ? leg.to : std::min(leg.to, cue_->reading->observation.tick);
      forecast_.inputs.play(tick, next, [&](const sim::Input& input, sim::Tick ticks) {
        recorded().advance(input, ticks);
      });
      tick = next;
    }
  }

  void press_again(const Leg& leg, int repeat) {
    ++followed_.repeated_presses;
    catch_up();
    recorded().mark("pressed again");
    forecast_.inputs.play(leg.from, leg.to, [&](const sim::Input& input, sim::Tick ticks) {
      // Not much longer, or a key that is held would trigger twice.
      recorded().advance(input, input.keys == 0 ? ticks : ticks + repeat * (ticks / 16 + 2));
    });
  }

  void keep_readings_up_to(sim::Tick tick) {
    for (; cue_ != forecast_.cues.end() && cue_->reading->observation.tick <= tick; ++cue_) {
      sim::Observation reading = cue_->reading->observation;
      const sim::Observation& seen = recorded().now();
      reading.tick = seen.tick;
      reading.text = seen.text;
      if (cue_->is_the_screen) reading.picture = seen.picture;
      for (const std::string_view counter : {"pixels_written", "pixels_changed"})
        reading.fields.set(counter, seen.fields.number(counter));
      recorded().keep(cue_->reading->label, std::move(reading));
    }
  }

  Standing wait_for(const Leg& leg) {
    for (int waited = 0;; waited += glance_ms) {
      Standing standing = means_ == Means::serial  ? by_log(leg)
                          : means_ == Means::edges ? by_edges(leg)
                                                   : by_pixels(leg);
      if (standing.kind == Standing::level || standing.kind == Standing::astray ||
          waited >= patience_ms) {
        return standing;
      }
      recorded().wait(glance_ms);
    }
  }

  Standing by_log(const Leg& leg) const {
    const std::vector<std::string>& heard = bench_.log().events();
    const std::vector<std::string>& wanted = forecast_.events;
    const auto [said, expected] = std::ranges::mismatch(heard, wanted);
    if (said == heard.end() && heard.size() >= leg.events) return {};
    const std::string difference =
        fmt::format("it logged {} where the emulator logs {}",
                    said == heard.end() ? "nothing" : sim::excerpt(*said),
                    expected == wanted.end() ? "nothing" : sim::excerpt(*expected));
    if (said != heard.end()) return {Standing::astray, difference};
    return {heard.size() == events_before_ ? Standing::untouched : Standing::behind, difference};
  }

  Standing by_edges(const Leg& leg) const {
    const bool drew = bench_.timeline().drawing.size() != edges_before_;
    const bool tells = leg.keys != 0 ? !leg.draws_unasked : leg.from == 0 && leg.draws;
    if (!tells || drew == leg.draws) return {};
    return drew ? Standing{Standing::astray, "it drew, and the emulator does not"}
                : Standing{Standing::untouched, "it drew nothing, and the emulator does"};
  }

  Standing by_pixels(const Leg& leg) const {
    const sim::Picture& picture = *bench_.screen().picture;
    const bool is_first = &leg == &forecast_.legs.front();
    const Likeness* before = is_first ? nullptr : &(&leg)[-1].screen;
    const int stray = leg.screen.stray_pixels(picture);
    if (stray <= leg.screen.slack) return {};
    return {before && before->fits(picture) ? Standing::untouched : Standing::behind,
            fmt::format("{} pixels of its screen were not the emulator's", stray)};
  }

  std::string moment_of(const Leg& leg) const {
    if (leg.keys == 0) return fmt::format("{:.1f} s after reset", leg.to / 1000.0);
    return fmt::format("after the press of {} at {:.1f} s",
                       board_game().keys[std::countr_zero(leg.keys)], leg.from / 1000.0);
  }

  Bench& bench_;
  const Forecast& forecast_;
  Means means_;
  std::vector<Cue>::const_iterator cue_;
  Followed followed_;
  std::size_t events_before_ = 0;
  std::size_t edges_before_ = 0;
};

}  // namespace

Followed follow(Bench& bench, const Forecast& forecast, Means means, bool bounce) {
  return Follower(bench, forecast, means, bounce).run();
}

}  // namespace hil
