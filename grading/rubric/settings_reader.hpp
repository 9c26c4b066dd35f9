#pragma once

#include <string_view>
#include <vector>

#include "grading/formats/toml.hpp"
#include "sim/core/settings.hpp"

namespace grading {

// A game's settings or a check's parameters; `noun` says which. Throws InputError.
sim::Settings read_settings(const std::vector<Toml>& entries,
                            const std::vector<sim::SettingSpec>& specs, std::string_view noun);

}  // namespace grading
