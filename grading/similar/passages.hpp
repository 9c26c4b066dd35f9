#pragma once

#include <string>
#include <vector>

#include "grading/similar/prints.hpp"
#include "grading/similar/similar.hpp"

namespace grading::similar {

struct PrintedFile {
  std::string name;
  std::vector<Print> prints;  // In order.
};

// Joins the prints that both have into ranges of lines, the longest first. No print is in two. One
// print in `sampling` was kept.
std::vector<Match> passages_of(const std::vector<PrintedFile>& a, const std::vector<PrintedFile>& b,
                               std::size_t sampling);

}  // namespace grading::similar
