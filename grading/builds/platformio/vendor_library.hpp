#pragma once

#include <optional>
#include <string>

#include "grading/builds/settings.hpp"
#include "grading/builds/sources.hpp"

namespace grading::builds {

// The chip vendor's library, as found in a folder of any layout. Names are from `folder`.
struct VendorLibrary {
  std::string folder;
  std::string chip_header;
  Names headers;
  Names sources;         // With the start-up code, and without examples.
  Names linker_scripts;  // That of the Longan Nano's chip comes first.

  Names files() const;
  // Changes when any of them does.
  std::string stamp() const;
};

// In the rubric's `sdk`, else in $PLAYGRADE_GD32V_SDK, else among PlatformIO's packages.
// Throws InputError, in a sentence that says what to do, if there is none or it lacks a part.
VendorLibrary find_vendor_library(const BuildSettings& settings);

// Whether one of those three is there at all, be it whole or not.
bool has_vendor_library(const BuildSettings& settings);

}  // namespace grading::builds
