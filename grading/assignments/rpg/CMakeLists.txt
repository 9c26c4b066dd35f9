playgrade_program_assignment(rpg starter/game.cpp)
playgrade_embed(grading_rpg rpg_words words.toml)

# Tests build these in the sandbox. This target only gives the linter their flags.
add_library(rpg_examples OBJECT EXCLUDE_FROM_ALL example/main.cpp tests/console_game/main.cpp
  starter/game.cpp
  tests/endless_menus/main.c)
target_include_directories(rpg_examples PRIVATE ../../kits)
