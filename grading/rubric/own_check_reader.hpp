#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/formats/toml.hpp"
#include "grading/own/python_file.hpp"
#include "grading/own/watched_play.hpp"
#include "grading/rubric/rubric.hpp"

namespace grading {

// Reads the checks that one rubric adds with the keys `script`, `python` and `file`, and the
// rubric's `font` and [settings], which they share. All of it throws InputError.
class OwnCheckReader {
 public:
  // It adds the paths that it reads to `files`.
  OwnCheckReader(const Toml& root, const Assignment& assignment, std::vector<std::string>& files);

  // The entry of the check's table that has one of those keys; null if there is none.
  static const Toml* source_in(const Toml& table);
  RubricCheck read(const Toml& table);

  const std::shared_ptr<const OwnContext>& context() const { return context_; }

 private:
  RubricCheck read_script(const std::string& id, const std::string& name, const std::string& path);
  RubricCheck read_python(const std::string& id, const std::string& path,
                          const std::string& function);
  RubricCheck played(const std::string& id, std::string rule, OwnCheck own) const;

  const Assignment& assignment_;
  std::vector<std::string>& files_;
  std::shared_ptr<const OwnContext> context_;
  std::uint64_t font_fingerprint_ = 0;
  std::size_t script_bytes_ = 0;
  std::map<std::string, std::shared_ptr<const PythonFile>> python_files_;  // By path.
};

// A path in a rubric starts at the rubric's folder, and may be written as on Windows.
std::string path_in_rubric(const Toml& place, std::string name);

}  // namespace grading
