#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>

#include "grading/reading/words.hpp"

namespace grading::rpg {

using namespace reading;

// What Playgrade calls its own character, and a second one. No game is likely to print either.
constexpr std::string_view heros_name = "Zorba";
constexpr std::string_view rivals_name = "Quilp";

// Those of words.toml, with the hints `words.MEANING` and `answers.QUESTION`. A game prints the
// same few lines thousands of times, so each answer is remembered.
class Words : public reading::Words {
 public:
  explicit Words(const sim::Fields& hints = {});

  bool has(std::string_view text, std::string_view meaning) const {
    return find(text, meaning).has_value();
  }
  std::optional<Span> find(std::string_view text, std::string_view meaning) const;
  std::string without(std::string text, std::string_view meaning) const;

  // What a menu's choice probably does; empty if its words do not say.
  std::string_view meaning_of(std::string_view label) const;
  // What the hints say to type at this question.
  std::optional<std::string> answer_to(std::string_view question) const;

 private:
  std::vector<std::pair<std::string, std::string>> answers_;
  mutable std::unordered_map<std::string, std::optional<Span>> found_;
  mutable std::unordered_map<std::string, std::string_view> meanings_;
};

HintSchema reader_hints();

// Of plain text, in any alphabet. Each character of Chinese or Japanese is one.
std::vector<std::string_view> words_in(std::string_view text);
// Here two such characters count as one.
int length_in_words(std::string_view text);

}  // namespace grading::rpg
