#pragma once

#include "grading/checks/rules.hpp"

namespace grading::geometry {

const Definition& definition();

}  // namespace grading::geometry
