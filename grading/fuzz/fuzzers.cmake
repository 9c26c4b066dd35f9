playgrade_fuzzer(protocol RUNS 1000 LINK replays nlohmann_json::nlohmann_json
  SOURCES subjects/reading.cpp subjects/recording.cpp hosts/protocol/messages.cpp
    hosts/protocol/server.cpp hosts/protocol/trace.cpp)

playgrade_glob_sources(rpg_reader assignments/rpg/reader)
playgrade_fuzzer(terminal RUNS 400 LINK replays PkgConfig::terminal PkgConfig::toml
  SOURCES ${rpg_reader} formats/toml.cpp hosts/console/terminal.cpp
    reading/numerals.cpp reading/terminal_reader.cpp reading/text.cpp reading/words.cpp)
if(BUILD_TESTING)
  playgrade_see(protocol_fuzzer PRIVATE grading/hosts)
  playgrade_see(terminal_fuzzer PRIVATE grading/hosts)
  playgrade_see(terminal_fuzzer PRIVATE grading/assignments/rpg)
  playgrade_embed(terminal_fuzzer rpg_words assignments/rpg/words.toml)
  playgrade_embed(terminal_fuzzer window_words reading/words.toml)
endif()

# The readers that the next fuzzers share. The linker drops the functions that a fuzzer never
# reaches, so what only those call need not be built.
set(fuzzed_readers replays)
if(BUILD_TESTING AND CMAKE_CXX_FLAGS_RELEASE MATCHES "fuzzer")
  set(fuzzed_readers fuzzed_readers)
  playgrade_glob_sources(sources intake scene)
  add_library(fuzzed_readers STATIC EXCLUDE_FROM_ALL ${sources}
    builds/dotnet_sdk.cpp builds/sources.cpp builds/tools_folder.cpp
    builds/platformio/flags.cpp builds/platformio/ini.cpp builds/platformio/project.cpp
    builds/platformio/project_files.cpp builds/platformio/project_libraries.cpp
    gradebook/marking.cpp gradebook/marks.cpp gradebook/results.cpp reports/mark_sheet.cpp
    rubric/outline.cpp rubric/scheme.cpp sandbox/scratch.cpp)
  playgrade_compile_in_batches(fuzzed_readers)
  playgrade_see_own_layer(fuzzed_readers PUBLIC)
  target_link_libraries(fuzzed_readers PUBLIC replays grading_source PkgConfig::intake
    PRIVATE ${libcsv} nlohmann_json::nlohmann_json pugixml::pugixml)
  target_compile_options(fuzzed_readers PRIVATE -ffunction-sections)
  target_link_options(fuzzed_readers INTERFACE -Wl,--gc-sections,-z,start-stop-gc)
endif()

playgrade_fuzzer(receipts RUNS 2000 LINK ${fuzzed_readers})
playgrade_fuzzer(scenes RUNS 2000 LINK ${fuzzed_readers})
playgrade_fuzzer(platformio RUNS 500 LINK ${fuzzed_readers})
playgrade_fuzzer(marks RUNS 1000 LINK ${fuzzed_readers})

if(BUILD_TESTING)
  playgrade_library(fuzz_outside FOLDERS fuzz/outside PUBLIC fuzz_harness ${fuzzed_readers})
endif()
playgrade_fuzzer(desk RUNS 150 LINK fuzz_outside PkgConfig::httplib nlohmann_json::nlohmann_json)
playgrade_fuzzer(csproj RUNS 1000 LINK fuzz_outside)
playgrade_fuzzer(unity RUNS 200 LINK fuzz_outside)
if(BUILD_TESTING)
  playgrade_see(unity_fuzzer PRIVATE grading/hosts)
endif()

playgrade_fuzzer(rubrics RUNS 3000 LINK io date::date-tz PkgConfig::intake PkgConfig::toml
  SOURCES rubric/clock.cpp rubric/late.cpp rubric/scheme.cpp rubric/scheme_reader.cpp
    formats/toml.cpp intake/causes.cpp intake/identity.cpp)
