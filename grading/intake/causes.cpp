#include "grading/intake/causes.hpp"

#include <algorithm>

namespace grading {

bool has_holdup(const std::vector<Holdup>& holdups, Cause cause) {
  return std::ranges::count(holdups, cause, &Holdup::cause) > 0;
}

void add_once(std::vector<Holdup>& holdups, const Holdup& holdup) {
  if (std::ranges::count(holdups, holdup) == 0) holdups.push_back(holdup);
}

std::string cause_name(Cause cause) {
  std::string name(info_of(cause).identifier);
  std::ranges::replace(name, '_', '-');
  return name;
}

std::optional<Cause> cause_named(std::string_view name) {
  for (const CauseInfo& info : all_causes) {
    if (cause_name(info.cause) == name) return info.cause;
  }
  return std::nullopt;
}

}  // namespace grading
