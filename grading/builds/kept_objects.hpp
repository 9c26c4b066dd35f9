#pragma once

#include <optional>
#include <string>

#include "grading/builds/cache.hpp"
#include "grading/builds/sources.hpp"

// What one build of a submission compiled, kept by ccache for the next, so that a student who edits
// one file waits for that file alone.
namespace grading::builds {

// For this process. It is not for grading: a build can write what it likes among the objects, and
// the next submission at that path would get them.
void keep_objects(bool is_wanted);

class KeptObjects {
 public:
  // Does nothing unless objects are wanted and ccache is installed.
  explicit KeptObjects(const Submission& submission);

  // Sets a build that may rest on them apart from every other in the cache.
  const std::string& key() const { return key_; }

  void lend_to(Sources& sources);
  void take_back(const Sources& sources) const;

 private:
  std::string key_;
  std::optional<CacheEntry> entry_;
};

// What to put before a compiler in a script, once $PLAYGRADE_TOP is set. Empty if nothing was lent.
std::string compiler_launcher(const Sources& sources);

}  // namespace grading::builds
