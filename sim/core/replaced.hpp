#pragma once

#include <string>
#include <string_view>

namespace sim {

// With `by` in the place of every `old`, which must not be empty.
inline std::string replaced(std::string text, std::string_view old, std::string_view by) {
  for (std::size_t at = 0; (at = text.find(old, at)) != std::string::npos; at += by.size()) {
    text.replace(at, old.size(), by);
  }
  return text;
}

}  // namespace sim
