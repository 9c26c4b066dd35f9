add_subdirectory(capture)
find_package(Threads REQUIRED)

playgrade_library(hil FOLDERS core emulated judging probe real
  PUBLIC grading hil_capture
  PRIVATE Threads::Threads)
playgrade_optimise_lightly(hil)

file(GLOB pin_files CONFIGURE_DEPENDS rigs/*.toml)
install(FILES ${pin_files} DESTINATION ${CMAKE_INSTALL_DATADIR}/playgrade/rigs)
foreach(pin_file IN LISTS pin_files)
  cmake_path(GET pin_file STEM name)
  string(REPLACE "-" "_" name "${name}")
  playgrade_embed(hil ${name} "${pin_file}")
endforeach()

set(probe "${CMAKE_CURRENT_BINARY_DIR}/probe")
firmware_compile(probe_object probe/probe.c)
firmware_link("${probe}.elf" OBJECTS ${firmware_objects_2023-v0} ${probe_object}
  OPTIONS -Wl,--wrap=main)
firmware_convert("${probe}.elf" "${probe}.bin")
add_custom_target(hil_probe DEPENDS "${probe}.bin")
add_dependencies(hil_probe firmware)
add_dependencies(hil hil_probe)
set_source_files_properties(probe/self_test.cpp PROPERTIES
  COMPILE_DEFINITIONS PLAYGRADE_PROBE_IMAGE="${probe}.bin"
  OBJECT_DEPENDS "${probe}.bin")

# A program that opens a real rig links one of these, and so chooses its libgpiod.
function(gpiod_library name major)
  add_library(${name} OBJECT EXCLUDE_FROM_ALL real/gpiod/gpio.cpp)
  target_compile_definitions(${name} PRIVATE PLAYGRADE_GPIOD_MAJOR=${major})
  target_link_libraries(${name} PUBLIC hil ${ARGN})
endfunction()

pkg_check_modules(gpiod REQUIRED IMPORTED_TARGET libgpiod>=1.6)
string(REGEX MATCH "^[0-9]+" gpiod_major "${gpiod_VERSION}")
gpiod_library(hil_gpiod ${gpiod_major} PkgConfig::gpiod)

# ./dev test-hil unpacks the other version here.
set(gpiod2 "${PROJECT_BINARY_DIR}/hil-guest/gpiod2/usr")
file(GLOB gpiod2_archive CONFIGURE_DEPENDS "${gpiod2}/lib/*/libgpiod.a")
if(gpiod2_archive)
  gpiod_library(hil_gpiod2 2 "${gpiod2_archive}")
  target_include_directories(hil_gpiod2 SYSTEM PRIVATE "${gpiod2}/include")
endif()

if(BUILD_TESTING)
  add_subdirectory(tests)
endif()
pkg_check_modules(libarchive REQUIRED IMPORTED_TARGET libarchive)
playgrade_fuzzer(captures RUNS 1000 LINK sim_nano PkgConfig::libarchive
  SOURCES capture/capture_file.cpp capture/channel_map.cpp capture/decoder.cpp
    capture/session_file.cpp capture/spi_decoder.cpp)
