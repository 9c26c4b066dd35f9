#include "viewer/model/controls.hpp"

#include <map>

#include "sim/core/text.hpp"

namespace viewer {
namespace {

constexpr std::string_view lockout = "lockout_ms";

}  // namespace

std::vector<KeyHelp> controls_of(const sim::GameInfo& game) {
  static const std::map<std::string_view, std::vector<KeyHelp>> known{
      {"sokoban", {{"Arrows", "Move and choose"}, {"Enter", "BOOT: start, restart, give up"}}},
      {"pairs", {{"Click", "Turn a card"}}},
      {"wheel", {{"Click", "Spin, then Stop"}}},
      {"typing",
       {{"Letters", "Type a word"}, {"Enter", "Start, or clear"}, {"Backspace", "Erase"}}},
      {"bomberman", {{"Arrows", "Move"}, {"Space", "Drop a bomb"}, {"R", "Restart"}}},
      {"mario", {{"A D", "Walk"}, {"W", "Jump"}, {"Click", "Shoot"}, {"R", "Restart"}}},
      {"rpg", {{"↑ ↓", "Mark"}, {"Enter", "Choose"}, {"Click", "Choose"}, {"Esc", "Back"}}},
      {"geometry",
       {{"Arrows WASD", "Glide and turn"}, {"Space", "Jump"}, {"Click", "Shoot"}, {"Q", "Leave"}}},
      {"window", {{"Keyboard", "Goes to the program"}, {"Click", "Goes to the program"}}},
      {"terminal", {{"Letters", "Type a line"}, {"Enter", "Send it"}}},
      {"nano", {{"Arrows", "Joystick"}, {"Enter", "BOOT"}, {"Tab", "SW1"}}},
  };
  if (const auto found = known.find(game.name); found != known.end()) return found->second;
  std::vector<KeyHelp> plain;
  plain.reserve(game.keys.size());
  for (const std::string_view key : game.keys) plain.push_back({key, ""});
  return plain;
}

sim::KeySet bound_key(const sim::GameInfo& game, std::string_view keyboard_key) {
  auto index = sim::index_of(game.keys, keyboard_key);
  if (!index && (keyboard_key == "enter" || keyboard_key == "space")) {
    index = sim::index_of(game.keys, "boot");
  }
  if (!index && keyboard_key == "tab") index = sim::index_of(game.keys, "sw1");
  return index ? sim::key_bit(*index) : 0;
}

sim::Setup keyboard_setup(const sim::GameInfo& game, std::uint64_t seed) {
  sim::Setup setup = game.setup(seed);
  if (setup.settings.values().find(lockout)) setup.settings.set(lockout, 0);
  return setup;
}

bool needs_single_taps(const sim::Setup& setup) {
  return setup.settings.values().number(lockout, -1) == 0;
}

}  // namespace viewer
