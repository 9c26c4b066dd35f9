#pragma once

#include "grading/subjects/recording.hpp"
#include "hil/core/bench.hpp"
#include "sim/core/script_player.hpp"

namespace hil {

struct ScriptRun {
  grading::Recording recording;
  sim::Observation end;
  std::vector<sim::UnmetExpectation> unmet;
  Timeline timeline;
};

// Throws InputError for a script that is too long, presses what is not wired, or expects something
// of a field that cannot be seen by those means.
void require_playable(const sim::Script& script, const sim::Setup& setup, const Rig& rig,
                      Means means);

// Resets the board and plays. Throws RigError, also if an expectation is unmet and the board then
// turns out to have gone.
ScriptRun run_script(Bench& bench, const sim::Script& script, const sim::Setup& setup, Means means,
                     bool bounce);

}  // namespace hil
