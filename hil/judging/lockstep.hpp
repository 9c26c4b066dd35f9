#pragma once

#include <string>

#include "grading/checks/recorded_subject.hpp"
#include "hil/judging/forecast.hpp"

namespace hil {

struct Followed {
  grading::RecordedSubject recorded;  // Still running. It ends at the difference, if there is one.
  std::string difference;  // "after the press of left at 2.1 s, it drew nothing"; empty if none.
  int repeated_presses = 0;
};

// Resets the board and plays the forecast's inputs, comparing after each press. A board that is
// behind is waited for, and a press that it missed is made again. The forecast's readings are kept
// with the board's own pictures in them. Throws RigError.
Followed follow(Bench& bench, const Forecast& forecast, Means means, bool bounce);

}  // namespace hil
