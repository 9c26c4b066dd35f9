#include "sim/core/onlooker.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "sim/core/buttons.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/text.hpp"

namespace sim {
namespace {

bool compare(Script::Comparison comparison, std::int64_t seen, std::int64_t wanted) {
  const std::array results{seen == wanted, seen != wanted,  (seen < wanted),
                           seen <= wanted, (seen > wanted), seen >= wanted};
  return results.at(static_cast<std::size_t>(comparison));
}

bool compare(const Script::Expect& expect, const Value& seen) {
  if (expect.comparison >= Script::Comparison::contains) {
    return find_text(to_text(seen), expect.value).has_value() ==
           (expect.comparison == Script::Comparison::contains);
  }
  if (const auto* number = std::get_if<std::int64_t>(&seen)) {
    const auto wanted = parse_integer(expect.value);
    return wanted && compare(expect.comparison, *number, *wanted);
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

char byte_at(std::string_view text, std::size_t at) {
  if (at >= text.size()) return '\0';
  return text[at] >= 'A' && text[at] <= 'Z' ? static_cast<char>(text[at] - 'A' + 'a') : text[at];
}

bool is_figure(char byte) {
  return byte >= '0' && byte <= '9';
}

bool is_wordlike(char byte) {
  return is_figure(byte) || (byte >= 'a' && byte <= 'z') || (byte & 0x80) != 0;
}

std::size_t past_blanks(std::string_view text, std::size_t at) {
  return std::min(text.find_first_not_of(" \t\r\n", at), text.size());
}

// Gives where the match ends.
std::optional<std::size_t> match_at(std::string_view text, std::size_t at,
                                    std::string_view wanted) {
  for (std::size_t done = 0;;) {
    const char last = byte_at(wanted, done++);
    if (byte_at(text, at++) != last) return std::nullopt;
    if (done == wanted.size()) return at;
    const std::size_t in_wanted = past_blanks(wanted, done);
    const std::size_t in_text = past_blanks(text, at);
    const char next = byte_at(wanted, in_wanted);
    // In a drawing or between numbers a blank has a meaning, and within a word it makes two words.
    const bool is_drawing = !is_wordlike(last) && !is_wordlike(next);
    const bool is_one_word = is_wordlike(last) && is_wordlike(next) && in_wanted == done;
    const bool must_agree = is_drawing || is_one_word || (is_figure(last) && is_figure(next));
    if (must_agree && (in_wanted > done) != (in_text > at)) return std::nullopt;
    if (is_drawing && in_wanted - done != in_text - at) return std::nullopt;
    done = in_wanted;
    at = in_text;
  }
}

// A person sees no difference between these and what they are given as. A word processor puts some
// of them into a handout, and a Chinese keyboard types the full-width ones.
char32_t usual_form(char32_t code) {
  if (code == 0xA0 || code == 0x2009 || code == 0x202F || code == 0x3000) return ' ';
  if (code == 0x2018 || code == 0x2019) return '\'';
  if (code == 0x201C || code == 0x201D) return '"';
  if (code == 0x2013 || code == 0x2212) return '-';
  if (code >= 0xFF01 && code <= 0xFF5E) return code - 0xFF01 + '!';
  const bool is_capital = (code >= U'À' && code <= U'Þ' && code != U'×') ||
                          (code >= U'Α' && code <= U'Ω') || (code >= U'А' && code <= U'Я');
  return is_capital ? code + 0x20 : code;
}

struct UsualText {
  explicit UsualText(std::string_view written) {
    for (std::size_t at = 0; at < written.size();) {
      const Character character = first_character(written.substr(at));
      if (character.valid) {
        append_utf8(text, usual_form(character.code));
      } else {
        text += written[at];
      }
      places.resize(text.size(), at);
      at += character.length;
    }
    places.push_back(written.size());
  }

  std::string text;
  std::vector<std::size_t> places;  // Of each of its bytes, and of its end, in what was written.
};

std::optional<std::pair<std::size_t, std::size_t>> find_usual(std::string_view text,
                                                              std::string_view wanted,
                                                              std::size_t from) {
  wanted = trimmed(wanted);
  for (std::size_t at = from; at < text.size() && !wanted.empty(); ++at) {
    const std::optional<std::size_t> end = match_at(text, at, wanted);
    if (!end || (is_figure(wanted.front()) && at > 0 && is_figure(text[at - 1])) ||
        (is_figure(wanted.back()) && is_figure(byte_at(text, *end)))) {
      continue;
    }
    return std::pair(at, *end);
  }
  return std::nullopt;
}

}  // namespace

std::optional<std::pair<std::size_t, std::size_t>> find_text(std::string_view text,
                                                             std::string_view wanted,
                                                             std::size_t from) {
  const auto is_ascii = [](char byte) { return (byte & 0x80) == 0; };
  if (std::ranges::all_of(text, is_ascii) && std::ranges::all_of(wanted, is_ascii)) {
    return find_usual(text, wanted, from);
  }
  const UsualText usual(text);
  const auto found =
      find_usual(usual.text, UsualText(wanted).text,
                 std::ranges::lower_bound(usual.places, from) - usual.places.begin());
  if (!found) return std::nullopt;
  return std::pair(usual.places[found->first], usual.places[found->second]);
}

std::string quoted_screen(std::string_view text) {
  constexpr std::size_t longest = 240;
  std::string line;
  for (const std::string_view row : split_lines(text)) {
    // A board drawn in characters would crowd out the words.
    if (std::ranges::none_of(lower_case(row), is_wordlike)) continue;
    if (!line.empty()) line += " / ";
    for (const char byte : trimmed(row)) {
      if (byte != ' ' || !line.ends_with(' ')) line += byte;
    }
  }
  if (line.empty()) line = trimmed(text);
  if (line.size() <= longest) return quote(line);
  std::size_t start = line.size() - longest;
  while (start < line.size() && is_continuation(line[start])) ++start;
  return quote("..." + line.substr(start));
}

Answer test_value(const Script::Expect& expect, const Value& seen) {
  if (compare(expect, seen)) return {};
  const std::string text = to_text(seen);
  const bool is_screen =
      expect.comparison >= Script::Comparison::contains || expect.field == "text";
  return {Answer::Kind::broken,
          fmt::format("expected {}, but it is {}", expect.written(),
                      is_screen || text.empty() ? quoted_screen(text) : printable(text))};
}

Answer test_field(const Script::Expect& expect, const Observation& observation) {
  if (expect.field == "status") return test_value(expect, std::string(to_text(observation.status)));
  if (expect.field == "ticks") return test_value(expect, observation.tick);
  if (expect.field == "text") return test_value(expect, observation.text);
  if (const Value* seen = observation.fields.find(expect.field)) return test_value(expect, *seen);
  return {Answer::Kind::unknown, fmt::format("expected {}, but it is missing", expect.written())};
}

const Entity* labelled_button(const Observation& observation, std::string_view label) {
  for (const char* attribute : {"name", "label"}) {
    for (const Entity* button : observation.all("button")) {
      if (index_of({button->attributes.text(attribute)}, trimmed(label))) return button;
    }
  }
  return nullptr;
}

std::string Onlooker::why_not_located(std::string_view label) {
  return fmt::format("nothing is labelled {}, so it could not be clicked", quote(label));
}

Answer FieldOnlooker::test(const Script::Expect& expect) {
  return test_field(expect, playable_.observe());
}

std::optional<Point> FieldOnlooker::locate(std::string_view label) {
  const Observation now = playable_.observe();
  const Entity* button = labelled_button(now, label);
  return button ? click_on(*button).click : std::nullopt;
}

}  // namespace sim
