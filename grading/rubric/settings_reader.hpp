#pragma once

#include <string_view>
#include <vector>

#include "grading/formats/toml.hpp"
#include "sim/core/settings.hpp"

namespace grading {

// A game's settings or a check's parameters; `noun` says which. Throws InputError.
sim::Settings read_settings(const std::vector<Toml>& entries,
                            const std::vector<sim::SettingSpec>& specs, std::string_view noun);

// The specs, and then those of `further` that the entries name.
std::vector<sim::SettingSpec> with_those_given(std::vector<sim::SettingSpec> specs,
                                               const std::vector<sim::SettingSpec>& further,
                                               const std::vector<Toml>& entries);

}  // namespace grading
