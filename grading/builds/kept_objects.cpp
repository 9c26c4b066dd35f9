#include "grading/builds/kept_objects.hpp"

#include <atomic>
#include <filesystem>

#include "embedded/cached_compile.hpp"
#include "grading/sandbox/box.hpp"
#include "sim/core/hasher.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

std::atomic<bool> objects_are_wanted = false;
constexpr const char* launcher_file = ".playgrade/cached_compile";
constexpr const char* objects_folder = ".playgrade/ccache";

}  // namespace

void keep_objects(bool is_wanted) {
  objects_are_wanted = is_wanted;
}

KeptObjects::KeptObjects(const Submission& submission) {
  if (!objects_are_wanted || find_program("ccache").empty()) return;
  sim::Hasher place;
  for (const std::string& path : submission.paths) place.add(fs::weakly_canonical(path).string());
  key_ = sim::hash_text(place.value());
}

void KeptObjects::lend_to(Sources& sources) {
  if (key_.empty()) return;
  sources.write(launcher_file, std::string(embedded::cached_compile));
  const fs::path folder = fs::path(sources.folder()) / objects_folder;
  remove_folder(folder);
  fs::create_directory(folder);
  if (const std::optional<Build> kept = entry_.emplace("objects-" + key_).load()) {
    copy_folder(kept->folder->path(), folder);
  }
}

void KeptObjects::take_back(const Sources& sources) const {
  // The build could have left a link in the folder's place.
  const fs::path folder = fs::canonical(sources.folder()) / objects_folder;
  std::error_code gone;
  if (!entry_ || fs::canonical(folder, gone) != folder || !fs::is_directory(folder)) return;
  const Build kept{.result = Build::Result::built, .folder = std::make_shared<Scratch>()};
  copy_folder(folder, kept.folder->path());
  entry_->store(kept);
}

std::string compiler_launcher(const Sources& sources) {
  if (sources.text(launcher_file).empty()) return {};
  return std::string("bash \"$PLAYGRADE_TOP\"/") + launcher_file + ' ';
}

}  // namespace grading::builds
