# The kinds of target that the project has. Most take the .cpp files of one folder.

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  if(PLAYGRADE_WERROR)
    set(fatal_warnings -Werror)
  endif()
  # GCC 12 reports overlaps inside std::string that cannot happen (GCC bug 105329).
  add_compile_options(${fatal_warnings} -Wno-restrict)
  # GCC's manual warns that sanitizers make this one report falsely.
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    add_compile_options(-Wno-maybe-uninitialized)
  endif()
endif()

add_custom_target(products ALL)
add_custom_target(tests)
add_custom_target(benchmarks)
add_custom_target(fuzzers)

if(BUILD_TESTING)
  find_package(GTest REQUIRED)
  find_package(benchmark REQUIRED)
  include(GoogleTest)
endif()

# A target can include only from its own top-level folder and from those that it links, which is
# what keeps dependencies running one way.
function(playgrade_see_own_layer target scope)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX MATCH "^[^/]+" layer "${folder}")
  set(root "${PROJECT_BINARY_DIR}/layers/${layer}")
  file(MAKE_DIRECTORY "${root}")
  file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${layer}" "${root}/${layer}" SYMBOLIC)
  target_include_directories(${target} ${scope} "${root}")
endfunction()

function(playgrade_glob_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# playgrade_library(NAME [FOLDERS dir...] [EXCLUDE file...] [PUBLIC lib...] [PRIVATE lib...])
function(playgrade_library name)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "" "FOLDERS;EXCLUDE;PUBLIC;PRIVATE")
  if(NOT arg_FOLDERS)
    set(arg_FOLDERS .)
  endif()
  playgrade_glob_sources(sources ${arg_FOLDERS})
  foreach(excluded IN LISTS arg_EXCLUDE)
    list(FILTER sources EXCLUDE REGEX "/${excluded}$")
  endforeach()
  add_library(${name} STATIC EXCLUDE_FROM_ALL ${sources})
  playgrade_see_own_layer(${name} PUBLIC)
  target_link_libraries(${name} PUBLIC ${arg_PUBLIC} PRIVATE ${arg_PRIVATE})
endfunction()

# playgrade_program(NAME SOURCE lib...) makes build/bin/NAME.
function(playgrade_program name source)
  add_executable(${name} ${source})
  playgrade_see_own_layer(${name} PRIVATE)
  target_link_libraries(${name} PRIVATE ${ARGN})
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
  add_dependencies(products ${name})
  install(TARGETS ${name})
endfunction()

function(playgrade_development_program name kind)
  cmake_parse_arguments(PARSE_ARGV 2 arg "" "FOLDER" "LINK;NEEDS")
  playgrade_glob_sources(sources ${arg_FOLDER})
  add_executable(${name} EXCLUDE_FROM_ALL ${sources})
  playgrade_see_own_layer(${name} PRIVATE)
  target_link_libraries(${name} PRIVATE ${arg_LINK})
  target_compile_definitions(${name} PRIVATE
    PLAYGRADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}" PLAYGRADE_BUILD_DIR="${PROJECT_BINARY_DIR}")
  set_target_properties(${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${kind}")
  if(arg_NEEDS)
    add_dependencies(${name} ${arg_NEEDS})
  endif()
  add_dependencies(${kind} ${name})
endfunction()

# playgrade_tests(NAME [FOLDER dir] LINK lib... [NEEDS target...]) makes build/tests/NAME from tests/.
function(playgrade_tests name)
  if(BUILD_TESTING)
    playgrade_development_program(${name} tests FOLDER tests ${ARGN})
    target_link_libraries(${name} PRIVATE GTest::gmock GTest::gtest_main)
    target_compile_options(${name} PRIVATE -O1)
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES)
  endif()
endfunction()

# playgrade_benchmarks(...) likewise makes build/benchmarks/NAME from bench/.
function(playgrade_benchmarks name)
  if(BUILD_TESTING)
    playgrade_development_program(${name} benchmarks FOLDER bench ${ARGN})
    target_link_libraries(${name} PRIVATE benchmark::benchmark_main)
  endif()
endfunction()

# playgrade_fuzzer(NAME RUNS count LINK lib... [SOURCES file...] [NEEDS target...]) makes
# fuzzers/NAME from fuzz/NAME.cpp, and a test that tries so many inputs. SOURCES spare it the
# building of a large library. Only the sanitize preset can link it; the others know of it for the
# linter's sake.
function(playgrade_fuzzer name)
  if(NOT BUILD_TESTING)
    return()
  endif()
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "RUNS" "LINK;SOURCES;NEEDS")
  set(target ${name}_fuzzer)
  add_executable(${target} EXCLUDE_FROM_ALL fuzz/${name}.cpp)
  playgrade_see_own_layer(${target} PRIVATE)
  target_link_libraries(${target} PRIVATE fuzz_harness ${arg_LINK})
  target_link_options(${target} PRIVATE -fsanitize=fuzzer)
  set_target_properties(${target} PROPERTIES
    OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/fuzzers")
  if(arg_NEEDS)
    add_dependencies(${target} ${arg_NEEDS})
  endif()
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer")
    target_sources(${target} PRIVATE ${arg_SOURCES})
    add_dependencies(fuzzers ${target})
    # Traced comparisons include addresses, which differ from one machine to the next.
    add_test(NAME Fuzz.${name} COMMAND ${target} -seed=1 -runs=${arg_RUNS} -use_cmp=0)
  endif()
endfunction()
