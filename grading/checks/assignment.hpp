#pragma once

#include <functional>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/check.hpp"
#include "grading/checks/hints.hpp"
#include "grading/intake/submission.hpp"
#include "sim/core/script.hpp"

namespace grading {

// A TA's own check: an input script with `expect` lines.
struct OwnScript {
  sim::Script script;
  sim::Setup setup;
  std::uint64_t fingerprint = 0;  // Of the files that they were read from.
};

// Runs the scenarios on one submission, and keeps what they share, such as the way into the game.
// The evidence for a check does not depend on which other checks were run.
class Examiner {
 public:
  virtual ~Examiner() = default;

  // Nothing that a student does makes this throw: an exception is the verdict `error`.
  virtual Evidence gather(std::string_view check) = 0;
  // Only for an assignment with a `scripted_game`.
  virtual Evidence gather_script(const OwnScript& /*own*/) {
    throw std::logic_error("this assignment takes no scripts");
  }
};

// What `init` writes for a student to start from.
struct StarterFile {
  std::string_view name;
  std::string_view text;
};

struct Assignment {
  std::string name;
  std::vector<Check> checks;  // Each stands after those that it needs.
  std::string_view rubric;    // The handout's own scoring, as TOML.
  HintSchema hints;

  // Cheap: the work is in Examiner::gather. Throws InputError if the hints are wrong.
  std::function<std::unique_ptr<Examiner>(const Submission& submission, const Hints& hints)>
      examine;

  std::vector<StarterFile> starter;
  bool is_firmware = false;  // For the Longan Nano.

  // If a TA may add checks as scripts: the game that they are written for, and their judge.
  const sim::GameInfo* scripted_game = nullptr;
  Check (*script_check)(std::string id, std::string rule) = nullptr;
};

}  // namespace grading
