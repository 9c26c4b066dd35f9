#include "grading/builds/platformio/project_files.hpp"

#include <fnmatch.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "sim/core/text.hpp"

namespace grading::builds {
namespace {

std::string joined_path(const std::string& from, std::string path) {
  std::ranges::replace(path, '\\', '/');
  path = (std::filesystem::path(from) / path).lexically_normal();
  if (path.ends_with('/')) path.pop_back();
  return path == "." ? "" : path;
}

std::string as_prefix(const std::string& folder) {
  return folder.empty() ? folder : folder + '/';
}

// For fnmatch, which would take the brackets in a folder's name for a set of letters.
std::string escaped_pattern(const std::string& folder) {
  std::string pattern;
  for (const char letter : folder) {
    pattern += contains("[*?", {&letter, 1}) ? std::string{'[', letter, ']'} : std::string{letter};
  }
  return pattern;
}

}  // namespace

std::string resolved_path(const Sources& sources, const std::string& from, std::string path) {
  path = joined_path(from, std::move(path));
  const std::string wanted = sim::lower_case(path) + '/';
  std::string found = path;
  for (const std::string& name : sources.names()) {
    if ((name + '/').starts_with(path + '/')) return path;
    if (sim::lower_case(name + '/').starts_with(wanted)) found = name.substr(0, path.size());
  }
  return found;
}

Names files_under(const Sources& sources, const std::string& folder) {
  const std::string prefix = as_prefix(folder);
  return sources.where([&](const std::string& name) { return name.starts_with(prefix); });
}

Names files_matching(const Sources& sources, const std::string& folder,
                     const std::string& pattern) {
  std::string whole = joined_path(escaped_pattern(folder), pattern);
  if (whole.empty()) return sources.names();
  // "**/" is any number of folders, and so may be none.
  const std::size_t deep = whole.find("**/");
  if (deep != std::string::npos) whole.replace(deep, 3, "*/");
  const std::string shallow = deep == std::string::npos ? whole : std::string(whole).erase(deep, 2);
  constexpr int how = FNM_CASEFOLD | FNM_LEADING_DIR;
  return sources.where([&](const std::string& name) {
    return fnmatch(shallow.c_str(), name.c_str(), how | FNM_PATHNAME) == 0 ||
           (deep != std::string::npos && fnmatch(whole.c_str(), name.c_str(), how) == 0);
  });
}

Names filtered_sources(const Sources& sources, const std::string& folder,
                       const std::string& filter) {
  const std::string rules = filter.empty() ? "+<*>" : filter;
  std::set<std::string> chosen;
  for (std::size_t at = 0, end = 0; (at = rules.find('<', end + 1)) != std::string::npos &&
                                    (end = rules.find('>', at)) != std::string::npos;) {
    for (const auto& name : files_matching(sources, folder, rules.substr(at + 1, end - at - 1))) {
      if (rules[at - 1] == '-') chosen.erase(name);
      if (rules[at - 1] == '+' && (is_c_source(name) || is_assembly(name))) chosen.insert(name);
    }
  }
  return {chosen.begin(), chosen.end()};
}

bool is_assembly(const std::string& name) {
  return has_extension(name, {".s", ".sx", ".spp", ".asm"});
}

}  // namespace grading::builds
