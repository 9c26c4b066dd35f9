#include "grading/intake/intake.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "grading/intake/file_names.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr int most_entries = 10'000;
constexpr int deepest_folder = 400;

bool is_junk(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$") ||
         sim::index_of({"__MACOSX", "Thumbs.db", "ehthumbs.db", "desktop.ini", "Icon\r"}, name);
}

bool is_folder(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

bool has_known_extension(const fs::path& name) {
  return is_archive(name.string()) ||
         has_extension(name, {".bin", ".elf", ".hex", ".ihex", ".lurd", ".map", ".md", ".pdf",
                              ".replay", ".script", ".sol", ".txt"});
}

// A dot may as well belong to a name (john.smith.elf, li.bin.elf), so only the last extension is
// sure to be one, and those that it is known to be stacked on (a.tar.gz, a.lurd.txt, a.elf.bin).
std::string without_extensions(const fs::path& name) {
  const fs::path stem = name.stem();
  const bool wraps = is_archive(name.string()) || has_extension(name, {".txt"});
  const bool is_stacked =
      wraps ? has_known_extension(stem) && !has_extension(stem, {".bin", ".md", ".sol"})
            : has_known_extension(name) && has_extension(stem, {".elf"});
  return is_stacked ? without_extensions(stem) : stem.string();
}

std::string name_of_student(const fs::path& path) {
  return is_folder(path) ? path.filename().string() : without_extensions(path.filename());
}

std::string as_id(const std::string& name) {
  return sim::is_utf8(name) ? name : sim::printable(name);
}

std::string listed(const std::vector<fs::path>& paths) {
  std::string list;
  for (const fs::path& path : paths) list += (list.empty() ? "" : ", ") + path.filename().string();
  return list;
}

std::vector<fs::path> entries_of(const std::string& folder) {
  std::error_code error;
  if (fs::is_regular_file(folder, error)) {
    throw sim::InputError(
        fmt::format("{}: not a folder of submissions, nor an archive of them; `playgrade check` "
                    "takes a single one",
                    folder));
  }
  const fs::path root = fs::canonical(folder, error);
  fs::directory_iterator entries;
  if (!error) entries = fs::directory_iterator(root, error);
  if (error) throw sim::InputError(fmt::format("{}: cannot read: {}", folder, error.message()));
  std::vector<fs::path> paths(begin(entries), end(entries));
  std::ranges::sort(paths);
  return paths;
}

bool is_among(const fs::path& path, const std::vector<std::string>& others) {
  std::error_code missing;
  return std::ranges::any_of(
      others, [&](const std::string& other) { return fs::equivalent(path, other, missing); });
}

bool holds_any(const fs::path& folder, const std::vector<std::string>& others) {
  std::error_code missing;
  return std::ranges::any_of(others, [&](const std::string& other) {
    return fs::weakly_canonical(other, missing).string().starts_with(folder.string() + '/');
  });
}

using Students = std::map<std::string, std::vector<fs::path>>;

// john.smith and john.doe, with no extension after them, are two students.
Students group_by_student(const std::vector<fs::path>& paths, std::vector<std::string>& warnings) {
  Students by_stem;
  for (const fs::path& path : paths) by_stem[name_of_student(path)].push_back(path);
  Students students;
  for (const auto& [name, group] : by_stem) {
    const bool apart = group.size() > 1 && std::ranges::none_of(group, has_known_extension);
    if (apart) warnings.push_back(fmt::format("{}: taken as separate submissions", listed(group)));
    for (const fs::path& path : group) {
      students[apart ? path.filename().string() : name].push_back(path);
    }
  }
  return students;
}

bool plainly_belong_together(const std::string& name, const std::vector<fs::path>& paths) {
  std::set<std::string> extensions;
  return paths.size() == 1 || std::ranges::all_of(paths, [&](const fs::path& path) {
           return path.stem() == name && has_known_extension(path) &&
                  extensions.insert(sim::lower_case(path.extension().string())).second;
         });
}

void warn_of_look_alikes(Intake& intake) {
  std::map<std::string, std::string> seen;
  for (const Submission& submission : intake.submissions) {
    const auto [first, is_new] = seen.emplace(sim::lower_case(submission.id), submission.id);
    if (is_new) continue;
    intake.warnings.push_back(fmt::format("{}, {}: differ only in case, and are graded apart",
                                          first->second, submission.id));
  }
}

void require_access(const HandedInFile& file) {
  if (access(file.path.c_str(), R_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), file.name + ": cannot read");
  }
}

}  // namespace

bool is_archive(const std::string& name) {
  return has_extension(name, {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip", ".zst"});
}

std::vector<fs::path> entries_handed_in(const std::string& folder,
                                        const std::vector<std::string>& not_handed_in,
                                        std::vector<std::string>& warnings) {
  std::vector<fs::path> paths;
  for (const fs::path& path : entries_of(folder)) {
    const std::string name = path.filename().string();
    if (is_junk(name) || is_among(path, not_handed_in)) continue;
    if (holds_any(path, not_handed_in)) {
      warnings.push_back(name + ": passed over, as it holds the results or the rubric");
    } else {
      paths.push_back(path);
    }
  }
  return paths;
}

void add_submissions(const std::vector<fs::path>& paths, Intake& intake) {
  const Students students = group_by_student(paths, intake.warnings);
  std::set<std::string> ids;
  for (const auto& [name, group] : students) {
    // The escapes for bytes that are not UTF-8 could spell another student's name.
    std::string id = as_id(name);
    while (id != name && (students.contains(id) || !ids.insert(id).second)) id += '~';
    if (!plainly_belong_together(name, group)) {
      intake.warnings.push_back(fmt::format("{}: taken as one submission, {}", listed(group), id));
    }
    intake.submissions.push_back({id, {group.begin(), group.end()}});
  }
  std::ranges::sort(intake.submissions, {}, &Submission::id);
  warn_of_look_alikes(intake);
}

Submission submission_at(const std::string& path) {
  std::error_code error;
  fs::path whole = fs::canonical(path, error);
  if (error) throw sim::InputError(fmt::format("{}: cannot read: {}", path, error.message()));
  // A link goes by its own name, as it would in a class.
  if (fs::is_symlink(path)) {
    whole = fs::canonical(fs::absolute(path).parent_path()) / fs::path(path).filename();
  }
  if (!whole.has_filename()) throw sim::InputError(fmt::format("{}: not a submission", path));
  return {as_id(name_of_student(whole)), {whole.string()}};
}

std::vector<HandedInFile> files_of(const Submission& submission) {
  std::vector<HandedInFile> files;
  int entries = 0;
  for (const fs::path top : submission.paths) {
    if (!is_folder(top)) {
      files.push_back({top.filename().string(), top.string()});
      continue;
    }
    for (fs::recursive_directory_iterator entry(top), last; entry != last; ++entry) {
      if (++entries > most_entries) {
        throw sim::InputError(fmt::format("{}: holds more than {} files and folders",
                                          top.filename().string(), most_entries));
      }
      if (entry.depth() > deepest_folder) {
        throw sim::InputError(fmt::format("{}: has folders more than {} deep",
                                          top.filename().string(), deepest_folder));
      }
      const fs::path& path = entry->path();
      const std::string name = path.filename().string();
      // PlatformIO builds into a hidden folder.
      if ((is_junk(name) && name != ".pio" && name != ".pioenvs") || holds_results(path)) {
        entry.disable_recursion_pending();
      } else if (!entry->is_symlink() && entry->is_regular_file()) {
        files.push_back({path.lexically_relative(top.parent_path()).string(), path.string()});
      }
    }
  }
  std::ranges::sort(files, {}, &HandedInFile::name);
  std::ranges::for_each(files, require_access);
  return files;
}

void require_readable(const Submission& submission) {
  for (const fs::path path : submission.paths) {
    const std::string name = path.filename().string();
    require_access({name, path.string()});
    if (!is_folder(path) && !fs::is_regular_file(path)) {
      throw std::runtime_error(name + ": neither a file nor a folder");
    }
  }
}

}  // namespace grading
