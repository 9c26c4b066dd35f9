#pragma once

#include "grading/checks/rules.hpp"

namespace grading::bomberman {

const Definition& definition();

}  // namespace grading::bomberman
