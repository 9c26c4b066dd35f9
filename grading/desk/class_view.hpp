#pragma once

#include <array>
#include <map>
#include <nlohmann/json.hpp>
#include <string>
#include <vector>

#include "grading/desk/disguise.hpp"
#include "grading/desk/hidden_notes.hpp"
#include "grading/gradebook/gradebook.hpp"

// The class as the page sees it. page/api.ts has the shape of all this JSON.
namespace grading::desk {

using nlohmann::json;

struct Student {
  SubmissionResult result;
  std::string key;  // What the page calls it: its id, or a pseudonym.
  Disguise disguise;
  std::int64_t revision = 0;  // That of its last change.
};

// The page's names for each Mark::Start.
constexpr std::array<std::string_view, 3> start_names{"person", "verdict", "comments"};

// That of the mark on it, or the one that a mark has left behind.
std::string note_on(const SubmissionResult& result, std::string_view item);

// Changes with all that a person saw when they decided an item: the work, the verdict and the mark.
std::string state_of_item(const SubmissionResult& result, std::string_view item);

// A copy of the results that follows the gradebook, whoever writes to it. For one thread at a time.
class ClassView {
 public:
  ClassView(const std::string& folder, bool is_anonymous);

  Gradebook& gradebook() { return gradebook_; }
  HiddenNotes& hidden_notes() { return hidden_notes_; }
  const Outline& outline() const { return outline_; }
  const std::vector<Student>& students() const { return students_; }
  const Student& student(const std::string& key) const;  // Throws Refusal if there is none.
  const Student* with_id(const std::string& id) const;

  void catch_up();

  // A row for each student who has changed since that revision.
  json changes_since(std::optional<std::int64_t> revision);
  json details_of(const Student& student) const;
  json holdups_of(const Results& results) const;
  // All who wait on this check with the same finding.
  json alike(const Student& student, const std::string& check) const;

 private:
  void take_class(std::vector<SubmissionResult> results);
  json row_of(const Student& student) const;
  json holdup_case(Cause cause, const std::string& id, const std::string& detail) const;
  json shared_findings() const;
  json comments();

  Gradebook gradebook_;
  bool is_anonymous_;
  HiddenNotes hidden_notes_;
  std::optional<std::int64_t> revision_;
  std::int64_t whole_revision_ = 0;  // When all was last read.
  Outline outline_;
  Shares shares_;
  std::vector<Student> students_;  // In order of key.
  std::map<std::string, std::size_t> places_by_id_;
};

}  // namespace grading::desk
