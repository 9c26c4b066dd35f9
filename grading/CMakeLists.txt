find_package(date REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(intake REQUIRED IMPORTED_TARGET libarchive libutf8proc yaml-0.1)
find_library(libcsv csv REQUIRED)

add_subdirectory(sandbox)
add_subdirectory(source)

# What hosts and checks both build on.
playgrade_library(grading_core FOLDERS builds builds/platformio formats intake scene subjects
  PUBLIC grading_sandbox grading_source replays sim
  PRIVATE PkgConfig::intake PkgConfig::toml ${libcsv} nlohmann_json::nlohmann_json pugixml::pugixml)
playgrade_embed(grading_core cached_compile builds/cached_compile.sh)
playgrade_embed(grading_core conio_stand_in builds/standins/conio.h.in)
playgrade_embed(grading_core other_libc_stand_in builds/standins/other_libc.h.in)
playgrade_embed(grading_core windows_stand_in builds/standins/windows.h.in)
playgrade_embed(grading_core nano_chip_header builds/platformio/runtime/gd32vf103.h.in)
playgrade_embed(grading_core nano_last_resort builds/platformio/runtime/last_resort.c.in)
playgrade_embed(grading_core nano_newlib builds/platformio/runtime/newlib.c.in)
playgrade_embed(grading_core nano_stdio_header builds/platformio/runtime/stdio.h.in)
playgrade_embed(grading_core wine_registry builds/wine.reg)
playgrade_embed_folder(grading_core unity_builder builds/unity_builder)
playgrade_embed_folder(grading_core unity_engine hosts/unity/engine)
playgrade_embed_folder(grading_core wpf_builder builds/wpf_builder)
playgrade_embed_folder(grading_core wpf_probe hosts/wpf/probe)
playgrade_tests(grading_builds_tests FOLDER builds/tests LINK grading_core)
playgrade_tests(grading_scene_tests FOLDER scene/tests LINK grading_core)

add_subdirectory(hosts)

# What an assignment builds on. The hosts are private to it, so that no game can include one.
playgrade_library(grading_checks FOLDERS checks checks/loaders reading
  PUBLIC grading_core PRIVATE grading_hosts)
playgrade_embed(grading_checks csharp_kit kits/Playgrade.cs)
playgrade_embed(grading_checks cpp_kit kits/playgrade.hpp)
playgrade_embed(grading_checks window_words reading/words.toml)

# What a rubric's own checks see of a screen, and how they are played.
playgrade_library(grading_screen FOLDERS screen PUBLIC grading_checks PRIVATE PkgConfig::intake)
playgrade_embed(grading_screen reference_font ../firmware/screen/plain_font.c)
playgrade_library(grading_own FOLDERS own PUBLIC grading_screen PRIVATE grading_hosts)
playgrade_optimise_lightly(grading_own)
playgrade_embed(grading_own python_module own/python/playgrade.py)
playgrade_embed(grading_own python_runner own/python/runner.py)

playgrade_library(grading FOLDERS assignments batch goals gradebook reports rubric
  PUBLIC grading_checks grading_hosts grading_own
  PRIVATE date::date-tz pugixml::pugixml Threads::Threads
    PkgConfig::intake)
playgrade_see(grading PUBLIC grading/assignments)
playgrade_optimise_lightly(grading)
playgrade_embed(grading draft_checks rubric/draft/checks.py)
playgrade_embed(grading draft_rubric rubric/draft/rubric.toml)
playgrade_embed(grading autolab_makefile reports/bundles/autolab.mk)
foreach(script IN ITEMS autolab_run bundled_check gradescope_run gradescope_setup)
  playgrade_embed(grading ${script} reports/bundles/${script}.sh)
endforeach()
playgrade_tests(grading_batch_tests FOLDER batch/tests LINK grading)
playgrade_tests(grading_intake_tests FOLDER intake/tests LINK grading_core PkgConfig::intake)
playgrade_benchmarks(intake_bench FOLDER intake/bench LINK grading_core PkgConfig::intake)
playgrade_benchmarks(grading_batch_benchmarks FOLDER batch/bench LINK replays
  NEEDS playgrade playgrade-view sokoban_samples)
playgrade_tests(grading_rubric_tests FOLDER rubric/tests LINK grading)

if(BUILD_TESTING)
  playgrade_library(grading_harness FOLDERS checks/tests/harness PUBLIC grading GTest::gtest)
  target_compile_options(grading_harness PRIVATE -O0)
  target_compile_definitions(grading_harness PRIVATE PLAYGRADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
playgrade_tests(grading_checks_tests FOLDER checks/tests LINK grading_harness)
playgrade_tests(grading_own_tests FOLDER own/tests LINK grading_harness NEEDS firmware)
playgrade_benchmarks(python_bench FOLDER own/bench LINK grading)
playgrade_benchmarks(programs_bench FOLDER checks/bench LINK grading_html)

include(reports/html/html.cmake)
add_subdirectory(similar)
include(desk/desk.cmake)
include(fuzz/fuzzers.cmake)

# playgrade_program_assignment(NAME STARTER_FILE) makes grading_NAME from a folder and the
# folders in it, with embedded::NAME_rubric and embedded::NAME_starter, and
# grading_NAME_tests from its tests/.
function(playgrade_program_assignment name starter)
  playgrade_library(grading_${name} FOLDERS . checks explorer findings player reader scenarios
    PUBLIC grading_checks)
  playgrade_optimise_lightly(grading_${name})
  playgrade_embed(grading_${name} ${name}_rubric rubric.toml)
  playgrade_embed(grading_${name} ${name}_starter ${starter})
  playgrade_tests(grading_${name}_tests LINK grading_harness)
endfunction()

# The table of assignments. Each folder with a CMakeLists.txt makes a library grading_NAME.
file(GLOB assignment_lists CONFIGURE_DEPENDS assignments/*/CMakeLists.txt)
foreach(assignment_list IN LISTS assignment_lists)
  cmake_path(GET assignment_list PARENT_PATH folder)
  cmake_path(GET folder FILENAME assignment)
  add_subdirectory("${folder}")
  target_link_libraries(grading PUBLIC grading_${assignment})
endforeach()

playgrade_test_unseen(grading_hosts grading/assignments/pairs/table.hpp)
playgrade_test_unseen(grading_pairs grading/hosts/host.hpp)
playgrade_test_unseen(grading_pairs grading/assignments/wheel/spins.hpp)
