#pragma once

#include "grading/own/watched_play.hpp"
#include "sim/core/script.hpp"

namespace grading {

// The scenario of a TA's script.
Recordings play_own_script(Lab& lab, const OwnContext& context, const sim::Script& script,
                           const sim::Setup& setup);

// Throws InputError, with the line, for a word that can describe nothing in this assignment.
void require_known_things(const sim::Script& script, const OwnContext& context);
void require_known_things(const screen::Description& description, const OwnContext& context);

}  // namespace grading
