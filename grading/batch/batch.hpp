#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/gradebook/gradebook.hpp"
#include "grading/intake/take_in.hpp"
#include "grading/rubric/rubric.hpp"

namespace grading {

// What a batch had to do.
struct BatchCounts {
  std::size_t run = 0;
  std::size_t rescored = 0;  // From what was stored, with nothing run.
  std::size_t unchanged = 0;
  std::vector<Change> changes;  // Those of a batch that was cut short too.
};

// Hears how a batch is going, from one thread at a time.
class Listener {
 public:
  virtual ~Listener() = default;

  // `total` leaves out those whose results stand as they are.
  virtual void started(std::size_t total) = 0;
  virtual void graded(const SubmissionResult& result) = 0;
  virtual void finished(const BatchCounts& /*tally*/) {}
};

// One of `count` parts of a class, from 1. Submissions are dealt out in order of id.
struct Shard {
  std::size_t number = 1;
  std::size_t count = 1;

  static std::size_t number_of(std::size_t place, std::size_t count) { return place % count + 1; }
  bool holds(std::size_t place) const { return number_of(place, count) == number; }
};

struct Batch {
  std::string submissions;  // A folder, or an archive.
  std::string output;       // A folder, whose hints/ is read.
  int jobs = 1;
  std::vector<std::string>
      only;             // If any, the students to run afresh; all others keep their results.
  bool afresh = false;  // Run everything, whether or not anything has changed.
  Shard shard;
  IntakeOptions intake;
};

// Both give the results of what they were asked to grade, and throw InputError before they grade
// anything if what they are given is wrong.
Results grade_class(const Rubric& rubric, const Batch& batch, Listener& listener);

// The page that `check` writes beside its result. It goes with that when a class is graded there.
constexpr std::string_view page_of_check = "feedback.html";

// A class in `output` is left as it is: this result then goes to the folder check/ inside it.
Results check_submission(const Rubric& rubric, const std::string& path,
                         const std::optional<std::string>& hints_file, const std::string& output);

struct Plan {
  std::vector<std::string> class_ids;
  std::vector<std::string> to_grade;  // Those whose results do not stand. Both are in order.
};

// Does all that grade_class does but the grading.
Plan plan_class(const Rubric& rubric, const Batch& batch, Listener& listener);

}  // namespace grading
