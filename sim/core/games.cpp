#include "sim/core/games.hpp"

#include <algorithm>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace sim {

#define GAME(name)        \
  namespace name {        \
  const GameInfo& info(); \
  }
#include "sim/core/games.def"
#undef GAME

const std::vector<const GameInfo*>& all_games() {
  static const std::vector<const GameInfo*> games{
#define GAME(name) &name::info(),  // NOLINT(bugprone-macro-parentheses): a namespace's name.
#include "sim/core/games.def"
#undef GAME
  };
  return games;
}

const GameInfo* known_game(std::string_view name) {
  const auto found = std::ranges::find(all_games(), name, &GameInfo::name);
  return found == all_games().end() ? nullptr : *found;
}

const GameInfo& find_game(std::string_view name) {
  const std::vector<std::string_view> names = names_of(all_games(), &GameInfo::name);
  if (const auto index = index_of(names, name)) return *all_games()[*index];
  throw InputError(unknown_name("game", name, names));
}

}  // namespace sim
