playgrade_library(grading_sokoban FOLDERS . screen discovery checks PUBLIC grading_checks)
playgrade_embed(grading_sokoban sokoban_rubric rubric.toml)

if(PLAYGRADE_FIRMWARE)
  add_subdirectory(tests/variants)
  add_subdirectory(tests/generated)
endif()
playgrade_tests(grading_sokoban_tests LINK grading PkgConfig::toml NEEDS sokoban_variants sokoban_generated)
playgrade_benchmarks(grading_sokoban_bench LINK grading NEEDS sokoban_samples)
