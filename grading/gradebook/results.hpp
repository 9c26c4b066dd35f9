#pragma once

#include <array>
#include <map>
#include <optional>
#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/grounds.hpp"
#include "grading/intake/submission.hpp"
#include "grading/rubric/late.hpp"
#include "grading/rubric/outline.hpp"
#include "sim/core/observation.hpp"

// Final results: what Playgrade found, with people's marks and any late penalty applied.
namespace grading {

enum class Verdict { pass, fail, review, skipped, error };

constexpr std::array<std::string_view, 5> verdict_names{"pass", "fail", "review", "skipped",
                                                        "error"};

constexpr std::string_view to_text(Verdict verdict) {
  return verdict_names.at(static_cast<std::size_t>(verdict));
}

// Words that are written once and given to many. To edit one changes every mark that has it.
struct Comment {
  std::string id;
  std::string check;
  std::string text;
  Points points = 0;  // What it adds to a mark; negative to take some away.

  bool operator==(const Comment&) const = default;
};

// A person's decision on one check. It stands above what Playgrade found.
struct Mark {
  // What set the value that comments count from. The gradebook stores these numbers.
  enum class Start { person = 0, verdict = 1, comments = 2 };

  bool passes = false;
  std::optional<Points> points;  // In place of the check's own. Any but 0 passes.
  std::string note;
  std::string by;
  std::int64_t at = 0;  // Seconds since 1970.
  // It still counts, but the work or the rule has changed since.
  bool stale = false;
  std::vector<Comment> comments;
  // What was given before the comments' points, where any has some. `points` then counts them.
  std::optional<Points> before_comments;
  Start start = Start::person;

  std::string words() const;     // The comments and the note, one on each line.
  std::string decision() const;  // "pass", "fail", "2.5"
  std::string when() const;      // "2025-03-09T14:05:00Z"

  bool operator==(const Mark&) const = default;
};

struct CheckResult {
  std::string id;
  Verdict verdict = Verdict::error;
  bool behind_fail = false;  // Skipped, with its points lost.
  bool veto = false;
  // If it was skipped: the id of the check at fault. Empty once a mark has cleared its way.
  std::string skipped_for;
  std::string message;  // Playgrade's own, whatever the mark says.
  sim::Fields measured;
  std::vector<std::string> notes;
  std::optional<std::string> replay;  // From the results' folder.
  std::optional<sim::Tick> tick;
  Grounds grounds = Grounds::own_work;

  std::optional<Mark> mark;
  Verdict unmarked = Verdict::error;  // The verdict without the mark.
  Points earned = 0;                  // Of the check's own points.
  // With no mark: the note of one that went with its last comment, kept for the next marker.
  std::string left_note;

  // It is still skipped, although all that it needs now passes.
  bool is_not_run_yet() const { return verdict == Verdict::skipped && skipped_for.empty(); }

  Standing standing() const {
    if (verdict == Verdict::pass) return Standing::earned;
    if (verdict == Verdict::fail) return Standing::failed;
    return behind_fail ? Standing::lost : Standing::pending;
  }

  bool operator==(const CheckResult&) const = default;
};

// The policy's ruling, unless a mark on `late_item` has set the penalty: its `points` are a
// Percent.
struct Lateness : LateRuling {
  std::optional<Mark> mark;
  Points deducted = 0;  // Already taken from the score.

  bool operator==(const Lateness&) const = default;
};

// "10%" or "undecided"
std::string penalty_text(const Lateness& lateness);

// What a person says of one line of the work. It is the mark's note, and earns nothing.
struct LineComment {
  std::string file;  // Its path within the submission.
  int line = 0;      // From 1.
  Mark mark;

  bool operator==(const LineComment&) const = default;
};

// The subjects of the holdups that a person has accepted.
using Settlements = std::set<std::string, std::less<>>;

struct SubmissionResult {
  std::string id;
  std::string rubric;  // The fingerprint of the one that it was graded by.
  Score score;
  std::vector<CheckResult> checks;

  Origin origin;            // Names and ids.
  std::string fingerprint;  // Of its content.
  std::string hints;        // The fingerprint of those that it was graded with.
  std::string refusal;      // Why there was nothing to grade, if so.
  Lateness lateness;
  bool outdated = false;  // The rubric or the submission has changed, and no regrade has ended.
  std::vector<Holdup> unsettled;
  std::vector<Holdup> settled;
  std::multimap<Cause, std::string> marks_in_doubt;  // The items, by their holdups' causes.
  std::optional<Mark> adjustment;                    // Of the total: its `points` may be negative.
  // What that has added to the score, after any late penalty. A score stays from 0 to the most.
  Points adjusted = 0;
  std::vector<LineComment> line_comments;  // By file and line.

  const CheckResult* find(std::string_view check) const;
  // The ids of the vetoes that stand so.
  std::vector<std::string_view> vetoes(Standing standing) const;
  // Whether any check passes on the student's own trace, and on no person's mark.
  bool is_self_reported() const;
  // What keeps the score from being final.
  std::vector<Holdup> open_holdups() const;
  // What holds the grade up, each as a phrase: "20 points are pending".
  std::vector<std::string> holdups() const;

  bool operator==(const SubmissionResult&) const = default;
};

// Missing, and no person has said what that earns. It is no grade, so it holds nothing up.
bool is_absent(const SubmissionResult& result);

// The one record behind every report.
struct Results {
  std::string assignment;
  std::vector<SubmissionResult> submissions;  // In order of id.
  Outline outline;                            // Of the latest rubric.
  std::vector<std::string> ungraded;          // In the class, but with no result yet.
  std::vector<Holdup> unsettled;              // Those of the class as a whole.
  std::vector<Holdup> settled;

  const SubmissionResult* find(std::string_view id) const;
  // Those of every submission, which differ only after a change of rubric.
  std::vector<std::string_view> check_ids() const;
  bool has(Verdict verdict) const;
  bool has_extra_credit() const;
  bool has_names() const;  // Whether the download or a roster gave any.

  // The number of submissions whose score is not final, with the ungraded and without the absent.
  std::size_t not_final() const;
  // Each list names two or more submissions of the same content.
  std::vector<std::vector<std::string_view>> identical() const;
};

// Of one score or more.
Points median_of(std::vector<Points> scores);

// What a student is shown of a check. A hidden one's id could give it away, so it is "hidden.N".
std::string id_for_student(const Outline& outline, std::string_view check);
std::string message_for_student(const Outline& outline, const CheckResult& check);

}  // namespace grading
