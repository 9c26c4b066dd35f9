#include "grading/gradebook/results.hpp"

#include <fmt/chrono.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/causes.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading {

std::string Mark::words() const {
  std::vector<std::string_view> lines = sim::names_of(comments, &Comment::text);
  if (!note.empty()) lines.push_back(note);
  return sim::joined(lines, "\n");
}

std::string Mark::decision() const {
  if (points) return points_text(*points);
  return passes ? "pass" : "fail";
}

std::string Mark::when() const {
  return fmt::format("{:%Y-%m-%dT%H:%M:%SZ}", fmt::gmtime(static_cast<std::time_t>(at)));
}

std::string penalty_text(const Lateness& lateness) {
  return lateness.undecided ? "undecided" : points_text(lateness.penalty) + '%';
}

const CheckResult* SubmissionResult::find(std::string_view check) const {
  const auto found = std::ranges::find(checks, check, &CheckResult::id);
  return found == checks.end() ? nullptr : &*found;
}

std::vector<std::string_view> SubmissionResult::vetoes(Standing standing) const {
  std::vector<std::string_view> ids;
  for (const CheckResult& check : checks) {
    const bool is_waived = check.grounds == Grounds::bare_image && standing == Standing::pending;
    if (check.veto && check.standing() == standing && !is_waived) ids.push_back(check.id);
  }
  return ids;
}

bool SubmissionResult::is_self_reported() const {
  return std::ranges::any_of(checks, [](const CheckResult& check) {
    return check.grounds == Grounds::self_reported && check.verdict == Verdict::pass && !check.mark;
  });
}

std::vector<Holdup> SubmissionResult::open_holdups() const {
  std::vector<Holdup> open;
  if (outdated) open.push_back({Cause::changed, "it must be graded again"});
  const Points pending = score.regular.pending + score.extra_credit.pending;
  if (pending > 0) {
    open.push_back({Cause::pending, fmt::format("{} points are pending", points_text(pending))});
  }
  // With nothing left to lose, no veto or penalty can change the score.
  const bool can_lose = pending + score.regular.earned + score.extra_credit.earned > 0;
  if (can_lose) {
    for (const std::string_view veto : vetoes(Standing::pending)) {
      open.push_back({Cause::pending, fmt::format("the veto {} is not decided", veto)});
    }
    if (lateness.undecided) open.push_back({Cause::pending, "the late penalty is not decided"});
  }
  const bool is_late_marked = lateness.mark && !lateness.mark->stale;
  std::ranges::copy_if(unsettled, std::back_inserter(open), [&](const Holdup& holdup) {
    if (holdup.cause == Cause::no_time || holdup.cause == Cause::doubtful_time)
      return can_lose && !is_late_marked;
    // Where the work builds, the file was only renamed.
    if (holdup.cause == Cause::replaced_file) {
      const CheckResult* builds = find("builds");
      return builds && builds->verdict != Verdict::pass;
    }
    if (holdup.cause == Cause::unread_deadline) return lateness.seconds > 0 && !is_late_marked;
    return can_lose || (holdup.cause != Cause::bare_image && holdup.cause != Cause::self_reported);
  });
  return open;
}

std::vector<std::string> SubmissionResult::holdups() const {
  std::vector<std::string> phrases;
  for (Holdup& holdup : open_holdups()) phrases.push_back(std::move(holdup.detail));
  return phrases;
}

bool is_absent(const SubmissionResult& result) {
  const auto is_marked = [](const CheckResult& check) { return check.mark.has_value(); };
  return result.origin.missing && std::ranges::none_of(result.checks, is_marked) &&
         !result.adjustment && !has_holdup(result.settled, Cause::missing);
}

const SubmissionResult* Results::find(std::string_view id) const {
  const auto found = std::ranges::lower_bound(submissions, id, std::less(), &SubmissionResult::id);
  return found != submissions.end() && found->id == id ? &*found : nullptr;
}

std::vector<std::string_view> Results::check_ids() const {
  std::vector<std::string_view> ids;
  std::set<std::string_view> seen;
  for (const SubmissionResult& submission : submissions) {
    for (const CheckResult& check : submission.checks) {
      if (seen.insert(check.id).second) ids.push_back(check.id);
    }
  }
  return ids;
}

bool Results::has(Verdict verdict) const {
  return std::ranges::any_of(submissions, [&](const SubmissionResult& submission) {
    return std::ranges::count(submission.checks, verdict, &CheckResult::verdict) > 0;
  });
}

bool Results::has_extra_credit() const {
  return std::ranges::any_of(submissions, [](const SubmissionResult& submission) {
    return submission.score.extra_credit.most > 0;
  });
}

bool Results::has_names() const {
  return std::ranges::any_of(submissions, [](const SubmissionResult& submission) {
    return !submission.origin.name.empty();
  });
}

std::size_t Results::not_final() const {
  return ungraded.size() + std::ranges::count_if(submissions, [](const SubmissionResult& result) {
           return !is_absent(result) && !result.open_holdups().empty();
         });
}

std::vector<std::vector<std::string_view>> Results::identical() const {
  std::vector<std::vector<std::string_view>> lists;
  std::map<std::string_view, std::size_t> places;
  for (const SubmissionResult& submission : submissions) {
    if (submission.fingerprint.empty() || !submission.refusal.empty()) continue;
    const auto [place, is_new] = places.emplace(submission.fingerprint, lists.size());
    if (is_new) lists.emplace_back();
    lists[place->second].push_back(submission.id);
  }
  std::erase_if(lists, [](const auto& ids) { return ids.size() < 2; });
  return lists;
}

Points median_of(std::vector<Points> scores) {
  std::ranges::sort(scores);
  return (scores.at((scores.size() - 1) / 2) + scores.at(scores.size() / 2)) / 2;
}

std::string id_for_student(const Outline& outline, std::string_view check) {
  const Outline::Check* rule = outline.find(check);
  if (!rule || !rule->hidden) return std::string(check);
  return fmt::format("hidden.{}", std::ranges::count(outline.checks.data(), rule + 1, true,
                                                     &Outline::Check::hidden));
}

std::string message_for_student(const Outline& outline, const CheckResult& check) {
  if (check.skipped_for.empty()) return check.message;
  return sim::replaced(check.message, "because " + check.skipped_for,
                       "because " + id_for_student(outline, check.skipped_for));
}

}  // namespace grading
