playgrade_program_assignment(pairs starter/Game.cs)
playgrade_embed(grading_pairs pairs_words words.toml)

if(BUILD_TESTING)
  target_compile_definitions(grading_pairs_tests PRIVATE PLAYGRADE_HAS_QT=$<TARGET_EXISTS:qt5_probe>)
  # Tests build it in the sandbox. This target only gives the linter its flags.
  if(TARGET qt5_probe)
    add_library(qt_pairs OBJECT EXCLUDE_FROM_ALL tests/qt_game/main.cpp)
    target_link_libraries(qt_pairs PRIVATE PkgConfig::qt5)
    target_compile_options(qt_pairs PRIVATE -fPIC)
  endif()
endif()
