#include "grading/reading/words.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/window_words.hpp"
#include "grading/formats/toml.hpp"
#include "sim/core/text.hpp"

namespace grading::reading {

Words::Words(const std::vector<std::string_view>& files, const sim::Fields& hints) {
  for (const std::string_view file : files) {
    for (const Toml root = parse_toml(file, "words.toml"); const Toml& table : root.entries()) {
      for (const Toml& meaning : table.entries()) {
        if (!phrases_.contains(meaning.key)) tables_[table.key].push_back(meaning.key);
        for (const Toml* phrase : meaning.list()) phrases_[meaning.key].push_back(phrase->text());
      }
    }
  }
  for (const sim::Field& hint : hints) {
    if (hint.name.starts_with("words.")) add(hint);
  }
}

void Words::add(const sim::Field& hint) {
  std::vector<std::string_view> open;
  for (const auto& [table, meanings] : tables_) {
    if (table != "grammar") open.insert(open.end(), meanings.begin(), meanings.end());
  }
  const std::string rest = hint.name.substr(hint.name.find('.') + 1);
  const std::string name = rest.substr(0, rest.find('.'));
  const std::optional<int> index = sim::index_of(open, name);
  if (!index) throw sim::InputError(sim::unknown_name("meaning", name, open));
  const std::string text = sim::to_text(hint.value);
  const std::string phrase(sim::trimmed(plain(text)));
  if (!std::holds_alternative<std::string>(hint.value) || bare(phrase).empty()) {
    throw sim::InputError(fmt::format("{} must be words in quotes", sim::excerpt(hint.name)));
  }
  // A reader may hand its texts over in either form, but a spaced one has lost its digits.
  const std::string meaning(open[*index]);
  for (const std::string& form : {phrase, without_digits(text) == text ? spaced(text) : phrase}) {
    phrases_[meaning].push_back(form);
    hinted_.emplace_back(form, meaning);
  }
}

bool Words::has(std::string_view text, std::string_view meaning) const {
  std::string joined(text);
  std::erase(joined, ' ');
  return std::ranges::any_of(phrases_.at(std::string(meaning)), [&](std::string_view phrase) {
    return phrase.starts_with('*') && phrase.ends_with('*')
               ? joined.find(phrase.substr(1, phrase.size() - 2)) != std::string::npos
               : find_phrase(text, phrase).has_value();
  });
}

std::optional<Span> Words::find(std::string_view text, std::string_view meaning) const {
  std::optional<Span> best;
  for (const std::string& phrase : phrases_.at(std::string(meaning))) {
    const std::optional<Span> found = find_phrase(text, phrase);
    if (found &&
        (!best || std::pair(found->end, best->start) > std::pair(best->end, found->start))) {
      best = found;
    }
  }
  return best;
}

std::string Words::without(std::string text, std::string_view meaning) const {
  while (const std::optional<Span> found = find(text, meaning)) {
    text.replace(found->start, found->end - found->start, " ");
  }
  return text;
}

const std::vector<std::string>& Words::meanings_in(std::string_view table) const {
  return tables_.at(std::string(table));
}

std::string_view Words::hinted_meaning(std::string_view text, std::string_view table) const {
  for (const auto& [phrase, meaning] : hinted_) {
    if (std::ranges::count(meanings_in(table), meaning) > 0 && find_phrase(text, phrase))
      return meaning;
  }
  return {};
}

std::string_view Words::meaning(std::string_view text, std::string_view table) const {
  if (const std::string_view hinted = hinted_meaning(text, table); !hinted.empty()) return hinted;
  for (const std::string& one : meanings_in(table)) {
    if (has(text, one)) return one;
  }
  return {};
}

std::string_view window_words() {
  return embedded::window_words;
}

HintSpec words_hint(const std::vector<std::string_view>& files) {
  return {"words.MEANING", [files](const sim::Field& hint, const Hints&) {
            sim::Fields alone;
            alone.set(hint.name, hint.value);
            const Words checked(files, alone);
          }};
}

}  // namespace grading::reading
