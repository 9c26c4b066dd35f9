#include "grading/screen/numbers.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grading/reading/numerals.hpp"
#include "grading/reading/text.hpp"
#include "sim/core/onlooker.hpp"
#include "sim/core/text.hpp"

namespace grading::screen {
namespace {

// Before a label, these make it the label of another number.
const std::vector<std::string_view> other_counters{"high", "hi",   "highest", "best",   "top",
                                                   "max",  "goal", "target",  "record", "last"};

struct Sighting {
  std::int64_t value = 0;
  const Thing* holder = nullptr;  // Of the number.
  bool is_exact = false;          // No other word leads up to the label.
  bool is_new = false;
};

// From plain text that starts with a number, perhaps behind signs or "is".
std::optional<std::int64_t> leading_number(std::string_view text) {
  const std::optional<reading::Numeral> numeral = reading::first_numeral(text, {",", "."});
  if (!numeral) return std::nullopt;
  const auto [magnitude, is_exact, lead, rest] = *numeral;
  if (!is_exact || !sim::index_of({"", "is", "is now", "now", "of", "x"}, reading::bare(lead)))
    return std::nullopt;
  return lead.ends_with('-') || lead.ends_with("-$") ? -magnitude : magnitude;
}

// Two blanks set the pieces of a terminal's row apart, as in the columns of a table.
std::vector<Thing> pieces_of(const Screen& terminal) {
  std::vector<Thing> pieces;
  int y = 0;
  for (const std::string_view row : sim::split_lines(terminal.text)) {
    const std::string line = reading::plain(row);
    for (std::size_t at = 0; (at = line.find_first_not_of(' ', at)) != std::string::npos;) {
      const std::string text = line.substr(at, line.find("  ", at) - at);
      pieces.push_back(
          {"text", static_cast<int>(at), y, static_cast<int>(text.size()), 1, {}, text});
      at += text.size();
    }
    ++y;
  }
  return pieces;
}

// The next text on its line, or the one just beneath it, whichever is nearer and is a number.
const Thing* value_beside(const Thing& label, const std::vector<Thing>& texts) {
  const Thing* right = nullptr;
  const Thing* below = nullptr;
  for (const Thing& other : texts) {
    const sim::Point way = other.middle() - label.middle();
    if (2 * std::abs(way.y) < std::max(label.height, other.height)) {
      if (other.x > label.x && other.text != label.text && (!right || other.x < right->x))
        right = &other;
    } else if (way.y > 0 && other.y - label.y <= 2 * label.height &&
               other.x < label.x + label.width && label.x < other.x + other.width) {
      if (!below || other.y < below->y) below = &other;
    }
  }
  const auto is_a_number = [](const Thing* thing) { return thing && leading_number(thing->text); };
  // Beneath a label there may be a numbered menu, so only a number alone will do.
  if (!is_a_number(below) || std::ranges::any_of(below->text, reading::is_letter)) below = nullptr;
  if (!is_a_number(right)) return below;
  return below && right->x - label.x - label.width > 8 * label.height ? below : right;
}

std::vector<Sighting> sightings_of(const std::string& label, const std::vector<Thing>& texts) {
  std::vector<Sighting> sightings;
  for (const Thing& thing : texts) {
    const std::string_view text = thing.text;
    for (auto span = sim::find_text(text, label); span;
         span = sim::find_text(text, label, span->second)) {
      const std::string_view before = text.substr(0, span->first);
      const std::string_view after = text.substr(span->second);
      if (!before.empty() && reading::is_latin(before.back()) && reading::is_latin(label[0]))
        continue;
      const std::string_view lead = before.substr(0, before.find_last_not_of(" -_") + 1);
      const std::string_view word =
          lead.substr(lead.find_last_not_of("abcdefghijklmnopqrstuvwxyz") + 1);
      if (sim::index_of(other_counters, word)) continue;
      const Thing* holder = reading::bare(after).empty() ? value_beside(thing, texts) : &thing;
      const auto value =
          holder ? leading_number(holder == &thing ? after : holder->text) : std::nullopt;
      if (value) sightings.push_back({*value, holder, word.empty()});
    }
  }
  return sightings;
}

bool touches(const Thing& mark, const Thing& text) {
  return mark.kind == "shape" && mark.colour == text.colour &&
         mark.x <= text.x + text.width + text.height / 2 && text.x < mark.x + mark.width &&
         mark.y < text.y + text.height && text.y < mark.y + mark.height;
}

}  // namespace

NumberRead number_after(const Screen& screen, std::string_view label) {
  std::vector<Thing> texts = screen.is_terminal ? pieces_of(screen) : screen.things;
  std::erase_if(texts, [](const Thing& thing) { return !thing.has_text(); });
  for (Thing& thing : texts) thing.text = reading::plain(thing.text);
  std::string wanted(sim::trimmed(reading::plain(label)));
  if (wanted.size() > 1 && wanted.ends_with(':')) wanted.pop_back();

  std::vector<Sighting> sightings = sightings_of(wanted, texts);
  const std::vector<Thing> title{{.text = reading::plain(screen.title)}};
  if (sightings.empty()) sightings = sightings_of(wanted, title);
  if (sightings.empty()) {
    return {.why_not = fmt::format("no number follows {} in {}", sim::quote(label),
                                   sim::quoted_screen(screen.text))};
  }
  const auto old_rows =
      std::ranges::count(screen.text, '\n') - std::ranges::count(screen.reply, '\n');
  for (Sighting& one : sightings) one.is_new = screen.is_terminal && one.holder->y >= old_rows;
  const auto rank = [](const Sighting& one) { return std::pair(one.is_new, one.is_exact); };
  const auto best = rank(std::ranges::max(sightings, {}, rank));
  std::erase_if(sightings, [&](const Sighting& one) { return rank(one) != best; });
  const Sighting& last = sightings.back();
  const auto differs = [&](const Sighting& one) { return one.value != last.value; };
  if ((!screen.is_terminal || (last.is_new && !last.is_exact)) &&
      std::ranges::any_of(sightings, differs)) {
    return {.why_not = fmt::format("different numbers follow {} in {}", sim::quote(label),
                                   sim::quoted_screen(screen.text))};
  }
  if (std::ranges::any_of(screen.unread, [&](auto& mark) { return touches(mark, *last.holder); })) {
    return {.why_not =
                fmt::format("part of the number after {} cannot be read", sim::quote(label))};
  }
  return {last.value};
}

}  // namespace grading::screen
