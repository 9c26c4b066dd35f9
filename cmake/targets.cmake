# The kinds of target that the project has. Most take the .cpp files of one folder.

add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU" AND CMAKE_CXX_COMPILER_VERSION MATCHES "^12\\.")
  if(PLAYGRADE_WERROR)
    set(fatal_warnings -Werror)
  endif()
  # GCC 12 reports overlaps inside std::string that cannot happen (GCC bug 105329).
  add_compile_options(${fatal_warnings} -Wno-restrict)
  # It takes each file of a batch for a header, where private types would be a mistake.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage>)
  # GCC's manual warns that sanitizers make this one report falsely.
  if(CMAKE_CXX_FLAGS_RELEASE MATCHES "-fsanitize")
    add_compile_options(-Wno-maybe-uninitialized)
  endif()
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
  # GCC 14 also takes a std::variant's unused alternatives for unset values.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-Wno-subobject-linkage> -Wno-maybe-uninitialized)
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

# playgrade_see(TARGET SCOPE FOLDER) lets a target include from a folder of the project. `grading`
# stands for all of it but hosts/ and assignments/.
function(playgrade_see target scope folder)
  string(MAKE_C_IDENTIFIER "${folder}" name)
  set(parts "${folder}")
  if(folder STREQUAL "grading")
    set(name grading_shared)
    file(GLOB parts CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${PROJECT_SOURCE_DIR}/grading/*")
    list(REMOVE_ITEM parts grading/hosts grading/assignments)
  endif()
  set(root "${PROJECT_BINARY_DIR}/layers/${name}")
  foreach(part IN LISTS parts)
    cmake_path(GET part PARENT_PATH parent)
    file(MAKE_DIRECTORY "${root}/${parent}")
    file(CREATE_LINK "${PROJECT_SOURCE_DIR}/${part}" "${root}/${part}" SYMBOLIC)
  endforeach()
  target_include_directories(${target} ${scope} "${root}")
endfunction()

# A target can include only from its own layer and from those that it links, which is what keeps
# dependencies running one way. A layer is a top-level folder, the hosts, or one assignment.
function(playgrade_see_own_layer target scope)
  file(RELATIVE_PATH folder "${PROJECT_SOURCE_DIR}" "${CMAKE_CURRENT_SOURCE_DIR}")
  string(REGEX MATCH "^(grading/hosts|grading/assignments/[^/]+|[^/]+)" layer "${folder}")
  playgrade_see(${target} ${scope} "${layer}")
endfunction()

# A test that the target's sources cannot include the header.
function(playgrade_test_unseen target header)
  if(NOT EXISTS "${PROJECT_SOURCE_DIR}/${header}")
    message(FATAL_ERROR "${header} does not exist, so not seeing it would prove nothing")
  endif()
  set(name "Layers.${target}_cannot_include_${header}")
  add_test(NAME ${name} COMMAND_EXPAND_LISTS COMMAND "${CMAKE_CXX_COMPILER}" -E -o /dev/null
    "-I$<JOIN:$<TARGET_PROPERTY:${target},INCLUDE_DIRECTORIES>,;-I>" -include ${header} -xc++ /dev/null)
  set_tests_properties(${name} PROPERTIES PASS_REGULAR_EXPRESSION "${header}.*(No such file|not found)")
endfunction()

function(playgrade_glob_sources result)
  list(TRANSFORM ARGN APPEND "/*.cpp" OUTPUT_VARIABLE patterns)
  file(GLOB sources CONFIGURE_DEPENDS ${patterns})
  set(${result} ${sources} PARENT_SCOPE)
endfunction()

# Most of a small file's compile time goes on headers and templates that its neighbours use too, so
# a folder's files are compiled together, in batches. Private names must therefore differ within a
# folder. -DPLAYGRADE_BATCH_SIZE=1 compiles each file alone.
set(PLAYGRADE_BATCH_SIZE 12 CACHE STRING "The most source files that are compiled as one")
function(playgrade_compile_in_batches target)
  get_target_property(sources ${target} SOURCES)
  list(FILTER sources INCLUDE REGEX "\\.cpp$")
  list(TRANSFORM sources PREPEND "${CMAKE_CURRENT_SOURCE_DIR}/" REGEX "^[^/]")
  list(TRANSFORM sources REPLACE "/[^/]+$" "" OUTPUT_VARIABLE folders)
  list(REMOVE_DUPLICATES folders)
  foreach(folder IN LISTS folders)
    set(files)
    foreach(source IN LISTS sources)
      cmake_path(GET source PARENT_PATH parent)
      if(parent STREQUAL folder)
        list(APPEND files "${source}")
      endif()
    endforeach()
    list(LENGTH files count)
    math(EXPR batches "(${count} + ${PLAYGRADE_BATCH_SIZE} - 1) / ${PLAYGRADE_BATCH_SIZE}")
    file(RELATIVE_PATH name "${PROJECT_SOURCE_DIR}" "${folder}")
    string(MAKE_C_IDENTIFIER "${name}" name)
    set(place 0)
    foreach(source IN LISTS files)
      math(EXPR batch "${place} * ${batches} / ${count}")
      math(EXPR place "${place} + 1")
      set_source_files_properties("${source}" PROPERTIES UNITY_GROUP ${name}_${batch})
    endforeach()
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# For code that a run spends next to none of its time in. It compiles a quarter quicker.
function(playgrade_optimise_lightly)
  foreach(target IN LISTS ARGN)
    target_compile_options(${target} PRIVATE $<$<CONFIG:Release>:-O1>)
  endforeach()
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
  playgrade_compile_in_batches(${name})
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
    target_compile_options(${name} PRIVATE -O0)
    playgrade_compile_in_batches(${name})
    gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 120 NO_PRETTY_VALUES)
  endif()
endfunction()

# playgrade_benchmarks(NAME ...) makes build/benchmarks/NAME from bench/. It takes the arguments of
# playgrade_tests.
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
    set_tests_properties(Fuzz.${name} PROPERTIES SKIP_REGULAR_EXPRESSION "^skipped: ")
  endif()
endfunction()
