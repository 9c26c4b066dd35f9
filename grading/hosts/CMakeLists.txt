pkg_check_modules(terminal REQUIRED IMPORTED_TARGET GLOBAL libutf8proc vterm)
playgrade_library(grading_hosts FOLDERS . console nano protocol qt unity wpf
  PUBLIC grading_core PRIVATE nlohmann_json::nlohmann_json PkgConfig::terminal)
playgrade_tests(grading_console_tests FOLDER console/tests LINK grading_hosts grading_checks)
playgrade_tests(grading_protocol_tests FOLDER protocol/tests LINK grading_hosts grading_checks)
playgrade_tests(grading_unity_tests FOLDER unity/tests LINK grading_hosts grading_checks)
playgrade_tests(grading_wpf_tests FOLDER wpf/tests LINK grading_hosts grading_checks)

# sandboxed_library(NAME [FOLDERS lib...]) builds the folders, split by commas, into a library
# that is loaded into students' programs, and embeds it as playgrade_NAME_start and
# playgrade_NAME_end. With no folder, those enclose nothing.
function(sandboxed_library name)
  set(libraries ${ARGN})
  set(contents "")
  set(made_from "")
  if(libraries)
    list(POP_FRONT libraries folders)
    string(REPLACE "," ";" folders "${folders}")
    playgrade_glob_sources(sources ${folders})
    add_library(${name} MODULE ${sources})
    playgrade_compile_in_batches(${name})
    playgrade_see_own_layer(${name} PRIVATE)
    target_link_libraries(${name} PRIVATE ${libraries} ${CMAKE_DL_LIBS})
    # It defines functions that the C library's fortified headers define too, and the sandbox has
    # no sanitizer's runtime.
    target_compile_options(${name} PRIVATE -O1 -U_FORTIFY_SOURCE -fvisibility=hidden -fno-sanitize=all)
    target_link_options(${name} PRIVATE -fno-sanitize=all -s -Wl,--as-needed)
    set(contents ".incbin \"$<TARGET_FILE:${name}>\"")
    set(made_from ${name})
  endif()
  set(image "${CMAKE_CURRENT_BINARY_DIR}/${name}_image")
  file(READ image.S.in template)
  string(CONFIGURE "${template}" source @ONLY)
  file(GENERATE OUTPUT "${image}.S" CONTENT "${source}")
  add_custom_command(OUTPUT "${image}.o"
    COMMAND "${CMAKE_C_COMPILER}" -c "${image}.S" -o "${image}.o" DEPENDS ${made_from} "${image}.S")
  target_sources(grading_hosts PRIVATE "${image}.o")
endfunction()

sandboxed_library(console_preload console/preload,clock)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS console/curses.terminfo)
execute_process(COMMAND tic -o "${CMAKE_CURRENT_BINARY_DIR}/terminfo" console/curses.terminfo
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}" COMMAND_ERROR_IS_FATAL ANY)
playgrade_embed_made(grading_hosts curses_terminfo "${CMAKE_CURRENT_BINARY_DIR}/terminfo/x/xterm")

option(PLAYGRADE_QT_PROBE "Play unmodified Qt programs, for each version of Qt that is installed" ON)
# Installing a version of Qt makes the next build look again.
file(GLOB installed_qts CONFIGURE_DEPENDS "/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE}/pkgconfig/Qt?Widgets.pc")
foreach(version IN ITEMS 5 6)
  if(PLAYGRADE_QT_PROBE)
    pkg_check_modules(qt${version} QUIET IMPORTED_TARGET GLOBAL Qt${version}Widgets)
  endif()
  if(PLAYGRADE_QT_PROBE AND qt${version}_FOUND)
    sandboxed_library(qt${version}_probe qt/probe,clock PkgConfig::qt${version})
    target_compile_definitions(qt${version}_probe PRIVATE QT_NO_KEYWORDS)
  else()
    sandboxed_library(qt${version}_probe)
  endif()
endforeach()

pkg_check_modules(bullet QUIET IMPORTED_TARGET bullet)
if(bullet_FOUND)
  sandboxed_library(unity_bullet unity/bullet PkgConfig::bullet)
else()
  sandboxed_library(unity_bullet)
endif()

add_executable(show_scenes EXCLUDE_FROM_ALL tools/show_scenes.cpp)
playgrade_see_own_layer(show_scenes PRIVATE)
target_link_libraries(show_scenes PRIVATE grading_hosts)
