#include <fmt/core.h>

#include <algorithm>

#include "cli/game_options.hpp"
#include "cli/table.hpp"
#include "io/files.hpp"
#include "io/json.hpp"
#include "replays/scoreboard.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"

namespace cli {
namespace {

using io::Json;
using replays::Scoreboard;
using replays::ScoreRow;
using replays::StoredRun;

constexpr auto right = Table::Align::right;

Json as_json(const std::vector<ScoreRow>& rows) {
  Json list = Json::array();
  for (const ScoreRow& row : rows) {
    Json best = Json::array();
    for (const replays::Place& place : row.best) {
      Json entry = Json::object({{"player", place.player}});
      for (const auto& [name, value] : place.measures) entry.set(name, value);
      best.push(std::move(entry));
    }
    Json entry = row.labels;
    entry.set("best", std::move(best));
    list.push(std::move(entry));
  }
  return list;
}

std::string as_text(const std::vector<ScoreRow>& rows, const sim::Scoring& scoring) {
  std::vector<Table::Column> columns;
  const sim::Fields& labels =
      std::ranges::max_element(rows, {}, [](const auto& row) { return row.labels.size(); })->labels;
  for (const sim::Field& label : labels) columns.push_back({label.name});
  columns.insert(columns.end(), {{"#", right}, {"player"}});
  for (const auto& measure : scoring.measures)
    columns.push_back({std::string(measure.field), right});
  columns.push_back({"run", right});

  const auto shown = [](const sim::Value* value) { return value ? sim::to_text(*value) : ""; };
  Table table(columns);
  for (const ScoreRow& row : rows) {
    int rank = 0;
    for (const replays::Place& place : row.best) {
      std::vector<Table::Cell> cells;
      for (const sim::Field& label : labels) {
        cells.emplace_back(shown(rank == 0 ? row.labels.find(label.name) : nullptr));
      }
      cells.insert(cells.end(), {std::to_string(++rank), place.player});
      for (const auto& measure : scoring.measures) {
        cells.emplace_back(shown(place.measures.find(measure.field)));
      }
      cells.emplace_back(std::to_string(place.run), Style::dim);
      table.add(std::move(cells));
    }
  }
  return table.text();
}

Json as_json(const std::vector<StoredRun>& runs) {
  Json list = Json::array();
  for (const StoredRun& run : runs) {
    list.push(Json::object({{"run", run.id},
                            {"player", run.player.name},
                            {"bot", run.player.is_bot},
                            {"played_at", run.played_at},
                            {"ticks", run.ticks},
                            {"status", run.status}}));
  }
  return list;
}

std::string as_text(const std::vector<StoredRun>& runs, const sim::Scoring& /*scoring*/) {
  Table table({{"run", right}, {"player"}, {"played at"}, {"ticks", right}, {"status"}});
  for (const StoredRun& run : runs) {
    table.add({std::to_string(run.id), run.player.name + (run.player.is_bot ? " (bot)" : ""),
               run.played_at, std::to_string(run.ticks), run.status});
  }
  return table.text();
}

template <class Item>
void print_list(const std::vector<Item>& items, const sim::GameInfo& game, bool json) {
  if (json) return print(as_json(items).dump());
  if (game.scoring.measures.empty() && items.empty()) {
    return print(fmt::format("{} has no scoreboard.\n", game.name));
  }
  print(items.empty() ? fmt::format("No scores for {} yet.\n", game.name)
                      : as_text(items, game.scoring));
}

Exit show_scores(const Arguments& arguments) {
  const sim::GameInfo& game = sim::find_game(arguments["GAME"]);
  const std::string path = scoreboard_file(arguments);
  const auto run = arguments.number("--run", 1, INT64_MAX);
  const auto output = arguments.find("-o");
  if (run.has_value() != output.has_value()) {
    throw sim::InputError("--run N and -o FILE.replay go together");
  }
  if (run && (arguments.has("--runs") || arguments.has("--json"))) {
    throw sim::InputError("--run only writes a replay, so it takes neither --runs nor --json");
  }
  // Looking at the scores must not leave a file behind.
  const bool exists = io::file_exists(path);
  if (run && output) {
    if (!exists) throw sim::InputError(fmt::format("{}: there is no such scoreboard", path));
    refuse_overwriting(*output, {path});
    io::write_file_atomically(*output, Scoreboard(path).replay_bytes(game, *run));
  } else if (arguments.has("--runs")) {
    print_list(exists ? Scoreboard(path).runs(game) : std::vector<StoredRun>(), game,
               arguments.has("--json"));
  } else {
    print_list(exists ? Scoreboard(path).table(game) : std::vector<ScoreRow>(), game,
               arguments.has("--json"));
  }
  return Exit::done;
}

}  // namespace

Command scores_command() {
  return {.name = "scores",
          .help = "Show a game's scoreboard, or fetch a stored replay",
          .arguments = {{"GAME", "See 'playgrade games'"}},
          .options = {database_option,
                      {"--runs", "", "List every stored run, ranked or not"},
                      {"--run", "N", "Fetch the replay of this run, into -o"},
                      {"-o,--output", "FILE.replay", "Where --run writes"},
                      json_option},
          .run = show_scores};
}

}  // namespace cli
