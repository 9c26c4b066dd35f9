#pragma once

#include <string>

#include "grading/builds/diagnosis.hpp"
#include "grading/builds/platformio/project.hpp"
#include "grading/builds/platformio/vendor_library.hpp"

// What a project is compiled and linked against: the vendor's library, and the code that lets
// picolibc stand in for newlib. It is compiled once for all the projects whose flags agree on it.
namespace grading::builds {

// Where it lies among a submission's sources.
inline const std::string support_folder = ".playgrade/support";

// Puts it there. `library` is empty for a project that has no framework. Throws InputError, in
// whole sentences, if the library does not build.
void install_support(const VendorLibrary& library, const PlatformioProject& project,
                     const Sources& sources, const BuildSettings& settings);

// The commands, as words for the shell. `support` is the way to that folder from where they run.
struct NanoCommands {
  std::string support;
  const VendorLibrary& library;

  // `includes` are searched before the library's headers. Add -o and the file.
  std::string compile(const std::string& file, const std::string& text, const Names& flags,
                      const std::string& includes) const;
  // Add -o.
  std::string link(const std::string& objects, const std::string& libraries,
                   const std::string& script, bool prints_floats) const;
  std::string vendor_file(const std::string& name) const;
};

// Runs a script in the sandbox, in `directory` of the sources.
std::pair<Ending, BuildLog> run_nano_script(const std::string& script, Sources& sources,
                                            const std::string& directory,
                                            const BuildSettings& settings);

// Changes with our own part of it, for a cache's key.
std::string nano_runtime_stamp();

// As first_errors, but with any complaint of the linker's, such as of a linker script.
std::string first_nano_errors(const BuildLog& log);

// The text of all the library's headers and sources.
std::string vendor_text(const VendorLibrary& library);

}  // namespace grading::builds
