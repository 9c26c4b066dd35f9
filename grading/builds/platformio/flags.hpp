#pragma once

#include <string>

#include "grading/builds/sources.hpp"

namespace grading::builds {

// Flags of a platformio.ini or a library.json, sorted by what takes them. Each is one word, with
// its value attached. Those that suit only the vendor's compiler and C library are left out.
struct ProjectFlags {
  Names compile;
  Names include_folders;  // From the submission's top, as is the script.
  Names link;
  std::string linker_script;
  bool prints_floats = false;

  // Paths in `text` are from the folder `from`, and the compiler runs in `project`.
  void add(const std::string& text, const Sources& sources, const std::string& from,
           const std::string& project);
};

}  // namespace grading::builds
