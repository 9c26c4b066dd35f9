#pragma once

#include <span>
#include <string>
#include <string_view>

#include "sim/core/text.hpp"

namespace sim {

// Another program's lines, made fit to quote in a message. Blank ones are left out.
inline std::string one_line(std::span<const std::string_view> lines, std::string_view separator) {
  std::string text;
  for (const std::string_view line : lines) {
    if (trimmed(line).empty()) continue;
    text.append(text.empty() ? "" : separator).append(printable(trimmed(line)));
  }
  return text;
}

}  // namespace sim
