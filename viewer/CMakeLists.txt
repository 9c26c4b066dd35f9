find_package(Freetype REQUIRED)
find_package(glm REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(sdl REQUIRED IMPORTED_TARGET GLOBAL sdl2>=2.0.22)
pkg_check_modules(webp REQUIRED IMPORTED_TARGET GLOBAL libwebp libwebpmux)
pkg_check_modules(webp_demux REQUIRED IMPORTED_TARGET libwebpdemux)

playgrade_library(viewer_draw FOLDERS draw PUBLIC sim_core PRIVATE Freetype::Freetype)
# The loops over pixels are written to be vectorised.
target_compile_options(viewer_draw PRIVATE $<$<NOT:$<CONFIG:Debug>>:-O3> -fno-math-errno)
playgrade_library(viewer_painters FOLDERS painters painters/* EXCLUDE "painters/tests/.*"
  PUBLIC viewer_draw sim
  PRIVATE glm::glm)
set_source_files_properties(painters/geometry/stage.cpp PROPERTIES
  COMPILE_OPTIONS $<$<NOT:$<CONFIG:Debug>>:-O3>)
playgrade_tests(viewer_painters_tests FOLDER painters/tests LINK viewer_painters)

# The application, which needs no display, and its window. The program's main is in cli/.
playgrade_library(viewer FOLDERS export model screens
  PUBLIC viewer_painters replays
  PRIVATE PkgConfig::webp nlohmann_json::nlohmann_json Threads::Threads)
playgrade_library(viewer_review FOLDERS review PUBLIC viewer grading)
playgrade_optimise_lightly(viewer viewer_review)
playgrade_library(viewer_window FOLDERS window PUBLIC viewer PRIVATE PkgConfig::sdl)

playgrade_tests(viewer_tests
  LINK viewer PkgConfig::kj PkgConfig::webp_demux nlohmann_json::nlohmann_json NEEDS firmware)
playgrade_benchmarks(viewer_benchmarks LINK viewer NEEDS firmware)
