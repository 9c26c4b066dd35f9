#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "grading/subjects/qt/screen.hpp"

// What the names of sprites and classes, and the texts of a Mario, mean. English and Chinese.
namespace grading::mario {

// Those of the game's entities, and these: `other_brick` is solid and no more is known of it,
// `heart` is one HP, and `scenery` is only for looks.
const std::vector<std::string_view>& sprite_kinds();

// Of a file or a class; empty if it tells nothing.
std::string_view kind_in_name(std::string_view name);
// Its file without the folders, or else its class.
std::string name_of(const qt::Look& look);

enum class Purpose { none, start, restart, agree, leave };
Purpose purpose_of(const qt::Look& look);

// `over` says that the game has ended, and not how.
enum class Outcome { none, over, lost, won };
Outcome outcome_in(std::string_view text);
bool tells_of_death(std::string_view name);

struct Counter {
  std::string_view field;  // coins, score, hp or bullets.
  int value = 0;
};
// Each number that follows a known word, as in "Score: 4  HP x3".
std::vector<Counter> counters_in(std::string_view text);

}  // namespace grading::mario
