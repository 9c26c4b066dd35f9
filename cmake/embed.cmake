# playgrade_embed(TARGET NAME FILE) compiles a data file into a target, so that the installed
# program needs nothing beside it. Include "embedded/NAME.hpp" and read `embedded::NAME`.
function(playgrade_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  playgrade_embed_made(${target} ${name} "${file}")
endfunction()

# The same for a file that CMake itself has just made.
function(playgrade_embed_made target name file)
  file(READ "${file}" hex HEX)
  file(SIZE "${file}" size)
  string(REGEX REPLACE "(..)" "\\\\x\\1" bytes "${hex}")
  file(CONFIGURE OUTPUT "${CMAKE_CURRENT_BINARY_DIR}/generated/embedded/${name}.hpp" @ONLY CONTENT
"#pragma once
#include <string_view>
namespace embedded {
inline constexpr std::string_view @name@{\"@bytes@\", @size@};
}
")
  target_include_directories(${target} SYSTEM PRIVATE "${CMAKE_CURRENT_BINARY_DIR}/generated")
endfunction()
