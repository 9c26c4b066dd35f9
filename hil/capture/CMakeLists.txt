find_package(Threads REQUIRED)
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)

playgrade_library(hil_capture PUBLIC sim_nano
  PRIVATE grading_sandbox PkgConfig::libarchive Threads::Threads)
playgrade_tests(hil_capture_tests LINK hil_capture io PkgConfig::libarchive
  NEEDS firmware sim_nano_programs)
playgrade_benchmarks(hil_capture_bench LINK hil_capture io PkgConfig::libarchive
  NEEDS firmware sim_nano_programs)
