find_program(esbuild esbuild REQUIRED)

# playgrade_typescript(TARGET NAME ENTRY [ESBUILD_OPTION...]) bundles a TypeScript file with all that
# it imports, and embeds the result: `embedded::NAME_script`, and `embedded::NAME_style` if it imports
# any CSS. An import may name a file from the project's root, or one of Debian's libraries. Types are
# checked by `./dev lint`, so a build needs no Node.js.
function(playgrade_typescript target name entry)
  cmake_path(ABSOLUTE_PATH entry)
  set(output "${CMAKE_CURRENT_BINARY_DIR}/bundled/${name}")
  file(REMOVE "${output}.css")
  execute_process(
    COMMAND "${CMAKE_COMMAND}" -E env NODE_PATH=/usr/share/nodejs:/usr/share/javascript
      "${esbuild}" "${entry}" --bundle --minify --target=es2019 --log-level=warning
      "--outfile=${output}.js" "--metafile=${output}.json" ${ARGN}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)

  # It takes milliseconds, so it is done again whenever an input changes and CMake runs.
  file(READ "${output}.json" summary)
  string(JSON count LENGTH "${summary}" inputs)
  math(EXPR last "${count} - 1")
  foreach(index RANGE ${last})
    string(JSON input MEMBER "${summary}" inputs ${index})
    cmake_path(ABSOLUTE_PATH input BASE_DIRECTORY "${PROJECT_SOURCE_DIR}" NORMALIZE)
    if(EXISTS "${input}")
      set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${input}")
    endif()
  endforeach()

  playgrade_embed_made(${target} ${name}_script "${output}.js")
  if(EXISTS "${output}.css")
    playgrade_embed_made(${target} ${name}_style "${output}.css")
  endif()
endfunction()
