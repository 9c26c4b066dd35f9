#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "grading/intake/intake.hpp"

// Code that submissions share. It is for a person to look at, and nothing here touches a grade.
namespace grading::similar {

struct Pair {
  std::string a;  // Ids, in order.
  std::string b;
  double percent = 0;  // Of the own code of the one who has less.
};

struct Lines {
  std::string file;  // Its path within the submission.
  int first = 0;     // From 1.
  int last = 0;
};

struct Match {
  Lines a;
  Lines b;
};

class Comparison {
 public:
  // `starters` are files, folders or archives that everyone was given. Throws InputError if one has
  // no source code.
  Comparison(const std::vector<Submission>& submissions, const std::vector<std::string>& starters,
             int jobs);

  // The most alike first. It has each submission's ten nearest, and any pair of 50% or more.
  const std::vector<Pair>& pairs() const { return pairs_; }
  // The ids of those who handed something in, but no code of their own.
  const std::vector<std::string>& without_code() const { return without_code_; }
  std::size_t compared() const { return works_.size() - without_code_.size(); }

  // The longest first. It reads their files again, and any number of threads may call it.
  std::vector<Match> matches(std::string_view a, std::string_view b) const;

 private:
  struct Work {
    std::string id;
    std::vector<HandedInFile> files;  // Less those that most of the class has.
  };

  void leave_out_starters(const std::vector<std::string>& starters);
  void leave_out_common_files(int jobs);
  std::vector<std::uint64_t> own_prints(const Work& work) const;
  bool counts(std::uint64_t print) const;

  std::vector<Work> works_;
  std::vector<std::uint64_t> left_out_;  // Prints, in order.
  std::uint64_t sampling_ = 1;           // One print in so many counts.
  std::vector<Pair> pairs_;
  std::vector<std::string> without_code_;
};

// Of the submissions that the results in `folder` were graded from. Throws InputError if they are
// gone, or while `grade` is at work there.
Comparison compare_class(const std::string& folder, const std::vector<std::string>& starters,
                         int jobs);

}  // namespace grading::similar
