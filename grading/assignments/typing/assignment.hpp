#pragma once

#include "grading/checks/rules.hpp"

namespace grading::typing {

const Definition& definition();

}  // namespace grading::typing
