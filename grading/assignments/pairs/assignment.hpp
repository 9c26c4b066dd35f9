#pragma once

#include "grading/checks/rules.hpp"

namespace grading::pairs {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::pairs
