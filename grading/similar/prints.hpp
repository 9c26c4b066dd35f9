#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "grading/source/tokens.hpp"

// A print is a hash of a dozen tokens in a row. It does not change with layout, comments, texts,
// numbers or names, but it does with where a name comes again: a = b + a differs from a = b + c.
namespace grading::similar {

struct Print {
  std::uint64_t hash = 0;
  int first_line = 0;
  int last_line = 0;
};

// One for each token, in order.
std::vector<Print> prints_of(std::string_view text, source::Syntax syntax);

}  // namespace grading::similar
