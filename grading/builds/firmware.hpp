#pragma once

#include <string>
#include <string_view>

#include "grading/builds/build.hpp"

namespace grading {

// A submission's firmware, or why there is none.
struct FirmwareSearch {
  Build outcome;      // For the check `builds`; its names are from the submission's own folder.
  std::string image;  // Empty unless the outcome is `built`.
};

// Builds the sources if there are any. A shipped image stands in, marked as such, only where this
// machine cannot say whether they compile. `wanted`, if not empty, is the end of the image's path.
FirmwareSearch find_firmware(const Submission& submission, std::string_view wanted,
                             const BuildSettings& settings = {});

// In C, C++ or assembly.
bool is_firmware_source(const std::string& name);

}  // namespace grading
