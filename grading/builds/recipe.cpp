#include "grading/builds/recipe.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/platformio/project.hpp"
#include "grading/builds/qt.hpp"
#include "grading/source/includes.hpp"
#include "grading/source/uses.hpp"
#include "io/shell.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

namespace fs = std::filesystem;
using enum Build::Result;

std::string file_name(const std::string& path) {
  return fs::path(path).filename();
}

Recipe platformio_recipe(const std::string& file) {
  // PlatformIO writes locks and state beside its packages, so it gets a home of links to them.
  Recipe recipe{"PlatformIO",
                folder_of(file),
                fmt::format("export PLATFORMIO_CORE_DIR=\"$HOME/core\"\n"
                            "for part in boards lib packages platforms; do\n"
                            "  mkdir -p \"$HOME/core/$part\"\n"
                            "  for item in {}/$part/*; do\n"
                            "    [ ! -e \"$item\" ] || ln -s \"$item\" \"$HOME/core/$part/\"\n"
                            "  done\n"
                            "done\n"
                            "[ -n \"$(ls \"$HOME/core/platforms\")\" ] && {} run -j 1",
                            io::shell_word(platformio_home()),
                            io::shell_word(find_toolchain(Tool::platformio).program)),
                {Tool::platformio}};
  recipe.project_file = file;
  return recipe;
}

Recipe cmake_recipe(const std::string& file) {
  return {"CMake",
          folder_of(file),
          "cmake -S . -B playgrade-build -Wno-dev && make -C playgrade-build -k -s",
          {Tool::cmake, Tool::make}};
}

Recipe make_recipe(const std::string& file) {
  return {
      "Make", folder_of(file), "make -k -s -f " + io::shell_word(file_name(file)), {Tool::make}};
}

// Unoptimised, as in an IDE: a slip such as a missing `return` then does what the student saw.
void add_qmake_recipes(const std::string& file, const Sources& sources, std::vector<Recipe>& ways) {
  const std::string resources = quick_resources(sources);
  for (const Tool qt : {Tool::qt5, Tool::qt6}) {
    if (!is_installed(qt) && (qt == Tool::qt6 || is_installed(Tool::qt6))) continue;
    Recipe recipe{
        "qmake",
        folder_of(file),
        fmt::format("{0} {1} -o Makefile.{2} -after QMAKE_CXXFLAGS_RELEASE=-O0 "
                    "OBJECTS_DIR=.{2} MOC_DIR=.{2} RCC_DIR=.{2} UI_DIR=.{2} "
                    "CONFIG-=lrelease CONFIG-=embed_translations {3} && "
                    "make -k -s -f Makefile.{2}",
                    io::shell_word(find_toolchain(qt).program), shell_path(file, folder_of(file)),
                    qt == Tool::qt5 ? "qt5" : "qt6", resources),
        {qt, Tool::make, Tool::cpp}};
    if (contains(sources.text(file), "lrelease")) {
      recipe.rescue = "Translations were left out, as the game runs untranslated.";
    }
    if (!is_installed(Tool::qt6) &&
        contains_any(sources.text(file + ".user"), {"Qt 6.", "Qt_6_"})) {
      recipe.needs = "Qt 6";
    }
    ways.push_back(std::move(recipe));
  }
}

bool is_included(const std::string& name, const Sources& sources) {
  const std::string own_name = file_name(name);
  const auto names_it = [&](std::string_view header) {
    return fs::path(header).filename() == own_name;
  };
  return std::ranges::any_of(sources.names(), [&](const std::string& other) {
    const std::string& text = sources.text(other);
    return other != name && (is_c_source(other) || is_c_header(other)) &&
           contains(text, own_name) && std::ranges::any_of(source::includes_in(text), names_it);
  });
}

// Narrows a choice, unless that would leave nothing.
template <class Predicate>
void prefer(Names& names, Predicate wanted) {
  if (std::ranges::any_of(names, wanted)) {
    std::erase_if(names, [&](const std::string& name) { return !wanted(name); });
  }
}

void add_loose_qt_recipes(Sources& sources, const Names& units, std::vector<Recipe>& ways) {
  std::string project = "QT += widgets\nCONFIG += c++17\nTARGET = program\n";
  const auto list = [&](std::string_view variable, const Names& names) {
    for (const std::string& name : names) project += fmt::format("{} += \"{}\"\n", variable, name);
  };
  list("SOURCES", units);
  list("HEADERS", sources.where(is_c_header));
  list("FORMS", sources.where([](const auto& name) { return has_extension(name, {".ui"}); }));
  list("RESOURCES", sources.where([](const auto& name) { return has_extension(name, {".qrc"}); }));
  sources.write(".playgrade.pro", project);
  add_qmake_recipes(".playgrade.pro", sources, ways);
}

Recipe compiler_recipe(const Names& units) {
  Recipe recipe{"sources", common_folder(units), "", {Tool::cpp}};
  std::string c_files;
  std::string cpp_files;
  for (const std::string& unit : units) {
    (unit.ends_with(".c") ? c_files : cpp_files) += ' ' + shell_path(unit, recipe.directory);
  }
  recipe.script = fmt::format("{} -I. -x c{} -x c++{} -pthread -lm -o playgrade-program",
                              cpp_files.empty() ? "gcc" : "g++", c_files, cpp_files);
  return recipe;
}

// Every source but those that another includes and those with some other program's main().
void add_loose_recipes(Sources& sources, Recipes& recipes) {
  Names units = sources.where(
      [&](const std::string& name) { return is_c_source(name) && !is_included(name, sources); });
  Names mains = units;
  std::erase_if(mains, [&](const std::string& name) { return !defines_main(sources.text(name)); });
  Names chosen = mains;
  prefer(chosen, [](const std::string& name) { return !looks_like_test(name); });
  prefer(chosen, [](const std::string& name) {
    return sim::lower_case(fs::path(name).stem().string()) == "main";
  });
  if (chosen.size() > 1) {
    recipes.otherwise = {undecided,
                         fmt::format("There is no build file, and {} and {} both have a "
                                     "main(); give the hint `build.command`.",
                                     sim::printable(chosen[0]), sim::printable(chosen[1]))};
    return;
  }
  std::erase_if(units, [&](const std::string& name) {
    return std::ranges::count(mains, name) > std::ranges::count(chosen, name);
  });
  if (units.empty()) return;
  const bool uses_qt = std::ranges::any_of(sources.names(), [&](const std::string& name) {
    return contains_any(sources.text(name), {"<QApplication>", "<QCoreApplication>", "<QtWidgets"});
  });
  if (uses_qt) {
    add_loose_qt_recipes(sources, units, recipes.ways);
  } else {
    recipes.ways.push_back(compiler_recipe(units));
  }
}

void add_script_recipe(const Sources& sources, Recipes& recipes) {
  Names scripts = sources.where([](const std::string& name) { return name.ends_with(".py"); });
  prefer(scripts, [](const std::string& name) { return is_named(name, {"main.py"}); });
  if (scripts.size() > 1) {
    recipes.otherwise = {undecided, "There are several scripts; give the hint `build.run`."};
  } else if (!scripts.empty()) {
    const std::string name = file_name(scripts[0]);
    recipes.ways.push_back({"script",
                            folder_of(scripts[0]),
                            "python3 -m py_compile " + io::shell_word("./" + name),
                            {Tool::python},
                            {"python3", "-u", "./" + name},
                            name});
  }
}

// The submission's own build files, the nearest to its top first.
Recipes own_recipes(const Sources& sources, BuildTarget::Product product) {
  const auto rank = [&](const std::string& name) {
    if (is_named(name, {"platformio.ini"}))
      return product == BuildTarget::Product::firmware ? 0 : -1;
    if (name.ends_with(".pro")) return 1;
    if (file_name(name) == "CMakeLists.txt") return 2;
    return is_makefile(name) ? 3 : -1;
  };
  Names files = sources.where([&](const std::string& name) { return rank(name) >= 0; });
  prefer(files, [&](const std::string& name) { return rank(name) == 0; });
  prefer(files, [](const std::string& name) { return !looks_like_test(name); });
  if (files.empty()) return {};
  const bool is_platformio = rank(files[0]) == 0;
  if (is_platformio) files = nano_projects(sources, files);
  const std::string folder = folder_of(files[0]);
  const auto depth = std::ranges::count(files[0], '/');
  const auto rival = std::ranges::find_if(files, [&](const std::string& name) {
    // A course's repository keeps its labs and its projects at any depth.
    return (is_platformio || std::ranges::count(name, '/') == depth) && folder_of(name) != folder;
  });
  if (rival != files.end()) {
    return {{},
            {undecided, fmt::format("There are several projects, such as {} and {}; give the "
                                    "hint `build.folder`.",
                                    sim::printable(files[0]), sim::printable(*rival))}};
  }
  prefer(files, [&](const std::string& name) { return folder_of(name) == folder; });
  std::ranges::stable_sort(files, {}, rank);
  Recipes recipes;
  for (const std::string& file : files) {
    if (rank(file) == 0) return {{platformio_recipe(file)}};
    if (rank(file) == 1) add_qmake_recipes(file, sources, recipes.ways);
    if (rank(file) == 2) recipes.ways.push_back(cmake_recipe(file));
    if (rank(file) == 3) recipes.ways.push_back(make_recipe(file));
  }
  return recipes;
}

// Inside any folders that merely wrap the submission, unless the commands name them.
std::string top_folder(const Sources& sources, const BuildSettings& settings) {
  const std::string commands = ' ' + settings.command + ' ' + settings.run + ' ';
  fs::path top;
  for (const fs::path& part : fs::path(common_folder(sources.names()))) {
    const std::string name = part;
    if (contains_any(commands, {name + '/', "cd " + name, "-C " + name, ' ' + name + " -"})) break;
    top /= part;
  }
  return top;
}

Build nothing_to_build(const Sources& sources) {
  if (const Names archives = sources.where(is_archive); !archives.empty()) {
    return {undecided, fmt::format("There are no sources, only an archive ({}); unpack it.",
                                   sim::printable(archives[0]))};
  }
  const Names others = sources.where([](const std::string& name) {
    return has_extension(name, {".exe", ".fs", ".go", ".jar", ".java", ".js", ".kt", ".rs",
                                ".swift", ".unitypackage", ".vb"});
  });
  if (others.empty()) return {failed, "There are no C, C++ or C# sources to build."};
  return {undecided, fmt::format("There are no C, C++ or C# sources; if {} is the program, give "
                                 "the hints `build.command` and `build.run`.",
                                 sim::printable(others[0]))};
}

}  // namespace

Recipes find_recipes(Sources& sources, const BuildSettings& settings,
                     BuildTarget::Product product) {
  if (!settings.command.empty()) {
    return {{{"rubric", top_folder(sources, settings), settings.command}}};
  }
  const auto count = [&](auto wanted) { return sources.where(wanted).size(); };
  if (product == BuildTarget::Product::program && count([](const std::string& name) {
                                                    return has_extension(name, {".cs"});
                                                  }) > count(is_c_source)) {
    return find_csharp_recipes(sources);
  }
  Recipes recipes = own_recipes(sources, product);
  if (!recipes.otherwise.message.empty()) return recipes;
  if (product == BuildTarget::Product::firmware) {
    recipes.otherwise = {undecided,
                         "The sources have no platformio.ini, CMakeLists.txt or Makefile."};
    return recipes;
  }
  recipes.otherwise = nothing_to_build(sources);
  if (count(is_c_source) > 0) {
    add_loose_recipes(sources, recipes);
  } else if (recipes.ways.empty() && !settings.run.empty()) {
    recipes.ways.push_back({"rubric", top_folder(sources, settings), "true"});
  } else if (recipes.ways.empty()) {
    add_script_recipe(sources, recipes);
  }
  return recipes;
}

Build needing(const std::string& needs, const std::string& detail) {
  return {.result = unsupported,
          .message = fmt::format("It needs {}, so it could not be built here and a person must try "
                                 "it.{}{}",
                                 needs, detail.empty() ? "" : " ", detail),
          .needs = needs};
}

Build lacking(const Toolchain& toolchain) {
  return {missing_toolchain,
          fmt::format("{} is not installed; install {}.", toolchain.name, toolchain.install)};
}

std::string shell_path(const std::string& name, const std::string& directory) {
  const std::string path = fs::path(name).lexically_relative(directory);
  return io::shell_word(path.starts_with('-') || path.starts_with('@') ? "./" + path : path);
}

bool defines_main(const std::string& text) {
  return !source::uses_in(text, {"int main(", "void main(", "auto main("}).empty();
}

bool looks_like_test(const std::string& path) {
  return std::ranges::any_of(fs::path(path), [](const fs::path& part) {
    const std::string stem = part.stem();
    return stem.starts_with("test") || stem.starts_with("Test") || stem.ends_with("Test") ||
           contains_any(stem, {"_test", "-test", "Tests"});
  });
}

std::string common_folder(const Names& names) {
  std::string folder = names.empty() ? "" : folder_of(names[0]);
  for (const std::string& name : names) {
    while (!folder.empty() && !name.starts_with(folder + '/')) folder = folder_of(folder);
  }
  return folder;
}

}  // namespace grading::builds
