#pragma once

#include "grading/intake/submission.hpp"

namespace grading {

enum class Cause {
#define CAUSE(name, remedy, meaning) name,
#include "grading/intake/causes.def"
#undef CAUSE
};

}  // namespace grading
