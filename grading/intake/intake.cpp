#include "grading/intake/intake.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "grading/intake/causes.hpp"
#include "grading/intake/contents.hpp"
#include "grading/intake/file_kinds.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/first_few.hpp"
#include "sim/core/encoding.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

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
  return is_folder_on_disk(path) ? path.filename().string() : without_extensions(path.filename());
}

std::string as_id(const std::string& name) {
  return sim::is_utf8(name) ? name : sim::printable(name);
}

std::string file_names_in(const std::vector<fs::path>& paths) {
  std::vector<std::string> names;
  names.reserve(paths.size());
  for (const fs::path& path : paths) names.push_back(path.filename().string());
  return first_few(names, 3);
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

// Whether anything in the folder could be a student's, and is not among the `others`.
bool holds_more_than(const fs::path& folder, const std::vector<std::string>& others) {
  std::error_code unreadable;
  const fs::directory_iterator entries(folder, unreadable);
  return std::any_of(begin(entries), end(entries), [&](const fs::path& path) {
    return !is_junk(path.filename().string()) && !is_among(path, others) &&
           (!holds_any(path, others) || holds_more_than(path, others));
  });
}

bool has_a_kind(const fs::path& path) {
  return kind_of_file(path) != FileKind::unknown;
}

// ann.elf goes with ann.bin and ann.pdf, but ann.zip and ann/ may be two versions of her work.
bool plainly_belong_together(const std::vector<fs::path>& paths) {
  std::set<std::string> forms;
  return paths.size() == 1 || std::ranges::all_of(paths, [&](const fs::path& path) {
           if (is_folder_on_disk(path) || is_packed_file(path, path)) {
             return forms.insert("/").second;
           }
           const std::string extensions =
               path.filename().string().substr(name_of_student(path).size());
           return has_a_kind(path) && forms.insert(sim::lower_case(extensions)).second;
         });
}

struct NamedFiles {
  std::vector<fs::path> paths;
  std::string doubt;
};

// john.smith and john.doe, with no extension after them, are two students.
std::map<std::string, NamedFiles> group_by_student(const std::vector<fs::path>& paths) {
  std::map<std::string, std::vector<fs::path>> by_stem;
  for (const fs::path& path : paths) by_stem[name_of_student(path)].push_back(path);
  std::map<std::string, NamedFiles> students;
  for (const auto& [name, group] : by_stem) {
    const bool apart = group.size() > 1 && std::ranges::none_of(group, has_a_kind);
    const std::string doubt =
        plainly_belong_together(group)
            ? ""
            : fmt::format("{} were taken for {}", file_names_in(group),
                          apart ? "different students' work" : "one student's work");
    for (const fs::path& path : group) {
      NamedFiles& student = students[apart ? path.filename().string() : name];
      student.paths.push_back(path);
      if (!doubt.empty()) student.doubt = doubt;
    }
  }
  return students;
}

}  // namespace

bool is_archive(const std::string& name) {
  return has_extension(name, {".7z", ".bz2", ".gz", ".rar", ".tar", ".tgz", ".xz", ".zip", ".zst"});
}

std::vector<fs::path> entries_handed_in(const std::string& folder,
                                        const std::vector<std::string>& not_handed_in,
                                        std::vector<Holdup>& holdups) {
  std::vector<fs::path> paths;
  for (const fs::path& path : entries_of(folder)) {
    const std::string name = path.filename().string();
    if (is_junk(name) || is_among(path, not_handed_in)) continue;
    if (!holds_any(path, not_handed_in)) {
      paths.push_back(path);
    } else if (holds_more_than(path, not_handed_in)) {
      holdups.push_back(
          {Cause::unclaimed_file,
           sim::printable(name) +
               " was passed over, as it holds the results, the rubric or the roster"});
    }
  }
  return paths;
}

void add_submissions(const std::vector<fs::path>& paths, Intake& intake) {
  const std::map<std::string, NamedFiles> students = group_by_student(paths);
  std::set<std::string> ids;
  for (const auto& [name, files] : students) {
    // The escapes for bytes that are not UTF-8 could spell another student's name.
    std::string id = as_id(name);
    while (id != name && (students.contains(id) || !ids.insert(id).second)) id += '~';
    Submission submission{id, {files.paths.begin(), files.paths.end()}};
    if (!files.doubt.empty()) submission.holdups.push_back({Cause::unclear_owner, files.doubt});
    intake.submissions.push_back(std::move(submission));
  }
  std::ranges::sort(intake.submissions, {}, &Submission::id);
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

}  // namespace grading
