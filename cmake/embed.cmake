# playgrade_embed(TARGET NAME FILE) compiles a data file into a target, so that the installed
# program needs nothing beside it. Include "embedded/NAME.hpp" and read `embedded::NAME`.
function(playgrade_embed target name file)
  cmake_path(ABSOLUTE_PATH file)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${file}")
  playgrade_embed_made(${target} ${name} "${file}")
endfunction()

# Compiles a file that CMake itself has just made into a target, as `embedded::NAME`.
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

# playgrade_embed_folder(TARGET NAME FOLDER) compiles a folder into a target as a tar archive, between
# the symbols playgrade_NAME_start and playgrade_NAME_end.
function(playgrade_embed_folder target name folder)
  cmake_path(ABSOLUTE_PATH folder)
  file(GLOB_RECURSE files CONFIGURE_DEPENDS RELATIVE "${folder}" "${folder}/*")
  list(TRANSFORM files PREPEND "${folder}/" OUTPUT_VARIABLE paths)
  set(image "${CMAKE_CURRENT_BINARY_DIR}/${name}_image")
  set(contents ".incbin \"${image}.tar\"")
  configure_file("${PROJECT_SOURCE_DIR}/grading/hosts/image.S.in" "${image}.S" @ONLY)
  add_custom_command(OUTPUT "${image}.o"
    COMMAND "${CMAKE_COMMAND}" -E tar cf "${image}.tar" --mtime=2000-01-01 --format=gnutar ${files}
    COMMAND "${CMAKE_C_COMPILER}" -c "${image}.S" -o "${image}.o"
    WORKING_DIRECTORY "${folder}" DEPENDS ${paths} "${image}.S")
  target_sources(${target} PRIVATE "${image}.o")
endfunction()
