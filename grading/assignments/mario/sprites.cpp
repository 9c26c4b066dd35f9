#include "grading/assignments/mario/sprites.hpp"

#include <algorithm>

#include "embedded/mario_words.hpp"

namespace grading::mario {

const std::vector<std::string_view>& sprite_kinds() {
  static const std::vector<std::string_view> kinds{
      "player",      "floor_brick",    "stone_brick",     "broken_brick", "normal_brick",
      "box_brick",   "pipe",           "invisible_brick", "other_brick",  "coin",
      "fire_flower", "super_mushroom", "toxic_mushroom",  "bullet",       "flag_pole",
      "flag",        "heart",          "bonus",           "scenery"};
  return kinds;
}

std::vector<std::string_view> word_files() {
  return {window_words(), embedded::mario_words};
}

std::string sprite_name(const scene::Look& look) {
  const bool has_own_class = !look.type.empty() && !look.has_stock_type;
  return look.file.starts_with('#') && has_own_class ? look.type + look.file : look.name();
}

std::string_view family_of(std::string_view name) {
  const std::size_t mark = name.find('#', name.find_last_of("/\\") + 1);
  return name.substr(0, mark);
}

std::string_view kind_in_name(std::string_view name, const Words& words) {
  const std::string_view stem = stem_of(family_of(name));
  const std::string text = spaced(stem);
  const auto has = [&](std::string_view meaning) { return words.has(text, meaning); };
  const std::string_view kind = words.meaning(text, "sprites");
  if (!words.hinted_meaning(text, "sprites").empty() && kind != "debris") return kind;
  const bool may_be_mushroom = kind.empty() || kind == "heart" || kind == "player";
  if (may_be_mushroom && has("mushroom")) {
    return has("super") ? "super_mushroom" : has("foe") ? "toxic_mushroom" : "";
  }
  if (kind == "debris" || (kind == "heart" && has("spent heart"))) return "scenery";
  if ((kind == "box_brick" || kind == "other_brick") && has("used")) return "stone_brick";
  if (kind == "other_brick" && (has("normal") || has("with a coin"))) return "normal_brick";
  if ((kind.empty() || kind == "player") && has("flower")) {
    // Numbered frames are most often those of a plant that bites.
    return kind.empty() && !has("foe") && std::ranges::none_of(stem, is_digit) ? "fire_flower" : "";
  }
  if (kind.empty() && has("foe")) return "toxic_mushroom";
  return kind.empty() && text == "normal" ? "normal_brick" : kind;
}

std::string_view kind_in_file(std::string_view file, const Words& words) {
  const std::string_view kind = kind_in_name(file, words);
  // A sheet may be named for the game as a whole.
  const bool is_cut_out = family_of(file) != file;
  return is_cut_out && kind == "player" ? "" : kind;
}

std::string_view kind_in_names(const scene::Look& look, const Words& words) {
  const std::string_view by_file = kind_in_file(look.file, words);
  const std::string_view by_class = look.has_stock_type ? "" : kind_in_name(look.type, words);
  const bool is_vague =
      by_file.empty() || (by_file == "other_brick" && by_class.ends_with("brick"));
  if (by_class == "bonus" || (is_vague && !by_class.empty())) return by_class;
  if (!by_file.empty()) return by_file;
  const std::size_t slash = look.file.rfind('/');
  if (slash == std::string::npos) return {};
  // A folder may be named for the game as a whole, or hold its enemies and its items alike.
  const std::string_view by_folder = kind_in_name(look.file.substr(0, slash), words);
  return by_folder == "player" || !item_in_name(look.file, words).empty() ? "" : by_folder;
}

std::string_view item_in_name(std::string_view name, const Words& words) {
  const std::string text = spaced(stem_of(family_of(name)));
  if (words.has(text, "mushroom") || words.has(text, "super")) return "super_mushroom";
  return words.has(text, "flower") ? "fire_flower" : "";
}

bool tells_of_death(std::string_view name, const Words& words) {
  return words.has(spaced(stem_of(family_of(name))), "dead");
}

}  // namespace grading::mario
