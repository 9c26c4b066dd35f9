#pragma once

#include "grading/checks/rules.hpp"

namespace grading::wheel {

const Definition& definition();

}  // namespace grading::wheel
