find_package(fmt REQUIRED GLOBAL)
pkg_check_modules(xxhash REQUIRED IMPORTED_TARGET GLOBAL libxxhash)

playgrade_library(sim_core FOLDERS core EXCLUDE games.cpp PUBLIC fmt::fmt PRIVATE PkgConfig::xxhash)
playgrade_tests(sim_core_tests FOLDER core/tests LINK sim_core)
if(BUILD_TESTING)
  playgrade_library(sim_allocations FOLDERS core/bench PUBLIC benchmark::benchmark)
  playgrade_library(fuzz_harness FOLDERS fuzz/harness PUBLIC sim_core)
  target_compile_definitions(fuzz_harness PRIVATE
    PLAYGRADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLAYGRADE_BUILD_DIR="${PROJECT_BINARY_DIR}")
endif()

# The table of games. Each folder in games/ makes a library sim_NAME.
add_library(sim STATIC core/games.cpp)
target_link_libraries(sim PUBLIC sim_core)
file(GLOB game_lists CONFIGURE_DEPENDS games/*/CMakeLists.txt nano/CMakeLists.txt)
foreach(game_list IN LISTS game_lists)
  cmake_path(GET game_list PARENT_PATH folder)
  cmake_path(GET folder FILENAME game)
  add_subdirectory("${folder}")
  target_link_libraries(sim PUBLIC sim_${game})
endforeach()
playgrade_fuzzer(levels RUNS 3000 LINK sim)
