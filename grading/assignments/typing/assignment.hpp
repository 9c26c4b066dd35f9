#pragma once

#include "grading/checks/rules.hpp"

namespace grading::typing {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::typing
