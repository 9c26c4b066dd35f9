#include "grading/gradebook/marking.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/gradebook/decisions.hpp"
#include "grading/intake/causes.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// What a mark on it can be out of.
Points worth_of(const Outline& outline, const std::string& item) {
  if (const Outline::Check* check = outline.find(item)) return check->points;
  if (item == late_item) return whole_percent;
  if (is_adjustment_or_line(item)) return 0;
  std::vector<std::string_view> ids = sim::names_of(outline.checks, &Outline::Check::id);
  ids.push_back(late_item);
  throw sim::InputError(sim::unknown_name("check", item, ids));
}

void settle_points(Mark& mark, const Outline& outline, const std::string& item) {
  if (!outline.find(item)) {
    if (mark.points ? *mark.points < 0 || *mark.points > whole_percent : !mark.passes) {
      throw sim::InputError("a late penalty is from 0% to 100%, or pass for none");
    }
    mark.passes = mark.points.value_or(0) == 0;
    return;
  }
  if (!mark.points) return;
  const Points worth = worth_of(outline, item);
  if (worth == 0) {
    throw sim::InputError(fmt::format("{} has no points of its own; mark it pass or fail", item));
  }
  if (*mark.points < 0 || *mark.points > worth) {
    throw sim::InputError(fmt::format("{} takes from 0 to {} points", item, points_text(worth)));
  }
  mark.passes = *mark.points > 0;
}

void settle_adjustment(Mark& mark, Points most) {
  if (!mark.points || std::abs(*mark.points) > most) {
    throw sim::InputError(
        fmt::format("an adjustment is from -{0} to {0} points", points_text(most)));
  }
  mark.passes = true;
}

void settle_line_comment(Mark& mark) {
  if (sim::trimmed(mark.note).empty() || mark.points) {
    throw sim::InputError("a comment on a line needs some words, and takes no points");
  }
  mark.passes = true;
}

void require_known_comments(RecordLoader& loader, const Mark& mark, const std::string& item) {
  for (const Comment& given : mark.comments) {
    const std::optional<Comment> known = loader.comment(given.id);
    if (!known || known->check != item) {
      throw sim::InputError(fmt::format("{} has no such comment; it may have been deleted", item));
    }
    if (std::ranges::count(mark.comments, given.id, &Comment::id) > 1) {
      throw sim::InputError("a comment can be given only once");
    }
  }
}

// On the work and the rubric as they are now.
void store_mark(SQLite::Database& sql, RecordLoader& loader, const std::string& id,
                const std::string& item, const std::string& by, const std::optional<Mark>& mark) {
  const Record record = loader.known_record(id);
  const SubmissionResult work = begin_result(record);
  MarkBasis basis = basis_of_late(work, record.lateness);
  if (is_adjustment_or_line(item)) basis = basis_of_work(work);
  if (const Outline::Check* check = loader.outline(record.rubric).find(item)) {
    basis = basis_of(work, *check);
  }
  insert_mark(sql, id, item, by, {mark, basis});
}

}  // namespace

std::optional<Mark> make_mark(SQLite::Database& sql, RecordLoader& loader, const Marking& marking,
                              const Gradebook::Guard& guard) {
  const std::string& item = marking.item;
  const Record record = loader.known_record(marking.student);
  const Outline& outline = loader.outline(record.rubric);
  const SubmissionResult result = loader.result(record, record.rubric);
  if (guard) guard(marking, result);

  // A mark on a check that has left the rubric can still be cleared.
  const bool is_in_doubt = has_mark_in_doubt(result, item);
  std::optional<Mark> mark = marking.mark;
  if (mark || !is_in_doubt) worth_of(outline, item);
  if (mark) {
    require_known_comments(loader, *mark, item);
    if (item == adjustment_item) {
      settle_adjustment(*mark, result.score.regular.most);
    } else if (line_of_item(item)) {
      settle_line_comment(*mark);
    } else {
      settle_points(*mark, outline, item);
    }
  }
  std::optional<Mark> before = mark_on(result, item);
  const std::string& by = mark && !mark->by.empty() ? mark->by : marking.by;
  if (mark || before || is_in_doubt) store_mark(sql, loader, record.id, item, by, mark);
  return before;
}

void require_markable(const Outline& outline, const std::string& item, std::optional<Mark> mark) {
  worth_of(outline, item);
  if (mark) settle_points(*mark, outline, item);
}

void require_sound(SQLite::Database& sql, const Comment& comment, const Outline& outline) {
  const Points worth = worth_of(outline, comment.check);
  if (!outline.find(comment.check)) throw sim::InputError("only a check takes comments");
  if (sim::trimmed(comment.text).empty()) throw sim::InputError("a comment needs some words");
  if (std::abs(comment.points) > worth) {
    throw sim::InputError(
        worth == 0 ? comment.check + " has no points of its own, so its comments can have none"
                   : fmt::format("a comment on {0} takes from -{1} to {1} points", comment.check,
                                 points_text(worth)));
  }
  io::Query known(sql, "SELECT 1 FROM comments WHERE id = ? AND check_id = ?");
  if (!comment.id.empty() && !known.with(comment.id, comment.check).next()) {
    throw sim::InputError(comment.check + " has no such comment");
  }
}

bool is_about_marks(Cause cause) {
  return cause == Cause::stale_mark || cause == Cause::lost_mark || cause == Cause::disputed_mark;
}

bool settle_marks(SQLite::Database& sql, RecordLoader& loader, const SubmissionResult& result,
                  const Settling& settling) {
  const auto [first, last] = result.marks_in_doubt.equal_range(settling.cause);
  for (auto doubted = first; doubted != last; ++doubted) {
    const std::string& item = doubted->second;
    std::optional<Mark> mark;
    if (settling.answer == Settling::Answer::accept) mark = mark_on(result, item);
    if (mark && mark->points && result.find(item)) mark->points = result.find(item)->earned;
    store_mark(sql, loader, result.id, item, mark ? mark->by : settling.by, mark);
  }
  return first != last;
}

}  // namespace grading
