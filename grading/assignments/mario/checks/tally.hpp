#pragma once

#include <functional>
#include <optional>
#include <string>

#include "grading/assignments/mario/rounds.hpp"
#include "grading/assignments/programs/rules.hpp"

// From what happened in the rounds to a verdict.
namespace grading::mario {

// The times that a rule was put to the test.
class Tally {
 public:
  void kept(const Round& round, const Frame& frame, std::string message);
  void broken(const Round& round, const Frame& frame, std::string message);
  // A reaction did not come. That rests on a guess at what the game calls a touch, so it fails
  // only if the reaction never comes, and is otherwise for review.
  void missed(const Round& round, const Frame& frame, std::string message);

  bool was_kept() const { return kept_.has_value(); }
  Finding finding(std::string why_not_exercised) const;

 private:
  std::optional<Finding> kept_, broken_, missed_;
};

// An unmodified game has to be read from its looks, and the field `doubt` says when that is
// uncertain. A `fail` that rests on such a time becomes `review`.
void heed_doubt(Finding& finding, const Run& run, sim::Tick from, sim::Tick to);

using RoundsJudge = std::function<Finding(const Rounds& rounds, const sim::Settings& parameters)>;

Judge by_rounds(RoundsJudge judge, bool heeds_doubt = true);

}  // namespace grading::mario
