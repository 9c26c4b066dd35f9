#pragma once

#include <cstdlib>
#include <string>

namespace io {

// Empty if the variable is not set.
inline std::string environment(const char* name) {
  const char* value = std::getenv(name);
  return value ? value : "";
}

enum class UserFolder { data, cache };

// The path that the variable names, or else playgrade/NAME in that XDG folder. Empty if there is
// no home.
inline std::string user_path(const char* variable, UserFolder kind, const std::string& name) {
  if (std::string chosen = environment(variable); !chosen.empty()) return chosen;
  const bool is_data = kind == UserFolder::data;
  const std::string folder = environment(is_data ? "XDG_DATA_HOME" : "XDG_CACHE_HOME");
  // The XDG specification has a relative path ignored.
  if (folder.starts_with('/')) return folder + "/playgrade/" + name;
  const std::string home = environment("HOME");
  return home.empty() ? "" : home + (is_data ? "/.local/share" : "/.cache") + "/playgrade/" + name;
}

}  // namespace io
