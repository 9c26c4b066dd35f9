#include "grading/builds/dotnet_sdk.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "grading/builds/settings.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/files.hpp"
#include "io/shell.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

std::string sdk_folder_name() {
  return fmt::format("dotnet-{}", dotnet_sdk_version);
}

void compile_into(const OwnProgram& program, const std::string& folder) {
  const DotnetSdk sdk;
  const Scratch sources;
  io::write_file_atomically(sources.path() + "/sources.tar", program.archive);
  const std::string script = fmt::format(
      "exec 2>&1; set -e; tar -xmf sources.tar; mkdir out\n"
      "while read -r pattern; do\n"
      "  for library in {}/$pattern; do\n"
      "    case \"$* \" in *\"/${{library##*/}} \"*) ;; *) set -- \"$@\" \"-r:$library\" ;; esac\n"
      "  done\n"
      "done <references.txt\n"
      "{} {} -nologo -noconfig -nostdlib -nullable:enable -unsafe -optimize -deterministic "
      "-warn:0 \"$@\" -out:out/{}.dll '-recurse:*.cs'",
      io::shell_word(tools_folder()), io::shell_word(sdk.program),
      io::shell_word(sdk.tools + "/Roslyn/bincore/csc.dll"), program.name);
  Job job{.command = {"sh", "-c", script},
          .folder = sources.path(),
          .limits = BuildSettings().build_limits};
  sdk.show_to(job);
  job.read_only = {tools_folder()};
  if (const Completed done = run_sandboxed(job); !done.ending.succeeded()) {
    throw std::runtime_error(fmt::format("compiling {} {}: {}", program.name,
                                         done.ending.description,
                                         sim::printable(done.output.substr(0, 1'000))));
  }
  copy_folder(sources.path() + "/out", folder);
  io::write_file_atomically(
      fmt::format("{}/{}.runtimeconfig.json", folder, program.name),
      fmt::format(R"({{"runtimeOptions": {{"framework": {{"name": "{}", "version": "{}"}}}}}})",
                  program.framework, dotnet_version));
}

}  // namespace

void lighten_dotnet(Job& job) {
  job.environment.insert(job.environment.end(), {"DOTNET_gcServer=0", "DOTNET_gcConcurrent=0"});
}

DotnetSdk::DotnetSdk()
    : root(tools_folder() + '/' + sdk_folder_name()),
      program(root + "/dotnet"),
      tools(fmt::format("{}/sdk/{}", root, dotnet_sdk_version)),
      references(
          fmt::format("{}/packs/Microsoft.NETCore.App.Ref/{}/ref/net10.0", root, dotnet_version)) {}

bool DotnetSdk::is_installed() const {
  return io::file_exists(root);
}

void DotnetSdk::show_to(Job& job) const {
  job.read_only.push_back(root);
  // A build is over before anything that was compiled again, or profiled, would repay that.
  job.environment.insert(job.environment.end(),
                         {"DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1", "DOTNET_TieredPGO=0",
                          "DOTNET_TC_CallCountingDelayMs=2000"});  // In hexadecimal: 8 s.
  lighten_dotnet(job);
}

Toolchain DotnetSdk::as_toolchain(Toolchain named) const {
  if (!is_installed()) return named;
  Job job;
  show_to(job);
  named.program = program;
  named.read_only = std::move(job.read_only);
  named.environment = std::move(job.environment);
  return named;
}

void install_dotnet_sdk(const std::string& from, const Announce& announce) {
  make_tool_once(sdk_folder_name(), [&](const std::string& folder) {
    announce(fmt::format("Installing the .NET SDK {} for Linux (600 MB)", dotnet_sdk_version));
    fetch({.platform = "linux-64",
           .packages = {fmt::format("dotnet-sdk={}", dotnet_sdk_version),
                        fmt::format("dotnet-runtime={}", dotnet_version)},
           .inside_packages = "lib/dotnet",
           .archive = fmt::format("dotnet-sdk-{}-linux-x64.tar.gz", dotnet_sdk_version),
           .kept = {"dotnet", "host", "packs/Microsoft.NETCore.App.Ref",
                    fmt::format("sdk/{}", dotnet_sdk_version),
                    fmt::format("shared/Microsoft.NETCore.App/{}", dotnet_version)}},
          from, folder);
  });
}

std::string compiled(const OwnProgram& program) {
  const std::string name =
      fmt::format("{}-{}", program.name, sim::hash_text(sim::hash_bytes(program.archive)));
  const std::string folder =
      make_tool_once(name, [&](const std::string& empty) { compile_into(program, empty); });
  return fmt::format("{}/{}.dll", folder, program.name);
}

}  // namespace grading::builds
