#pragma once

#include <optional>
#include <string>

#include "grading/builds/platformio/support.hpp"

// Failures that come of our compiler, our C library, or another copy of the vendor's library than
// the student had.
namespace grading::builds {

// Puts right what it can, in the project's flags or in headers of our own, and logs it. Gives
// whether anything changed.
bool rescue_nano_build(const BuildLog& log, const VendorLibrary& library,
                       PlatformioProject& project, Sources& sources);

// Where those headers lie among the sources.
inline const std::string stand_in_folder = ".playgrade/include";

// The outcome of a build that has failed for good: `failed` only if the error is the student's.
Build diagnose_nano_build(const BuildLog& log, const Ending& ending, const VendorLibrary& library,
                          const PlatformioProject& project, const Sources& sources);

}  // namespace grading::builds
