#pragma once

#include "grading/checks/rules.hpp"

namespace grading::mario {

const Definition& definition();

}  // namespace grading::mario
