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

#include "grading/intake/file_names.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/intake/intake.hpp"
#include "grading/intake/results_files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_nesting = 4;
constexpr int deepest_search = 400;                // In folders. Grading refuses what is deeper.
constexpr std::size_t longest_nested_name = 1024;  // What is inside it then fits in PATH_MAX.
constexpr int unpacking_rules = 1;  // Raise it when the same archive would unpack differently.
// No id is given a name that starts with a dot.
constexpr std::string_view lock_name = ".playgrade-lock";
constexpr std::string_view records_name = ".records";
constexpr std::string_view download_name = ".download";

std::vector<fs::directory_entry> entries_in(const fs::path& folder) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  std::erase_if(entries, [&](const fs::directory_entry& entry) {
    if (entry.is_symlink() || is_clutter((folder.filename() / entry.path().filename()).string())) {
      return true;
    }
    return entry.is_directory() ? holds_results(entry) || fs::exists(entry.path() / lock_name)
                                : !entry.is_regular_file();
  });
  std::ranges::sort(entries);
  return entries;
}

void for_each_file(const fs::path& path, const std::function<void(const fs::path&)>& visit) {
  if (!fs::is_directory(path)) return visit(path);
  for (const fs::directory_entry& entry : entries_in(path)) {
    entry.is_directory() ? for_each_file(entry, visit) : visit(entry);
  }
}

bool is_build_file(const fs::path& path) {
  return is_named(path, {"CMakeLists.txt", "Makefile", "platformio.ini", "ProjectSettings"}) ||
         has_extension(path, {".csproj", ".pro", ".sln"});
}

// An archive inside a project is its data or an old copy, and is left as it is.
void find_archives(const fs::path& folder, std::vector<fs::path>& archives, int depth = 0) {
  if (depth > deepest_search) return;
  const std::vector<fs::directory_entry> entries = entries_in(folder);
  if (std::ranges::any_of(entries, is_build_file)) return;
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().filename().string().starts_with('.')) continue;
    if (entry.is_directory()) {
      find_archives(entry, archives, depth + 1);
    } else if (is_archive(entry.path().string())) {
      archives.push_back(entry);
    }
  }
}

bool is_packed(const Part& part) {
  return is_archive(part.name) && fs::is_regular_file(part.path);
}

// Fills one submission's folder. Throws InputError, naming the part at fault.
class Gatherer {
 public:
  explicit Gatherer(fs::path folder) : folder_(std::move(folder)) {}

  void gather(const std::vector<Part>& parts) {
    fs::create_directories(folder_);
    std::vector<const Part*> packed;
    for (const Part& part : parts) {
      is_packed(part) ? packed.push_back(&part) : blaming("the submission", [&] { copy(part); });
    }
    open_nested(folder_, "", 1);
    for (const Part* part : packed) {
      open(part->path, parts.size() == 1 ? folder_ : free_place(part->name), part->name, 1);
    }
  }

 private:
  // A student can hand in two files of one name.
  fs::path free_place(const std::string& name) const {
    fs::path place = folder_ / name;
    for (int copy = 2; !name.empty() && fs::exists(place); ++copy) {
      place = folder_ / fmt::format("{}-{}", copy, name);
    }
    return place;
  }

  void copy(const Part& part) {
    const fs::path place = free_place(part.name);
    for_each_file(part.path, [&](const fs::path& file) {
      allowance_.spend(static_cast<std::int64_t>(fs::file_size(file)), 1);
      const fs::path copied =
          file == part.path ? place : place / file.lexically_relative(part.path);
      fs::create_directories(copied.parent_path());
      fs::copy_file(file, copied, fs::copy_options::overwrite_existing);
    });
  }

  void open(const fs::path& archive, const fs::path& into, const std::string& name, int depth) {
    if (name.size() > longest_nested_name) throw sim::InputError("its paths are too long");
    blaming(name, [&] {
      if (depth > deepest_nesting) {
        throw sim::InputError(
            fmt::format("passes the limit of {} archives one inside another", deepest_nesting));
      }
      unpack(archive.string(), into.string(), allowance_);
    });
    open_nested(into, name + '/', depth + 1);
  }

  // Each archive gives way to a folder of its name.
  void open_nested(const fs::path& folder, const std::string& shown_as, int depth) {
    std::vector<fs::path> archives;
    find_archives(folder, archives);
    for (const fs::path& archive : archives) {
      fs::path into = archive.parent_path() / ".unpacking";
      while (fs::exists(into)) into += '~';
      open(archive, into, shown_as + archive.lexically_relative(folder).string(), depth);
      fs::remove(archive);
      fs::rename(into, archive);
    }
  }

  static void blaming(const std::string& name, const std::function<void()>& work) {
    try {
      work();
    } catch (const sim::InputError& error) {
      throw sim::InputError(fmt::format("{} {}", sim::printable(name), error.what()));
    } catch (const std::system_error& error) {
      using enum std::errc;
      for (const std::errc of_the_names :
           {filename_too_long, not_a_directory, is_a_directory, file_exists}) {
        if (error.code() != of_the_names) continue;
        throw sim::InputError(sim::printable(name) + " has names that clash or are too long");
      }
      throw;
    }
  }

  fs::path folder_;
  Allowance allowance_;
};

// Tells a change without reading any file, as git does.
std::string stamp_of(const std::vector<Part>& parts) {
  sim::Hasher hasher;
  hasher.add(unpacking_rules);
  for (const Part& part : parts) {
    hasher.add(part.name);
    for_each_file(part.path, [&](const fs::path& file) {
      struct stat status {};
      hasher.add(stat(file.c_str(), &status), file.native().substr(part.path.size()),
                 status.st_size, status.st_ino, status.st_ctim.tv_sec, status.st_ctim.tv_nsec);
    });
  }
  return sim::hash_text(hasher.value());
}

// What is known of a folder that was filled to the end: a few strings, each ended by a NUL.
class Record {
 public:
  Record(const fs::path& folder, std::string source_stamp)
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

// A file that is handed in by itself stays one, since it is then tried whatever its name.
std::vector<std::string> paths_in(const fs::path& folder) {
  const std::vector<fs::directory_entry> entries = entries_in(folder);
  const bool is_lone = entries.size() == 1 && entries[0].is_regular_file();
  return {(is_lone ? entries[0].path() : folder).string()};
}

bool can_be_read(const Submission& submission) {
  try {
    require_readable(submission);
    files_of(submission);
  } catch (const sim::InputError&) {  // Too many files, which is for the Gatherer to refuse.
  } catch (const std::runtime_error&) {
    return false;
  }
  return true;
}

}  // namespace

bool needs_unpacking(const std::vector<Part>& parts) {
  std::vector<fs::path> archives;
  try {
    for (const Part& part : parts) {
      if (is_packed(part)) return true;
      if (fs::is_directory(part.path)) find_archives(part.path, archives);
    }
  } catch (const fs::filesystem_error&) {  // Grading names what cannot be read.
    return false;
  }
  return !archives.empty();
}

Workspace::Workspace(const std::string& results)
    : folder_((fs::absolute(results) / unpacked_name).lexically_normal()) {}

void Workspace::open() {
  if (lock_) return;
  const fs::path lock = folder_ / lock_name;
  make_folder(folder_);
  if (!fs::is_empty(folder_) && !fs::exists(lock)) {
    throw sim::InputError(
        fmt::format("{}: would be overwritten, and Playgrade did not make it; move it or use -o",
                    folder_.string()));
  }
  lock_ = replays::Descriptor(replays::checked(
      ::open(lock.c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0666), "write " + lock.string()));
  flock(lock_.get(), LOCK_EX);
  make_folder(folder_ / records_name);
}

Workspace::Download Workspace::open_download(const std::string& archive) {
  open();
  Download download{(folder_ / download_name).string()};
  const auto facts = Record(download.folder, stamp_of({{archive, ""}})).recall_or([&] {
    std::vector<std::string> pairs;
    try {
      for (const RejectedEntry& entry : unpack_download(archive, download.folder)) {
        pairs.insert(pairs.end(), {entry.path, entry.cause});
      }
    } catch (const sim::InputError& error) {
      throw sim::InputError(fmt::format("{}: {}", archive, error.what()));
    }
    return pairs;
  });
  for (std::size_t i = 0; i + 1 < facts.size(); i += 2) {
    download.rejected.push_back({facts[i], facts[i + 1]});
  }
  return download;
}

void Workspace::place(const std::vector<Part>& parts, Submission& submission) {
  submission.paths = paths_of(parts);
  if (!can_be_read(submission)) return;  // Not the student's fault: grading makes it an error.
  open();
  const fs::path folder = folder_ / file_name_of(submission.id);
  const auto facts = Record(folder, stamp_of(parts)).recall_or([&] {
    Submission placed = submission;
    try {
      Gatherer(folder).gather(parts);
      placed.paths = paths_in(folder);
    } catch (const sim::InputError& error) {
      fs::remove_all(folder);
      placed.refusal = fmt::format("Not unpacked: {}.", error.what());
    }
    return std::vector{fingerprint_of(placed), placed.refusal};
  });
  submission.known_fingerprint = facts.at(0);
  submission.refusal = facts.at(1);
  submission.paths = submission.refusal.empty() ? paths_in(folder) : std::vector<std::string>{};
}

void Workspace::keep_only(const std::vector<Submission>& submissions) {
  if (!fs::exists(folder_ / lock_name)) return;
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
