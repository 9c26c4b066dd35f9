#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "grading/gradebook/results.hpp"

namespace cli {

constexpr std::size_t few_examples = 3;

// Each cause once, with its count, up to `most_examples` of its cases, and the command that ends
// it. Empty if nothing holds up the export. The lines are not yet safe for a terminal.
std::vector<std::string> holdup_lines(const grading::Results& results, const std::string& folder,
                                      std::size_t most_examples = few_examples);

// Who has no grade for handing in nothing, and how to give them 0. Empty if there is nobody.
std::vector<std::string> missing_lines(const grading::Results& results, const std::string& folder);

// All that a TA has still to do, down to the export.
std::vector<std::string> next_steps(const grading::Results& results, const std::string& folder,
                                    std::size_t most_examples = few_examples);
// Prints them for the results as they now stand.
void print_next_steps(const std::string& folder, std::size_t most_examples);

}  // namespace cli
