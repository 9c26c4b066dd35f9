#pragma once

#include <string>
#include <vector>

namespace grading {

// A solution that a rubric lists under [samples], with the verdicts that it should get.
struct Sample {
  // One place in one of its files is changed before it is graded.
  struct Change {
    std::string from;
    std::string to;
  };

  std::string name;
  std::string place;  // "rubric.toml:12", for a message.
  std::string path;
  std::vector<Change> changes;
  // The ids of checks. Each other one that Playgrade decides should pass, or be skipped.
  std::vector<std::string> fails;
  std::vector<std::string> review;
  std::vector<std::string> ignore;
};

}  // namespace grading
