#pragma once

#include "grading/gradebook/results.hpp"

namespace hil {

// The results as a CI job must take them: a check that the rig was to play, and that ended in
// `review` or was skipped, has failed. Checks of the source, and a person's items, are as they
// were.
grading::Results as_gate(grading::Results results);

}  // namespace hil
