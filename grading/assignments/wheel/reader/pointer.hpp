#pragma once

#include "grading/assignments/wheel/reader/motion.hpp"

namespace grading::wheel {

// Sets the disc's pointer: something narrow that stays at its rim, or reaches out from its hub,
// while it turns. Where there is none, or there are several, it sets the doubt too.
void find_pointer(Disc& disc, const Motion& motion);

}  // namespace grading::wheel
