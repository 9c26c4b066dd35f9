#include "grading/gradebook/marks.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/intake/causes.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// The points, or the penalty, and whether it passes.
std::optional<std::pair<bool, Points>> effect_of(const std::optional<Mark>& mark,
                                                 std::string_view item, Points out_of) {
  if (!mark) return std::nullopt;
  const bool is_whole = mark->passes && item != late_item;
  return std::pair(mark->passes, mark->points.value_or(is_whole ? out_of : 0));
}

// "kim's mark of 7.5 on style"
std::string described(const std::optional<Mark>& mark, std::string_view item) {
  if (const std::optional<LineComment> place = line_of_item(item)) {
    return fmt::format("{} comment on line {} of {}", mark ? mark->by + "'s" : "the removal of the",
                       place->line, place->file);
  }
  if (item == adjustment_item) {
    if (!mark) return "the removal of the adjustment";
    return fmt::format("{}'s adjustment of {}", mark->by, mark->decision());
  }
  if (!mark) return fmt::format("the clearing of {}", item);
  return fmt::format("{}'s mark of {}{} on {}", mark->by, mark->decision(),
                     item == late_item && mark->points ? "%" : "", item);
}

// Empty if nothing has.
std::string_view what_changed(const StoredMark& stored, std::string_view item,
                              const MarkBasis& now) {
  const MarkBasis& then = stored.basis;
  if (then.work != now.work) return "the work";
  if (stored.mark && stored.mark->points && then.out_of != now.out_of) return "the check's points";
  if (now.terms.starts_with(then.terms)) return {};
  return item == late_item ? "the time or the deadline" : "the rule or the level";
}

}  // namespace

std::string line_item(std::string_view file, int line) {
  return fmt::format("@{}:{}", line, file);
}

std::optional<LineComment> line_of_item(std::string_view item) {
  const std::size_t colon = item.find(':');
  if (!item.starts_with('@') || colon == std::string_view::npos) return std::nullopt;
  const std::int64_t line = sim::parse_integer(item.substr(1, colon - 1)).value_or(0);
  LineComment place{std::string(item.substr(colon + 1)), static_cast<int>(line)};
  if (place.line < 1 || line_item(place.file, place.line) != item) return std::nullopt;
  return place;
}

bool is_adjustment_or_line(std::string_view item) {
  return item == adjustment_item || line_of_item(item);
}

std::optional<Mark> mark_on(const SubmissionResult& result, std::string_view item) {
  if (const CheckResult* check = result.find(item)) return check->mark;
  if (item == late_item) return result.lateness.mark;
  if (item == adjustment_item) return result.adjustment;
  for (const auto& [file, line, mark] : result.line_comments) {
    if (line_item(file, line) == item) return mark;
  }
  return std::nullopt;
}

bool has_mark_in_doubt(const SubmissionResult& result, std::string_view item) {
  return std::ranges::any_of(result.marks_in_doubt,
                             [&](const auto& doubted) { return doubted.second == item; });
}

void count_comments(Mark& mark, Points out_of) {
  if (mark.start == Mark::Start::comments) {
    mark.points.reset();
    mark.passes = std::ranges::none_of(mark.comments,
                                       [](const Comment& comment) { return comment.points > 0; });
  }
  const auto has_points = [](const Comment& comment) { return comment.points != 0; };
  if (out_of == 0 || std::ranges::none_of(mark.comments, has_points)) return;
  Points points = mark.points.value_or(mark.passes ? out_of : 0);
  mark.before_comments = points;
  for (const Comment& comment : mark.comments) points += comment.points;
  mark.points = std::clamp<Points>(points, 0, out_of);
  mark.passes = mark.points > 0;
}

bool is_left_empty(const Mark& mark) {
  if (mark.start == Mark::Start::person || !mark.comments.empty()) return false;
  return mark.start == Mark::Start::comments || mark.note.empty();
}

MarkBasis basis_of_work(const SubmissionResult& result) {
  return {result.fingerprint, result.origin.missing};
}

MarkBasis basis_of(const SubmissionResult& result, const Outline::Check& check) {
  return {result.fingerprint, result.origin.missing, check.points, check.terms};
}

MarkBasis basis_of_late(const SubmissionResult& result, const LateRuling& ruling) {
  return {result.fingerprint, result.origin.missing, whole_percent,
          fmt::format("{} {} {}.", ruling.seconds, ruling.penalty, ruling.undecided)};
}

MarkStanding standing_of(const Marks& marks, std::string_view item, const MarkBasis& now,
                         const std::optional<Mark>& own) {
  const auto found = marks.find(item);
  if (found == marks.end()) return {};
  std::vector<StoredMark> rivals = found->second;
  const auto is_of_other_work = [&](const StoredMark& one) { return one.basis.work != now.work; };
  if (!std::ranges::all_of(rivals, is_of_other_work)) std::erase_if(rivals, is_of_other_work);

  const StoredMark& latest = rivals.back();
  MarkStanding standing{.mark = latest.mark, .left_note = latest.left_note};
  const std::string_view changed = what_changed(latest, item, now);
  const auto effect = effect_of(latest.mark, item, now.out_of);
  if (latest.mark) {
    if (latest.basis.is_missing && !now.is_missing && item != late_item) {
      return {.doubt = {{Cause::lost_mark, described(latest.mark, item) +
                                               " was for handing in nothing, and work has come"}}};
    }
    standing.mark->stale = !changed.empty();
    if (!changed.empty() && effect != effect_of(own, item, now.out_of)) {
      standing.doubt = {Cause::stale_mark, fmt::format("{} was made before {} changed",
                                                       described(latest.mark, item), changed)};
    }
  }
  for (const StoredMark& rival : rivals) {
    if (effect_of(rival.mark, item, now.out_of) == effect) continue;
    standing.doubt = {Cause::disputed_mark,
                      fmt::format("{} came after {}, and did not know of it",
                                  described(latest.mark, item), described(rival.mark, item))};
  }
  return standing;
}

std::optional<Holdup> orphan_holdup(std::string_view item, const std::vector<StoredMark>& marks) {
  for (const StoredMark& stored : marks) {
    if (!stored.mark) continue;
    return Holdup{Cause::lost_mark,
                  described(stored.mark, item) + " is for a check that the rubric no longer has"};
  }
  return std::nullopt;
}

}  // namespace grading
