find_package(CLI11 REQUIRED)

# What both programs are made with.
set(frame command.cpp game_options.cpp output.cpp parser.cpp table.cpp time_left.cpp window_commands.cpp)
add_library(cli_frame STATIC ${frame})
playgrade_compile_in_batches(cli_frame)
playgrade_see_own_layer(cli_frame PUBLIC)
target_link_libraries(cli_frame PUBLIC replays PRIVATE CLI11::CLI11)

add_library(cli_report STATIC html_report.cpp submission_game.cpp)
target_link_libraries(cli_report PUBLIC cli_frame grading_html)

playgrade_library(cli_commands EXCLUDE hil.cpp html_report.cpp submission_game.cpp main.cpp viewer_main.cpp ${frame}
  PUBLIC cli_report grading_desk grading_similar)
playgrade_optimise_lightly(cli_frame cli_report cli_commands)
set(commands cli_commands)
if(PLAYGRADE_RIG)
  target_sources(cli_commands PRIVATE hil.cpp)
  target_link_libraries(cli_commands PUBLIC hil)
  list(APPEND commands hil_gpiod)
else()
  target_compile_definitions(cli_commands PRIVATE PLAYGRADE_WITHOUT_RIG)
endif()
set_source_files_properties(parser.cpp PROPERTIES
  COMPILE_DEFINITIONS PLAYGRADE_VERSION="${PROJECT_VERSION}")
playgrade_program(playgrade main.cpp ${commands})
add_subdirectory(manual)
if(TARGET hil_gpiod2)
  add_executable(playgrade-gpiod2 EXCLUDE_FROM_ALL main.cpp)
  target_link_libraries(playgrade-gpiod2 PRIVATE cli_commands hil_gpiod2)
endif()
if(NOT PLAYGRADE_VIEWER)
  return()
endif()
playgrade_program(playgrade-view viewer_main.cpp cli_report viewer_review viewer_window)

playgrade_tests(cli_tests LINK ${commands} viewer nlohmann_json::nlohmann_json
  NEEDS playgrade playgrade-view manual firmware sokoban_samples hil_variants sim_nano_programs)

if(BUILD_TESTING)
  playgrade_library(cli_desk_driver FOLDERS tests/desk/driver
    PUBLIC io PRIVATE nlohmann_json::nlohmann_json)
  target_sources(cli_desk_driver PRIVATE tests/browser.cpp tests/playgrade.cpp)
  target_compile_options(cli_desk_driver PRIVATE -O0)
  target_compile_definitions(cli_desk_driver PRIVATE PLAYGRADE_BUILD_DIR="${PROJECT_BINARY_DIR}")
endif()
playgrade_tests(cli_desk_tests FOLDER tests/desk LINK cli_desk_driver grading_desk PkgConfig::httplib
  NEEDS playgrade playgrade-view firmware)
playgrade_benchmarks(desk_bench LINK cli_desk_driver NEEDS playgrade)
