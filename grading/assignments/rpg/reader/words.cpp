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

}  // namespace

Words::Words(const sim::Fields& hints) : reading::Words({embedded::rpg_words}, hints) {
  for (const sim::Field& hint : hints) {
    if (hint.name.starts_with(answer_hint))
      answers_.emplace_back(question_in(hint), sim::to_text(hint.value));
  }
}

std::string_view Words::meaning_of(std::string_view label) const {
  if (const std::string_view hinted = hinted_meaning(label, "choices"); !hinted.empty())
    return hinted;
  // "Quit without a save" does not save.
  label = label.substr(0, std::min(label.find(" without"), label.find("不保存")));
  for (const std::string& choice : meanings_in("choices")) {
    const bool is_answer = choice == "yes" || choice == "no";
    if (has(label, choice) && (!is_answer || count_words(label) == 1)) return choice;
  }
  return {};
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

}  // namespace grading::rpg
