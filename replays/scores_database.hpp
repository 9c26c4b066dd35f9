#pragma once

#include "io/database.hpp"

namespace replays {

// The tables of scores.db, which holds the scoreboard and whatever else a player keeps.
const io::Schema& scores_schema();

}  // namespace replays
