#pragma once

#include <set>
#include <string>
#include <string_view>
#include <vector>

#include "grading/assignments/rpg/reader/words.hpp"
#include "grading/checks/hand_in.hpp"

namespace grading::rpg {

// What the source could do. A feature that was never seen is absent only if it has left no trace.
class Traces {
 public:
  Traces(const HandIn& hand_in, const Words& words);

  // False for a program in another language than C++, or with files that could not be read.
  bool is_whole() const { return is_whole_; }
  bool writes_files() const { return writes_files_; }
  bool reads_files() const { return reads_files_; }

  bool has_name_for(std::string_view meaning) const;
  bool has_text_for(std::string_view meaning) const;
  // Whether it subtracts from a variable with such a name.
  bool lowers(std::string_view meaning) const;
  // A text of the source that could be a choice with this meaning, and that no menu was seen to
  // have.
  std::string unseen_choice(std::string_view meaning,
                            const std::set<std::string>& seen_labels) const;

  // The classes that derive from the handout's Character, in plain words.
  const std::vector<std::string>& heirs() const { return heirs_; }
  const std::vector<std::string>& unsaved_variables() const { return unsaved_variables_; }
  // Of a variable with the name that a sheet gives it: `potionCount` for "potions".
  bool changes_and_does_not_save(std::string_view label) const;

 private:
  const Words& words_;
  std::set<std::string> names_;
  std::set<std::string> lowered_;
  std::set<std::string> texts_;  // Each line of each string.
  std::vector<std::string> heirs_;
  std::vector<std::string> unsaved_variables_;
  std::vector<std::string> unsaved_counters_;
  bool is_whole_ = false;
  bool writes_files_ = false;
  bool reads_files_ = false;
};

}  // namespace grading::rpg
