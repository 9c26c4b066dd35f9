#pragma once

#include <map>
#include <optional>
#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"

// Which of people's marks count, and which are in doubt.
namespace grading {

// An adjustment of the total and a comment on a line are stored as marks, so that they last, follow
// their students, merge and go stale as any mark does. No check can have such a name.
constexpr std::string_view adjustment_item = "=total";
std::string line_item(std::string_view file, int line);
// With no mark. None for any other item.
std::optional<LineComment> line_of_item(std::string_view item);
bool is_adjustment_or_line(std::string_view item);

// The mark that stands on any kind of item.
std::optional<Mark> mark_on(const SubmissionResult& result, std::string_view item);

bool has_mark_in_doubt(const SubmissionResult& result, std::string_view item);

// Adds the points of a mark's comments to it, within what the check is worth. Where they alone
// make the mark, they count from 0 if any of them gives points, and otherwise from full marks.
void count_comments(Mark& mark, Points out_of);

// Whether only comments made it, and none is left. It then decides nothing.
bool is_left_empty(const Mark& mark);

// What a mark is about. It is stale once any of this changes.
struct MarkBasis {
  std::string work;  // The submission's fingerprint.
  bool is_missing = false;
  Points out_of = 0;
  // The check's terms, or the policy's ruling. A mark from the first gradebook has only the start
  // of them, so it is enough that today's start with a mark's.
  std::string terms;
};

struct StoredMark {
  std::optional<Mark> mark;  // None if it clears the item.
  MarkBasis basis;
  std::string left_note;  // That of a mark that is_left_empty().
};

// For each item of one submission, the marks that nobody has replaced, oldest first. There are
// several where copies of the results were marked apart and merged.
using Marks = std::map<std::string, std::vector<StoredMark>, std::less<>>;

MarkBasis basis_of(const SubmissionResult& result, const Outline::Check& check);
MarkBasis basis_of_work(const SubmissionResult& result);
MarkBasis basis_of_late(const SubmissionResult& result, const LateRuling& ruling);

struct MarkStanding {
  std::optional<Mark> mark;     // The one that counts.
  std::optional<Holdup> doubt;  // Why a person must look at it again.
  std::string left_note;
};

// `own` is what Playgrade itself finds, as a mark. A stale mark that agrees with it is in no doubt.
MarkStanding standing_of(const Marks& marks, std::string_view item, const MarkBasis& now,
                         const std::optional<Mark>& own);

// For marks on an item that the rubric no longer has. None if they were cleared.
std::optional<Holdup> orphan_holdup(std::string_view item, const std::vector<StoredMark>& marks);

}  // namespace grading
