#include "grading/assignments/rpg/explorer/cursor_menu.hpp"

#include <algorithm>
#include <array>

namespace grading::rpg {
namespace {

constexpr std::size_t most_rows_of_a_menu = 12;

// The labels of the rows that say the same on both pages and look different. A menu may be drawn
// afresh or changed in place, so rows are matched from the bottom.
std::vector<std::string> restyled_rows(const Spot& one, const Spot& other) {
  const auto &before = one.page().nodes, &after = other.page().nodes;
  const auto last_written = [](const std::vector<scene::Node>& rows) {
    return std::find_if(rows.rbegin(), rows.rend(),
                        [](auto& row) { return !row.look->text.empty(); });
  };
  std::vector<std::string> labels;
  auto was = last_written(before), is = last_written(after);
  for (std::size_t row = 0;
       row < 2 * most_rows_of_a_menu && was != before.rend() && is != after.rend();
       ++row, ++was, ++is) {
    if (was->look->text == is->look->text && was->look->pixels == is->look->pixels) continue;
    const std::string old_text = plain(was->look->text), new_text = plain(is->look->text);
    if (bare(old_text) != bare(new_text) || words_in(new_text).empty()) break;
    labels.emplace(labels.begin(), bare(new_text));
    if (labels.size() == 2) break;
  }
  return labels;
}

// The rows that the key takes the cursor to, after the one that it starts on.
std::vector<Option> rows_along(Spots& spots, const Spot& start, const std::string& key,
                               bool goes_down) {
  std::vector<Option> rows;
  const Spot* spot = &start;
  while (rows.size() < most_rows_of_a_menu) {
    const Spot& next = spots.after(*spot, key);
    std::vector<std::string> changed =
        next.has_ended() ? std::vector<std::string>() : restyled_rows(*spot, next);
    if (changed.size() != 2) break;
    if (!goes_down) std::swap(changed[0], changed[1]);
    if (rows.empty()) rows.push_back({.label = changed[0]});
    // It has gone round.
    if (changed[0] != rows.back().label) break;
    rows.push_back({.label = changed[1], .moves = std::vector(rows.size(), key)});
    spot = &next;
  }
  return rows;
}

}  // namespace

std::optional<Menu> probe_cursor_menu(Spots& spots, const Spot& spot) {
  for (const auto& [down, up] : {std::pair{"down", "up"}, {"s", "w"}}) {
    std::vector<Option> rows = rows_along(spots, spot, down, true);
    const std::vector<Option> above = rows_along(spots, spot, up, false);
    // From an end of the menu, a cursor that goes round seems to move the other way.
    const auto is_round = [&](const std::vector<Option>& one, const std::vector<Option>& other) {
      return one.size() == 2 && !other.empty() && one[0].label != other[0].label;
    };
    if (is_round(rows, above) && above.size() > 2) rows.clear();
    if (rows.empty()) {
      rows.assign(above.rbegin(), above.rend());
    } else if (!is_round(above, rows)) {
      for (std::size_t index = 1; index < above.size(); ++index)
        rows.insert(rows.begin(), above[index]);
    }
    if (rows.empty()) continue;

    Menu menu{.options = std::move(rows), .first = spot.lines.size(), .end = spot.lines.size()};
    for (std::size_t index = spot.lines.size(); index-- > 0;) {
      if (bare(spot.lines[index].text) != menu.options.front().label) continue;
      menu.first = index;
      break;
    }
    return menu;
  }
  return std::nullopt;
}

}  // namespace grading::rpg
