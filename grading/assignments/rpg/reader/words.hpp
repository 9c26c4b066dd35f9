#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grading/reading/words.hpp"

namespace grading::rpg {

using namespace reading;

// Those of words.toml, with the hints `words.MEANING` and `answers.QUESTION`.
class Words : public reading::Words {
 public:
  explicit Words(const sim::Fields& hints = {});

  // What a menu's choice does; empty if that is not known.
  std::string_view meaning_of(std::string_view label) const;
  // What the hints say to type at this question.
  std::optional<std::string> answer_to(std::string_view question) const;

 private:
  std::vector<std::pair<std::string, std::string>> answers_;
};

HintSchema reader_hints();

}  // namespace grading::rpg
