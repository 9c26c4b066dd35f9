#pragma once

#include "grading/sandbox/job.hpp"
#include "grading/scene/stage.hpp"

namespace grading::qt {

// The job must preload the probe. The stage may be forked any number of times.
scene::Stage run_under_the_probe(const Job& job, std::uint64_t seed);

}  // namespace grading::qt
