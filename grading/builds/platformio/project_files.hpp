#pragma once

#include <string>

#include "grading/builds/sources.hpp"

// A PlatformIO project's files, found as on Windows: in any letter case, and with either slash.
// All names are from the submission's top.
namespace grading::builds {

// The file or folder that `path` means from the folder `from`, spelt as it is here.
std::string resolved_path(const Sources& sources, const std::string& from, std::string path);

// At any depth.
Names files_under(const Sources& sources, const std::string& folder);

// Those that a pattern such as "src/*.c" or "**/old" names, or whose folder it names.
Names files_matching(const Sources& sources, const std::string& folder, const std::string& pattern);

// What a filter such as "+<*> -<old/>" leaves of the C, C++ and assembly in `folder`, in order.
Names filtered_sources(const Sources& sources, const std::string& folder,
                       const std::string& filter);

bool is_assembly(const std::string& name);

}  // namespace grading::builds
