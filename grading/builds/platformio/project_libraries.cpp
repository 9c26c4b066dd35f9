// The libraries that a project keeps in lib/, chosen as PlatformIO's dependency finder chooses
// them.

#include <algorithm>
#include <filesystem>
#include <nlohmann/json.hpp>
#include <set>

#include "grading/builds/platformio/project.hpp"
#include "grading/builds/platformio/project_files.hpp"
#include "grading/source/includes.hpp"
#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

struct ProjectLibrary {
  std::string folder;
  std::string name;
  ProjectFlags flags;
  ProjectPart part;
  bool is_used = false;
};

// A manifest gives flags and filters as one text or as a list of them.
std::string manifest_text(const nlohmann::json& object, const char* key) {
  std::string text;
  if (!object.contains(key)) return text;
  for (const nlohmann::json& item : object[key]) {
    if (item.is_string()) text += (text.empty() ? "" : " ") + item.get<std::string>();
  }
  return text;
}

ProjectLibrary read_project_library(const Sources& sources, const std::string& folder,
                                    const std::string& project) {
  using nlohmann::json;
  const auto inside = [&](const std::string& path) { return resolved_path(sources, folder, path); };
  const json manifest = json::parse(sources.text(inside("library.json")), nullptr, false);
  const json none;
  const json& build = manifest.contains("build") ? manifest["build"] : none;
  const auto setting = [&](const char* key, const std::string& usual) {
    const std::string written = manifest_text(build, key);
    if (!written.empty()) return inside(written);
    return files_under(sources, inside(usual)).empty() ? folder : inside(usual);
  };
  ProjectLibrary library{folder, manifest_text(manifest, "name")};
  const std::string source_folder = setting("srcDir", "src");
  library.flags.include_folders = {setting("includeDir", "include"), source_folder};
  library.flags.add(manifest_text(build, "flags"), sources, folder, project);
  std::string filter = manifest_text(build, "srcFilter");
  if (filter.empty()) filter = "+<*> -<example> -<examples> -<test> -<tests>";
  library.part = {filtered_sources(sources, source_folder, filter), library.flags.compile,
                  !build.contains("libArchive") || build["libArchive"] != false};
  return library;
}

std::set<std::string> folders_in(const Sources& sources, const Names& parents) {
  std::set<std::string> folders;
  for (const std::string& parent : parents) {
    for (const std::string& name : files_under(sources, parent)) {
      const std::size_t end = name.find('/', parent.size() + 1);
      if (end != std::string::npos) folders.insert(name.substr(0, end));
    }
  }
  return folders;
}

// `lib_deps` may say "owner/Name @ 1.2", "file://../Name" or "https://host/Name.git".
bool is_library_called(const ProjectLibrary& library, const std::string& written) {
  std::string name(sim::trimmed(std::string_view(written).substr(0, written.find_first_of("@#="))));
  if (name.ends_with(".git")) name.resize(name.size() - 4);
  name.erase(0, name.rfind('/') + 1);
  return is_named(library.folder, {name}) || (!name.empty() && library.name == name);
}

std::string header_in(const Sources& sources, const Names& folders, const std::string& header) {
  for (const std::string& folder : folders) {
    if (std::string name = resolved_path(sources, folder, header); sources.has(name)) return name;
  }
  return {};
}

// Marks each library that is reached by a chain of #include lines from `waiting`.
void follow_includes(Names waiting, const Sources& sources, const Names& include_folders,
                     std::vector<ProjectLibrary>& libraries) {
  Names folders = include_folders;
  for (const ProjectLibrary& library : libraries) {
    std::ranges::copy(library.flags.include_folders, std::back_inserter(folders));
  }
  std::set<std::string> seen;
  while (!waiting.empty()) {
    const std::string file = waiting.back();
    waiting.pop_back();
    if (file.empty() || !seen.insert(file).second) continue;
    for (ProjectLibrary& library : libraries) {
      if (library.is_used || !file.starts_with(library.folder + '/')) continue;
      library.is_used = true;
      std::ranges::copy(library.part.files, std::back_inserter(waiting));
    }
    for (const std::string_view written : source::includes_in(sources.text(file))) {
      const std::string header(written);
      const std::string beside = header_in(sources, {folder_of(file)}, header);
      waiting.push_back(beside.empty() ? header_in(sources, folders, header) : beside);
    }
  }
}

}  // namespace

void add_project_libraries(PlatformioProject& project, const Sources& sources,
                           const ProjectIni& ini, const Names& folders) {
  const Names wanted = ini.list(project.environment, "lib_deps");
  std::set<std::string> places = folders_in(sources, folders);
  for (const std::string& name : wanted) {
    const std::size_t scheme = name.find("://");
    const std::string place = resolved_path(
        sources, project.folder, scheme == std::string::npos ? name : name.substr(scheme + 3));
    if (contains(name, "/") && !files_under(sources, place).empty()) places.insert(place);
  }
  std::vector<ProjectLibrary> libraries;
  libraries.reserve(places.size());
  for (const std::string& place : places) {
    libraries.push_back(read_project_library(sources, place, project.folder));
  }
  for (const std::string& name : ini.list(project.environment, "lib_ignore")) {
    std::erase_if(libraries, [&](const auto& library) { return is_library_called(library, name); });
  }
  Names start = project.parts.front().files;
  for (const std::string& name : wanted) {
    const auto found = std::ranges::find_if(
        libraries, [&](const ProjectLibrary& library) { return is_library_called(library, name); });
    if (found == libraries.end()) {
      project.goes_without = "the library " + sim::excerpt(name) + " to be downloaded";
    } else {
      std::ranges::copy(found->part.files, std::back_inserter(start));
    }
  }
  if (libraries.empty()) return;
  follow_includes(std::move(start), sources, project.flags.include_folders, libraries);

  const std::string archives = ini.value(project.environment, "lib_archive");
  for (ProjectLibrary& library : libraries) {
    if (!library.is_used) continue;
    ProjectFlags& flags = project.flags;
    std::ranges::copy(library.flags.include_folders, std::back_inserter(flags.include_folders));
    std::ranges::copy(library.flags.link, std::back_inserter(flags.link));
    if (sim::index_of({"no", "false", "0", "off"}, archives)) library.part.is_archive = false;
    // With `src_dir = .`, a library's files are among the project's own.
    std::erase_if(library.part.files, [&](const std::string& file) {
      return std::ranges::binary_search(project.parts.front().files, file);
    });
    if (!library.part.files.empty()) project.parts.push_back(std::move(library.part));
  }
}

}  // namespace grading::builds
