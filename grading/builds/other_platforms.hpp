#pragma once

#include <string>
#include <string_view>

// What the libraries of Windows and macOS have, and Linux's lack.
namespace grading::builds {

// "Win32" or "macOS's library" for a name of theirs, by its spelling or its form. Else empty.
std::string platform_with_name(const std::string& name);
std::string platform_with_header(const std::string& header);
// "Win32" if the compiler's message is about a call that is right on that platform. Else empty.
std::string platform_with_form(const std::string& error);

// Whether it is spelt as the C libraries spell their functions, such as `strnstr` or `getprogname`.
bool looks_like_c_library(const std::string& name);

// The macro that switches on our stand-in for this name; empty if there is none.
std::string stand_in_switch(const std::string& name);
std::string_view stand_ins();

}  // namespace grading::builds
