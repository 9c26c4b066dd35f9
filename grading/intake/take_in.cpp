#include "grading/intake/take_in.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/intake/attempts.hpp"
#include "grading/intake/canvas_renames.hpp"
#include "grading/intake/causes.hpp"
#include "grading/intake/contents.hpp"
#include "grading/intake/downloads.hpp"
#include "grading/intake/file_kinds.hpp"
#include "grading/intake/identity.hpp"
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

// What is to become of a submission's files.
struct Placing {
  std::vector<Part> parts;
  std::vector<Omission> omissions;
  bool is_copied = false;  // Even if there is nothing to unpack.
};

void make_ready(Placing placing, Workspace& workspace, Submission& submission) {
  std::vector<Omission>& omissions = placing.omissions;
  const bool is_placed = placing.is_copied || needs_unpacking(placing.parts);
  if (is_placed) {
    for (Omission& omission : workspace.place(placing.parts, submission)) {
      omissions.push_back(std::move(omission));
    }
    if (omissions.empty() || !submission.refusal.empty()) return;
  } else {
    submission.paths.clear();
    for (const Part& part : placing.parts) submission.paths.push_back(part.path);
  }
  Contents contents;
  try {
    contents = contents_of(submission.paths);
  } catch (const std::runtime_error&) {  // Grading meets it again, and says so.
  }
  omissions.insert(omissions.end(), contents.omissions.begin(), contents.omissions.end());
  for (Holdup& holdup : holdups_for(omissions, contents.files.empty())) {
    submission.holdups.push_back(std::move(holdup));
  }
}

bool is_broken_link(const Part& part) {
  std::error_code unreadable;
  return fs::is_symlink(part.path, unreadable) && !fs::exists(part.path, unreadable);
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
    if (roster) roster_words_ = RosterWords(*roster);
    if (is_packed_file(path_, path_)) {
      open_download();
    } else {
      entries_ = entries_in_class(path_, intake_.holdups);
    }
    const std::string lms = find_the_class();
    if (entries_.empty()) throw sim::InputError(path_ + ": holds no submissions");
    lms == plain ? take_plain() : take_download(lms);
    for (const auto& [entry, omission] : omitted_) {
      if (omission.why != Omission::Why::fault) continue;
      intake_.holdups.push_back({Cause::unclaimed_file, described(omission)});
    }
    const bool wants_earlier =
        options_.attempt > 0 ||
        std::ranges::any_of(options_.own_attempts, [](const auto& own) { return own.second > 0; });
    if (wants_earlier && (lms == plain || lms == "canvas" || lms == "moodle")) {
      intake_.holdups.push_back(
          {Cause::other_attempt, fmt::format("--attempt was not used, as a {} download holds one "
                                             "attempt of each student's",
                                             lms)});
    }
    if (roster) apply_roster(*roster, intake_, options_.groups);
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
    for (const Omission& omission : download.omissions) {
      omitted_.emplace((folder / omission.name).string() + '/', omission);
    }
    not_handed_in_.clear();
    entries_ = entries_in_class(folder, intake_.holdups);
    is_unpacked_ = true;
  }

  // With those of the download that were not unpacked, as each still has an owner.
  Listing entries_in_class(const fs::path& folder, std::vector<Holdup>& holdups) const {
    const Listing on_disk = entries_handed_in(folder.string(), not_handed_in_, holdups);
    std::set<fs::path> entries(on_disk.begin(), on_disk.end());
    for (const auto& [key, omission] : omitted_) {
      const fs::path path = key.substr(0, key.size() - 1);
      if (path.parent_path() == folder && path.has_filename() &&
          !is_junk(path.filename().native())) {
        entries.insert(path);
      }
    }
    return {entries.begin(), entries.end()};
  }

  std::string lms_of(const Listing& entries) const {
    if (!options_.lms.empty()) {
      return claims_of(options_.lms, entries).empty() ? std::string(plain) : options_.lms;
    }
    return sim::naming_file(
        path_, [&] { return std::string(recognise_lms(entries, roster_words_).value_or(plain)); });
  }

  // Gradescope wraps its download in a folder, as does anyone who packs a folder. On disk, a lone
  // folder is one student unless a download is found in it. So is one that is a project.
  std::string find_the_class() {
    std::string lms = lms_of(entries_);
    Listing inner = entries_;
    for (int depth = 0; depth < 4 && lms == plain && inner.size() == 1; ++depth) {
      if (!is_folder_on_disk(inner[0]) || access(inner[0].c_str(), R_OK) != 0) break;
      std::vector<Holdup> passed_over;
      inner = entries_in_class(inner[0], passed_over);
      lms = lms_of(inner);
      const bool is_project = std::ranges::count(inner, FileKind::build_file, kind_of_file) > 0;
      if (lms != plain || (is_unpacked_ && depth == 0 && !is_project)) entries_ = inner;
    }
    if (!options_.lms.empty() && lms != options_.lms) {
      throw sim::InputError(
          fmt::format("{}: nothing in it is named as {} names a download", path_, options_.lms));
    }
    return lms;
  }

  void take_plain() {
    add_submissions(entries_, intake_);
    // Those of a download are copied out too, so that the next download cannot change them.
    for (Submission& submission : intake_.submissions) {
      plan({.parts = parts_of(submission), .is_copied = is_unpacked_}, submission);
    }
  }

  // For each owner.
  std::vector<int> wanted_attempts(const std::map<std::string, std::vector<Claim>>& by_owner) {
    Directory owners;
    for (const auto& [id, claims] : by_owner) owners.add(id, claims.at(0).origin);
    std::vector<int> attempts(by_owner.size(), options_.attempt);
    for (const auto& [student, attempt] : options_.own_attempts) {
      const std::vector<std::size_t> places = owners.find(student);
      if (places.size() == 1) {
        attempts[places[0]] = attempt;
      } else if (attempt != options_.attempt) {
        intake_.holdups.push_back(
            {Cause::other_attempt,
             fmt::format("{} in --attempt {}", sim::excerpt(student), owners.why_not_one(places))});
      }
    }
    return attempts;
  }

  void take_download(const std::string& lms) {
    std::set<fs::path> unclaimed(entries_.begin(), entries_.end());
    std::map<std::string, std::vector<Claim>> by_owner;
    for (Claim& claim : claims_of(lms, entries_, roster_words_)) {
      unclaimed.erase(claim.part.path);
      by_owner[claim.id].push_back(std::move(claim));
    }
    for (const fs::path& entry : unclaimed) {
      if (entry.filename() == gradescope_index) continue;
      take_omissions_in({entry.string(), ""});
      intake_.holdups.push_back(
          {Cause::unclaimed_file, fmt::format("{} belongs to nobody in this {} download",
                                              sim::printable(entry.filename().string()), lms)});
    }
    const std::vector<int> attempts = wanted_attempts(by_owner);
    for (const auto& [id, claims] : by_owner) {
      auto [submission, parts] = counted_attempt(claims, attempts.at(intake_.submissions.size()));
      if (lms == "canvas") undo_canvas_renames(parts);
      if (parts.empty()) {
        submission.refusal = "No file was handed in, only a text entry, a link or a comment.";
      } else {
        plan({.parts = std::move(parts), .is_copied = true}, submission);
      }
      for (const Claim& claim : claims) take_omissions_in(claim.part);  // Of other attempts.
      intake_.submissions.push_back(std::move(submission));
    }
  }

  // Those of the download that lie in the part, by the names that its student gave them.
  std::vector<Omission> take_omissions_in(const Part& part) {
    std::vector<Omission> taken;
    const std::string inside = part.path + '/';
    auto entry = omitted_.lower_bound(inside);
    for (; entry != omitted_.end() && entry->first.starts_with(inside);
         entry = omitted_.erase(entry)) {
      const fs::path below = entry->first.substr(inside.size());
      taken.push_back(entry->second);
      taken.back().name = below.empty() ? fs::path(part.name) : part.name / below.parent_path();
    }
    return taken;
  }

  void plan(Placing placing, Submission& submission) {
    std::vector<Omission>& omissions = placing.omissions;
    const bool has_more = !std::ranges::all_of(placing.parts, is_broken_link);
    std::erase_if(placing.parts, [&](const Part& part) {
      const std::size_t before = omissions.size();
      for (Omission& omission : take_omissions_in(part)) omissions.push_back(std::move(omission));
      if (has_more && is_broken_link(part)) omissions.push_back({part.name, Omission::Why::link});
      std::error_code missing;
      return omissions.size() > before && !fs::exists(part.path, missing);
    });
    const auto fault = std::ranges::find(omissions, Omission::Why::fault, &Omission::why);
    if (fault != omissions.end()) {
      submission.refusal = fmt::format("Not unpacked: this part of the download {}.", fault->fault);
    } else if (placing.parts.empty()) {
      submission.refusal = fmt::format("Not unpacked: {}.", described(omissions.at(0)));
    } else {
      to_place_[submission.id] = std::move(placing);
      return;
    }
    submission.paths.clear();
  }

  void place(Submission& submission) {
    const auto placing = to_place_.find(submission.id);
    if (placing != to_place_.end()) make_ready(std::move(placing->second), workspace_, submission);
  }

  std::string path_;
  IntakeOptions options_;
  std::vector<std::string> not_handed_in_;
  Workspace workspace_;
  bool is_unpacked_ = false;
  Listing entries_;
  RosterWords roster_words_;
  std::multimap<std::string, Omission> omitted_;  // Of the download, by their paths with a last /.
  std::map<std::string, Placing> to_place_;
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
  const io::Descriptor claim = claim_results(results);
  return ClassIntake(path, results, options, not_handed_in).run();
}

Submission take_in_submission(const std::string& path, const std::string& results) {
  Submission submission = submission_at(path);
  const std::vector<Part> parts = parts_of(submission);
  if (needs_unpacking(parts)) refuse_own_workspace(path, results);
  Workspace workspace(results);
  make_ready({.parts = parts}, workspace, submission);
  return submission;
}

}  // namespace grading
