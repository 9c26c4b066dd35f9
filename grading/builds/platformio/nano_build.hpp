#pragma once

#include <string>

#include "grading/builds/build.hpp"
#include "grading/builds/sources.hpp"

namespace grading::builds {

// Builds a PlatformIO project for the Longan Nano without PlatformIO, with Debian's RISC-V GCC and
// picolibc. If it is built, the folder holds firmware.elf.
Build build_nano_project(Sources& sources, const std::string& ini_file,
                         const BuildSettings& settings);

// For a cache's key: changes with the vendor's library, and with what Playgrade links in.
std::string nano_build_stamp(const BuildSettings& settings);

}  // namespace grading::builds
