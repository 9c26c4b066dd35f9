find_package(date REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(toml REQUIRED IMPORTED_TARGET tomlplusplus)
pkg_check_modules(intake REQUIRED IMPORTED_TARGET libarchive libutf8proc uchardet yaml-0.1)
find_library(libcsv csv REQUIRED)

add_subdirectory(sandbox)

# What an assignment builds on.
playgrade_library(grading_checks FOLDERS builds checks intake subjects subjects/protocol
  PUBLIC grading_sandbox replays sim
  PRIVATE PkgConfig::intake ${libcsv} nlohmann_json::nlohmann_json pugixml::pugixml)
playgrade_embed(grading_checks conio_stand_in builds/standins/conio.h.in)
playgrade_embed(grading_checks other_libc_stand_in builds/standins/other_libc.h.in)
playgrade_embed(grading_checks windows_stand_in builds/standins/windows.h.in)
playgrade_tests(grading_builds_tests FOLDER builds/tests LINK grading_checks)

playgrade_library(grading FOLDERS assignments assignments/goals batch gradebook reports rubric
  PUBLIC grading_checks
  PRIVATE date::date-tz PkgConfig::toml pugixml::pugixml Threads::Threads
    PkgConfig::intake)
playgrade_optimise_lightly(grading)
playgrade_embed(grading autolab_makefile reports/bundles/autolab.mk)
foreach(script IN ITEMS autolab_run bundled_check gradescope_run gradescope_setup)
  playgrade_embed(grading ${script} reports/bundles/${script}.sh)
endforeach()
playgrade_tests(grading_batch_tests FOLDER batch/tests LINK grading)
playgrade_tests(grading_intake_tests FOLDER intake/tests LINK grading_checks PkgConfig::intake)
playgrade_benchmarks(intake_bench FOLDER intake/bench LINK grading_checks PkgConfig::intake)
playgrade_benchmarks(grading_batch_benchmarks FOLDER batch/bench LINK replays
  NEEDS playgrade playgrade-view sokoban_samples)
playgrade_tests(grading_rubric_tests FOLDER rubric/tests LINK grading)

add_subdirectory(subjects/qt)
# These run in the sandbox, where there is no sanitizer's runtime.
foreach(target IN ITEMS playgrade-warden playgrade-qt5-probe playgrade-qt6-probe)
  if(TARGET ${target} AND CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    target_compile_options(${target} PRIVATE -fno-sanitize=all)
    target_link_options(${target} PRIVATE -fno-sanitize=all)
  endif()
endforeach()
include(reports/html/html.cmake)
include(assignments/programs/programs.cmake)
include(subjects/console/console.cmake)
include(fuzz/fuzzers.cmake)

# The table of assignments. Each folder with a CMakeLists.txt makes a library grading_NAME.
file(GLOB assignment_lists CONFIGURE_DEPENDS assignments/*/CMakeLists.txt)
foreach(assignment_list IN LISTS assignment_lists)
  cmake_path(GET assignment_list PARENT_PATH folder)
  cmake_path(GET folder FILENAME assignment)
  add_subdirectory("${folder}")
  target_link_libraries(grading PUBLIC grading_${assignment})
endforeach()
