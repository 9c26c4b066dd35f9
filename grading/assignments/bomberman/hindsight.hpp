#pragma once

#include <map>

#include "grading/assignments/bomberman/rounds.hpp"

// A window shows how an item or a mob looks, and not what it is. That is worked out here, from what
// those of each look did in all the rounds. Boards from a program that says what things are stay as
// they were.
namespace grading::bomberman {

// Puts in the items and bombs that something hid for a while, and takes out rubble.
void fill_in_the_hidden(Round& round);

// What is known of the items of one look.
struct Sort {
  Things kind = thing::mystery;
  Things guess = 0;  // From its name.
  int most_in_a_stage = 0;
  bool was_taken = false;
  bool stayed = false;  // When the player stepped on it, or walked up against it.
  bool opened = false;  // The stage was won there.
  // Whether it adds to the range, and to the number of bombs; nothing until that has been tried.
  std::optional<bool> adds_range;
  std::optional<bool> adds_bomb;

  bool was_visited() const { return was_taken || stayed || opened; }
};
using Sorts = std::map<int, Sort>;

// The player steps on an item, which may act on that without going.
struct Taking {
  Tick tick = 0;
  int look = 0;
};
std::vector<Taking> takings_in(const Round& round);

Sorts sorts_in(const Rounds& rounds);
// Gives each item its kind, and each board its range.
void name_items(Rounds& rounds);
// Gives a mob its type, where it or its like have shown that.
void name_mobs(Rounds& rounds);

}  // namespace grading::bomberman
