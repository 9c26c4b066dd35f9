#pragma once

#include <string>

#include "grading/builds/diagnosis.hpp"

// Slips that a student's own machine forgives are put right in the copy, and logged.
namespace grading::builds {

// Those that can be seen without building: encodings, line ends, the spelling of paths.
void rescue_before_building(Sources& sources);

// What rescues have added to every call of the compiler, as words for the shell.
// An unoptimised Qt game can be slower than real time. These flags keep the optimiser from building
// on a student's slips, and a file with a slip that it might make worse is compiled without them.
constexpr const char* forgiving_optimisation =
    "-O1 -fwrapv -ffp-contract=off -fno-aggressive-loop-optimizations -fno-lifetime-dse "
    "-fno-delete-null-pointer-checks -Werror=return-type -Werror=uninitialized "
    "-Werror=return-local-addr";

// A line of shell that exports `variable` as the flag if this compiler knows it, or else as
// nothing.
std::string flag_if_known(std::string_view variable, std::string_view compiler,
                          std::string_view flag);

struct CompilerFlags {
  std::string common;
  std::string cpp;
  std::string qt_header;  // A file that does not compile with these is compiled without them.
  // What a rescue has done without. If the build then fails all the same, that may be why.
  std::string goes_without;
};

// Those that a failed build shows. Gives whether anything changed.
bool rescue_after_failure(const BuildLog& log, Sources& sources, CompilerFlags& flags);

// Writes compilers that add the flags into the sources, and gives the lines of shell that put
// them first in PATH. Those must run in the top folder.
std::string install_compilers(Sources& sources, const CompilerFlags& flags);

}  // namespace grading::builds
