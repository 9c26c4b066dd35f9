#pragma once

#include <memory>
#include <string>
#include <vector>

#include "grading/builds/settings.hpp"
#include "grading/checks/check.hpp"
#include "grading/intake/submission.hpp"
#include "grading/sandbox/scratch.hpp"

namespace grading {

// What an assignment wants from a build.
struct BuildTarget {
  enum class Product { program, firmware };

  // Such as a kit. It is put beside the sources if they mention `used_as` and have no file of
  // this name.
  struct SuppliedFile {
    std::string name;
    std::string text;
    std::string used_as;
  };

  Product product = Product::program;
  std::vector<SuppliedFile> supplied;
};

struct Build {
  enum class Result {
    built,
    failed,             // The student's `fail`: a compile error, a limit, or nothing to build.
    missing_toolchain,  // Our `error`.
    unsupported,        // `review`: it needs what `needs` names.
    undecided,          // `review`: an archive, say, or several programs.
  };

  Result result = Result::failed;
  std::string message;  // Whole sentences. A failure's first errors are quoted in it.
  std::string system;   // PlatformIO, CMake, qmake, Make, WPF, dotnet, Mono, sources and so on.
  // WPF, Windows Forms, Unity, Win32, a newer compiler, or a library. With `built`, the program
  // runs, but only this could say whether all of it compiles.
  std::string needs;
  std::vector<std::string> rescues;  // A sentence for each slip that was put right.
  bool is_shipped_image =
      false;  // It was not made here, but came with sources that were not built.

  // The rest is for `built`. Copies of a Build share the folder, which goes with the last of them.
  std::shared_ptr<const Scratch> folder;  // The sources and what was made of them.
  std::string product;                    // The program or the image, from that folder.
  Job job;  // Runs the program under the rubric's limits, in a fresh copy of the folder.
};

// Builds a copy of the submission in the sandbox, or takes the outcome from the cache. Any number
// of threads and processes may do so at once. Throws only where Playgrade or the machine is at
// fault.
Build build_submission(const Submission& submission, const BuildSettings& settings,
                       const BuildTarget& target = {});

// The check `builds`, and what its judge reads. For a missing toolchain, build_evidence throws,
// which makes the verdict `error`.
Check builds_check();
Evidence build_evidence(const Build& build);

}  // namespace grading
