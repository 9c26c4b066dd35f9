#include "grading/intake/gathering.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grading/intake/archive.hpp"
#include "grading/intake/contents.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/fingerprint.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr int deepest_nesting = 4;
constexpr int deepest_search = 400;                // In folders. Grading refuses what is deeper.
constexpr std::size_t longest_nested_name = 1024;  // What is inside it then fits in PATH_MAX.

bool is_real_folder(const fs::directory_entry& entry) {
  return !entry.is_symlink() && entry.is_directory();
}

// What cannot be read is passed over here. If grading needs it, files_of() says so.
std::vector<fs::directory_entry> entries_in(const fs::path& folder) {
  std::vector<fs::directory_entry> entries(fs::directory_iterator(folder), {});
  std::erase_if(entries, [&](const fs::directory_entry& entry) {
    std::error_code unreadable;
    if (is_clutter_on_disk(entry)) return true;
    if (entry.is_symlink(unreadable)) return false;
    if (!entry.is_directory(unreadable)) {
      return !entry.is_regular_file(unreadable) || access(entry.path().c_str(), R_OK) != 0;
    }
    return access(entry.path().c_str(), R_OK | X_OK) != 0 || holds_results(entry) ||
           fs::exists(entry.path() / workspace_lock_name, unreadable);
  });
  std::ranges::sort(entries);
  return entries;
}

// An archive inside a project is its data or an old copy, and is left as it is.
void find_archives(const fs::path& folder, std::vector<fs::path>& archives, int depth = 0) {
  if (depth > deepest_search) return;
  const std::vector<fs::directory_entry> entries = entries_in(folder);
  if (std::ranges::count(entries, FileKind::build_file, kind_of_file) > 0) return;
  for (const fs::directory_entry& entry : entries) {
    if (entry.path().filename().string().starts_with('.') || entry.is_symlink()) continue;
    if (entry.is_directory()) {
      find_archives(entry, archives, depth + 1);
    } else if (is_packed_file(entry, entry)) {
      archives.push_back(entry);
    }
  }
}

bool have_same_bytes(const fs::path& left, const fs::path& right) {
  return fs::is_regular_file(left) && fs::is_regular_file(right) &&
         fs::file_size(left) == fs::file_size(right) && hash_of_file(left) == hash_of_file(right);
}

class Gatherer {
 public:
  explicit Gatherer(fs::path folder) : folder_(std::move(folder)) {}

  std::vector<Omission> gather(const std::vector<Part>& parts) && {
    fs::create_directories(folder_);
    std::vector<const Part*> packed;
    for (const Part& part : parts) {
      const auto is_twin = [&](const Part* other) {
        return other->name == part.name && have_same_bytes(other->path, part.path);
      };
      if (!is_packed_file(part.path, part.name)) {
        blaming("the submission", [&] { copy(part); });
      } else if (std::ranges::none_of(packed, is_twin)) {
        packed.push_back(&part);
      }
    }
    const bool is_alone = packed.size() == 1 && fs::is_empty(folder_);
    open_nested(folder_, "", 1);
    for (const Part* part : packed) {
      open(part->path, is_alone ? folder_ : free_place(folder_ / part->name), part->name, 1);
    }
    return std::move(omissions_);
  }

 private:
  // A student can hand in two files of one name.
  fs::path free_place(const fs::path& wanted) {
    fs::path place = wanted;
    for (int copy = 2; fs::exists(place); ++copy) {
      place.replace_filename(fmt::format("{}-{}", copy, wanted.filename().string()));
    }
    if (place != wanted) omit(wanted, Omission::Why::duplicate);
    return place;
  }

  void omit(const fs::path& place, Omission::Why why) {
    omissions_.push_back({place.lexically_relative(folder_).string(), why});
  }

  void copy(const Part& part) {
    for_each_file(part.path, [&](const fs::path& file) {
      const bool is_inside = file != part.path;
      fs::path place = folder_ / part.name;
      if (is_inside) place /= file.lexically_relative(part.path);
      if (is_inside && fs::is_symlink(file) && !is_link_within(file, part.path)) {
        return omit(place, Omission::Why::link);
      }
      if (have_same_bytes(place, file)) return;
      const auto size = static_cast<std::int64_t>(fs::file_size(file));
      if (is_video(place) && !allowance_.videos.take(size))
        return omit(place, Omission::Why::video);
      allowance_.spend(is_video(place) ? 0 : size, 1);
      fs::create_directories(place.parent_path());
      fs::copy_file(file, free_place(place));
    });
  }

  void open(const fs::path& archive, const fs::path& into, const std::string& name, int depth) {
    if (name.size() > longest_nested_name) throw sim::InputError("its paths are too long");
    blaming(name, [&] {
      if (depth > deepest_nesting) {
        throw sim::InputError(
            fmt::format("passes the limit of {} archives one inside another", deepest_nesting));
      }
      const std::vector<Omission> left_out = unpack(archive.string(), into.string(), allowance_);
      omissions_.insert(omissions_.end(), left_out.begin(), left_out.end());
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
  std::vector<Omission> omissions_;
};

}  // namespace

void for_each_file(const fs::path& path, const std::function<void(const fs::path&)>& visit) {
  if (!is_folder_on_disk(path)) return visit(path);
  for (const fs::directory_entry& entry : entries_in(path)) {
    is_real_folder(entry) ? for_each_file(entry, visit) : visit(entry);
  }
}

bool needs_unpacking(const std::vector<Part>& parts) {
  std::vector<fs::path> archives;
  try {
    for (const Part& part : parts) {
      if (is_packed_file(part.path, part.name)) return true;
      if (is_folder_on_disk(part.path)) find_archives(part.path, archives);
    }
  } catch (const fs::filesystem_error&) {  // Grading names what cannot be read.
    return false;
  }
  return !archives.empty();
}

std::vector<Omission> gather(const std::vector<Part>& parts, const fs::path& folder) {
  return Gatherer(folder).gather(parts);
}

std::string top_of_gathered(const fs::path& folder) {
  const std::vector<fs::directory_entry> entries = entries_in(folder);
  const bool is_lone = entries.size() == 1 && entries[0].is_regular_file();
  return (is_lone ? entries[0].path() : folder).string();
}

}  // namespace grading
