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

struct TapTiming {
  Tick held = 0;
  Tick period = 0;
};

TapTiming tap_timing(const GameInfo& game, const Settings& settings) {
  const Tick held = game.ticks_in(settings["tap_ms"]);
  const Tick period = game.ticks_in(settings["tap_period_ms"]);
  if (held > period) {
    throw InputError(fmt::format("tap_ms ({}) must not be more than tap_period_ms ({})",
                                 settings["tap_ms"], settings["tap_period_ms"]));
  }
  return {held, period};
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
  Estimator(const Script& script, const GameInfo& game, TapTiming timing)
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
  static void add(const Script::Expect& /*expect*/, Cost& /*total*/) {}
  void add(const Script::Repeat& repeat, Cost& total) const {
    Cost body = cost_of(repeat.body);
    body.steps = std::max<std::int64_t>(body.steps, 1);
    total.add(body, repeat.times);
  }

  const Script& script_;
  Tick longest_;
  TapTiming timing_;
};

bool holds(Script::Comparison comparison, std::int64_t seen, std::int64_t wanted) {
  const std::array results{seen == wanted, seen != wanted,  (seen < wanted),
                           seen <= wanted, (seen > wanted), seen >= wanted};
  return results.at(static_cast<std::size_t>(comparison));
}

bool holds(const Script::Expect& expect, const Value& seen) {
  if (const auto* number = std::get_if<std::int64_t>(&seen)) {
    const auto wanted = parse_integer(expect.value);
    return wanted && holds(expect.comparison, *number, *wanted);
  }
  bool same = to_text(seen) == expect.value;
  if (const auto* flag = std::get_if<bool>(&seen)) {
    const auto wanted = index_of({"false", "true", "0", "1"}, expect.value);
    if (!wanted) return false;
    same = *flag == (*wanted % 2 == 1);
  } else if (expect.field == "status") {
    same = to_text(seen) == lower_case(expect.value);
  }
  return expect.comparison == (same ? Script::Comparison::equal : Script::Comparison::unequal);
}

class Player {
 public:
  Player(TapTiming timing, Playable& playable) : timing_(timing), playable_(playable) {}

  void play(const std::vector<Script::Command>& commands) {
    for (const Script::Command& command : commands) {
      line_ = command.line;
      std::visit([this](const auto& action) { perform(action); }, command.action);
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

  void perform(const Script::Expect& expect) {
    if (failed_lines_.contains(line_)) return;
    const Observation observation = playable_.observe();
    if (auto message = check_expectation(expect, observation)) {
      failed_lines_.insert(line_);
      unmet.push_back({line_, observation.tick, std::move(*message),
                       !observation.fields.find(expect.field) && expect.field != "status" &&
                           expect.field != "ticks"});
    }
  }

  void perform(const Script::Repeat& repeat) {
    for (std::int64_t i = 0; i < repeat.times; ++i) play(repeat.body);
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

  TapTiming timing_;
  Playable& playable_;
  KeySet held_ = 0;
  Input next_;  // What has been sent since time last passed.
  int line_ = 0;
  std::set<int> failed_lines_;
};

}  // namespace

std::optional<std::string> check_expectation(const Script::Expect& expect,
                                             const Observation& observation) {
  const Value status = std::string(to_text(observation.status));
  const Value ticks = observation.tick;
  const Value* seen = expect.field == "status"  ? &status
                      : expect.field == "ticks" ? &ticks
                                                : observation.fields.find(expect.field);
  if (seen && holds(expect, *seen)) return std::nullopt;
  const auto shown = [](const std::string& text) {
    return text.empty() ? "\"\"" : printable(text);
  };
  return fmt::format("expected {} {} {}, but it is {}", expect.field,
                     Script::comparison_signs.at(static_cast<std::size_t>(expect.comparison)),
                     shown(expect.value), seen ? shown(to_text(*seen)) : "missing");
}

Tick script_length(const Script& script, const GameInfo& game, const Settings& settings) {
  return Estimator(script, game, tap_timing(game, settings)).cost_of(script.commands).ticks;
}

std::vector<UnmetExpectation> play_script(const Script& script, const GameInfo& game,
                                          const Settings& settings, Playable& playable) {
  script_length(script, game, settings);
  Player player(tap_timing(game, settings), playable);
  player.play(script.commands);
  return std::move(player.unmet);
}

}  // namespace sim
