# What the assignments that are graded as programs share.
playgrade_library(grading_programs FOLDERS assignments/programs PUBLIC grading_checks)
playgrade_embed(grading_programs csharp_kit kits/Playgrade.cs)
playgrade_embed(grading_programs cpp_kit kits/playgrade.hpp)

if(BUILD_TESTING)
  playgrade_library(grading_harness FOLDERS assignments/programs/tests/harness
    PUBLIC grading grading_programs GTest::gtest)
  target_compile_options(grading_harness PRIVATE -O0)
  target_compile_definitions(grading_harness PRIVATE PLAYGRADE_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
endif()
playgrade_tests(grading_programs_tests FOLDER assignments/programs/tests LINK grading_harness)
playgrade_tests(grading_protocol_tests FOLDER subjects/protocol/tests LINK grading_checks)
playgrade_benchmarks(programs_bench FOLDER assignments/programs/bench LINK grading_html)

# playgrade_program_assignment(NAME STARTER_FILE [FOLDER...]) makes grading_NAME from a folder, its
# checks/ and those named, with embedded::NAME_rubric and embedded::NAME_starter, and
# grading_NAME_tests from its tests/.
function(playgrade_program_assignment name starter)
  playgrade_library(grading_${name} FOLDERS . checks ${ARGN} PUBLIC grading_programs)
  playgrade_optimise_lightly(grading_${name})
  playgrade_embed(grading_${name} ${name}_rubric rubric.toml)
  playgrade_embed(grading_${name} ${name}_starter ${starter})
  playgrade_tests(grading_${name}_tests LINK grading_harness)
endfunction()
