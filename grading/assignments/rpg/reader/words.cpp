#include "grading/assignments/rpg/reader/words.hpp"

#include <algorithm>

#include "embedded/rpg_words.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::rpg {
namespace {

constexpr std::string_view answer_hint = "answers.";

std::string question_in(const sim::Field& hint) {
  return std::string(bare(plain(hint.name.substr(answer_hint.size()))));
}

// From U+3000 to U+9FFF.
bool starts_an_ideograph(char byte) {
  return static_cast<unsigned char>(byte) >= 0xE3 && static_cast<unsigned char>(byte) <= 0xE9;
}

}  // namespace

Words::Words(const sim::Fields& hints) : reading::Words({embedded::rpg_words}, hints) {
  for (const sim::Field& hint : hints) {
    if (hint.name.starts_with(answer_hint))
      answers_.emplace_back(question_in(hint), sim::to_text(hint.value));
  }
}

std::optional<Span> Words::find(std::string_view text, std::string_view meaning) const {
  if (text.empty()) return std::nullopt;
  const auto [place, is_new] = found_.try_emplace(std::string(meaning).append(":").append(text));
  if (is_new) place->second = reading::Words::find(text, meaning);
  return place->second;
}

std::string Words::without(std::string text, std::string_view meaning) const {
  while (const std::optional<Span> found = find(text, meaning))
    text.replace(found->start, found->end - found->start, " ");
  return text;
}

std::string_view Words::meaning_of(std::string_view label) const {
  const auto [place, is_new] = meanings_.try_emplace(std::string(label));
  std::string_view& meaning = place->second;
  if (!is_new || !(meaning = hinted_meaning(label, "choices")).empty()) return meaning;
  // "Quit without a save" does not save.
  label = label.substr(
      0, std::min({label.find(" without"), label.find("不保存"), label.find(" sin ")}));
  for (const std::string& choice : meanings_in("choices")) {
    const bool is_answer = choice == "yes" || choice == "no";
    if (has(label, choice) && (!is_answer || length_in_words(label) == 1)) return meaning = choice;
  }
  return meaning;
}

std::optional<std::string> Words::answer_to(std::string_view question) const {
  for (const auto& [asked, answer] : answers_) {
    if (find_phrase(question, asked)) return answer;
  }
  return std::nullopt;
}

HintSchema reader_hints() {
  const auto check_question = [](const sim::Field& hint, const Hints&) {
    if (question_in(hint).empty())
      throw sim::InputError(sim::excerpt(hint.name) + " names no question");
  };
  return {words_hint({embedded::rpg_words}), {"answers.QUESTION", check_question}};
}

std::vector<std::string_view> words_in(std::string_view text) {
  std::vector<std::string_view> words;
  for (std::size_t at = 0; at < text.size();) {
    std::size_t end = at;
    while (end < text.size() && is_letter(text[end]) && !starts_an_ideograph(text[end])) ++end;
    if (end == at && starts_an_ideograph(text[at])) end += 3;
    if (end > at) words.push_back(text.substr(at, end - at));
    at = std::max(end, at + 1);
  }
  return words;
}

int length_in_words(std::string_view text) {
  int halves = 1;
  for (const std::string_view word : words_in(text)) halves += starts_an_ideograph(word[0]) ? 1 : 2;
  return halves / 2;
}

}  // namespace grading::rpg
