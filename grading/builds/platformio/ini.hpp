#pragma once

#include <map>
#include <optional>
#include <string>
#include <string_view>

#include "grading/builds/sources.hpp"

namespace grading::builds {

// A platformio.ini, read as PlatformIO reads it: Python's dialect of INI, in which a deeper indent
// continues a value, with `extends`, the common [env] and ${section.option}.
class ProjectIni {
 public:
  // A later file's options replace an earlier one's. Throws InputError past a limit.
  void read(std::string_view text);

  // The sections "env:NAME", in the order written.
  Names environments() const;

  // Throw InputError for options that refer to each other without end, or past a limit.
  std::string value(const std::string& section, const std::string& option,
                    const std::string& otherwise = {}) const;
  Names list(const std::string& section, const std::string& option) const;

 private:
  void count_search(std::string_view text) const;
  std::optional<std::string> written(const std::string& section, const std::string& option) const;
  std::string expanded(const std::string& section, const std::string& text, int& steps) const;

  Names order_;
  std::map<std::string, std::map<std::string, std::string>> sections_;
  mutable std::size_t bytes_searched_ = 0;
};

// A line of flags as a shell would split it, but that a Windows path keeps its backslashes.
Names split_flags(std::string_view line);

}  // namespace grading::builds
