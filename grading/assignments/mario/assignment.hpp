#pragma once

#include "grading/checks/rules.hpp"

namespace grading::mario {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::mario
