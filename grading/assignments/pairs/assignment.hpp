#pragma once

#include "grading/checks/rules.hpp"

namespace grading::pairs {

const Definition& definition();

}  // namespace grading::pairs
