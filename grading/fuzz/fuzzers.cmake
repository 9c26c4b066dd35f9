playgrade_fuzzer(protocol RUNS 1000 LINK replays nlohmann_json::nlohmann_json
  SOURCES subjects/reading.cpp subjects/recording.cpp hosts/protocol/messages.cpp
    hosts/protocol/server.cpp hosts/protocol/trace.cpp)

playgrade_glob_sources(rpg_reader assignments/rpg/reader)
playgrade_fuzzer(terminal RUNS 400 LINK replays PkgConfig::terminal PkgConfig::toml
  SOURCES ${rpg_reader} formats/toml.cpp hosts/console/terminal.cpp
    reading/terminal_reader.cpp reading/text.cpp reading/words.cpp)
if(BUILD_TESTING)
  playgrade_see(protocol_fuzzer PRIVATE grading/hosts)
  playgrade_see(terminal_fuzzer PRIVATE grading/hosts)
  playgrade_see(terminal_fuzzer PRIVATE grading/assignments/rpg)
  playgrade_embed(terminal_fuzzer rpg_words assignments/rpg/words.toml)
  playgrade_embed(terminal_fuzzer window_words reading/words.toml)
endif()

playgrade_glob_sources(intake_sources intake)
playgrade_fuzzer(receipts RUNS 2000 LINK replays PkgConfig::intake ${libcsv} pugixml::pugixml
  SOURCES ${intake_sources})

playgrade_fuzzer(rubrics RUNS 3000 LINK io date::date-tz PkgConfig::intake PkgConfig::toml
  SOURCES rubric/clock.cpp rubric/late.cpp rubric/scheme.cpp rubric/scheme_reader.cpp
    formats/toml.cpp intake/causes.cpp intake/identity.cpp)
