#include "grading/gradebook/record.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <stdexcept>

#include "grading/checks/wording.hpp"
#include "grading/gradebook/holdups.hpp"

namespace grading {
namespace {

// The need at the root of the trouble: one that failed, if there is any. Null if all pass.
const CheckResult* worst_need(const SubmissionResult& result, const Outline::Check& check) {
  const CheckResult* worst = nullptr;
  for (const std::string& id : check.needs) {
    const CheckResult* need = result.find(id);
    if (!need) throw std::logic_error(fmt::format("{} stands before {}", check.id, id));
    if (check.runs_behind_review && need->verdict == Verdict::review) continue;
    if (!worst || std::min(need->standing(), Standing::failed) > worst->standing()) worst = need;
  }
  return worst && worst->verdict != Verdict::pass ? worst : nullptr;
}

CheckResult unmarked_result(const SubmissionResult& result, const Outline::Check& check,
                            const Judgement* judgement) {
  const CheckResult* need = worst_need(result, check);
  if (!need && judgement) return judgement->result;
  CheckResult skipped{.id = check.id, .verdict = Verdict::skipped};
  if (!need) {
    skipped.message = "Not run yet: a mark has since cleared its way. Grade again, or mark it.";
    return skipped;
  }
  skipped.behind_fail = need->standing() != Standing::pending;
  skipped.skipped_for = need->verdict == Verdict::skipped ? need->skipped_for : need->id;
  skipped.message = need->verdict == Verdict::skipped
                        ? need->message
                        : fmt::format("Skipped because {} {}.", need->id,
                                      skipped.behind_fail ? "failed" : "is not decided");
  return skipped;
}

void doubt_mark(SubmissionResult& result, std::string_view item, std::optional<Holdup> doubt) {
  if (!doubt) return;
  result.marks_in_doubt.emplace(doubt->cause, item);
  result.unsettled.push_back(std::move(*doubt));
}

std::optional<Mark> as_mark(const CheckResult& check) {
  if (check.standing() == Standing::pending) return std::nullopt;
  return Mark{.passes = check.verdict == Verdict::pass};
}

// Rounds in the student's favour.
void deduct(Total& total, const Lateness& lateness) {
  const auto left_of = [&](Points points) {
    const Points base = lateness.of_maximum ? total.most : points;
    return std::max<Points>(0, points - base * lateness.penalty / whole_percent);
  };
  const Points at_best = left_of(total.earned + total.pending);
  total.earned = left_of(total.earned);
  total.pending = at_best - total.earned;
}

void apply_lateness(SubmissionResult& result, const Marks& marks) {
  Lateness& lateness = result.lateness;
  if (!result.find(late_item)) {
    const Mark own{.passes = lateness.penalty == 0, .points = lateness.penalty};
    const auto [mark, doubt, left_note] =
        standing_of(marks, late_item, basis_of_late(result, lateness),
                    lateness.undecided ? std::nullopt : std::optional(own));
    lateness.mark = mark;
    doubt_mark(result, late_item, doubt);
  }
  if (lateness.mark) {
    lateness.penalty = lateness.mark->points.value_or(0);
    lateness.undecided = false;
  }
  const Points before = result.score.regular.earned;
  deduct(result.score.regular, lateness);
  deduct(result.score.extra_credit, lateness);
  lateness.deducted = before - result.score.regular.earned;
}

void apply_adjustment(SubmissionResult& result, const Marks& marks) {
  const auto [mark, doubt, left_note] =
      standing_of(marks, adjustment_item, basis_of_work(result), {});
  result.adjustment = mark;
  doubt_mark(result, adjustment_item, doubt);
  if (!mark) return;
  Total& total = result.score.regular;
  // An LMS may skip a grade that is out of range, and say nothing.
  const auto adjusted = [by = mark->points.value_or(0), most = total.most](Points points) {
    return std::clamp<Points>(points + by, 0, most);
  };
  result.adjusted = adjusted(total.earned) - total.earned;
  total.pending = adjusted(total.earned + total.pending) - adjusted(total.earned);
  total.earned += result.adjusted;
}

void add_line_comments(SubmissionResult& result, const Marks& marks) {
  for (const auto& [item, rivals] : marks) {
    std::optional<LineComment> comment = line_of_item(item);
    if (!comment) continue;
    const auto [mark, doubt, left_note] = standing_of(marks, item, basis_of_work(result), {});
    doubt_mark(result, item, doubt);
    if (!mark) continue;
    comment->mark = *mark;
    // What two people wrote in copies that were merged does not disagree, so both are kept.
    for (const auto& [other, basis, unused] : rivals) {
      const bool is_new = other && comment->mark.note.find(other->note) == std::string::npos;
      if (is_new && basis.work == result.fingerprint) comment->mark.note += '\n' + other->note;
    }
    result.line_comments.push_back(std::move(*comment));
  }
  std::ranges::sort(result.line_comments, {},
                    [](const LineComment& one) { return std::tie(one.file, one.line); });
}

}  // namespace

const Judgement* Record::find(std::string_view check) const {
  const auto found = std::ranges::find_if(
      judgements, [&](const Judgement& judgement) { return judgement.result.id == check; });
  return found == judgements.end() ? nullptr : &*found;
}

SubmissionResult begin_result(const Record& record) {
  return {.id = record.id,
          .rubric = record.rubric,
          .origin = record.origin,
          .fingerprint = record.basis.submission,
          .hints = record.basis.hints,
          .refusal = record.refusal,
          .lateness = {record.lateness},
          .outdated = record.outdated};
}

void add_check(SubmissionResult& result, const Outline::Check& check, const Judgement* judgement,
               const Marks& marks) {
  CheckResult added = unmarked_result(result, check, judgement);
  added.message = with_rule(std::move(added.message), check.rule);
  added.veto = check.veto;
  added.unmarked = added.verdict;
  const auto [mark, doubt, left_note] =
      standing_of(marks, check.id, basis_of(result, check), as_mark(added));
  added.mark = mark;
  added.left_note = left_note;
  doubt_mark(result, check.id, doubt);
  Points worth = check.points;
  if (added.mark) {
    added.verdict = added.mark->passes ? Verdict::pass : Verdict::fail;
    added.behind_fail = false;
    worth = std::min(worth, added.mark->points.value_or(worth));
  }
  added.earned = added.verdict == Verdict::pass ? worth : 0;
  result.checks.push_back(std::move(added));
}

bool needs_pass(const SubmissionResult& result, const Outline::Check& check) {
  return worst_need(result, check) == nullptr;
}

Score score_of(const std::vector<CheckResult>& checks, const Scheme& scheme) {
  std::vector<Standing> standings;
  Scheme marked = scheme;
  for (const CheckResult& check : checks) {
    if (check.verdict == Verdict::pass) marked.items.at(standings.size()).points = check.earned;
    standings.push_back(check.standing());
  }
  Score score = marked.score(standings);
  const Score full = scheme.score(standings);
  score.regular.most = full.regular.most;
  score.extra_credit.most = full.extra_credit.most;
  return score;
}

SubmissionResult final_result(const Record& record, const Outline& outline, const Marks& marks,
                              const Settlements& settlements) {
  SubmissionResult result = begin_result(record);
  const Holdup missing = missing_holdup();
  const bool earns_nothing =
      record.origin.missing && settlements.contains(subject_of(missing, result.fingerprint));
  if (earns_nothing) result.settled.push_back(missing);
  result.checks.reserve(outline.checks.size());
  for (const Outline::Check& check : outline.checks) {
    if (!earns_nothing) {
      add_check(result, check, record.find(check.id), marks);
      continue;
    }
    const Judgement failed{{.id = check.id, .verdict = Verdict::fail, .message = record.refusal}};
    add_check(result, check, &failed, marks);
  }
  result.score = score_of(result.checks, outline.scheme);
  apply_lateness(result, marks);
  apply_adjustment(result, marks);
  add_line_comments(result, marks);

  for (const auto& [item, stored] : marks) {
    if (!outline.find(item) && item != late_item && !is_adjustment_or_line(item))
      doubt_mark(result, item, orphan_holdup(item, stored));
  }
  for (const Holdup& holdup : record.holdups) hold(result, holdup, settlements);
  for (const Holdup& holdup : holdups_of_grounds(result)) hold(result, holdup, settlements);
  return result;
}

}  // namespace grading
