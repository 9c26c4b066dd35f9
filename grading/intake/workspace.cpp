#include "grading/intake/workspace.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include <algorithm>
#include <fstream>
#include <functional>
#include <set>

#include "grading/intake/archive.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/intake/intake.hpp"
#include "grading/intake/results_files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr int unpacking_rules = 2;  // Raise it when the same archive would unpack differently.
// No id is given a name that starts with a dot.
constexpr std::string_view records_name = ".records";
constexpr std::string_view download_name = ".download";

// Tells a change without reading any file, as git does.
std::string stamp_of(const std::vector<Part>& parts) {
  sim::Hasher hasher;
  hasher.add(unpacking_rules);
  for (const Part& part : parts) {
    hasher.add(part.name);
    for_each_file(part.path, [&](const fs::path& file) {
      struct stat status {};
      const int failed = stat(file.c_str(), &status);
      hasher.add(failed, file.native().substr(part.path.size()), status.st_size, status.st_ino,
                 status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    });
  }
  return sim::hash_text(hasher.value());
}

// What is known of a folder that was filled to the end: a few strings, each ended by a NUL.
class FillRecord {
 public:
  FillRecord(const fs::path& folder, std::string source_stamp)
      : folder_(folder),
        file_(folder.parent_path() / records_name / folder.filename()),
        source_stamp_(std::move(source_stamp)) {}

  // The facts that `fill` gave, now or when the folder was last filled from the same source.
  std::vector<std::string> recall_or(const std::function<std::vector<std::string>()>& fill) const {
    std::vector<std::string> facts;
    std::ifstream old(file_, std::ios::binary);
    for (std::string fact; std::getline(old, fact, '\0');) facts.push_back(fact);
    if (!facts.empty() && facts.back() == seal()) return {facts.begin(), facts.end() - 1};

    fs::remove(file_);
    fs::remove_all(folder_);
    facts = fill();
    std::ofstream file(file_, std::ios::binary);
    for (const std::string& fact : facts) file << fact << '\0';
    file << seal() << '\0';  // If this is lost, the work is only done again.
    return facts;
  }

 private:
  std::string seal() const { return source_stamp_ + stamp_of({{folder_.string(), ""}}); }

  fs::path folder_;
  fs::path file_;
  std::string source_stamp_;
};

std::vector<std::string> paths_of(const std::vector<Part>& parts) {
  std::vector<std::string> paths;
  paths.reserve(parts.size());
  for (const Part& part : parts) paths.push_back(part.path);
  return paths;
}

void add_facts(const std::vector<Omission>& omissions, std::vector<std::string>& facts) {
  for (const Omission& omission : omissions) {
    facts.insert(facts.end(),
                 {omission.name, std::to_string(static_cast<int>(omission.why)), omission.fault});
  }
}

std::vector<Omission> omissions_among(const std::vector<std::string>& facts, std::size_t first) {
  std::vector<Omission> omissions;
  for (std::size_t i = first; i + 2 < facts.size(); i += 3) {
    const auto why = static_cast<Omission::Why>(sim::parse_integer(facts[i + 1]).value_or(0));
    omissions.push_back({facts[i], why, facts[i + 2]});
  }
  return omissions;
}

bool can_be_read(const Submission& submission) {
  try {
    require_readable(submission);
    files_of(submission);
  } catch (const sim::InputError&) {  // Too many files, which is for gather() to refuse.
  } catch (const std::runtime_error&) {
    return false;
  }
  return true;
}

}  // namespace

Workspace::Workspace(const std::string& results)
    : folder_((fs::absolute(results) / unpacked_name).lexically_normal()) {}

void Workspace::open() {
  if (lock_) return;
  const fs::path lock = folder_ / workspace_lock_name;
  make_folder(folder_);
  if (!fs::is_empty(folder_) && !fs::exists(lock)) {
    throw sim::InputError(
        fmt::format("{}: would be overwritten, and Playgrade did not make it; move it or use -o",
                    folder_.string()));
  }
  lock_ = io::Descriptor(io::checked(::open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666),
                                     "write " + lock.string()));
  flock(lock_.get(), LOCK_EX);
  make_folder(folder_ / records_name);
}

Workspace::Download Workspace::open_download(const std::string& archive) {
  open();
  Download download{(folder_ / download_name).string()};
  const auto facts = FillRecord(download.folder, stamp_of({{archive, ""}})).recall_or([&] {
    std::vector<std::string> found;
    sim::naming_file(archive, [&] { add_facts(unpack_download(archive, download.folder), found); });
    return found;
  });
  download.omissions = omissions_among(facts, 0);
  return download;
}

std::vector<Omission> Workspace::place(const std::vector<Part>& parts, Submission& submission) {
  submission.paths = paths_of(parts);
  if (!can_be_read(submission)) return {};  // Not the student's fault: grading makes it an error.
  open();
  const fs::path folder = folder_ / file_name_of(submission.id);
  const auto facts = FillRecord(folder, stamp_of(parts)).recall_or([&] {
    Submission placed = submission;
    std::vector<Omission> omissions;
    try {
      omissions = gather(parts, folder);
      placed.paths = {top_of_gathered(folder)};
    } catch (const sim::InputError& error) {
      fs::remove_all(folder);
      placed.refusal = fmt::format("Not unpacked: {}.", error.what());
    }
    std::vector found{fingerprint_of(placed), placed.refusal};
    add_facts(omissions, found);
    return found;
  });
  submission.known_fingerprint = facts.at(0);
  submission.refusal = facts.at(1);
  submission.paths.clear();
  if (submission.refusal.empty()) submission.paths = {top_of_gathered(folder)};
  return omissions_among(facts, 2);
}

void Workspace::keep_only(const std::vector<Submission>& submissions) {
  if (!fs::exists(folder_ / workspace_lock_name)) return;
  open();
  std::set<std::string> kept{std::string(download_name)};
  for (const Submission& submission : submissions) kept.insert(file_name_of(submission.id));
  for (const fs::path& record :
       std::vector<fs::path>(fs::directory_iterator(folder_ / records_name), {})) {
    if (kept.contains(record.filename().string())) continue;
    fs::remove_all(folder_ / record.filename());
    fs::remove(record);
  }
}

}  // namespace grading
