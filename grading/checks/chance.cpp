#include "grading/checks/chance.hpp"

#include <fmt/core.h>

#include <cmath>
#include <stdexcept>

namespace grading {
namespace {

constexpr double false_alarm_rate = 1.0 / 20'000;

void require_chance(double chance, int tests) {
  if (!(chance > 0 && chance < 1) || tests < 1) throw std::logic_error("not a chance");
}

// The binomial distribution's lower tail, in logarithms as its first terms can underflow.
double chance_of_at_most(std::int64_t seen, std::int64_t trials, double chance) {
  double log_term = static_cast<double>(trials) * std::log1p(-chance);
  double total = std::exp(log_term);
  for (std::int64_t count = 1; count <= std::min(seen, trials); ++count) {
    log_term += std::log(static_cast<double>(trials - count + 1) / static_cast<double>(count) *
                         chance / (1 - chance));
    total += std::exp(log_term);
  }
  return total;
}

}  // namespace

int trials_needed(double least_chance, int tests) {
  require_chance(least_chance, tests);
  return static_cast<int>(std::log(false_alarm_rate / tests) / std::log1p(-least_chance)) + 1;
}

std::optional<std::string> too_rare(std::int64_t seen, std::int64_t trials, double least_chance,
                                    int tests) {
  require_chance(least_chance, tests);
  if (chance_of_at_most(seen, trials, least_chance) >= false_alarm_rate / tests) return {};
  return fmt::format(
      "With a chance of {:.3g}% or more, bad luck would explain this less than once in 20,000.",
      100 * least_chance);
}

}  // namespace grading
