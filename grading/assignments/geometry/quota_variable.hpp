#pragma once

#include "grading/checks/check.hpp"
#include "grading/checks/hand_in.hpp"

namespace grading::geometry {

// Whether PlayerController has a public `pickupQuota` that Unity's Inspector can set.
Finding inspect_quota_variable(const HandIn& hand_in);

}  // namespace grading::geometry
