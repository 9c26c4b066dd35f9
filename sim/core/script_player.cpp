#include "sim/core/script_player.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "sim/core/error.hpp"
#include "sim/core/script_values.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

// Lines that take no time can still be repeated for ever.
constexpr std::int64_t most_steps = 20'000'000;
// What a run keeps in memory for its replay.
constexpr std::int64_t most_changes = 1'000'000;
constexpr std::int64_t most_marks = 100'000;
constexpr std::int64_t most_text_bytes = 16 << 20;

constexpr int look_ms = 50;
// How long a `click` waits for its label to show.
constexpr int label_wait_ms = 2'000;

struct Timing {
  Tick held = 0;
  Tick period = 0;
  Tick look = 0;
  Tick label_wait = 0;
};

Timing timing_of(const GameInfo& game, const Settings& settings) {
  const Tick held = game.ticks_in(settings["tap_ms"]);
  const Tick period = game.ticks_in(settings["tap_period_ms"]);
  if (held > period) {
    throw InputError(fmt::format("tap_ms ({}) must not be more than tap_period_ms ({})",
                                 settings["tap_ms"], settings["tap_period_ms"]));
  }
  return {held, period, game.ticks_in(look_ms), game.ticks_in(label_wait_ms)};
}

struct Cost {
  Tick ticks = 0;
  std::int64_t steps = 0;
  std::int64_t changes = 0;
  std::int64_t marks = 0;
  std::int64_t text_bytes = 0;

  void add(const Cost& more, std::int64_t times) {
    ticks += more.ticks * times;
    steps += more.steps * times;
    changes += more.changes * times;
    marks += more.marks * times;
    text_bytes += more.text_bytes * times;
  }
};

// Finds what a script would take to play, without playing it. Throws InputError past a limit.
class Estimator {
 public:
  Estimator(const Script& script, const GameInfo& game, Timing timing)
      : script_(script), longest_(game.ticks_in(longest_script_ms)), timing_(timing) {}

  Cost cost_of(const std::vector<Script::Command>& commands) const {
    Cost total;
    for (const Script::Command& command : commands) {
      ++total.steps;
      std::visit([&](const auto& action) { add(action, total); }, command.action);
      if (const std::string excess = excess_in(total); !excess.empty()) {
        throw InputError(script_.file, command.line,
                         fmt::format("a script may {} at the most", excess));
      }
    }
    return total;
  }

 private:
  std::string excess_in(const Cost& cost) const {
    if (cost.ticks > longest_) return "last 24 hours";
    if (cost.steps > most_steps) return fmt::format("run {} commands", most_steps);
    if (cost.changes > most_changes) return fmt::format("change its input {} times", most_changes);
    if (cost.marks > most_marks) return fmt::format("make {} marks", most_marks);
    if (cost.text_bytes > most_text_bytes) {
      return fmt::format("mark and send {} MiB of text", most_text_bytes >> 20);
    }
    return {};
  }

  void add(const Script::Taps& taps, Cost& total) const {
    total.add({.ticks = timing_.period, .steps = 1, .changes = 2},
              taps.times * std::ssize(taps.inputs));
  }
  static void add(const Script::Hold& hold, Cost& total) {
    total.add({.ticks = hold.ticks, .changes = hold.keys != 0 ? 2 : 0}, 1);
  }
  static void add(const Script::Send& send, Cost& total) {
    ++total.changes;
    total.text_bytes += std::ssize(send.input.text) + std::ssize(send.input.data);
  }
  static void add(const Script::Release& /*release*/, Cost& total) { ++total.changes; }
  static void add(const Script::Mark& mark, Cost& total) {
    total.add({.marks = 1, .text_bytes = std::ssize(mark.text)}, 1);
  }
  void add(const Script::Click& /*click*/, Cost& total) const {
    total.add({.ticks = timing_.period, .changes = 2}, 1);
  }
  static void add(const Script::Begin& /*begin*/, Cost& /*total*/) {}
  void add(const Script::Expect& expect, Cost& total) const {
    constexpr int steps_in_a_look = 100;
    const Tick ticks = expect.within + expect.lasting;
    total.add({.ticks = ticks, .steps = ticks / timing_.look * steps_in_a_look}, 1);
  }
  void add(const Script::Repeat& repeat, Cost& total) const {
    Cost body = cost_of(repeat.body);
    body.steps = std::max<std::int64_t>(body.steps, 1);
    total.add(body, repeat.times);
  }

  const Script& script_;
  Tick longest_;
  Timing timing_;
};

class Player {
 public:
  Player(const Script& script, Timing timing, Playable& playable, Onlooker& onlooker)
      : timing_(timing), playable_(playable), onlooker_(onlooker) {
    for (const Script::Command* command : expectations_in(script.commands)) {
      compares_moments_ |= std::get<Script::Expect>(command->action).is_about_change();
    }
  }

  void play(const std::vector<Script::Command>& commands) {
    for (const Script::Command& command : commands) {
      if (is_lost_) return;
      line_ = command.line;
      const auto& action = command.action;
      if (std::holds_alternative<Script::Taps>(action) ||
          std::holds_alternative<Script::Hold>(action)) {
        remember();
      }
      std::visit([this](const auto& one) { perform(one); }, action);
    }
  }

  std::vector<UnmetExpectation> unmet;

 private:
  void perform(const Script::Taps& taps) {
    for (std::int64_t i = 0; i < taps.times; ++i) {
      for (const Input& input : taps.inputs) {
        perform(Script::Send{input});
        perform(Script::Hold{input.keys, timing_.held});
        pass(timing_.period - timing_.held);
      }
    }
  }

  void perform(const Script::Hold& hold) {
    held_ |= hold.keys;
    pass(hold.ticks);
    held_ &= ~hold.keys;
  }

  void perform(const Script::Send& send) {
    held_ |= send.input.keys;
    next_.keys |= send.input.keys;
    if (send.input.click) next_.click = send.input.click;
    next_.text += send.input.text;
    next_.data += send.input.data;
  }

  void perform(const Script::Release& release) { held_ &= ~release.keys; }
  void perform(const Script::Mark& mark) { playable_.mark(mark.text); }

  void perform(const Script::Begin& /*begin*/) { onlooker_.begin_play(); }

  void perform(const Script::Click& click) {
    std::optional<Point> place;
    look_until(timing_.label_wait, [&] { return (place = onlooker_.locate(click.label)); });
    if (!place) {
      is_lost_ = true;
      return report({Answer::Kind::unknown, onlooker_.why_not_located(click.label)});
    }
    remember();
    perform(Script::Taps{{Input{.click = place}}});
  }

  void perform(const Script::Expect& expect) {
    const bool takes_time = expect.within + expect.lasting > 0;
    if (failed_lines_.contains(line_) && !takes_time) return;
    if (expect.lasting > 0) remember();
    Answer answer;
    look_until(expect.within + expect.lasting, [&] {
      answer = onlooker_.test(expect);
      return answer.holds() == (expect.lasting == 0);
    });
    if (answer.holds()) return;
    is_lost_ = expect.within > 0 && answer.kind == Answer::Kind::unknown;
    report(std::move(answer));
  }

  void perform(const Script::Repeat& repeat) {
    for (std::int64_t i = 0; i < repeat.times && !is_lost_; ++i) play(repeat.body);
  }

  template <class Done>
  void look_until(Tick most, Done done) {
    for (Tick left = most; !done() && left > 0; left -= timing_.look) {
      pass(std::min(left, timing_.look));
    }
  }

  void remember() {
    if (compares_moments_) onlooker_.remember();
  }

  void report(Answer answer) {
    if (!failed_lines_.insert(line_).second) return;
    unmet.push_back({line_, playable_.observe().tick, std::move(answer.message),
                     answer.kind == Answer::Kind::unknown});
    onlooker_.keep_moment(fmt::format("line {}", line_));
  }

  void pass(Tick ticks) {
    if (ticks == 0) return;
    next_.keys |= held_;
    // A key that was pressed and released with no time between is down for one tick.
    const Tick first = next_.keys == held_ ? ticks : 1;
    playable_.advance(next_, first);
    next_ = {};
    if (ticks > first) playable_.advance({.keys = held_}, ticks - first);
  }

  Timing timing_;
  Playable& playable_;
  Onlooker& onlooker_;
  bool compares_moments_ = false;
  bool is_lost_ = false;  // The rest of the script would be played on the wrong screen.
  KeySet held_ = 0;
  Input next_;  // What has been sent since time last passed.
  int line_ = 0;
  std::set<int> failed_lines_;
};

}  // namespace

Tick script_length(const Script& script, const GameInfo& game, const Settings& settings) {
  return Estimator(script, game, timing_of(game, settings)).cost_of(script.commands).ticks;
}

std::vector<UnmetExpectation> play_script(const Script& script, const GameInfo& game,
                                          const Settings& settings, Playable& playable,
                                          Onlooker& onlooker) {
  script_length(script, game, settings);
  Player player(script, timing_of(game, settings), playable, onlooker);
  player.play(script.commands);
  return std::move(player.unmet);
}

std::vector<UnmetExpectation> play_script(const Script& script, const GameInfo& game,
                                          const Settings& settings, Playable& playable) {
  FieldOnlooker onlooker(playable);
  return play_script(script, game, settings, playable, onlooker);
}

}  // namespace sim
