#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/checks/hints.hpp"
#include "grading/reading/text.hpp"

namespace grading::reading {

// What phrases mean, from files named words.toml. Each table in one maps meanings to phrases:
//
//   "give up"     those whole words
//   "attack*"     with any ending
//   "*gameover*"  anywhere, even inside a word or across spaces
//
// Texts are given in the form that `plain` or `spaced` makes.
class Words {
 public:
  // The hints `words.MEANING` add phrases. Throws InputError for a wrong one.
  explicit Words(const std::vector<std::string_view>& files, const sim::Fields& hints = {});

  bool has(std::string_view text, std::string_view meaning) const;
  // Of the meaning's phrases, the one that ends last, and then the longest.
  std::optional<Span> find(std::string_view text, std::string_view meaning) const;
  std::string without(std::string text, std::string_view meaning) const;

  // In the order of the file.
  const std::vector<std::string>& meanings_in(std::string_view table) const;
  // The first of a table's meanings that a hint gives the text; empty if there is none.
  std::string_view hinted_meaning(std::string_view text, std::string_view table) const;
  // The first of a table's meanings that a hint gives the text, or else the first that it has.
  std::string_view meaning(std::string_view text, std::string_view table) const;

 private:
  void add(const sim::Field& hint);

  std::map<std::string, std::vector<std::string>, std::less<>> phrases_;  // By meaning.
  std::map<std::string, std::vector<std::string>, std::less<>> tables_;
  std::vector<std::pair<std::string, std::string>> hinted_;  // Phrases with their meanings.
};

// The file reading/words.toml.
std::string_view window_words();

// For an assignment whose reader has those files.
HintSpec words_hint(const std::vector<std::string_view>& files);

}  // namespace grading::reading
