#include "sim/core/script_conditions.hpp"

#include <fmt/core.h>

#include <array>

#include "sim/core/error.hpp"
#include "sim/core/script_values.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

using ConditionKind = Script::Expect::Kind;

constexpr std::string_view name_letters =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_";
constexpr std::string_view sign_letters = "=!<>";
constexpr int usual_wait_ms = 5'000;
constexpr std::size_t most_describing_words = 8;

// The first for each kind is the one that messages use.
constexpr std::array<std::pair<std::string_view, ConditionKind>, 12> verbs{{
    {"moved", ConditionKind::moved},
    {"moves", ConditionKind::moved},
    {"still", ConditionKind::still},
    {"stays", ConditionKind::still},
    {"stayed", ConditionKind::still},
    {"is", ConditionKind::still},
    {"appeared", ConditionKind::appeared},
    {"appears", ConditionKind::appeared},
    {"vanished", ConditionKind::vanished},
    {"vanishes", ConditionKind::vanished},
    {"disappeared", ConditionKind::vanished},
    {"disappears", ConditionKind::vanished},
}};

std::optional<ConditionKind> take_verb(ScriptWords& words) {
  for (const auto& [verb, kind] : verbs) {
    if (!words.skip(verb)) continue;
    if (kind == ConditionKind::still && !words.skip("still") && verb == "is") {
      throw InputError("expected a comparison such as == in place of is");
    }
    return kind;
  }
  return std::nullopt;
}

std::optional<Script::Comparison> take_comparison(ScriptWords& words) {
  if (words.skip("contains")) return Script::Comparison::contains;
  if (words.skip("lacks") || words.skip("!contains")) return Script::Comparison::lacks;
  ScriptWords ahead = words;
  if (ahead.skip("not") && ahead.skip("contains")) {
    words = ahead;
    return Script::Comparison::lacks;
  }
  const auto sign = index_of({Script::comparison_signs.begin(), Script::comparison_signs.end()},
                             words.run_of(sign_letters));
  return sign ? std::optional(static_cast<Script::Comparison>(*sign)) : std::nullopt;
}

bool is_at_verb(ScriptWords words) {
  return take_verb(words).has_value();
}

Script::Comparison read_comparison(ScriptWords& words, std::string_view after) {
  const std::string_view written = words.peek();
  if (const auto comparison = take_comparison(words)) return *comparison;
  throw InputError(
      fmt::format("expected one of {} after {}, not {}",
                  joined({Script::comparison_signs.begin(), Script::comparison_signs.end()}, " "),
                  after, excerpt(written)));
}

// Other text is the player's or the game's own, and its case may be what is being tested.
bool holds_keywords(std::string_view field) {
  return index_of({"scene", "phase", "outcome", "ending", "death", "fault"}, field).has_value();
}

void check_expected_value(const Script::Expect& expect) {
  using enum Script::Comparison;
  if (expect.comparison >= contains) {
    if (trimmed(expect.value).empty()) throw InputError("the text to look for is empty");
    return;
  }
  if (expect.comparison != equal && expect.comparison != unequal && !parse_integer(expect.value)) {
    throw InputError(fmt::format("{} is not a whole number, so only == and != apply to it",
                                 excerpt(expect.value)));
  }
  if (expect.field == "ended" && !index_of({"true", "false"}, expect.value)) {
    throw InputError(fmt::format("ended is true or false, not {}", excerpt(expect.value)));
  }
  std::vector<std::string_view> statuses;
  for (const Status status : {Status::playing, Status::won, Status::lost, Status::quit}) {
    statuses.push_back(to_text(status));
  }
  if (expect.field == "status" && !index_of(statuses, expect.value)) {
    throw InputError(unknown_name("status", expect.value, statuses));
  }
}

std::vector<std::string_view> fields_of(const GameInfo& game) {
  std::vector<std::string_view> fields{"status", "ticks"};
  fields.insert(fields.end(), game.fields.begin(), game.fields.end());
  fields.emplace_back("text");
  return fields;
}

Script::Expect read_amount(ScriptWords& words, ConditionKind kind, Script::Description things) {
  Script::Expect expect{.kind = kind, .things = std::move(things)};
  expect.comparison = read_comparison(words, expect.things.written());
  expect.value = words.word("a whole number to compare with");
  if (expect.comparison >= Script::Comparison::contains || !parse_integer(expect.value)) {
    throw InputError("a number or a count is compared with a whole number, as in == 10");
  }
  return expect;
}

Script::Expect read_untimed(ScriptWords& words, const GameInfo& game) {
  ScriptWords ahead = words;
  const std::string_view name = ahead.run_of(name_letters);
  const bool is_compared = ahead.peek().find_first_of(sign_letters) == 0 || take_comparison(ahead);
  if (words.done() || (!name.empty() && is_compared)) return read_field_condition(words, game);
  if (words.skip("count")) {
    words.skip("of");
    return read_amount(words, ConditionKind::count, read_description(words));
  }
  if (words.skip("number")) {
    words.skip("after");
    Script::Description label = read_description(words);
    if (label.text.empty()) label.text = joined({label.words.begin(), label.words.end()}, " ");
    label.words.clear();
    return read_amount(words, ConditionKind::number, std::move(label));
  }
  const ScriptWords start = words;
  Script::Description things =
      name.empty() && !words.is_at_quote() ? Script::Description() : read_description(words);
  if (const auto verb = things.written().empty() ? std::nullopt : take_verb(words)) {
    Script::Expect expect{.kind = *verb, .things = std::move(things)};
    for (const char* way : {"left", "right", "up", "down"}) {
      if (*verb == ConditionKind::moved && expect.value.empty() && words.skip(way))
        expect.value = way;
    }
    return expect;
  }
  if (things.words.empty() && !things.text.empty() && !words.done()) {
    return read_amount(words, ConditionKind::number, std::move(things));
  }
  if (!things.text.empty() || (things.words.size() > 1 && !index_of(fields_of(game), name))) {
    throw InputError(
        fmt::format("expected moved, still, appeared or vanished after {}", things.written()));
  }
  words = start;
  return read_field_condition(words, game);
}

}  // namespace

Script::Description read_description(ScriptWords& words) {
  Script::Description description;
  while (!words.done() && description.words.size() < most_describing_words) {
    if (words.is_at_quote() && description.text.empty()) {
      description.text = words.quoted();
      if (trimmed(description.text).empty()) throw InputError("the text to look for is empty");
      continue;
    }
    // The first word is never the verb, as a field may be called `moves`.
    if (!description.written().empty() && is_at_verb(words)) break;
    const std::string_view word = words.run_of(name_letters);
    if (word.empty()) break;
    description.words.push_back(lower_case(word));
  }
  if (description.written().empty()) {
    throw InputError(R"(expected what to look for, such as red or button "Start")");
  }
  return description;
}

Script::Expect read_field_condition(ScriptWords& words, const GameInfo& game) {
  std::vector<std::string_view> fields = fields_of(game);
  const std::string_view name = words.run_of(name_letters);
  if (name.empty()) throw InputError("expected a field, a comparison and a value: moves == 12");
  const auto field = index_of(fields, name);
  if (!field) {
    const std::string other = fmt::format(R"(or for a number on the screen, number "{}")", name);
    fields.emplace_back(other);
    throw InputError(unknown_name("field", name, fields));
  }
  Script::Expect expect{std::string(fields[*field]), read_comparison(words, name)};
  expect.value = expect.comparison >= Script::Comparison::contains && words.is_at_quote()
                     ? words.quoted()
                     : words.text("a value to compare with");
  if (holds_keywords(expect.field)) expect.value = lower_case(expect.value);
  check_expected_value(expect);
  return expect;
}

Script::Expect read_condition(ScriptWords& words, const GameInfo& game, bool waits) {
  std::optional<ScriptWords> within = words.split_off_time("within");
  std::optional<ScriptWords> lasting = within ? std::nullopt : words.split_off_time("for");
  Script::Expect expect = read_untimed(words, game);
  if (within) expect.within = read_time(*within, game);
  if (lasting) expect.lasting = read_time(*lasting, game);
  const bool lacks_time = waits && !within && lower_case(expect.value).ends_with(" within");
  if (lacks_time || words.skip("within") || words.skip("for")) {
    throw InputError("expected one time at the end of the line, such as within 1.5s");
  }
  if (waits && lasting) throw InputError("await takes within TIME; for TIME goes with expect");
  if (waits && !within) expect.within = game.ticks_in(usual_wait_ms);
  if (lasting && expect.is_about_change() && expect.kind != ConditionKind::still) {
    throw InputError("a change cannot last for a time; use within TIME");
  }
  return expect;
}

std::string Script::Description::written() const {
  std::string result = joined({words.begin(), words.end()}, " ");
  if (!text.empty()) result += (result.empty() ? "" : " ") + quote(text);
  return result;
}

std::string Script::Expect::written() const {
  for (const auto& [verb, meaning] : verbs) {
    if (meaning != kind) continue;
    return fmt::format("{} {}{}{}", things.written(), verb, value.empty() ? "" : " ", value);
  }
  const std::string subject = kind == Kind::field    ? field
                              : kind == Kind::number ? "number " + things.written()
                                                     : "count " + things.written();
  const bool needs_quotes = value.empty() || comparison >= Comparison::contains;
  return fmt::format("{} {} {}", subject, comparison_signs.at(static_cast<std::size_t>(comparison)),
                     needs_quotes ? quote(value) : printable(value));
}

}  // namespace sim
