#pragma once

#include "grading/checks/rules.hpp"

namespace grading::bomberman {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::bomberman
