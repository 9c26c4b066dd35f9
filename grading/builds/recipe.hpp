#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/builds/build.hpp"
#include "grading/builds/sources.hpp"
#include "grading/builds/toolchains.hpp"

namespace grading::builds {

// One way to build a submission.
struct Recipe {
  std::string system;
  std::string directory;  // Where the script runs, and later the program.
  std::string script;     // For the shell.
  std::vector<Tool> tools;
  Names run;                 // If empty, the build makes one native program, and that is run.
  std::string product;       // What `run` runs, from `directory`.
  std::string rescue;        // To log if this way is taken.
  std::string needs;         // If not empty, a failure shows only that it needs this.
  std::string project_file;  // The platformio.ini, for a way that has one.
  Names read_only;           // What the script needs to see besides its tools.
};

// The ways to try, best first; or, if there are none, what to say instead.
struct Recipes {
  std::vector<Recipe> ways;
  Build otherwise;
  // Where the ways build only a part, for the kit: this builds it all, and its errors count.
  std::optional<Recipe> whole;
};

Recipes find_recipes(Sources& sources, const BuildSettings& settings, BuildTarget::Product product);

// For C#, which may write the sources that a project file implies.
Recipes find_csharp_recipes(Sources& sources);
// Whether it is C# that needs a toolkit, which a program that uses the kit is built without.
bool is_left_out_for_a_kit(const std::string& name, const std::string& text);

Build needing(const std::string& needs, const std::string& detail = {});
Build lacking(const Toolchain& toolchain);

// A file as one word for the shell, as seen from `directory`, and never taken for an option.
std::string shell_path(const std::string& name, const std::string& directory);

bool defines_main(const std::string& text);
bool looks_like_test(const std::string& path);
// The deepest folder that holds them all.
std::string common_folder(const Names& names);

}  // namespace grading::builds
