#pragma once

#include "grading/checks/rules.hpp"

namespace grading::geometry {

const Definition& definition();
const Assignment& assignment();

}  // namespace grading::geometry
