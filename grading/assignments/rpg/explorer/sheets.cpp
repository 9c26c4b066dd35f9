#include "grading/assignments/rpg/explorer/sheets.hpp"

#include <algorithm>

namespace grading::rpg {

const Figure* Sheet::find(Stat stat) const {
  for (const auto& [label, figure] : figures) {
    if (figure.stat == stat) return &figure;
  }
  return nullptr;
}

bool Sheet::names_the_hero() const {
  return shown_at && std::ranges::any_of(shown_at->lines, rpg::names_the_hero, &Line::text);
}

Sheet Sheets::printed_at(const Node& node) {
  const Account& told = finder_.account(node);
  const bool is_in_a_duel = finder_.is_a_turn(node);
  const bool follows_a_turn = node.parent && !node.is_a_restart && finder_.is_a_turn(*node.parent);
  // A menu that is not shown again still stands under the last figures.
  if (is_in_a_duel && follows_a_turn && told.figures.empty() && told.amounts.empty() &&
      node.lines.size() <= 3)
    return printed_at(*node.parent);
  // With no opponent about, a heading that looks like a stranger's name is only a heading.
  const bool is_alone =
      !is_in_a_duel && !follows_a_turn &&
      !(told.last(Side::hero, Stat::health) && told.last(Side::foe, Stat::health));
  Sheet sheet{.shown_at = &node};
  for (Figure figure : told.figures) {
    if (is_alone && !map_.words().has(figure.owner, "foe")) figure.side = Side::hero;
    if (figure.label.empty() || figure.side == Side::foe) continue;
    if (figure.side == Side::hero) sheet.figures.insert_or_assign(figure.label, figure);
    if (figure.side == Side::unknown && figure.stat != Stat::health)
      sheet.figures.try_emplace(figure.label, figure);
  }
  return sheet;
}

const Path* Sheets::way_to_look(const Node& node) {
  const auto [place, is_new] = ways_.try_emplace(node.place());
  Path& way = place->second;
  if (!is_new || !node.prompt) return way.empty() ? nullptr : &way;
  std::size_t best = 1;
  for (const Option& option : node.options()) {
    const std::string_view meaning = map_.words().meaning_of(option.label);
    const bool is_called_so = meaning == "status";
    if (!is_called_so && !meaning.empty()) continue;
    const Node* shown = &map_.choose(node, option);
    if (is_called_so && printed_at(*shown).figures.size() < 2 && shown->prompt &&
        shown->place() != node.place())
      shown = &map_.choose(*shown, shown->options().front());
    if (!shown->prompt || !shown->files.empty() ||
        finder_.is_a_turn(*shown) != finder_.is_a_turn(node))
      continue;
    const Sheet sheet = printed_at(*shown);
    if (!is_called_so) {
      // What only shows the hero does the same a second time, and tells of no change.
      const Node* again =
          shown->place() == node.place() ? map_.choose_again(*shown, option) : nullptr;
      const bool is_idle = again && again->text_hash == shown->text_hash;
      const bool has_more = std::ranges::any_of(sheet.figures, [&](const auto& figure) {
        return !printed_at(node).figures.contains(figure.first);
      });
      // A move that is refused, as a spell for a later level is, shows the duel again too.
      const bool may_repeat = sheet.figures.size() >= 4 && !finder_.is_a_turn(node);
      if (!is_idle || !sheet.find(Stat::health) || (!has_more && !may_repeat)) continue;
    }
    const std::size_t score =
        sheet.figures.size() < 2 ? 0 : sheet.figures.size() + (is_called_so ? 100 : 0);
    if (score > best) way = path_to(*shown, &node);
    best = std::max(best, score);
  }
  return way.empty() ? nullptr : &way;
}

Sheet Sheets::at(const Node& node) {
  const Path* way = way_to_look(node);
  const Node* shown = way ? map_.follow(node, *way) : nullptr;
  // What only showed the hero at first may have come to do something.
  if (!shown || !shown->prompt || finder_.is_a_turn(*shown) != finder_.is_a_turn(node))
    return printed_at(node);
  Sheet sheet = printed_at(*shown);
  sheet.is_asked_for = true;
  return sheet;
}

}  // namespace grading::rpg
