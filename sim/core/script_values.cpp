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

// Other text is the player's or the game's own, and its case may be what is being tested.
bool holds_keywords(std::string_view field) {
  return index_of({"scene", "phase", "outcome", "ending", "death", "fault"}, field).has_value();
}

void check_expected_value(const Script::Expect& expect) {
  using enum Script::Comparison;
  if (expect.comparison != equal && expect.comparison != unequal && !parse_integer(expect.value)) {
    throw InputError(fmt::format("{} is not a whole number, so only == and != apply to it",
                                 excerpt(expect.value)));
  }
  std::vector<std::string_view> statuses;
  for (const Status status : {Status::playing, Status::won, Status::lost, Status::quit}) {
    statuses.push_back(to_text(status));
  }
  if (expect.field == "status" && !index_of(statuses, expect.value)) {
    throw InputError(unknown_name("status", expect.value, statuses));
  }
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

Script::Expect read_expectation(ScriptWords& words, const GameInfo& game) {
  std::vector<std::string_view> fields{"status", "ticks"};
  fields.insert(fields.end(), game.fields.begin(), game.fields.end());
  const std::string_view name =
      words.run_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_");
  if (name.empty()) throw InputError("expected a field, a comparison and a value: moves == 12");
  const auto field = index_of(fields, name);
  if (!field) throw InputError(unknown_name("field", name, fields));

  const std::vector<std::string_view> signs(Script::comparison_signs.begin(),
                                            Script::comparison_signs.end());
  const std::string_view written = words.peek();
  const auto comparison = index_of(signs, words.run_of("=!<>"));
  if (!comparison) {
    throw InputError(fmt::format("expected one of {} after {}, not {}", joined(signs, " "), name,
                                 excerpt(written)));
  }
  Script::Expect expect{std::string(fields[*field]), static_cast<Script::Comparison>(*comparison),
                        words.text("a value to compare with")};
  if (holds_keywords(expect.field)) expect.value = lower_case(expect.value);
  check_expected_value(expect);
  return expect;
}

}  // namespace sim
