#pragma once

#include <string>
#include <string_view>

#include "grading/builds/toolchains.hpp"
#include "grading/builds/tools_folder.hpp"
#include "grading/sandbox/job.hpp"

// The pinned .NET SDK for Linux, and Playgrade's own programs in C#. Nothing here knows a toolkit.
namespace grading::builds {

constexpr std::string_view dotnet_sdk_version = "10.0.100";
constexpr std::string_view dotnet_version = "10.0.0";

// Turns off what .NET has for servers, on Linux or under Wine.
void lighten_dotnet(Job& job);

// Where its parts are, whether or not it is installed.
struct DotnetSdk {
  DotnetSdk();

  bool is_installed() const;
  // What a job needs to run `program`.
  void show_to(Job& job) const;
  // Completes a toolchain that is run by `program`, if that is installed.
  Toolchain as_toolchain(Toolchain named) const;

  std::string root;
  std::string program;     // dotnet
  std::string tools;       // With MSBuild and, in Roslyn/bincore, the compiler.
  std::string references;  // The assemblies to compile against.
};

// `from` is as for `fetch`.
void install_dotnet_sdk(const std::string& from, const Announce& announce);

// A folder of sources that is compiled into Playgrade. Its references.txt lists the assemblies that
// it is compiled against, as patterns from the tools folder. Of two with one name, the first
// counts.
struct OwnProgram {
  std::string name;
  std::string_view archive;  // From playgrade_embed_folder.
  std::string framework = "Microsoft.NETCore.App";
};

// The path of NAME.dll. It is compiled once for each version of its sources.
std::string compiled(const OwnProgram& program);

}  // namespace grading::builds
