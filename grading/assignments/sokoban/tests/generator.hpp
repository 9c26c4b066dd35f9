#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "grading/assignments/sokoban/tests/generated/traits.h"

// Makes games of Sokoban that the checks have not met, and says what each deserves.
namespace grading::sokoban {

// What shapes the levels, besides the traits.
struct LevelPlan {
  std::uint64_t seed = 1;
  bool is_framed = false;    // Walls run round the outside.
  bool is_boxed_in = false;  // The only first move is a push.
  bool is_bare = false;      // Only one short wall stands inside.
};

struct Design {
  Traits traits;
  LevelPlan levels;
};

// Filled tiles of 7 px, with a counter below them, and no fault.
Design plain_design();
// A mixture of traits, with one fault for two seeds in three.
Design design_of(std::uint64_t seed);

// The bytes of a .bin file.
std::string image_of(const Design& design);

// The verdicts that are right for a check that reads the screen.
std::vector<std::string_view> right_verdicts(const Traits& traits, std::string_view check);

}  // namespace grading::sokoban
