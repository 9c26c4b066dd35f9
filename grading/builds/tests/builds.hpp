#pragma once

#include <gmock/gmock.h>

#include <filesystem>
#include <fstream>
#include <map>

#include "grading/builds/build.hpp"
#include "grading/builds/toolchains.hpp"
#include "grading/builds/tools_folder.hpp"
#include "grading/intake/fingerprint.hpp"
#include "grading/sandbox/process.hpp"

namespace grading::build_tests {

namespace fs = std::filesystem;
using enum Build::Result;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;
using Files = std::map<std::string, std::string>;

inline const std::string hello = "#include <stdio.h>\nint main() { puts(\"hello\"); }\n";
inline const std::string hello_csharp =
    "class Game { static void Main() { System.Console.WriteLine(\"hello\"); } }\n";

class Builds : public testing::Test {
 protected:
  Builds() {
    setenv("PLAYGRADE_CACHE", (scratch_.path() + "/cache").c_str(), 1);
    // So that a .NET SDK or a PlatformIO of the developer's own changes nothing.
    setenv("PATH", "/usr/bin:/bin", 1);
    setenv("PLATFORMIO_CORE_DIR", (scratch_.path() + "/pio").c_str(), 1);
    unsetenv("DOTNET_ROOT");
    setenv("PLAYGRADE_TOOLS", (scratch_.path() + "/tools").c_str(), 1);
  }
  ~Builds() override { setenv("PLAYGRADE_TOOLS", tools_.c_str(), 1); }

  std::string write(const std::string& name, const Files& files) const {
    const fs::path folder = fs::path(scratch_.path()) / name;
    for (const auto& [file, text] : files) {
      fs::create_directories((folder / file).parent_path());
      std::ofstream(folder / file) << text;
    }
    return folder;
  }

  Build build(const Files& files) {
    const Submission submission{"ann", {write("student-" + std::to_string(++count_), files)}};
    const std::string before = fingerprint_of(submission);
    Build made = build_submission(submission, settings_, target_);
    EXPECT_EQ(fingerprint_of(submission), before);
    return made;
  }

  static std::string output_of(const Build& build, std::string_view input = {}) {
    return build.result == built ? run_sandboxed(build.job, input).output : build.message;
  }

  static bool lacks(builds::Tool tool) { return find_toolchain(tool).program.empty(); }

  std::string tools_ = builds::tools_folder();
  Scratch scratch_;
  BuildSettings settings_;
  BuildTarget target_;
  int count_ = 0;
};

}  // namespace grading::build_tests
