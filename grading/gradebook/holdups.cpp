#include "grading/gradebook/holdups.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <map>

#include "grading/intake/identity.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// The checks that rest so, and that no person has decided.
std::vector<std::string_view> resting_on(const SubmissionResult& result, Grounds grounds,
                                         bool (*counts)(const CheckResult&)) {
  std::vector<std::string_view> ids;
  for (const CheckResult& check : result.checks) {
    if (check.grounds == grounds && !check.mark && counts(check)) ids.push_back(check.id);
  }
  return ids;
}

// A veto that a bare image escaped, and that was put to this submission's source.
bool has_source_for(const SubmissionResult& result, std::string_view veto) {
  const CheckResult* check = result.find(veto);
  return check && result.refusal.empty() && check->unmarked != Verdict::skipped &&
         check->unmarked != Verdict::error && check->grounds != Grounds::bare_image;
}

void hold_bare_images(const Results& results, std::vector<std::pair<std::size_t, Holdup>>& found) {
  std::map<std::string_view, bool> anyone_has_source;
  const auto is_escaped = [&](std::string_view veto) {
    const auto [known, is_new] = anyone_has_source.try_emplace(veto);
    if (is_new) {
      known->second = std::ranges::any_of(
          results.submissions, [&](const auto& other) { return has_source_for(other, veto); });
    }
    return known->second;
  };
  for (std::size_t place = 0; place < results.submissions.size(); ++place) {
    std::vector<std::string_view> vetoes =
        resting_on(results.submissions[place], Grounds::bare_image,
                   [](const CheckResult& check) { return check.veto; });
    std::erase_if(vetoes, std::not_fn(is_escaped));
    if (vetoes.empty()) continue;
    found.push_back({place, {Cause::bare_image, "no source to check for " + sim::joined(vetoes)}});
  }
}

void hold_same_students(const Results& results,
                        std::vector<std::pair<std::size_t, Holdup>>& found) {
  std::map<std::string, std::size_t> first_places;
  for (std::size_t place = 0; place < results.submissions.size(); ++place) {
    const SubmissionResult& result = results.submissions[place];
    for (const std::string& student : student_ids(result.id, result.origin)) {
      const std::size_t first = first_places.emplace(id_key(student), place).first->second;
      if (first == place) continue;
      const Holdup holdup{Cause::same_student,
                          fmt::format("{} and {} would both give {} a grade",
                                      results.submissions[first].id, result.id, student)};
      found.emplace_back(first, holdup);
      found.emplace_back(place, holdup);
    }
  }
}

}  // namespace

std::string subject_of(const Holdup& holdup, std::string_view work) {
  // Who a student is does not change when they hand in again.
  const bool is_about_people = holdup.cause == Cause::teams ||
                               holdup.cause == Cause::not_on_roster ||
                               holdup.cause == Cause::same_student;
  sim::Hasher hasher;
  hasher.add(cause_name(holdup.cause), holdup.detail, is_about_people ? "" : work);
  return sim::hash_text(hasher.value());
}

Holdup missing_holdup() {
  return {Cause::missing, "handed in nothing"};
}

void hold(SubmissionResult& result, Holdup holdup, const Settlements& settlements) {
  const bool is_settled = settlements.contains(subject_of(holdup, result.fingerprint));
  (is_settled ? result.settled : result.unsettled).push_back(std::move(holdup));
}

void hold(Results& results, Holdup holdup, const Settlements& settlements) {
  const bool is_settled = settlements.contains(subject_of(holdup, {}));
  (is_settled ? results.settled : results.unsettled).push_back(std::move(holdup));
}

std::vector<Holdup> holdups_of_grounds(const SubmissionResult& result) {
  std::vector<Holdup> found;
  if (!resting_on(result, Grounds::shipped_image, [](const auto&) { return true; }).empty()) {
    found.push_back({Cause::shipped_image, "the image may not be what the source builds"});
  }
  const CheckResult* start = result.find("starts");
  const auto failed_in_play = [](const CheckResult& check) {
    return check.verdict == Verdict::fail && check.replay && !check.mark;
  };
  if (start && !start->measured.flag("repeats", true) &&
      std::ranges::any_of(result.checks, failed_in_play)) {
    found.push_back({Cause::unrepeatable, "another grading might find otherwise"});
  }
  if (result.is_self_reported()) {
    found.push_back({Cause::self_reported, "checks passed on the student's own trace"});
  }
  return found;
}

std::vector<std::pair<std::size_t, Holdup>> holdups_among(const Results& results) {
  std::vector<std::pair<std::size_t, Holdup>> found;
  hold_bare_images(results, found);
  hold_same_students(results, found);
  return found;
}

std::string HoldupGroup::command(std::string_view folder, std::string_view regrade) const {
  switch (info_of(cause).remedy) {
    case Remedy::grade:
      return std::string(regrade);
    case Remedy::mark:
      return fmt::format("playgrade review {}", folder);
    case Remedy::settle:
      break;
  }
  return fmt::format("playgrade settle {} {}", folder, cause_name(cause));
}

std::vector<HoldupGroup> holdups_by_cause(const Results& results) {
  std::map<Cause, std::vector<HoldupGroup::Case>> cases;
  for (const auto& [cause, detail] : results.unsettled) cases[cause].push_back({"", detail});
  for (const SubmissionResult& result : results.submissions) {
    if (is_absent(result) && !result.outdated) continue;
    for (auto& [cause, detail] : result.open_holdups()) {
      if (is_absent(result) && cause != Cause::changed) continue;
      std::vector<HoldupGroup::Case>& alike = cases[cause];
      if (alike.empty() || alike.back().id != result.id) {
        alike.push_back({result.id, std::move(detail)});
      } else {
        alike.back().detail += "; " + detail;
      }
    }
  }
  for (const std::string& id : results.ungraded) {
    cases[Cause::not_graded].push_back({id, "it has not been graded"});
  }
  std::vector<HoldupGroup> groups;
  groups.reserve(cases.size());
  for (auto& [cause, alike] : cases) groups.push_back({cause, std::move(alike)});
  std::stable_partition(groups.begin(), groups.end(), [](const HoldupGroup& group) {
    return info_of(group.cause).remedy == Remedy::grade;
  });
  return groups;
}

}  // namespace grading
