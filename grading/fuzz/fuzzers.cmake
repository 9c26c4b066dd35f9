playgrade_fuzzer(protocol RUNS 1000 LINK replays nlohmann_json::nlohmann_json
  SOURCES checks/recording.cpp subjects/protocol/messages.cpp subjects/protocol/server.cpp
    subjects/protocol/trace.cpp)

playgrade_glob_sources(console_reader assignments/rpg/console)
list(FILTER console_reader EXCLUDE REGEX "/adapter.cpp$")
playgrade_fuzzer(terminal RUNS 400 LINK replays PkgConfig::intake
  SOURCES ${console_reader} intake/charset.cpp subjects/console/terminal.cpp)

playgrade_glob_sources(intake_sources intake)
playgrade_fuzzer(receipts RUNS 2000 LINK replays PkgConfig::intake ${libcsv} pugixml::pugixml
  SOURCES ${intake_sources})

playgrade_fuzzer(rubrics RUNS 3000 LINK date::date-tz PkgConfig::toml
  SOURCES rubric/clock.cpp rubric/late.cpp rubric/scheme.cpp rubric/scheme_reader.cpp
    rubric/toml.cpp)
