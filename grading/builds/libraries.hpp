#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "grading/builds/build.hpp"

namespace grading {

// The first of these, by its index, whose name the built program holds.
std::optional<std::size_t> library_used(const Build& build,
                                        const std::vector<std::string_view>& libraries);

}  // namespace grading
