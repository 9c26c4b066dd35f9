#pragma once

#include "grading/checks/rules.hpp"

namespace grading::wheel {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::wheel
