#include "grading/builds/platformio/project.hpp"

#include <algorithm>

#include "grading/builds/platformio/project_files.hpp"
#include "io/charset.hpp"
#include "sim/core/error.hpp"
#include "sim/core/replaced.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

constexpr std::size_t largest_ini = 256 << 10;
constexpr int most_extra_configs = 20;

// What the gd32v platform compiles with, but for the chip's own flags and the warnings.
constexpr std::string_view platform_flags =
    "-Os -fsigned-char -ffunction-sections -fdata-sections -fno-common -std=gnu11 -std=gnu++17 "
    "-DUSE_STDPERIPH_DRIVER";

ProjectIni read_ini_files(const Sources& sources, const std::string& file) {
  ProjectIni ini;
  const auto read = [&](const std::string& name) {
    if (sources.text(name).size() > largest_ini) throw sim::InputError("it is larger than 256 KiB");
    ini.read(io::decode_text(sources.text(name), name));
  };
  read(file);
  int extras = 0;
  for (const std::string& pattern : ini.list("platformio", "extra_configs")) {
    for (const std::string& name : files_matching(sources, folder_of(file), pattern)) {
      if (++extras > most_extra_configs) throw sim::InputError("it has over 20 extra_configs");
      if (name != file) read(name);
    }
  }
  return ini;
}

bool is_for_the_chip(const ProjectIni& ini, const std::string& section) {
  const std::string target = ini.value(section, "platform") + ' ' + ini.value(section, "board");
  return contains_any(sim::lower_case(target), {"gd32v", "longan", "wio_lite"});
}

// A default one if it can be, and then one for the Longan Nano. Empty if none is for the chip.
std::string chosen_environment(const ProjectIni& ini) {
  Names sections = ini.environments();
  std::erase_if(sections, [&](const std::string& name) { return !is_for_the_chip(ini, name); });
  const Names defaults = ini.list("platformio", "default_envs");
  const auto best = std::ranges::min_element(sections, {}, [&](const std::string& section) {
    return std::tuple(std::ranges::find(defaults, section.substr(4)) - defaults.begin(),
                      !contains(ini.value(section, "board"), "longan"),
                      ini.value(section, "build_type") == "debug");
  });
  return best == sections.end() ? "" : *best;
}

class ProjectReader {
 public:
  ProjectReader(const Sources& sources, const std::string& file)
      : sources_(sources),
        ini_(read_ini_files(sources, file)),
        project_{folder_of(file), chosen_environment(ini_)} {}

  PlatformioProject read() && {
    const std::string framework = option("framework");
    project_.uses_vendor_library = !framework.empty();
    if (ini_.environments().empty()) {
      project_.needs = "an [env:NAME] section in its platformio.ini";
    } else if (project_.environment.empty()) {
      project_.needs = "a platform other than the Longan Nano's";
    } else if (!framework.empty() && framework != "gd32vf103-sdk") {
      project_.needs = "the framework " + sim::excerpt(framework);
    }
    if (!project_.needs.empty()) return std::move(project_);
    if (!option("extra_scripts").empty()) project_.goes_without = "its extra_scripts to be run";

    const std::string source_folder = path(folder_setting("src"));
    project_.flags.include_folders = {path(folder_setting("include")), source_folder};
    read_flags();
    ProjectFlags own;
    add_flags(own, option("build_src_flags"));
    std::ranges::copy(own.include_folders, std::back_inserter(project_.flags.include_folders));
    project_.parts.push_back(
        {filtered_sources(sources_, source_folder, option("build_src_filter")), own.compile});

    Names library_folders{path(folder_setting("lib"))};
    for (const std::string& section : {project_.environment, std::string("platformio")}) {
      for (const std::string& folder : ini_.list(section, "lib_extra_dirs")) {
        library_folders.push_back(path(with_variables(folder)));
      }
    }
    add_project_libraries(project_, sources_, ini_, library_folders);
    return std::move(project_);
  }

 private:
  std::string path(const std::string& written) const {
    return resolved_path(sources_, project_.folder, written);
  }

  std::string folder_setting(const std::string& kind) const {
    return sim::replaced(ini_.value("platformio", kind + "_dir", kind), "$PROJECT_DIR", ".");
  }

  std::string with_variables(std::string text) const {
    const std::string name = project_.environment.substr(project_.environment.find(':') + 1);
    for (const auto& [variable, value] : {std::pair{"$PROJECT_DIR", std::string(".")},
                                          {"$PROJECT_SRC_DIR", folder_setting("src")},
                                          {"$PROJECTSRC_DIR", folder_setting("src")},
                                          {"$PROJECT_INCLUDE_DIR", folder_setting("include")},
                                          {"$BUILD_DIR", ".playgrade"},
                                          {"$PIOENV", name},
                                          {"$UNIX_TIME", "0"}}) {
      text = sim::replaced(text, variable, value);
    }
    return text;
  }

  std::string option(const std::string& name, const std::string& otherwise = {}) const {
    return with_variables(ini_.value(project_.environment, name, otherwise));
  }

  void add_flags(ProjectFlags& flags, const std::string& text) {
    std::string plain;
    for (const std::string_view line : sim::split_lines(text)) {
      if (line.starts_with('!')) {
        project_.goes_without = "the command in its flags to be run";
      } else {
        (plain += line) += '\n';
      }
    }
    flags.add(plain, sources_, project_.folder, project_.folder);
  }

  // A framework's flags follow the project's, so -O2 counts only with `build_unflags = -Os`.
  void read_flags() {
    ProjectFlags& flags = project_.flags;
    const std::string platform = std::string(platform_flags) +
                                 " -DHXTAL_VALUE=" + option("board_build.hxtal_value", "8000000") +
                                 'U';
    const std::string own = option("board_build.extra_flags") + '\n' + option("build_flags");
    add_flags(flags, "-DPLATFORMIO=60100");
    add_flags(flags, project_.uses_vendor_library ? own + '\n' + platform : platform + '\n' + own);
    if (option("build_type") == "debug") {
      add_flags(flags, "-D__PLATFORMIO_BUILD_DEBUG__ " + option("debug_build_flags", "-Og"));
    }
    ProjectFlags unwanted;
    add_flags(unwanted, option("build_unflags"));
    for (const std::string& gone : unwanted.compile) {
      std::erase_if(flags.compile, [&](const std::string& flag) {
        return flag == gone || (gone.starts_with("-D") && flag.starts_with(gone + '='));
      });
    }
    const std::string script = option("board_build.ldscript");
    if (flags.linker_script.empty() && !script.empty()) flags.linker_script = path(script);
  }

  const Sources& sources_;
  ProjectIni ini_;
  PlatformioProject project_;
};

}  // namespace

PlatformioProject read_platformio_project(const Sources& sources, const std::string& ini_file) {
  return ProjectReader(sources, ini_file).read();
}

Names nano_projects(const Sources& sources, Names ini_files) {
  const Names all = ini_files;
  // Such as a library's example, or a copy of the starter that was left inside the project.
  const auto is_inside_another = [&](const std::string& file) {
    return std::ranges::any_of(all, [&](const std::string& other) {
      const std::string folder = folder_of(other);
      return folder != folder_of(file) && (folder.empty() || file.starts_with(folder + '/'));
    });
  };
  const auto is_for_another_chip = [&](const std::string& file) {
    try {
      return chosen_environment(read_ini_files(sources, file)).empty();
    } catch (const sim::InputError&) {
      return false;  // The build will say what is wrong with it.
    }
  };
  std::erase_if(ini_files, is_inside_another);
  if (!std::ranges::all_of(ini_files, is_for_another_chip)) {
    std::erase_if(ini_files, is_for_another_chip);
  }
  return ini_files;
}

}  // namespace grading::builds
