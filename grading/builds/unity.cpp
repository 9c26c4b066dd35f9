#include "grading/builds/unity.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/builds/dotnet_sdk.hpp"
#include "io/shell.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_unity_builder_start[], playgrade_unity_builder_end[],
    playgrade_unity_engine_start[], playgrade_unity_engine_end[];

namespace grading::builds {
namespace {

constexpr const char* compiled_scripts = "playgrade-scripts.dll";

OwnProgram unity_builder() {
  return {"playgrade-unity-builder", {playgrade_unity_builder_start, playgrade_unity_builder_end}};
}

OwnProgram unity_engine() {
  return {"UnityEngine", {playgrade_unity_engine_start, playgrade_unity_engine_end}};
}

// The folder that holds Assets, with its slash. Nothing if the file is in no Assets.
std::optional<std::string> project_of(const std::string& name) {
  const std::size_t assets = ('/' + name).find("/Assets/");
  return assets == std::string::npos ? std::nullopt : std::optional(name.substr(0, assets));
}

bool is_unity_scene(const std::string& name) {
  return has_extension(name, {".unity"});
}

}  // namespace

void set_up_unity(const std::string& from, const Announce& announce) {
  install_dotnet_sdk(from, announce);
  announce("Compiling the stand-in for UnityEngine");
  compiled(unity_builder());
  compiled(unity_engine());
}

Toolchain find_unity() {
  return DotnetSdk().as_toolchain(
      {std::string(unity_system), "Unity projects", "it with `playgrade setup unity`"});
}

std::string unity_stamp() {
  sim::Hasher stamp;
  stamp.add(unity_builder().archive, unity_engine().archive);
  return sim::hash_text(stamp.value());
}

void drop_unitys_own_files(std::vector<HandedInFile>& files) {
  std::set<std::string> made;
  for (const HandedInFile& file : files) {
    const auto project = is_unity_scene(file.name) ? project_of(file.name) : std::nullopt;
    if (!project) continue;
    for (const char* folder : {"Build/", "Builds/", "Library/", "Logs/", "Temp/", "obj/"}) {
      made.insert(*project + folder);
    }
  }
  std::erase_if(files, [&](const HandedInFile& file) {
    return std::ranges::any_of(made, [&](auto& folder) { return file.name.starts_with(folder); });
  });
}

Recipes unity_recipes(const Sources& sources) {
  const Names scenes = sources.where(is_unity_scene);
  std::set<std::string> projects;
  for (const std::string& scene : scenes) {
    if (const auto project = project_of(scene)) projects.insert(*project);
  }
  if (projects.size() > 1) {
    return {{},
            {Build::Result::undecided,
             fmt::format("There are several Unity projects, such as ./{} and ./{}; pick one with "
                         "the hint `build.folder`.",
                         sim::printable(*projects.begin()), sim::printable(*projects.rbegin()))}};
  }
  const DotnetSdk sdk;
  const std::string builder = compiled(unity_builder());
  const std::string engine = compiled(unity_engine());
  Recipe recipe{.system = std::string(unity_system),
                .directory = projects.empty() ? "" : folder_of(*projects.begin()),
                .tools = {Tool::unity},
                .run = {compiled_scripts},
                .read_only = {folder_of(builder), folder_of(engine)}};
  for (const std::string& word : {sdk.program, builder, sdk.tools, sdk.references, engine}) {
    recipe.script += io::shell_word(word) + ' ';
  }
  recipe.script += compiled_scripts;
  return {{recipe}};
}

void run_in_engine(Job& job) {
  const std::string engine = compiled(unity_engine());
  job.command.insert(job.command.begin(), {DotnetSdk().program, engine});
  job.read_only.push_back(folder_of(engine));
  // A game's loop runs for long enough to repay compiling it well.
  std::erase_if(job.environment, [](auto& one) { return one.starts_with("DOTNET_TC_"); });
}

}  // namespace grading::builds
