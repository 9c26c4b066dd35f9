#pragma once

#include <optional>
#include <string>

#include "hil/core/rig.hpp"

namespace hil {

// Takes hold of the rig that a pin file describes. With no file, it is this Pi as wired for the
// handout's carrier board. Throws InputError for a wrong file, and RigError for all else.
Rig open_real_rig(const std::optional<std::string>& pin_file);

}  // namespace hil
