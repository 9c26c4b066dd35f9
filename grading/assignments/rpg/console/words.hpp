#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/observation.hpp"

// What the words of a console game mean, in English and Chinese.
namespace grading::rpg {

// In lower case, with full-width forms as ASCII and drawing characters as # or |. All that follows
// takes text in this form.
std::string plain(std::string_view text);

bool is_latin(char byte);
bool is_letter(char byte);  // Any byte of a Chinese character is one.
bool is_digit(char byte);
// Without what is neither a letter nor a digit at its ends.
std::string_view bare(std::string_view text);
// The same, at its end alone.
std::string_view up_to_last_word(std::string_view text);
// Two Chinese characters count as one.
int count_words(std::string_view text);

struct Span {
  std::size_t start = 0;
  std::size_t end = 0;
};

// The last place where it stands as whole words. A final * stands for any ending.
std::optional<Span> find_phrase(std::string_view text, std::string_view phrase);

class Words {
 public:
  // Takes the hints `words.MEANING` and `answers.QUESTION`. Throws InputError for any other.
  explicit Words(const sim::Fields& hints = {});

  // Of the phrases with that meaning, the one that ends last, and then the longest.
  std::optional<Span> find(std::string_view text, std::string_view meaning) const;
  bool has(std::string_view text, std::string_view meaning) const {
    return find(text, meaning).has_value();
  }
  std::string without(std::string text, std::string_view meaning) const;

  // What a menu's choice does; empty if that is not known.
  std::string_view meaning_of(std::string_view label) const;
  // What the hints say to type at this question.
  std::optional<std::string> answer_to(std::string_view question) const;

 private:
  std::map<std::string_view, std::vector<std::string>> phrases_;
  std::vector<std::pair<std::string, std::string_view>> hinted_choices_;
  std::vector<std::pair<std::string, std::string>> answers_;
};

}  // namespace grading::rpg
