#pragma once

#include <string>
#include <vector>

#include "grading/sandbox/job.hpp"

namespace grading {

// What a rubric's [build] and [limits] say. docs/reference/sandbox.md describes them.
struct BuildSettings {
  std::string command;  // For the shell, in place of the submission's own build.
  std::string run;      // For the shell, in place of the program that the build made.
  std::string folder;   // The only part of the submission to build, from its top.
  std::string sdk;      // The folder of the vendor's library for the Longan Nano.
  std::vector<std::string> read_only;
  std::vector<std::string> environment;
  Limits build_limits{.cpu_ms = 600'000,
                      .idle_ms = 30'000,
                      .memory_bytes = std::int64_t{2048} << 20,
                      .processes = 512,
                      .disk_bytes = std::int64_t{1024} << 20};
  Limits run_limits;
};

}  // namespace grading
