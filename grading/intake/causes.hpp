#pragma once

#include <array>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/intake/submission.hpp"

namespace grading {

enum class Cause {
#define CAUSE(name, remedy, meaning) name,
#include "grading/intake/causes.def"
#undef CAUSE
};

// The command that ends a holdup.
enum class Remedy { settle, grade, mark };

struct CauseInfo {
  Cause cause;
  std::string_view identifier;
  Remedy remedy;
  std::string_view meaning;
};

inline constexpr std::array all_causes{
#define CAUSE(name, remedy, meaning) CauseInfo{Cause::name, #name, Remedy::remedy, meaning},
#include "grading/intake/causes.def"
#undef CAUSE
};

constexpr const CauseInfo& info_of(Cause cause) {
  return all_causes.at(static_cast<std::size_t>(cause));
}

bool has_holdup(const std::vector<Holdup>& holdups, Cause cause);
void add_once(std::vector<Holdup>& holdups, const Holdup& holdup);

// "stale-mark"
std::string cause_name(Cause cause);
std::optional<Cause> cause_named(std::string_view name);

}  // namespace grading
