#pragma once

#include <cstdint>
#include <optional>
#include <string>

// Rules about chance. A check says the least chance that it takes a correct program to give an
// outcome, and may fail only on a count that such a program gives less than once in 20,000 times.
// `tests` is how many counts the check could fail on, as they share that allowance.
namespace grading {

// How many independent trials it takes before never seeing the outcome is such a count.
int trials_needed(double least_chance, int tests = 1);

// If `seen` of `trials` is too few, a sentence that states the false-alarm rate. For "too many",
// count the opposite outcome. When it gives nothing for a count of 0, the rule is not exercised.
std::optional<std::string> too_rare(std::int64_t seen, std::int64_t trials, double least_chance,
                                    int tests = 1);

}  // namespace grading
