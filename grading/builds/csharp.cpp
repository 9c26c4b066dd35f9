// C# is compiled directly, not through MSBuild, which wants the network to restore even a project
// that has no packages.

#include <fmt/core.h>

#include <algorithm>
#include <cstring>
#include <filesystem>

#include "grading/builds/diagnosis.hpp"
#include "grading/builds/mono_swaps.hpp"
#include "grading/builds/recipe.hpp"
#include "grading/builds/unity.hpp"
#include "grading/builds/wpf.hpp"
#include "grading/source/classes.hpp"
#include "grading/source/uses.hpp"
#include "io/shell.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;

const std::vector<std::string_view>& implicit_namespaces() {
  static const std::vector<std::string_view> names{"System",           "System.Collections.Generic",
                                                   "System.IO",        "System.Linq",
                                                   "System.Threading", "System.Threading.Tasks"};
  return names;
}

// The tokens that the compiler sees however its symbols are set.
std::string unconditional_code(const std::string& text) {
  std::string kept;
  int depth = 0;
  source::Token previous;
  for (const source::Token& token : source::code_tokens(text)) {
    if (previous == "#") depth += (token == "if") - (token == "endif");
    if (depth == 0 && !token.is_in_directive) kept.append(token.text).push_back('\n');
    previous = token;
  }
  return kept;
}

bool has_code(std::string_view text, const std::vector<std::string_view>& phrases) {
  return !source::uses_in(text, phrases).empty();
}

// What the file needs that Linux lacks; empty if nothing.
std::string csharp_platform_of(const std::string& text) {
  const std::string code = unconditional_code(text);
  if (has_code(code, {"using UnityEngine", "using UnityEditor", "MonoBehaviour"})) return "Unity";
  if (has_code(code, {"using System.Windows.Forms"})) return "Windows Forms";
  return has_code(code, {"using System.Windows", ": Window {", ": Application {"}) ? "WPF" : "";
}

bool has_main(const std::string& text) {
  const auto is_main = [](const source::Member& one) {
    return one.kind == source::Member::Kind::method && one.name == "Main" && one.has("static");
  };
  return std::ranges::any_of(source::classes_in(text), [&](const source::Class& owner) {
    return std::ranges::any_of(owner.members, is_main);
  });
}

bool is_beside_the_game(const std::string& name, const std::string& text) {
  return is_named(name, {"AssemblyInfo.cs", "Resources.Designer.cs", "Settings.Designer.cs"}) ||
         contains_any(text, {"using NUnit", "using Xunit", "VisualStudio.TestTools"});
}

// What a project file says, which Mono's compiler cannot be told, is written into the sources.
void spell_out_for_mono(Sources& sources, const Names& units, bool implicit_usings) {
  for (const std::string& name : units) {
    std::string text = sources.text(name);
    if (const auto scoped = source::name_statements_in(text, "namespace"); !scoped.empty()) {
      text[scoped.front().semicolon] = '{';
      text += "\n}\n";
      sources.log_rescue("File-scoped namespaces were given braces, for Mono.");
    }
    if (implicit_usings && !has_code(text, {"#define"})) {
      std::string usings;
      for (const std::string_view used : implicit_namespaces())
        usings += fmt::format("using {}; ", used);
      add_at_the_top(text, usings + '\n');
      sources.log_rescue("The project's implicit usings were written out, for Mono.");
    }
    if (text != sources.text(name)) sources.write(name, std::move(text));
  }
}

void guard_swaps(Sources& sources, const Names& units) {
  for (const std::string& name : units) {
    std::string text = with_safe_swaps(sources.text(name));
    if (text == sources.text(name)) continue;
    sources.write(name, std::move(text));
    sources.log_rescue("Swaps by tuple were rewritten, as Mono compiles them wrongly.");
  }
}

// The name of the folder's highest version, such as 8.0.11.
std::string newest_in(const fs::path& folder) {
  std::string newest;
  std::error_code missing;
  for (const fs::path& path : fs::directory_iterator(folder, missing)) {
    const std::string name = path.filename();
    if (strverscmp(name.c_str(), newest.c_str()) > 0 && std::isdigit(name[0]) != 0) newest = name;
  }
  return newest;
}

Recipe dotnet_recipe(Sources& sources, const std::string& directory, const std::string& files,
                     bool implicit_usings) {
  const std::string dotnet = find_toolchain(Tool::dotnet).program;
  const fs::path root = folder_of(dotnet);
  const fs::path runtimes = root / "shared/Microsoft.NETCore.App";
  const std::string version = newest_in(runtimes);
  std::string usings;
  for (const std::string_view used : implicit_namespaces()) {
    if (implicit_usings) usings += fmt::format("global using {};\n", used);
  }
  sources.write(".playgrade/usings.cs", usings);
  sources.write(fs::path(directory) / "playgrade-program.runtimeconfig.json",
                fmt::format(R"({{"runtimeOptions": {{"framework": )"
                            R"({{"name": "Microsoft.NETCore.App", "version": "{}"}}}}}})",
                            version));
  return {
      "dotnet",
      directory,
      fmt::format("for library in {}/*.dll; do set -- \"$@\" \"-r:$library\"; done\n"
                  "{} {} -nologo -noconfig -nostdlib -langversion:latest -unsafe -warn:0 "
                  "-define:PLAYGRADE -out:playgrade-program.dll \"$@\" {}{}",
                  io::shell_word(runtimes / version), io::shell_word(dotnet),
                  io::shell_word(root / "sdk" / newest_in(root / "sdk") / "Roslyn/bincore/csc.dll"),
                  shell_path(".playgrade/usings.cs", directory), files),
      {Tool::dotnet},
      {dotnet, "playgrade-program.dll"},
      "playgrade-program.dll"};
}

Recipe mono_recipe(const std::string& directory, const std::string& files) {
  return {"Mono",
          directory,
          "mcs -langversion:latest -unsafe -warn:0 -define:PLAYGRADE -r:System.Numerics "
          "-out:playgrade-program.exe" +
              files,
          {Tool::mono},
          {"mono", "playgrade-program.exe"},
          "playgrade-program.exe"};
}

}  // namespace

bool is_left_out_for_a_kit(const std::string& name, const std::string& text) {
  return has_extension(name, {".cs"}) && !csharp_platform_of(text).empty();
}

Recipes find_csharp_recipes(Sources& sources) {
  std::string projects;
  std::string platform;
  Names units;
  int left_out = 0;
  std::string advice;
  for (const std::string& name : sources.names()) {
    const std::string& text = sources.text(name);
    if (has_extension(name, {".csproj"})) projects += text;
    if (has_extension(name, {".xaml"})) platform = "WPF";
    if (!has_extension(name, {".cs"}) || is_beside_the_game(name, text)) continue;
    const std::string needs = csharp_platform_of(text);
    if (needs.empty()) units.push_back(name);
    if (!needs.empty()) ++left_out;
    if (platform.empty()) platform = needs;
    if (!needs.empty() && has_code(text, {"Kit.Serve"})) {
      advice = fmt::format("{} calls Kit.Serve, but has to do so from a file that does not use {}.",
                           sim::printable(name), needs);
    }
  }
  Names mains = units;
  std::erase_if(mains, [&](const std::string& name) { return !has_main(sources.text(name)); });
  const bool may_serve = std::ranges::any_of(units, [&](const std::string& name) {
    return contains(sim::lower_case(sources.text(name)), "playgrade");
  });
  const bool has_wpf = platform == "WPF" && is_installed(Tool::wpf);
  const auto has_any = [&](std::string_view extension) {
    return std::ranges::any_of(sources.names(),
                               [&](auto& name) { return has_extension(name, {extension}); });
  };
  const bool has_kit = !mains.empty() && may_serve;
  if (platform == "WPF" && !has_kit) {
    if (has_wpf) return {{wpf_recipe()}};
    if (!has_any(".trace")) return {{}, lacking(find_wpf())};
  }
  if (has_any(".unity") && !has_kit) {
    if (is_installed(Tool::unity)) return unity_recipes(sources);
    if (!has_any(".trace")) return {{}, lacking(find_unity())};
  }
  if (!platform.empty() && mains.empty()) return {{}, needing(platform, advice)};
  if (units.empty()) return {{}, {Build::Result::failed, "There are no C# sources but tests."}};

  const std::string directory = common_folder(units);
  std::string files;
  for (const std::string& unit : units) files += ' ' + shell_path(unit, directory);
  const bool has_dotnet = is_installed(Tool::dotnet);
  const bool is_modern = contains(projects, "Sdk=\"Microsoft.NET.Sdk");
  const bool implicit_usings = contains(projects, "<ImplicitUsings>enable");

  Recipes recipes;
  if (has_wpf) recipes.whole = wpf_recipe();
  if (!has_dotnet || (!is_modern && is_installed(Tool::mono))) {
    if (!has_dotnet) spell_out_for_mono(sources, units, implicit_usings);
    guard_swaps(sources, units);
    recipes.ways.push_back(mono_recipe(directory, files));
    if (is_modern) recipes.ways.back().needs = "a newer compiler";
  }
  if (has_dotnet) recipes.ways.push_back(dotnet_recipe(sources, directory, files, implicit_usings));
  for (Recipe& recipe : recipes.ways) {
    if (contains(projects, "<PackageReference")) recipe.needs = "packages from NuGet";
    if (!platform.empty()) recipe.needs = platform;
    if (left_out > 0)
      recipe.rescue = fmt::format("The sources that need {} were left out.", platform);
  }
  return recipes;
}

}  // namespace grading::builds
