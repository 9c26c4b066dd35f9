cmake_minimum_required(VERSION 3.25)
project(playgrade VERSION 0.2.0 LANGUAGES C CXX)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)

option(PLAYGRADE_VIEWER "Build playgrade-view, which alone needs SDL" ON)
option(PLAYGRADE_FIRMWARE "Build the reference firmware and the sample class, with RISC-V GCC" ON)
# Another compiler or other flags bring new warnings, and those must not stop a user's build.
option(PLAYGRADE_WERROR "Stop at a warning of GCC 12, as the presets do" OFF)
include(CMakeDependentOption)
cmake_dependent_option(PLAYGRADE_RIG "Build playgrade hil, which alone needs libgpiod" ON
  PLAYGRADE_FIRMWARE OFF)
# The tests cover the whole product.
cmake_dependent_option(BUILD_TESTING "Offer the tests and benchmarks" ON
  "PLAYGRADE_VIEWER;PLAYGRADE_RIG" OFF)

enable_testing()
include(GNUInstallDirs)
include(cmake/targets.cmake)
include(cmake/embed.cmake)
include(cmake/typescript.cmake)

find_package(PkgConfig REQUIRED)

add_subdirectory(sim)
add_subdirectory(io)
add_subdirectory(replays)
if(PLAYGRADE_FIRMWARE)
  add_subdirectory(firmware)
endif()
add_subdirectory(grading)
if(PLAYGRADE_RIG)
  add_subdirectory(hil)
endif()
if(PLAYGRADE_VIEWER)
  add_subdirectory(viewer)
endif()
add_subdirectory(cli)
include(cmake/package.cmake)
