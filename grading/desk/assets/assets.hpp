#pragma once

#include <string_view>

// The page's own files. They are compiled apart, so that an edit to the page rebuilds nothing else.
namespace grading::desk {

extern const std::string_view page_html;
extern const std::string_view page_script;
extern const std::string_view page_style;

}  // namespace grading::desk
