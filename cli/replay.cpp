#include <fmt/core.h>

#include <algorithm>

#include "cli/table.hpp"
#include "io/json.hpp"
#include "replays/difference.hpp"
#include "replays/replay_file.hpp"
#include "replays/script_writer.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using io::Json;
using replays::Replay;

std::string_view kind_of(const Replay& replay) {
  return replay.is_simulated() ? "simulated" : "observed";
}

// One bad file does not stop the rest, and the worst status stands.
template <Exit (*Work)(const std::string& file, const Arguments& arguments)>
Exit for_each_file(const Arguments& arguments) {
  Exit worst = Exit::done;
  for (const std::string& file : arguments.all("FILE")) {
    worst = std::max(worst, reporting_errors([&] { return Work(file, arguments); }));
    flush_output();
  }
  return worst;
}

Exit verify(const std::string& file, const Arguments& /*arguments*/) {
  try {
    Replay replay = replays::read_replay(file);
    const std::string summary =
        fmt::format("{} {}, {}", kind_of(replay), sim::printable(replay.game),
                    duration_text(replay.length(), replay.tick_ms));
    if (const auto fault =
            sim::naming_file(file, [&] { return replays::verify(std::move(replay)); })) {
      throw replays::DamagedReplay(fmt::format("{}: {}", file, *fault));
    }
    print(fmt::format("{}: {}: {}\n", sim::printable(file), styled("ok", Style::green), summary));
    return Exit::done;
  } catch (const replays::DamagedReplay& damage) {
    report(damage.what());
    return Exit::failed;
  }
}

Json as_json(const std::string& file, const Replay& replay) {
  Json markers = Json::array();
  for (const auto& [tick, text] : replay.markers) {
    markers.push(Json::object({{"tick", tick}, {"text", text}}));
  }
  return Json::object({{"file", file},
                       {"game", replay.game},
                       {"kind", kind_of(replay)},
                       {"rules_version", replay.rules_version},
                       {"seed", replay.seed},
                       {"tick_ms", replay.tick_ms},
                       {"ticks", replay.length()},
                       {"status", sim::to_text(replay.status)},
                       {"hash", replay.hashes ? sim::hash_text(replay.hashes->last) : Json()},
                       {"level", replay.level ? replay.level->title : Json()},
                       {"settings", replay.settings},
                       {"input_changes", std::ssize(replay.inputs.changes())},
                       {"markers", markers}});
}

std::string as_text(const std::string& file, const Replay& replay) {
  Table table({{""}, {""}});
  table.add({"file", file});
  table.add({"game", replay.game});
  table.add({"kind", kind_of(replay)});
  table.add({"rules", std::to_string(replay.rules_version)});
  table.add({"seed", std::to_string(replay.seed)});
  if (replay.level) table.add({"level", replay.level->title});
  for (const auto& [name, value] :
       replays::changed_settings(replay, sim::known_game(replay.game))) {
    table.add({"set", fmt::format("{} {}", name, sim::to_text(value))});
  }
  table.add({"length", duration_text(replay.length(), replay.tick_ms)});
  table.add({"input changes", std::to_string(replay.inputs.changes().size())});
  table.add({"status", sim::to_text(replay.status)});
  if (replay.hashes) table.add({"hash", sim::hash_text(replay.hashes->last)});
  for (const auto& [tick, text] : replay.markers) {
    table.add({"marker", fmt::format("tick {}: {}", tick, text)});
  }
  return table.text();
}

Exit info(const std::string& file, const Arguments& arguments) {
  const Replay replay = replays::read_replay(file);
  if (arguments.has("--json")) {
    print(as_json(file, replay).dump_line());
  } else {
    print(as_text(file, replay) + (arguments.all("FILE").size() > 1 ? "\n" : ""));
  }
  return Exit::done;
}

Exit script(const std::string& file, const Arguments& arguments) {
  const Replay replay = replays::read_replay(file);
  const std::string text = replays::write_script(replay, sim::known_game(replay.game));
  const bool several = arguments.all("FILE").size() > 1;
  print(several ? fmt::format("# {}\n{}\n", sim::printable(file), text) : text);
  return Exit::done;
}

replays::Playback open_playback(const std::string& file) {
  Replay replay = replays::read_replay(file);
  return sim::naming_file(file, [&] {
    replays::Playback playback(std::move(replay));
    // What a desynced replay shows is not what was recorded, so comparing it would mislead.
    if (const auto& desync = playback.desync()) throw sim::InputError(desync->message());
    replays::TrackReader(playback.replay().observations).check();
    return playback;
  });
}

Exit diff(const Arguments& arguments) {
  replays::Playback left = open_playback(arguments["A"]);
  replays::Playback right = open_playback(arguments["B"]);
  const auto first = replays::first_difference(left, right);
  const auto recorded = replays::recorded_differences(left.replay(), right.replay());
  if (first) {
    print(fmt::format("tick {}: {}\n", first->tick, first->message()));
  } else {
    print(recorded.empty() ? "the runs are the same\n" : "the runs look the same at every tick\n");
  }
  for (const replays::Difference& difference : recorded) {
    print(fmt::format("  from tick {}, {}\n", difference.tick, difference.message()));
  }
  return first || !recorded.empty() ? Exit::failed : Exit::done;
}

}  // namespace

Command replay_command() {
  const Argument files{"FILE", "Replay files", Argument::Count::one_or_more};
  return {.name = "replay",
          .help = "Check, describe, compare and rewrite replays",
          .subcommands = {{.name = "verify",
                           .help = "Check that replays are intact and still play as recorded",
                           .arguments = {files},
                           .run = for_each_file<verify>},
                          {.name = "info",
                           .help = "Describe replays",
                           .arguments = {files},
                           .options = {json_option},
                           .run = for_each_file<info>},
                          {.name = "script",
                           .help = "Print a script that gives the same run",
                           .arguments = {files},
                           .run = for_each_file<script>},
                          {.name = "diff",
                           .help = "Name the first tick and field at which two replays differ",
                           .arguments = {{"A", "A replay"}, {"B", "Another"}},
                           .run = diff}}};
}

}  // namespace cli
