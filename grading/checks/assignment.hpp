#pragma once

#include <functional>
#include <map>
#include <memory>
#include <stdexcept>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/check.hpp"
#include "grading/checks/hints.hpp"
#include "grading/intake/submission.hpp"

namespace grading {

class Lab;
struct HandIn;
struct PictureReader;

// By check: parameters that it has only if a rubric gives them, such as a wheel's other colours.
using FurtherParameters = std::map<std::string, std::vector<sim::SettingSpec>>;

// How a check that a rubric adds gets its evidence: by one of these two.
struct OwnCheck {
  std::function<std::vector<Recording>(Lab& lab)> scenario;
  std::function<Finding(const HandIn& hand_in)> inspection;
  std::uint64_t fingerprint = 0;  // Of the files that it was read from.
};

// Runs the scenarios on one submission, and keeps what they share, such as the way into the game.
// The evidence for a check does not depend on which other checks were run.
class Examiner {
 public:
  virtual ~Examiner() = default;

  // Nothing that a student does makes this throw: an exception is the verdict `error`.
  virtual Evidence gather(std::string_view check) = 0;
  virtual Evidence gather_own(const OwnCheck& /*own*/) {
    throw std::logic_error("this assignment takes no checks from a rubric");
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

  // What a TA's own checks are played as; null if it takes none.
  const sim::GameInfo* game = nullptr;
  // For those checks, where the game's subjects show only a picture; see screen/picture_reader.hpp.
  PictureReader (*picture_reader)(Lab& lab) = nullptr;
  FurtherParameters further_parameters;
};

}  // namespace grading
