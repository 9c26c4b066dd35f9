#include "sim/core/script_values.hpp"

#include <fmt/core.h>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

constexpr std::string_view digits_and_point = "0123456789.";

// A decimal number times a million, or nothing if it is malformed, too large or too fine.
std::optional<std::int64_t> parse_millionths(std::string_view number) {
  const std::size_t point = std::min(number.find('.'), number.size());
  std::string fraction(number.substr(std::min(point + 1, number.size())));
  if (number.empty() || number == "." || point > 9 || fraction.size() > 6) return std::nullopt;
  fraction.resize(6, '0');
  return parse_integer(std::string(number.substr(0, point)) + fraction);
}

}  // namespace

std::int64_t read_count(std::string_view word) {
  constexpr std::int64_t most = 100'000'000;
  const auto count = parse_integer(word);
  if (!count || *count < 0 || *count > most) {
    throw InputError(fmt::format("expected a count from 0 to {}, not {}", most, excerpt(word)));
  }
  return *count;
}

Tick read_time(ScriptWords& words, const GameInfo& game) {
  constexpr std::string_view wanted = "a time, such as 300ms, 1.5s or 7 ticks";
  const std::string_view written = words.peek();
  const auto millionths = parse_millionths(words.run_of(digits_and_point));
  if (!millionths) {
    throw InputError(written.empty()
                         ? fmt::format("expected {}", wanted)
                         : fmt::format("expected {}, not {}", wanted, excerpt(written)));
  }
  const std::string unit = lower_case(words.word("a unit after the number: ms, s or ticks"));
  const bool in_ticks = unit == "ticks" || unit == "tick";
  if (!in_ticks && unit != "ms" && unit != "s") {
    throw InputError(unknown_name("unit", unit, {"ms", "s", "ticks"}));
  }
  if (in_ticks && *millionths % 1'000'000 != 0) throw InputError("ticks must be a whole number");
  const std::int64_t unit_ms = in_ticks ? game.tick_ms : unit == "s" ? 1000 : 1;
  if (*millionths / 1'000'000 > longest_script_ms / unit_ms) {
    throw InputError("a script may last 24 hours at the most");
  }
  return game.ticks_in((*millionths * unit_ms + 999'999) / 1'000'000);
}

Point read_point(ScriptWords& words, const GameInfo& game) {
  if (!game.takes_clicks) throw InputError(fmt::format("{} takes no clicks", game.name));
  const auto coordinate = [&](std::string_view axis, int size) {
    const std::string_view word = words.word("a place to click, as X Y");
    const auto value = parse_integer(word);
    if (!value || *value < 0 || *value >= size) {
      throw InputError(fmt::format("{} must be a whole number from 0 to {}, not {}", axis, size - 1,
                                   excerpt(word)));
    }
    return static_cast<int>(*value);
  };
  const int x = coordinate("x", game.size.x);
  return {x, coordinate("y", game.size.y)};
}

}  // namespace sim
