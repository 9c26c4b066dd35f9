#pragma once

#include <cstdint>
#include <string>
#include <string_view>

namespace sim {

// "1 box", "2 boxes"
inline std::string counted(std::int64_t count, std::string_view one, std::string_view many) {
  return std::to_string(count).append(" ").append(count == 1 ? one : many);
}

}  // namespace sim
