#pragma once

#include <string>
#include <vector>

#include "grading/builds/platformio/flags.hpp"
#include "grading/builds/platformio/ini.hpp"

namespace grading::builds {

// Sources that are compiled alike: the project's own, or one library's.
struct ProjectPart {
  Names files;
  Names flags;              // On top of the project's.
  bool is_archive = false;  // Only what the program refers to is linked.
};

// What `pio run` would build of one environment. All names are from the submission's top.
struct PlatformioProject {
  std::string folder;
  std::string environment;  // Its section, as "env:NAME".
  bool uses_vendor_library = false;
  ProjectFlags flags;
  std::vector<ProjectPart> parts;  // The project's own comes first.
  std::string needs;               // If not empty, Playgrade cannot build it at all.
  std::string goes_without;        // What it asks for and does not get, such as a script's run.
};

// Throws InputError for a file that cannot be followed.
PlatformioProject read_platformio_project(const Sources& sources, const std::string& ini_file);

// Of a submission's platformio.ini files, those of whole projects that may be for the Longan Nano.
Names nano_projects(const Sources& sources, Names ini_files);

// Adds the libraries in `folders` that the project's sources include, or that `lib_deps` names.
void add_project_libraries(PlatformioProject& project, const Sources& sources,
                           const ProjectIni& ini, const Names& folders);

}  // namespace grading::builds
