#include "grading/desk/work.hpp"

#include <algorithm>
#include <filesystem>

#include "grading/batch/inputs.hpp"
#include "grading/desk/http.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/intake/gathering.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/intake/take_in.hpp"

namespace grading::desk {
namespace {

namespace fs = std::filesystem;

bool is_as_graded(const Submission& submission, const SubmissionResult& result) {
  return !submission.paths.empty() && fingerprint_of(submission) == result.fingerprint;
}

std::shared_ptr<const Work> work_in(Submission submission, std::string warning = {}) {
  std::vector<HandedInFile> files = files_of(submission);
  for (HandedInFile& file : files) file.name.erase(0, file.name.find('/') + 1);
  return std::make_shared<Work>(Work{std::move(submission), std::move(files), std::move(warning)});
}

}  // namespace

std::string Work::safe_path(const HandedInFile& file) const {
  std::error_code gone;
  std::string real = fs::canonical(file.path, gone);
  const auto holds_it = [&](const std::string& top) {
    const std::string real_top = fs::canonical(top, gone);
    return !gone && (real + '/').starts_with(real_top + '/');
  };
  if (fs::is_regular_file(real, gone) && std::ranges::any_of(submission.paths, holds_it))
    return real;
  throw Refusal(not_found, "That file is no longer in the submission.");
}

std::shared_ptr<const Work> WorkFinder::work_of(const SubmissionResult& result) {
  if (!result.refusal.empty()) return work_in({});
  const std::string key = result.fingerprint + result.id;
  const auto is_there = [](const std::string& path) { return fs::exists(path); };
  {
    const std::lock_guard lock(known_mutex_);
    const auto found = known_.find(key);
    if (found != known_.end() && std::ranges::all_of(found->second->submission.paths, is_there)) {
      return found->second;
    }
  }
  Submission submission{.id = result.id};
  const fs::path unpacked = fs::absolute(folder_) / unpacked_name / file_name_of(result.id);
  if (fs::is_directory(unpacked)) submission.paths = {top_of_gathered(unpacked)};
  if (!is_as_graded(submission, result)) {
    {
      const std::lock_guard lock(download_mutex_);
      const auto listed = std::ranges::find(listing_, result.id, &Submission::id);
      if (listed != listing_.end()) submission = *listed;
    }
    if (!is_as_graded(submission, result)) {
      const std::optional<Submission> found = in_download(result);
      if (!found)
        return work_in(
            {}, "The files were not found. Grade again, so that the desk knows where they are.");
      submission = *found;
      if (!is_as_graded(submission, result)) {
        return work_in(submission, "These files have changed since they were graded. Grade again.");
      }
    }
  }
  auto work = work_in(submission);
  const std::lock_guard lock(known_mutex_);
  return known_[key] = std::move(work);
}

std::optional<Submission> WorkFinder::in_download(const SubmissionResult& result) {
  const std::string& id = result.id;
  const std::lock_guard lock(download_mutex_);
  const Order order = last_order(folder_);
  const std::optional<std::string> download =
      graded_place(order, GradedInput::Role::submissions, folder_);
  if (!download) return std::nullopt;
  IntakeOptions options = remembered_options(folder_);
  options.lms = order.lms;
  if (!fs::exists(options.roster)) options.roster.clear();
  const auto take_in = [&](std::size_t wanted) {
    options.is_wanted = [=](std::size_t place) { return place == wanted; };
    listing_ = take_in_class(*download, unpacked_.path(), options, {folder_}).submissions;
    return std::ranges::find(listing_, id, &Submission::id) - listing_.begin();
  };
  // Only this student's archives are unpacked, so their place in the class must be known first.
  const auto guess = std::ranges::find(listing_, id, &Submission::id) - listing_.begin();
  auto place = take_in(guess);
  if (place != guess && place < std::ssize(listing_) && !is_as_graded(listing_[place], result))
    place = take_in(place);
  if (place == std::ssize(listing_) || listing_[place].paths.empty()) return std::nullopt;
  return listing_[place];
}

}  // namespace grading::desk
