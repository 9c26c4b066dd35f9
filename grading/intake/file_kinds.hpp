#pragma once

#include <cstdint>
#include <filesystem>
#include <string>
#include <string_view>

// What a handed-in file is for, and whether a grade can depend on it.
namespace grading {

enum class FileKind {
  archive,
  source,
  header,
  build_file,
  firmware,
  run,  // A script or a solution.
  document,
  picture,
  video,
  by_product,  // Of a build or an editor.
  unknown
};

// By its name alone.
FileKind kind_of_file(const std::filesystem::path& name);

// The same for files of which one could take the other's place, such as run.txt and run.lurd.
std::string role_of_file(const std::filesystem::path& name);

// Whether a file is an archive: by the name that its student gave it, or, if that has no
// extension, by its first bytes.
bool is_packed_file(const std::filesystem::path& path, const std::filesystem::path& name);

// What tools leave behind and no build reads, such as .git and __MACOSX. Archives, folders and
// fingerprints all leave it out. `parent` is the name of the folder that holds `name`.
bool is_clutter(std::string_view parent, std::string_view name, bool is_in_unity_project);
bool is_clutter_on_disk(const std::filesystem::path& path);
constexpr std::string_view mark_of_unity_project = "ProjectSettings";

// Whether it lies in a folder that a build, an editor or a package manager fills.
bool is_in_tools_folder(const std::filesystem::path& name);

// Whether a build or a check could miss a link or a video of this name, if it is left out.
bool could_be_missed(const std::filesystem::path& name);

// Videos have room of their own, so that none crowds out the work that it shows.
class VideoRoom {
 public:
  static constexpr std::int64_t most_bytes = std::int64_t{512} << 20;

  // False for a video that does not fit, and is to be left out.
  bool take(std::int64_t bytes) {
    if (bytes > bytes_) return false;
    bytes_ -= bytes;
    return true;
  }

 private:
  std::int64_t bytes_ = most_bytes;
};

inline bool is_video(const std::filesystem::path& name) {
  return kind_of_file(name) == FileKind::video;
}

}  // namespace grading
