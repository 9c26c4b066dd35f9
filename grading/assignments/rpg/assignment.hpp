#pragma once

#include "grading/checks/rules.hpp"

namespace grading::rpg {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::rpg
