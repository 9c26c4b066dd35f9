#pragma once

#include <functional>
#include <memory>

#include "grading/scene/stage.hpp"
#include "grading/subjects/subject.hpp"

namespace grading {

using ReadLaunch = std::function<std::unique_ptr<Program>(const scene::Launch& launch)>;

// Many games hang or crash on a few of the stages that they deal. Where a start breaks down,
// another seed takes its place, and the run has a narrow doubt about `the_seed` that says so. One
// that breaks down with every seed that is tried is left to do that.
std::unique_ptr<Program> with_other_seeds(const scene::Launch& launch, const ReadLaunch& read);

}  // namespace grading
