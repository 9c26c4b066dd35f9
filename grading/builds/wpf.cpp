#include "grading/builds/wpf.hpp"

#include <fmt/core.h>

#include "grading/builds/dotnet_sdk.hpp"
#include "grading/builds/wine.hpp"
#include "grading/sandbox/box.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/sandbox/tiers.hpp"
#include "io/files.hpp"
#include "io/shell.hpp"
#include "sim/core/hasher.hpp"

extern "C" const char playgrade_wpf_builder_start[], playgrade_wpf_builder_end[],
    playgrade_wpf_probe_start[], playgrade_wpf_probe_end[];

namespace grading::builds {
namespace {

// The builder writes the path of the program into this file.
constexpr const char* program_record = "playgrade-wpf.txt";

OwnProgram own_builder() {
  return {"playgrade-builder", {playgrade_wpf_builder_start, playgrade_wpf_builder_end}};
}

OwnProgram own_probe() {
  return {"playgrade-probe",
          {playgrade_wpf_probe_start, playgrade_wpf_probe_end},
          "Microsoft.WindowsDesktop.App"};
}

std::string windows_dotnet_name() {
  return fmt::format("windows-{}", dotnet_sdk_version);
}

std::string windows_dotnet() {
  return tools_folder() + '/' + windows_dotnet_name();
}

std::string desktop_references() {
  return fmt::format("packs/Microsoft.WindowsDesktop.App.Ref/{}/ref/net10.0", dotnet_version);
}

// Debian's names for those that are not installed.
std::string missing_packages() {
  std::string missing;
  if (find_wine().empty()) missing += " wine wine64";
  if (find_program("convert").empty()) missing += " imagemagick";
  return missing;
}

void install_windows_dotnet(const std::string& from, const Announce& announce) {
  make_tool_once(windows_dotnet_name(), [&](const std::string& folder) {
    announce(fmt::format("Installing .NET {} and WPF for Windows (200 MB)", dotnet_version));
    fetch({.platform = "win-64",
           .packages = {fmt::format("dotnet-desktop={}", dotnet_version),
                        fmt::format("dotnet-runtime={}", dotnet_version),
                        fmt::format("dotnet-sdk={}", dotnet_sdk_version)},
           .inside_packages = "dotnet",
           .archive = fmt::format("dotnet-sdk-{}-win-x64.zip", dotnet_sdk_version),
           .kept = {"dotnet.exe", "host", desktop_references(),
                    fmt::format("shared/Microsoft.NETCore.App/{}", dotnet_version),
                    fmt::format("shared/Microsoft.WindowsDesktop.App/{}", dotnet_version)}},
          from, folder);
  });
}

void require_bubblewrap() {
  if (sandbox_tier() == Tier::bubblewrap) return;
  throw std::runtime_error(
      "WPF games run only in the bubblewrap sandbox, as Wine needs a socket; `playgrade doctor` "
      "says why that is not in use");
}

}  // namespace

void set_up_wpf(const std::string& from, const Announce& announce) {
  if (const std::string missing = missing_packages(); !missing.empty()) {
    throw std::runtime_error(
        fmt::format("WPF needs more programs; on Debian, run: sudo apt install{} fonts-liberation "
                    "fonts-symbola fonts-wqy-microhei",
                    missing));
  }
  require_bubblewrap();
  install_dotnet_sdk(from, announce);
  install_windows_dotnet(from, announce);
  compiled(own_builder());
  compiled(own_probe());
  wine_prefix(announce);
}

Toolchain find_wpf() {
  Toolchain found{std::string(wpf_system), "WPF games", "it with `playgrade setup wpf`"};
  if (!io::file_exists(windows_dotnet()) || !missing_packages().empty()) return found;
  return DotnetSdk().as_toolchain(found);
}

ToolchainTrial try_wpf() {
  require_bubblewrap();
  Job job{.command = {windows_dotnet() + "/dotnet.exe", "--list-runtimes"},
          .read_only = {windows_dotnet()}};
  run_in_wine(job);
  const Completed done = run_sandboxed(job);
  if (!contains(done.output, "WindowsDesktop")) return {false, "Wine " + done.ending.description};
  return {true, fmt::format(".NET {} under Wine", dotnet_version)};
}

std::string wpf_stamp() {
  sim::Hasher stamp;
  stamp.add(own_builder().archive, own_probe().archive);
  return sim::hash_text(stamp.value());
}

Recipe wpf_recipe() {
  Recipe recipe{.system = std::string(wpf_system), .tools = {Tool::wpf}, .run = {program_record}};
  const DotnetSdk sdk;
  const std::string builder = compiled(own_builder());
  const std::string probe = compiled(own_probe());
  recipe.read_only = {windows_dotnet(), folder_of(builder), folder_of(probe)};
  for (const std::string& word : {sdk.program, builder, sdk.tools, sdk.references,
                                  windows_dotnet() + '/' + desktop_references(), probe}) {
    recipe.script += io::shell_word(word) + ' ';
  }
  recipe.script += fmt::format("\"$PLAYGRADE_TOP/{}\"", program_record);
  return recipe;
}

void run_in_probe(Job& job) {
  require_bubblewrap();
  // Those of the build are for the SDK.
  std::erase_if(job.environment, [](const std::string& one) { return one.starts_with("DOTNET_"); });
  const std::string probe = compiled(own_probe());
  job.command.insert(job.command.begin(), {windows_dotnet() + "/dotnet.exe", "Z:" + probe});
  job.read_only.insert(job.read_only.end(), {windows_dotnet(), folder_of(probe)});
  // A grading is over before compiling WPF a second time would repay that.
  job.environment.emplace_back("DOTNET_TieredCompilation=0");
  lighten_dotnet(job);
  run_in_wine(job);
}

}  // namespace grading::builds
