#pragma once

#include <array>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "grading/intake/submission.hpp"

// Who is who. Rosters, extensions, hints, marks and the command line all match students here.
namespace grading {

// What is left of an id or a name whatever was done to its case, its spacing and its leading
// zeros. Punctuation counts: Team 1-12 is not Team 11-2.
std::string id_key(std::string_view id);

// Of all those who get a submission's grade.
std::vector<std::string> student_ids(const std::string& id, const Origin& origin);

// Finds submissions, or a roster's students, by what a person calls them.
class Directory {
 public:
  Directory() = default;
  // Of anything that has an `id` and an `origin`.
  template <class Entry>
  explicit Directory(const std::vector<Entry>& entries) {
    for (const Entry& entry : entries) add(entry.id, entry.origin);
  }

  void add(const std::string& id, const Origin& origin);

  // The places, in the order of adding, of those that `text` fits best. An id or a member's id as
  // it is spelt comes first, then by id_key(), then the roster's other ids, and last a name.
  std::vector<std::size_t> find(std::string_view text) const;
  // The one place. Throws InputError if there is none, or if there are several.
  std::size_t only(std::string_view text) const;
  // "could be 101 (Ann Lee) or 107 (Ann Lee)", or "is nobody in the class".
  std::string why_not_one(const std::vector<std::size_t>& places) const;

 private:
  enum Fit { spelling, key, alias, name, fits };

  void note(Fit fit, const std::string& text);

  std::vector<Member> entries_;
  std::array<std::unordered_map<std::string, std::vector<std::size_t>>, fits> places_;
};

// Finds groups by their names, also as an LMS writes those in the name of a file.
class GroupNames {
 public:
  void add(std::string_view name);
  // The places, in the order of adding, of those that fit best.
  std::vector<std::size_t> find(std::string_view text) const;

 private:
  std::unordered_map<std::string, std::vector<std::size_t>> by_key_;
  std::unordered_map<std::string, std::vector<std::size_t>> by_file_key_;
  std::size_t count_ = 0;
};

// id_key() without the spaces and the signs that an LMS drops from the name of a file.
std::string file_key(std::string_view name);

}  // namespace grading
