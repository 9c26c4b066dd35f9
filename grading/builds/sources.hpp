#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/file_names.hpp"
#include "grading/intake/intake.hpp"
#include "grading/sandbox/scratch.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {

using Names = std::vector<std::string>;

bool is_c_source(const std::string& path);  // C or C++, but not a header.
bool is_c_header(const std::string& path);
bool is_makefile(const std::string& path);
using sim::contains;
bool contains_any(std::string_view text, const std::vector<std::string_view>& parts);

// "a/b" for "a/b/c", and "" for "c".
std::string folder_of(const std::string& path);

// Orders paths by their depth, and then by name.
bool nearer_the_top(const std::string& left, const std::string& right);

// Empty folders are listed with the files, as a game may save into one.
inline bool is_folder(const HandedInFile& file) {
  return file.name.ends_with('/');
}

// A submission's files, named from its top or from `folder` inside it, without what an earlier
// build left among them. Throws InputError if there are too many, or none in `folder`.
std::vector<HandedInFile> source_files(const Submission& submission, const std::string& folder);

// The copy of a submission that is built, and changed where a slip needs that.
class Sources {
 public:
  explicit Sources(const std::vector<HandedInFile>& files);

  const std::string& folder() const { return scratch_.path(); }
  const Names& names() const { return names_; }
  bool has(const std::string& name) const;
  // Not so a kit that was supplied.
  bool was_handed_in(const std::string& name) const;

  // Those that `wanted` is true of, the nearest to the top first.
  template <class Predicate>
  Names where(Predicate wanted) const {
    Names found = names_;
    std::erase_if(found, [&](const std::string& name) { return !wanted(name); });
    return found;
  }

  // Of a source or a build file, as it was handed in or last written here; else empty.
  const std::string& text(const std::string& name) const;

  // Safe after a build has been in the folder: it follows no link that the build left.
  void write(const std::string& name, std::string text);

  // The same sentence is kept once.
  void log_rescue(const std::string& sentence);
  const Names& rescues() const { return rescues_; }

 private:
  Scratch scratch_;
  Names names_;
  Names added_;
  std::map<std::string, std::string> texts_;
  Names rescues_;
};

// Throws if the disk is full, so that a build that failed for that is not blamed on the student.
void require_free_disk(const Sources& sources);

}  // namespace grading::builds
