#pragma once

#include "grading/checks/rules.hpp"

namespace grading::rpg {

const Definition& definition();

}  // namespace grading::rpg
