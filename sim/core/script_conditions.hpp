#pragma once

#include "sim/core/game_info.hpp"
#include "sim/core/script.hpp"
#include "sim/core/script_words.hpp"

// What follows `expect` or `await` on a script's line. Each reader throws InputError.
namespace sim {

// Any condition, with its time.
Script::Expect read_condition(ScriptWords& words, const GameInfo& game, bool waits);

// "FIELD OP VALUE"
Script::Expect read_field_condition(ScriptWords& words, const GameInfo& game);

// Up to a comparison, a verb such as `moved`, or the end of the line.
Script::Description read_description(ScriptWords& words);

}  // namespace sim
