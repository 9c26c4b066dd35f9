#pragma once

#include <string>
#include <string_view>

namespace sim {

// With `by` in the place of every `old`, which must not be empty.
inline std::string replaced(std::string_view text, std::string_view old, std::string_view by) {
  std::string result;
  for (std::size_t at = 0; (at = text.find(old)) != text.npos;
       text.remove_prefix(at + old.size())) {
    result.append(text.substr(0, at)).append(by);
  }
  return result.append(text);
}

}  // namespace sim
