#pragma once

#include <optional>

#include "grading/assignments/rpg/explorer/spots.hpp"

// Menus that are worked by moving a mark or a highlight from row to row.
namespace grading::rpg {

// Moves the cursor on forks, and sees which rows change. Nothing if no key moves one.
std::optional<Menu> probe_cursor_menu(Spots& spots, const Spot& spot);

}  // namespace grading::rpg
