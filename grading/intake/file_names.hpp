#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/text.hpp"

// What a name says of a file or a folder among those handed in.
namespace grading {

// Both ignore case.
inline bool has_extension(const std::filesystem::path& path,
                          const std::vector<std::string_view>& extensions) {
  return sim::index_of(extensions, path.extension().string()).has_value();
}

inline bool is_named(const std::filesystem::path& path,
                     const std::vector<std::string_view>& names) {
  return sim::index_of(names, path.filename().string()).has_value();
}

// Whether the path is `end`, with or without folders before it.
inline bool ends_in(const std::string& path, std::string_view end) {
  return ('/' + path).ends_with('/' + std::string(end));
}

// Checking one's own folder leaves results in it.
inline bool holds_results(const std::filesystem::path& folder) {
  std::error_code unreadable;
  return std::filesystem::exists(folder / "gradebook.db", unreadable);
}

}  // namespace grading
