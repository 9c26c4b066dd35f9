#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/buttons.hpp"

namespace sim::rpg {

constexpr Point screen_size{960, 540};

enum class Command {
  create,  // A character of the type `index`.
  attack,  // With the move `index`.
  defend,
  item,
  rest,
  flee,
  duel,
  return_to_camp,
  sleep,
  save,
  list,
  load,  // The save `name`.
  more,
  replace,
  rename,
  accept_name,
  title,
  back,
  leave,  // Asks first if there is something to lose.
  exit,
};

struct Choice {
  Command command = Command::back;
  std::string name;  // The word that picks it.
  std::string hint;
  int index = 0;
  std::string obstacle;  // Why it cannot be picked now; empty if it can.
};

using Menu = std::vector<Choice>;

// The choice meant by a number, a name, another word for it, or the start of just one name.
std::optional<int> find_choice(const Menu& menu, std::string_view typed);

// Buttons fill one column downwards, then the other.
Area button_area(int index);
std::optional<int> clicked_button(const Menu& menu, const Input& input);

}  // namespace sim::rpg
