#include "grading/assignments/rpg/explorer/guesses.hpp"

#include <algorithm>

#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::size_t lines_in_sight = 8;
constexpr std::size_t most_guesses = 40;

void add_guess(std::vector<Option>& guesses, std::string_view key, std::string_view label) {
  if (key.empty() || guesses.size() >= most_guesses ||
      std::ranges::count(guesses, key, &Option::key) > 0)
    return;
  guesses.push_back({std::string(key), std::string(label.empty() ? key : label)});
}

std::size_t first_in_sight(const Spot& spot) {
  return spot.lines.size() - std::min(spot.lines.size(), lines_in_sight);
}

// The words after the key, or else those before it, up to a gap or a mark.
std::string_view label_by(std::string_view text, std::size_t start, std::size_t end) {
  std::string_view before = text.substr(0, start);
  std::string_view after = text.substr(end);
  const bool comes_last = before.ends_with(": ") || before.ends_with("= ");
  before = up_to_last_word(before);
  before.remove_prefix(before.find_last_of(",|/") + 1);
  if (const std::size_t gap = before.rfind("  "); gap != before.npos) before.remove_prefix(gap);
  if (!after.starts_with("  ") && !after.starts_with('/')) after = bare(after);
  after = bare(after.substr(0, std::min(after.find_first_of(",|/([0123456789"), after.find("  "))));
  return comes_last || after.empty() ? bare(before) : after;
}

}  // namespace

std::vector<Option> keys_shown(const Spot& spot, std::size_t first_line) {
  const auto belongs = [](char byte) { return is_latin(byte) || is_digit(byte); };
  std::vector<Option> keys;
  for (std::size_t index = spot.lines.size(); index-- > first_line;) {
    const std::string_view text = spot.lines[index].text;
    for (std::size_t at = 0; at < text.size(); ++at) {
      const bool is_alone = belongs(text[at]) && (at == 0 || !belongs(text[at - 1])) &&
                            (at + 1 == text.size() || !belongs(text[at + 1]));
      if (!is_alone || (!is_digit(text[at]) && spot.page().wanted == scene::Wanted::number))
        continue;
      const bool is_listed =
          text.substr(at + 1).starts_with('/') || text.substr(0, at).ends_with('/');
      add_guess(keys, text.substr(at, 1), is_listed ? "" : label_by(text, at, at + 1));
    }
  }
  return keys;
}

std::optional<Option> minus_one_shown(const Spot& spot, std::size_t first_line) {
  for (std::size_t index = first_line; index < spot.lines.size(); ++index) {
    const std::string_view text = spot.lines[index].text;
    const std::size_t at = text.find("-1");
    if (at != text.npos &&
        (at == 0 || text[at - 1] == ' ' || text[at - 1] == '(' || text[at - 1] == '[') &&
        (at + 2 == text.size() || !is_digit(text[at + 2])))
      return Option{"-1", std::string(label_by(text, at, at + 2))};
  }
  return std::nullopt;
}

std::vector<Option> keys_to_try(const Spot& spot) {
  std::vector<Option> keys = keys_shown(spot, first_in_sight(spot));
  const bool takes_letters = spot.page().wanted != scene::Wanted::number;
  for (const char key : std::string_view(takes_letters ? "1234567890ynwasdq" : "1234567890"))
    add_guess(keys, {&key, 1}, "");
  std::ranges::stable_sort(keys, {}, [](const Option& key) {
    return key.key == "0" ? ':' : is_digit(key.key[0]) ? key.key[0] : 'a';
  });
  if (!takes_letters) return keys;
  for (std::size_t index = 0, count = keys.size(); index < count; ++index) {
    const Option key = keys[index];
    if (is_latin(key.key[0])) add_guess(keys, std::string(1, key.key[0] - 'a' + 'A'), key.label);
  }
  if (!spot.page().takes_keys) return keys;
  for (const char* arrow : {"up", "left", "down", "right"}) keys.push_back({arrow, arrow});
  return keys;
}

std::vector<Option> words_to_try(const Spot& spot) {
  std::vector<Option> guesses{{"yes", "yes"}, {"Yes", "yes"}, {"no", "no"}};
  for (std::size_t index = first_in_sight(spot); index < spot.lines.size(); ++index) {
    const Line& line = spot.lines[index];
    const std::size_t start = line.shown.find_first_not_of(" -*|>#");
    if (length_in_words(line.text) <= 3 && start != std::string::npos)
      add_guess(guesses, line.shown.substr(start), bare(line.text));
  }
  for (std::size_t index = spot.lines.size(); index-- > first_in_sight(spot);) {
    const Line& line = spot.lines[index];
    const std::string lower = sim::lower_case(line.shown);
    for (const std::string_view word : words_in(lower)) {
      if (word.size() < 2) continue;
      add_guess(guesses, line.shown.substr(word.data() - lower.data(), word.size()), word);
      add_guess(guesses, word, word);
    }
  }
  return guesses;
}

}  // namespace grading::rpg
