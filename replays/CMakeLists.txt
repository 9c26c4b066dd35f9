pkg_check_modules(capnp REQUIRED IMPORTED_TARGET GLOBAL capnp)

find_program(CAPNP_TOOL capnp REQUIRED)
set(generated "${CMAKE_CURRENT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${generated}")
add_custom_command(
  OUTPUT "${generated}/replay.capnp.h" "${generated}/replay.capnp.c++"
  COMMAND "${CAPNP_TOOL}" compile "-oc++:${generated}" replay.capnp
  WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
  DEPENDS replay.capnp)

playgrade_library(replays PUBLIC io sim PRIVATE PkgConfig::capnp)
target_sources(replays PRIVATE "${generated}/replay.capnp.c++")
target_include_directories(replays SYSTEM PRIVATE "${generated}")

playgrade_tests(replays_tests LINK replays)
playgrade_benchmarks(replays_benchmarks LINK replays)
playgrade_fuzzer(scripts RUNS 2000 LINK replays)
playgrade_fuzzer(replays RUNS 2000 LINK replays)
add_executable(replay_verifier EXCLUDE_FROM_ALL tests/verifier/main.cpp)
target_link_libraries(replay_verifier PRIVATE replays)
if(BUILD_TESTING)
  add_subdirectory(tests/games)
endif()
