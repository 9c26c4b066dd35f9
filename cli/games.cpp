#include "sim/core/games.hpp"

#include <fmt/core.h>

#include "cli/command.hpp"
#include "cli/table.hpp"
#include "io/json.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using io::Json;

Json as_json(const sim::GameInfo& game) {
  return Json::object({{"name", game.name},
                       {"tick_ms", game.tick_ms},
                       {"size", Json::array({game.size.x, game.size.y})},
                       {"keys", Json::array_of(game.keys)},
                       {"settings", game.setup().settings.values()},
                       {"fields", Json::array_of(game.fields)}});
}

std::string controls(const sim::GameInfo& game) {
  std::vector<std::string_view> words = game.keys;
  if (game.takes_clicks) words.emplace_back("(clicks)");
  if (game.takes_text) words.emplace_back("(text)");
  return sim::joined(words, " ");
}

void print_games(const std::vector<const sim::GameInfo*>& games) {
  Table table({{"game"}, {"title"}, {"tick", Table::Align::right}, {"size"}, {"keys"}});
  for (const sim::GameInfo* game : games) {
    table.add({game->name, game->title, fmt::format("{} ms", game->tick_ms),
               fmt::format("{}x{}", game->size.x, game->size.y), controls(*game)});
  }
  print(table.text());
}

void print_details(const sim::GameInfo& game) {
  const sim::Fields defaults = game.setup().settings.values();
  Table table({{"setting"}, {"default", Table::Align::right}, {"values"}, {"meaning"}});
  for (const sim::SettingSpec& spec : game.settings) {
    table.add({spec.name, sim::to_text(*defaults.find(spec.name)),
               spec.choices.empty() ? fmt::format("{} to {}", spec.lowest, spec.highest)
                                    : sim::joined(spec.choices),
               spec.meaning});
  }
  print(fmt::format("\n{}\nfields: {}\n", table.text(), sim::joined(game.fields, " ")));
}

Exit list_games(const Arguments& arguments) {
  const auto name = arguments.find("GAME");
  const auto games = name ? std::vector{&sim::find_game(*name)} : sim::all_games();
  if (arguments.has("--json")) {
    Json list = Json::array();
    for (const sim::GameInfo* game : games) list.push(as_json(*game));
    print(list.dump());
    return Exit::done;
  }
  print_games(games);
  if (name) print_details(*games.front());
  return Exit::done;
}

}  // namespace

Command games_command() {
  return {.name = "games",
          .help = "List the games, or one game's settings and fields",
          .arguments = {{"GAME", "The game to describe", Argument::Count::optional}},
          .options = {json_option},
          .run = list_games};
}

}  // namespace cli
