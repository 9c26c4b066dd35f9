#pragma once

#include <string_view>

namespace sim {

// Whether a line of an input script may start with this word.
bool is_script_keyword(std::string_view word);

}  // namespace sim
