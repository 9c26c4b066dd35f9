#include "grading/intake/contents.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

#include "grading/intake/file_kinds.hpp"
#include "grading/intake/file_names.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

constexpr int most_entries_on_disk = 10'000;
constexpr int deepest_folder = 400;

void require_access(const HandedInFile& file) {
  if (access(file.path.c_str(), R_OK) != 0) {
    throw std::system_error(errno, std::generic_category(), file.name + ": cannot read");
  }
}

bool is_passed_over(const fs::path& path) {
  const std::string name = path.filename().string();
  // PlatformIO builds into a hidden folder.
  return (is_junk(name) && name != ".pio" && name != ".pioenvs") || is_clutter_on_disk(path) ||
         holds_results(path);
}

void add_folder(const fs::path& top, int& entries, Contents& contents) {
  for (fs::recursive_directory_iterator entry(top), last; entry != last; ++entry) {
    if (++entries > most_entries_on_disk) {
      throw sim::InputError(fmt::format("{}: holds more than {} files and folders",
                                        top.filename().string(), most_entries_on_disk));
    }
    if (entry.depth() > deepest_folder) {
      throw sim::InputError(fmt::format("{}: has folders more than {} deep",
                                        top.filename().string(), deepest_folder));
    }
    const fs::path& path = entry->path();
    if (is_passed_over(path)) {
      entry.disable_recursion_pending();
    } else if (entry->is_symlink() && !is_link_within(path, top)) {
      contents.omissions.push_back({path.lexically_relative(top).string(), Omission::Why::link});
    } else if (entry->is_regular_file()) {
      contents.files.push_back(
          {path.lexically_relative(top.parent_path()).string(), path.string()});
    }
  }
}

void leave_out_videos(Contents& contents) {
  VideoRoom room;
  std::erase_if(contents.files, [&](const HandedInFile& file) {
    std::error_code unreadable;
    if (!is_video(file.name)) return false;
    const auto size = static_cast<std::int64_t>(fs::file_size(file.path, unreadable));
    if (unreadable || room.take(size)) return false;
    contents.omissions.push_back({file.name.substr(file.name.find('/') + 1), Omission::Why::video});
    return true;
  });
}

}  // namespace

bool is_junk(std::string_view name) {
  return name.starts_with('.') || name.starts_with("~$") || is_clutter("", name, false) ||
         sim::index_of({"ehthumbs.db", "Icon\r"}, name);
}

bool is_folder_on_disk(const fs::path& path) {
  std::error_code unreadable;
  return fs::is_directory(path, unreadable);
}

bool is_link_within(const fs::path& link, const fs::path& top) {
  std::error_code broken;
  return fs::is_regular_file(link, broken) &&
         fs::canonical(link, broken)
             .native()
             .starts_with(fs::canonical(top, broken).native() + '/');
}

Contents contents_of(const std::vector<std::string>& paths) {
  Contents contents;
  int entries = 0;
  for (const fs::path top : paths) {
    if (is_folder_on_disk(top)) {
      add_folder(top, entries, contents);
    } else {
      contents.files.push_back({top.filename().string(), top.string()});
    }
  }
  std::ranges::sort(contents.files, {}, &HandedInFile::name);
  leave_out_videos(contents);
  std::ranges::for_each(contents.files, require_access);
  return contents;
}

std::vector<HandedInFile> files_of(const Submission& submission) {
  return contents_of(submission.paths).files;
}

void require_readable(const Submission& submission) {
  for (const fs::path path : submission.paths) {
    const std::string name = path.filename().string();
    require_access({name, path.string()});
    if (!is_folder_on_disk(path) && !fs::is_regular_file(path)) {
      throw std::runtime_error(name + ": neither a file nor a folder");
    }
  }
}

}  // namespace grading
