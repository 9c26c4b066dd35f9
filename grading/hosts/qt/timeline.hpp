#pragma once

#include "grading/sandbox/job.hpp"
#include "grading/scene/stage.hpp"

namespace grading::qt {

// A step as a line for the probe; see probe/probe.hpp.
using RequestFor = std::string (*)(const scene::Step& step);

// The job must preload the probe. The stage may be forked any number of times.
scene::Stage run_under_the_probe(const Job& job, std::uint64_t seed, RequestFor request_for);

}  // namespace grading::qt
