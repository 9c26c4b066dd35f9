#pragma once

#include <string_view>
#include <vector>

#include "grading/source/tokens.hpp"

namespace grading::source {

// What stands between the quotes or the angle brackets of each #include. They point into the text.
inline std::vector<std::string_view> includes_in(std::string_view text) {
  std::vector<std::string_view> headers;
  Token previous;
  for (const Token& token : code_tokens(text)) {
    const bool is_closed =
        token.text.size() > 2 && (token.text.ends_with('"') || token.text.ends_with('>'));
    if (token.is_in_directive && previous == "include" && is_closed) {
      headers.push_back(token.text.substr(1, token.text.size() - 2));
    }
    previous = token;
  }
  return headers;
}

}  // namespace grading::source
