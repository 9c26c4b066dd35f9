#pragma once

#include <string>
#include <string_view>

#include "grading/builds/recipe.hpp"
#include "grading/builds/tools_folder.hpp"

// What WPF programs are built and run with: Microsoft's own .NET for Windows, under Wine.
namespace grading::builds {

// As Build::system.
constexpr std::string_view wpf_system = "WPF";

// `playgrade setup wpf`. It does only what is still to do. `from` is as for `fetch`.
void set_up_wpf(const std::string& from, const Announce& announce);

// Its `program` is empty until that has been done.
Toolchain find_wpf();
// Starts the Windows .NET under Wine. Throws if the sandbox cannot.
ToolchainTrial try_wpf();

// Changes with what WPF projects are built by.
std::string wpf_stamp();

// Builds the whole project; wpf_builder/ has the steps. WPF must be set up.
Recipe wpf_recipe();

// Makes the job run the probe, hosts/wpf/probe/, with its command as the probe's arguments.
void run_in_probe(Job& job);

}  // namespace grading::builds
