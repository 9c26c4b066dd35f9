#pragma once

#include <string>

namespace grading::desk {

// A hints file's text with one hint set, and all else, comments too, as it was. `table` may be
// empty, and `value` is TOML.
std::string with_hint(const std::string& text, const std::string& table, const std::string& name,
                      const std::string& value);

std::string toml_string(const std::string& text);

}  // namespace grading::desk
