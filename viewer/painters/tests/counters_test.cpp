#include "viewer/painters/tests/pictures.hpp"

namespace viewer {
namespace {

struct Counters {
  std::string_view game;
  std::vector<std::string_view> names;
};

// If a missing counter were drawn as some usual value, the two pictures would be the same.
TEST(Painters, DrawNoCounterThatWasNotReported) {
  const std::vector<Counters> all{
      {"bomberman", {"bombs", "range", "mobs", "time_ms"}},
      {"geometry", {"collected", "pickup_quota", "time_ms"}},
      {"mario", {"hp", "coins", "coins_to_win", "time_ms"}},
      {"pairs", {"matched", "pairs", "moves", "time_ms"}},
      {"rpg",
       {"level", "health", "max_health", "energy", "max_energy", "wins", "losses", "streak"}},
      {"sokoban", {"boxes_on_target", "boxes", "moves", "pushes"}},
      {"typing", {"lives", "words", "level"}},
      {"wheel", {"money", "best_money", "spins"}}};
  for (const auto& [game, names] : all) {
    const auto picture_with = [&, game = game, names = names](std::string_view changed,
                                                              std::optional<int> value) {
      sim::Observation seen;
      seen.fields.set("name", std::string("Ann"));
      if (game == "rpg") seen.add(1, "player", {200, 100}, {100, 150});
      for (const std::string_view name : names) {
        if (name != changed || value) seen.fields.set(name, name == changed ? *value : 2);
      }
      return painted(game, seen, std::max(1, 640 / sim::find_game(game).size.x));
    };
    for (const std::string_view name : names) {
      const Bitmap without = picture_with(name, std::nullopt);
      for (const int usual : {0, 1, 2, 10, 21}) {
        EXPECT_FALSE(picture_with(name, usual) == without) << game << ' ' << name << ' ' << usual;
      }
    }
  }
}

}  // namespace
}  // namespace viewer
