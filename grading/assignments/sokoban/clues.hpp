#pragma once

#include <set>

#include "grading/checks/hand_in.hpp"

namespace grading::sokoban {

// What the student's own source hints at. A clue only ever backs or doubts what the screen shows.
struct Clues {
  bool has_source = false;
  bool names_targets = false;
  bool names_records = false;
  bool names_an_image = false;
  bool draws_circles = false;
  bool offers_a_choice = false;  // Some text for the screen asks the player to choose.
  // The numbers that are declared as widths and as heights, by a name or by an array's shape.
  std::set<int> widths;
  std::set<int> heights;
  bool names_second_board = false;  // The course's starter has BOARD_VER for the carrier board.
};

Clues clues_in(const HandIn& hand_in);

}  // namespace grading::sokoban
