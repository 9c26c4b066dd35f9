#include "grading/intake/take_in.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/downloads.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/intake/roster.hpp"
#include "grading/intake/workspace.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view plain = "plain";

std::vector<Part> parts_of(const Submission& submission) {
  std::vector<Part> parts;
  for (const fs::path path : submission.paths) {
    std::error_code unreadable;
    const bool is_whole = submission.paths.size() == 1 && fs::is_directory(path, unreadable);
    parts.push_back({path.string(), is_whole ? "" : path.filename().string()});
  }
  return parts;
}

class ClassIntake {
 public:
  ClassIntake(std::string path, const std::string& results, IntakeOptions options,
              std::vector<std::string> not_handed_in)
      : path_(std::move(path)),
        options_(std::move(options)),
        not_handed_in_(std::move(not_handed_in)),
        workspace_(results) {
    if (!options_.roster.empty()) not_handed_in_.push_back(options_.roster);
  }

  Intake run() && {
    std::optional<Sheet> roster;
    if (!options_.roster.empty()) roster = read_roster(options_.roster);
    std::error_code unreadable;
    if (fs::is_regular_file(path_, unreadable) && is_archive(path_)) {
      open_download();
    } else {
      entries_ = entries_handed_in(path_, not_handed_in_, intake_.warnings);
    }
    const std::string lms = find_the_class();
    if (entries_.empty()) throw sim::InputError(path_ + ": holds no submissions");
    lms == plain ? take_plain() : take_download(lms);
    for (const auto& [entry, cause] : rejected_) {
      intake_.warnings.push_back(fmt::format("{} {}; nobody's submission has that", path_, cause));
    }
    if (roster) apply_roster(*roster, intake_);
    if (intake_.submissions.size() > most_students) {
      throw sim::InputError(fmt::format("{}: more than {} students{}; grade them in parts", path_,
                                        most_students, roster ? ", with the roster's" : ""));
    }
    workspace_.keep_only(intake_.submissions);
    for (std::size_t index = 0; index < intake_.submissions.size(); ++index) {
      if (!options_.is_wanted || options_.is_wanted(index)) place(intake_.submissions[index]);
    }
    return std::move(intake_);
  }

 private:
  void open_download() {
    const Workspace::Download download = workspace_.open_download(path_);
    const fs::path folder = fs::canonical(download.folder);
    entries_ = entries_handed_in(folder.string(), {}, intake_.warnings);
    for (const RejectedEntry& entry : download.rejected) {
      rejected_.emplace((folder / entry.path).string() + '/', entry.cause);
    }
    is_unpacked_ = true;
  }

  std::string lms_of(const Listing& entries) const {
    if (options_.lms.empty()) return std::string(recognise_lms(entries).value_or(plain));
    return claims_of(options_.lms, entries).empty() ? std::string(plain) : options_.lms;
  }

  // Gradescope wraps its download in a folder, as does anyone who packs a folder. On disk, a lone
  // folder is one student unless a download is found in it.
  std::string find_the_class() {
    std::string lms = lms_of(entries_);
    Listing inner = entries_;
    std::error_code unreadable;
    for (int depth = 0; depth < 4 && lms == plain && inner.size() == 1; ++depth) {
      if (!fs::is_directory(inner[0], unreadable) || access(inner[0].c_str(), R_OK) != 0) break;
      std::vector<std::string> ignored;
      inner = entries_handed_in(inner[0].string(), not_handed_in_, ignored);
      lms = lms_of(inner);
      if (lms != plain || (is_unpacked_ && depth == 0)) entries_ = inner;
    }
    if (!options_.lms.empty() && lms != options_.lms) {
      throw sim::InputError(
          fmt::format("{}: nothing in it is named as {} names a download", path_, options_.lms));
    }
    return lms;
  }

  void take_plain() {
    add_submissions(entries_, intake_);
    for (Submission& submission : intake_.submissions) {
      const std::vector<Part> parts = parts_of(submission);
      // Those of a download are copied out too, so that the next download cannot change them.
      if (!refuse_rejected(parts, submission) && (is_unpacked_ || needs_unpacking(parts))) {
        to_place_[submission.id] = parts;
      }
    }
  }

  void take_download(const std::string& lms) {
    std::set<fs::path> unclaimed(entries_.begin(), entries_.end());
    std::map<std::string, std::vector<Claim>> by_owner;
    for (Claim& claim : claims_of(lms, entries_)) {
      unclaimed.erase(claim.part.path);
      by_owner[claim.id].push_back(std::move(claim));
    }
    for (const fs::path& entry : unclaimed) {
      if (entry.filename() == gradescope_index) continue;
      intake_.warnings.push_back(fmt::format(
          "{}: belongs to nobody in this {} download; not graded", entry.filename().string(), lms));
    }
    for (const auto& [id, claims] : by_owner) intake_.submissions.push_back(submission_of(claims));
  }

  Submission submission_of(const std::vector<Claim>& claims) {
    // An attempt that is only a comment does not replace one that has files.
    const bool has_work = std::ranges::any_of(claims, &Claim::is_work);
    std::map<std::int64_t, std::vector<const Claim*>> attempts;
    for (const Claim& claim : claims) {
      if (claim.is_work == has_work) attempts[claim.order].push_back(&claim);
    }
    const int count = static_cast<int>(attempts.size());
    const int chosen = options_.attempt == 0 ? count : std::min(options_.attempt, count);
    const std::vector<const Claim*>& counted = std::next(attempts.begin(), chosen - 1)->second;

    Submission submission{.id = counted[0]->id, .origin = counted[0]->origin};
    if (count > 1) {
      submission.origin.attempt = chosen;
      submission.origin.attempts = count;
    } else if (options_.attempt > 0 && options_.attempt < submission.origin.attempt) {
      intake_.warnings.push_back(submission.id + ": the download has only the last attempt");
    }
    std::vector<Part> parts;
    parts.reserve(counted.size());
    for (const Claim* claim : counted) parts.push_back(claim->part);
    if (!has_work) {
      refuse(submission, "No file was handed in, only a text entry, a link or a comment.");
    } else if (!refuse_rejected(parts, submission)) {
      to_place_[submission.id] = parts;
    }
    return submission;
  }

  void place(Submission& submission) {
    const auto parts = to_place_.find(submission.id);
    if (parts == to_place_.end()) return;
    workspace_.place(parts->second, submission);
    if (!submission.refusal.empty()) refuse(submission, submission.refusal);
  }

  void refuse(Submission& submission, const std::string& sentence) {
    submission.refusal = sentence;
    submission.paths.clear();
    intake_.warnings.push_back(fmt::format("{}: {}", submission.id, sentence));
  }

  // If any of the download's bad entries lies among the parts.
  bool refuse_rejected(const std::vector<Part>& parts, Submission& submission) {
    for (const Part& part : parts) {
      const std::string inside = part.path + '/';
      auto entry = rejected_.lower_bound(inside);
      while (entry != rejected_.end() && entry->first.starts_with(inside)) {
        if (submission.refusal.empty()) {
          refuse(submission,
                 fmt::format("Not unpacked: this part of the download {}.", entry->second));
        }
        entry = rejected_.erase(entry);
      }
    }
    return !submission.refusal.empty();
  }

  std::string path_;
  IntakeOptions options_;
  std::vector<std::string> not_handed_in_;
  Workspace workspace_;
  bool is_unpacked_ = false;
  Listing entries_;
  std::multimap<std::string, std::string> rejected_;  // Paths, each with a last /, and causes.
  std::map<std::string, std::vector<Part>> to_place_;
  Intake intake_;
};

// Unpacking would remove what it is reading.
void refuse_own_workspace(const std::string& path, const std::string& results) {
  std::error_code missing;
  const std::string workspace =
      fs::weakly_canonical(fs::absolute(results) / unpacked_name, missing);
  if ((fs::canonical(path, missing).string() + '/').starts_with(workspace + '/')) {
    throw sim::InputError(
        fmt::format("{}: lies among the results, and would be replaced; use another -o", path));
  }
}

}  // namespace

Intake take_in_class(const std::string& path, const std::string& results,
                     const IntakeOptions& options, const std::vector<std::string>& not_handed_in) {
  std::vector<std::string_view> layouts(lms_names.begin(), lms_names.end());
  layouts.push_back(plain);
  if (!options.lms.empty() && std::ranges::count(layouts, options.lms) == 0) {
    throw sim::InputError(sim::unknown_name("kind of download", options.lms, layouts));
  }
  refuse_own_workspace(path, results);
  // A batch there is reading what is unpacked.
  const replays::Descriptor claim = claim_results(results);
  return ClassIntake(path, results, options, not_handed_in).run();
}

Submission take_in_submission(const std::string& path, const std::string& results) {
  Submission submission = submission_at(path);
  if (const std::vector<Part> parts = parts_of(submission); needs_unpacking(parts)) {
    refuse_own_workspace(path, results);
    Workspace(results).place(parts, submission);
  }
  return submission;
}

}  // namespace grading
