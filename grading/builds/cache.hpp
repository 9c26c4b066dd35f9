#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <string>

#include "grading/builds/build.hpp"

namespace grading::builds {

// $PLAYGRADE_CACHE, else playgrade/builds in the XDG cache folder; empty if there is no home.
std::string build_cache_folder();

// The cache's place for one key, locked against other threads and processes for as long as this
// lasts, so that the same sources are built once. A cache that cannot be used is an empty one.
class CacheEntry {
 public:
  explicit CacheEntry(const std::string& key);

  // With a folder of its own, and a job that has only what came from the build.
  std::optional<Build> load() const;
  void store(const Build& build) const;

 private:
  std::string path_;
  io::Descriptor lock_;
};

// A copy of what the cache has for the key, or else a new folder, which is kept there once `fill`
// has filled it. Null if `fill` says that it could not.
std::shared_ptr<const Scratch> cached_folder(const std::string& key,
                                             const std::function<bool(const std::string&)>& fill);

}  // namespace grading::builds
