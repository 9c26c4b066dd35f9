#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/text.hpp"

namespace grading {

// "ann, bo, cy and 12 more"
inline std::string first_few(const std::vector<std::string>& names, std::size_t most,
                             std::string_view separator = ", ") {
  const std::size_t shown = std::min(names.size(), most);
  const std::string list =
      sim::printable(sim::joined({names.begin(), names.begin() + shown}, separator));
  return shown == names.size() ? list
                               : list + " and " + std::to_string(names.size() - shown) + " more";
}

}  // namespace grading
