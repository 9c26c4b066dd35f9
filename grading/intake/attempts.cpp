#include "grading/intake/attempts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/archive.hpp"
#include "grading/intake/causes.hpp"
#include "grading/intake/contents.hpp"
#include "grading/intake/first_few.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using AttemptClaims = std::vector<const Claim*>;

// Without their folders, and with those in its archives in place of the archives.
std::set<std::string> work_in(const AttemptClaims& attempt) {
  std::set<std::string> names;
  const auto add = [&](const fs::path& name) {
    if (kind_of_file(name) == FileKind::by_product || is_in_tools_folder(name)) return;
    names.insert(name.filename().string());
  };
  for (const Claim* claim : attempt) {
    const Part& part = claim->part;
    try {
      if (is_packed_file(part.path, part.name)) {
        for (const std::string& name : names_in_archive(part.path)) add(name);
      } else if (is_folder_on_disk(part.path)) {
        for (const HandedInFile& file : contents_of({part.path}).files) add(file.name);
      } else {
        add(part.name);
      }
    } catch (const std::runtime_error&) {  // What cannot be read could not be graded either.
    }
  }
  return names;
}

// A file that has gone is taken to be renamed, if a new one of its kind has come in its place.
std::vector<std::string> lacking(const std::set<std::string>& earlier,
                                 const std::set<std::string>& graded) {
  std::map<std::string, int> newcomers;
  for (const std::string& name : graded) newcomers[role_of_file(name)] += !earlier.contains(name);
  std::vector<std::string> lacked;
  for (const std::string& name : earlier) {
    if (!graded.contains(name) && newcomers[role_of_file(name)]-- <= 0) lacked.push_back(name);
  }
  return lacked;
}

void compare_with_earlier(const std::vector<AttemptClaims>& attempts, Submission& submission) {
  if (attempts.size() == 1) return;
  const std::set<std::string> graded = work_in(attempts.back());
  for (std::size_t earlier = attempts.size() - 1; earlier > 0; --earlier) {
    const std::vector<std::string> lacked = lacking(work_in(attempts[earlier - 1]), graded);
    if (lacked.empty()) continue;
    submission.holdups.push_back(
        {Cause::earlier_attempt, fmt::format("attempt {} lacks {}, which attempt {} had",
                                             attempts.size(), first_few(lacked, 3), earlier)});
    return;
  }
  std::vector<std::string> replaced;
  std::ranges::set_difference(work_in(attempts.end()[-2]), graded, std::back_inserter(replaced));
  if (replaced.empty()) return;
  submission.holdups.push_back(
      {Cause::replaced_file, fmt::format("attempt {} has something else in place of {}",
                                         attempts.size(), first_few(replaced, 3))});
}

// Autolab and Gradescope number the attempts themselves, and may leave some out of a download.
std::int64_t number_of(const std::vector<AttemptClaims>& attempts, std::size_t index) {
  const Claim& claim = *attempts[index][0];
  if (claim.origin.lms == "autolab") return claim.order;
  return std::max<std::int64_t>(claim.origin.attempt, static_cast<std::int64_t>(index) + 1);
}

}  // namespace

CountedAttempt counted_attempt(const std::vector<Claim>& claims, int wanted) {
  // An attempt that is only a comment does not replace one that has files.
  const bool has_work = std::ranges::any_of(claims, &Claim::is_work);
  std::map<std::int64_t, AttemptClaims> by_order;
  for (const Claim& claim : claims) {
    if (claim.is_work == has_work) by_order[claim.order].push_back(&claim);
  }
  std::vector<AttemptClaims> attempts;
  attempts.reserve(by_order.size());
  for (auto& [order, attempt] : by_order) attempts.push_back(std::move(attempt));
  const std::size_t last = attempts.size() - 1;
  std::size_t chosen = wanted == 0 ? last : 0;
  while (chosen < last && number_of(attempts, chosen) < wanted) ++chosen;

  const Claim& first = *attempts[chosen][0];
  CountedAttempt counted{{.id = first.id, .origin = first.origin}};
  Submission& submission = counted.submission;
  if (last > 0) {
    submission.origin.attempt = static_cast<int>(chosen) + 1;
    submission.origin.attempts = static_cast<int>(attempts.size());
  }
  for (const Claim* claim : attempts[chosen]) {
    if (has_work) counted.parts.push_back(claim->part);
    for (const Holdup& holdup : claim->holdups) add_once(submission.holdups, holdup);
  }
  if (wanted > 0 && number_of(attempts, chosen) > wanted) {
    submission.holdups.push_back(
        {Cause::other_attempt,
         fmt::format("attempt {} is not in the download, so attempt {} was graded", wanted,
                     number_of(attempts, chosen))});
  }
  if (!has_work || chosen < last || wanted == number_of(attempts, last)) return counted;
  compare_with_earlier(attempts, submission);
  const Claim& latest = *std::ranges::max_element(claims, {}, &Claim::order);
  if (latest.order > first.order) {
    submission.holdups.push_back(
        {Cause::later_attempt,
         fmt::format("{} came after the graded files; read it",
                     sim::printable(fs::path(latest.part.path).filename().string()))});
  }
  return counted;
}

}  // namespace grading
