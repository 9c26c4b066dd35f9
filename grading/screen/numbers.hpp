#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "grading/screen/screen.hpp"

namespace grading::screen {

struct NumberRead {
  std::optional<std::int64_t> value;
  std::string why_not;  // To follow "but ".
};

// The whole number that follows the label, or stands beside it or beneath it. "Score" does not
// mean "High score". In a terminal, where old lines stay, it is the one that was printed last.
NumberRead number_after(const Screen& screen, std::string_view label);

}  // namespace grading::screen
