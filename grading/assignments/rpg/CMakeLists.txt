playgrade_program_assignment(rpg starter/game.cpp console)
target_link_libraries(grading_rpg PUBLIC grading_console)

# Tests build these in the sandbox. This target only gives the linter their flags.
add_library(rpg_examples OBJECT EXCLUDE_FROM_ALL example/main.cpp console/example/main.cpp
  starter/game.cpp)
target_include_directories(rpg_examples PRIVATE ../../kits)
