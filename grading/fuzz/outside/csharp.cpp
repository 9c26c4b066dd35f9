#include "grading/fuzz/outside/csharp.hpp"

#include <fmt/core.h>

#include <cstdlib>
#include <filesystem>

#include "grading/builds/dotnet_sdk.hpp"
#include "io/program.hpp"
#include "sim/fuzz/harness/harness.hpp"

namespace fuzz {

std::string compile_csharp(const std::string& name, const std::vector<std::string>& arguments) {
  const grading::builds::DotnetSdk sdk;
  if (!sdk.is_installed()) {
    check(!std::getenv("CI"), "CI has the .NET SDK");
    fmt::print(stderr, "skipped: run `playgrade setup unity` first\n");
    std::_Exit(0);
  }
  scratch_file(
      name + ".runtimeconfig.json",
      fmt::format(R"({{"runtimeOptions": {{"framework": {{"name": "{}", "version": "{}"}}}}}})",
                  "Microsoft.NETCore.App", grading::builds::dotnet_version));
  std::string program = scratch_path(name + ".dll");
  std::vector<std::string> words =
      dotnet_command({sdk.tools + "/Roslyn/bincore/csc.dll", "-noconfig", "-nostdlib", "-unsafe",
                      "-nullable:enable", "-warn:0", "-out:" + program});
  for (const auto& library : std::filesystem::directory_iterator(sdk.references)) {
    if (library.path().extension() == ".dll") words.push_back("-r:" + library.path().string());
  }
  words.insert(words.end(), arguments.begin(), arguments.end());
  const io::Finished compiler = io::run_program(words);
  check(compiler.status == 0, name + " compiles: " + compiler.output);
  return program;
}

std::vector<std::string> dotnet_command(const std::vector<std::string>& arguments) {
  const grading::builds::DotnetSdk sdk;
  grading::Job job;
  sdk.show_to(job);
  std::vector<std::string> words{"env", "DOTNET_EnableDiagnostics=0"};
  words.insert(words.end(), job.environment.begin(), job.environment.end());
  words.push_back(sdk.program);
  words.insert(words.end(), arguments.begin(), arguments.end());
  return words;
}

}  // namespace fuzz
