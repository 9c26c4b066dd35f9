// The emulated Longan Nano, as the Game `nano`.
#pragma once

#include <string>
#include <string_view>

#include "sim/core/game_info.hpp"

namespace sim::nano {

const GameInfo& info();

// The board for a grader, which also jumps over idle loops that cannot be skipped exactly. The same
// calls give the same run, but one long `advance` and many short ones may differ by a lap of such
// a loop, so the inputs alone do not make a replay.
Game make_dozing(const Setup& setup);

// How far the LCD's picture is turned clockwise from the way that the firmware draws it.
int quarter_turns(const Game& game);

// What an ELF, bin or HEX image puts in flash: the same for every form of one program. Throws
// InputError for a file that `make` would refuse.
std::string flash_contents(std::string_view file);

}  // namespace sim::nano
