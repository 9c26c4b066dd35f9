pkg_check_modules(libelf REQUIRED IMPORTED_TARGET GLOBAL libelf)

set(folders . cpu devices idle images)
if(CMAKE_SYSTEM_PROCESSOR STREQUAL "x86_64")
  list(APPEND folders x86)
endif()
playgrade_library(sim_nano FOLDERS ${folders} PUBLIC sim_core PRIVATE PkgConfig::libelf)
if(x86 IN_LIST folders)
  find_package(xbyak REQUIRED)
  target_link_libraries(sim_nano PRIVATE xbyak::xbyak)
endif()
# The interpreter's handlers end in calls that must be jumps, in every kind of build.
set_source_files_properties(cpu/handlers.cpp cpu/interpreter.cpp PROPERTIES COMPILE_OPTIONS "-O2")

if(BUILD_TESTING)
  add_subdirectory(tests/programs)
endif()
playgrade_tests(sim_nano_tests LINK sim_nano NEEDS sim_nano_programs)
playgrade_benchmarks(sim_nano_bench LINK sim_nano NEEDS sim_nano_programs)
playgrade_fuzzer(firmware RUNS 200 LINK sim_nano NEEDS sim_nano_programs)
if(CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer")
  # Showing libFuzzer every comparison would take half of the emulator's time.
  target_compile_options(sim_nano PRIVATE -fno-sanitize-coverage=trace-cmp)
endif()
