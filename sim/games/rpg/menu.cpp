#include "sim/games/rpg/menu.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "sim/core/text.hpp"

namespace sim::rpg {
namespace {

constexpr std::array<std::pair<std::string_view, Command>, 7> synonyms{{
    {"attack", Command::attack},
    {"cast", Command::attack},
    {"potion", Command::item},
    {"run", Command::flee},
    {"fight", Command::duel},
    {"quit", Command::leave},
    {"quit", Command::exit},
}};

template <class Predicate>
std::vector<int> indices_where(const Menu& menu, Predicate matches) {
  std::vector<int> found;
  for (int index = 0; index < std::ssize(menu); ++index) {
    if (matches(menu[index])) found.push_back(index);
  }
  return found;
}

}  // namespace

std::optional<int> find_choice(const Menu& menu, std::string_view typed) {
  const std::string word = lower_case(trimmed(typed));
  if (word.empty()) return std::nullopt;
  if (const auto number = parse_integer(word); number && *number >= 1 && *number <= ssize(menu)) {
    return static_cast<int>(*number - 1);
  }
  const auto named = indices_where(menu, [&](const Choice& choice) {
    const std::pair<std::string_view, Command> meaning(word, choice.command);
    return lower_case(choice.name) == word || std::ranges::count(synonyms, meaning) > 0;
  });
  if (!named.empty()) return named.front();
  const auto begun = indices_where(
      menu, [&](const Choice& choice) { return lower_case(choice.name).starts_with(word); });
  if (begun.size() == 1) return begun.front();
  return std::nullopt;
}

Area button_area(int index) {
  constexpr int rows = 4;
  constexpr Point first{16, 376};
  constexpr Point pitch{472, 40};
  return {first + Point{index / rows * pitch.x, index % rows * pitch.y}, {456, 34}};
}

std::optional<int> clicked_button(const Menu& menu, const Input& input) {
  for (int index = 0; index < std::ssize(menu); ++index) {
    if (button_area(index).clicked(input)) return index;
  }
  return std::nullopt;
}

}  // namespace sim::rpg
