#pragma once

#include <string_view>
#include <vector>

#include "grading/source/tokens.hpp"

namespace grading::source {

struct Use {
  std::string_view phrase;
  int line = 0;
  // If a bracket follows, as in a call: the tokens of each argument.
  std::vector<std::vector<Token>> arguments;
  std::string_view rest;  // The text after the phrase.
  std::size_t start = 0;  // Of the phrase, in the text.
};

// Where the code has one of the phrases, such as `fopen` or `DateTime.Now`, in the file's order.
// They match as whole tokens, however they are spaced, and never in a comment or a literal.
std::vector<Use> uses_in(std::string_view text, const std::vector<std::string_view>& phrases);

// A statement of C# such as `using System.IO;`.
struct NameStatement {
  std::string name;  // With its dots.
  std::size_t start = 0;
  std::size_t semicolon = 0;
};

// Those that start with the keyword, and have only a name after it.
std::vector<NameStatement> name_statements_in(std::string_view text, std::string_view keyword);

}  // namespace grading::source
