// How what a board did changes the emulator's verdict.
#pragma once

#include <string>
#include <vector>

#include "grading/checks/check.hpp"
#include "hil/core/bench.hpp"

namespace hil {

// What came of taking a check to the board.
struct BoardEvidence {
  enum class Result {
    followed,  // It did as the emulator did.
    measured,  // Its lockouts were tried.
    differs,   // It did not do as the emulator did, and the rig then passed its own test.
    unseen,
  };

  Result result = Result::unseen;
  Means means = Means::serial;
  std::string reason;  // Why the result is `differs` or `unseen`.
  std::vector<grading::Recording> recordings;
  int repeated_presses = 0;
  // The same trials, on the emulator, find a shorter lockout than its screen shows.
  bool trials_mislead = false;
};

// Adds the board's evidence to the emulator's, so that one judge can be given both.
void add_board_evidence(grading::Evidence& evidence, BoardEvidence board);

// The check with a judge that takes such evidence. A `pass` or a `fail` stands only if the board
// bears it out, and a board that merely differs from the emulator fails nothing.
grading::Check minding_the_board(grading::Check check);

}  // namespace hil
