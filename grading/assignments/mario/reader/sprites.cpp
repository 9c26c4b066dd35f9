#include "grading/assignments/mario/reader/sprites.hpp"

#include "embedded/mario_words.hpp"

namespace grading::mario {

const std::vector<std::string_view>& sprite_kinds() {
  static const std::vector<std::string_view> kinds{
      "player",      "floor_brick",    "stone_brick",     "broken_brick", "normal_brick",
      "box_brick",   "pipe",           "invisible_brick", "other_brick",  "coin",
      "fire_flower", "super_mushroom", "toxic_mushroom",  "bullet",       "flag_pole",
      "flag",        "heart",          "scenery"};
  return kinds;
}

std::vector<std::string_view> word_files() {
  return {window_words(), embedded::mario_words};
}

std::string_view kind_in_name(std::string_view name, const Words& words) {
  const std::string text = spaced(stem_of(name));
  const auto has = [&](std::string_view meaning) { return words.has(text, meaning); };
  const std::string_view kind = words.meaning(text, "sprites");
  if (kind == "debris" || (kind == "heart" && has("spent heart"))) return "scenery";
  if ((kind == "box_brick" || kind == "other_brick") && has("used")) return "stone_brick";
  if (kind == "other_brick" && (has("normal") || has("with a coin"))) return "normal_brick";
  const bool is_item = kind.empty() || kind == "fire_flower" || kind == "bullet" ||
                       kind == "coin" || kind == "player";
  if (is_item && has("mushroom") && has("super")) return "super_mushroom";
  if (kind == "player" && has("not the player")) return {};
  return text == "enemy" ? "toxic_mushroom" : text == "flower" ? "fire_flower" : kind;
}

bool tells_of_death(std::string_view name, const Words& words) {
  return words.has(spaced(stem_of(name)), "dead");
}

}  // namespace grading::mario
