#include "grading/assignments/rpg/explorer/traces.hpp"

#include <algorithm>

#include "grading/assignments/rpg/checks/source.hpp"
#include "grading/assignments/rpg/reader/menu.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

// "num potions" and "potion count" are "potion", but "attack bonus" is not "attack".
std::vector<std::string_view> stems_of(std::string_view name) {
  std::vector<std::string_view> stems;
  for (std::string_view word : words_in(name)) {
    if (sim::index_of({"m", "num", "number", "of", "count", "current", "player"}, word)) continue;
    if (word.size() > 3 && word.ends_with('s')) word.remove_suffix(1);
    stems.push_back(word);
  }
  return stems;
}

// "mana -= 5", "--mana", "mana = mana - 5" and "getMana() - 5", but not "mana->most".
bool is_lowered(const std::vector<source::Token>& tokens, std::size_t at) {
  const auto is = [&](std::size_t place, std::string_view text) {
    return place < tokens.size() && tokens[place] == text;
  };
  const std::size_t next = at + (is(at + 1, "(") && is(at + 2, ")") ? 3 : 1);
  return (is(next, "-") && !is(next + 1, ">")) || (at > 1 && is(at - 1, "-") && is(at - 2, "-"));
}

}  // namespace

Traces::Traces(const HandIn& hand_in, const Words& words)
    : words_(words),
      is_whole_(hand_in.unread.empty() && !hand_in.sources.empty()),
      writes_files_(!file_writes_in(hand_in).empty()),
      reads_files_(!file_reads_in(hand_in).empty()) {
  for (const Source& file : hand_in.sources) {
    const std::vector<source::Token> tokens = source::code_tokens(file.text);
    for (const source::Token& token : tokens) {
      // A text that is compared with is never shown.
      const bool is_compared = &token - tokens.data() > 1 && (&token)[-1] == "=" &&
                               ((&token)[-2] == "=" || (&token)[-2] == "!");
      if (token.is_in_directive) continue;
      if (token.is_word()) names_.insert(spaced(token.text));
      if (token.is_word() && is_lowered(tokens, &token - tokens.data()))
        lowered_.insert(spaced(token.text));
      if (token.kind != source::Token::Kind::literal || is_compared) continue;
      const std::string text = sim::replaced(plain(token.text), "\\t", " ");
      for (std::size_t start = 0; start < text.size();) {
        const std::size_t end =
            std::min({text.find("\\n", start), text.find('\n', start), text.size()});
        texts_.insert(text.substr(start, end - start));
        start = end + (text.compare(end, 1, "\n") == 0 ? 1 : 2);
      }
    }
  }
  const Family family = family_in(hand_in);
  for (const std::string_view heir : family.heirs) heirs_.push_back(spaced(heir));
  const Unsaved unsaved = unsaved_in(hand_in, family);
  unsaved_variables_ = unsaved.variables;
  for (const std::string& counter : unsaved.counters) unsaved_counters_.push_back(spaced(counter));
}

bool Traces::changes_and_does_not_save(std::string_view label) const {
  const std::vector<std::string_view> stems = stems_of(label);
  return std::ranges::any_of(unsaved_counters_, [&](const std::string& name) {
    return !stems.empty() && stems_of(name) == stems;
  });
}

bool Traces::has_name_for(std::string_view meaning) const {
  return std::ranges::any_of(names_,
                             [&](const std::string& name) { return words_.has(name, meaning); });
}

bool Traces::lowers(std::string_view meaning) const {
  return std::ranges::any_of(lowered_,
                             [&](const std::string& name) { return words_.has(name, meaning); });
}

bool Traces::has_text_for(std::string_view meaning) const {
  return std::ranges::any_of(texts_,
                             [&](const std::string& text) { return words_.has(text, meaning); });
}

std::string Traces::unseen_choice(std::string_view meaning,
                                  const std::set<std::string>& seen_labels) const {
  for (std::string_view text : texts_) {
    if (text.starts_with('"')) text.remove_prefix(1);
    if (text.ends_with('"')) text.remove_suffix(1);
    if (text.empty() || !words_.has(text, meaning)) continue;
    // A sentence tells of something, and "Defense: " labels a number.
    const std::string_view tail = text.substr(up_to_last_word(text).size());
    const bool is_a_label =
        length_in_words(text) <= 3 && text[0] != ' ' && tail.find_first_of(".!:= ") == tail.npos;
    if (!is_a_label && !is_an_item_of_a_list(text)) continue;
    const bool was_seen = std::ranges::any_of(seen_labels, [&](const std::string& label) {
      return label.size() > 2 && sim::contains(text, label);
    });
    if (!was_seen && words_.meaning_of(text) == meaning) return std::string(bare(text));
  }
  return {};
}

}  // namespace grading::rpg
