#include "grading/assignments/sokoban/checks/winning.hpp"

#include <fmt/core.h>

#include <map>

#include "grading/assignments/sokoban/discovery/planned_level.hpp"
#include "grading/checks/doubts.hpp"

namespace grading::sokoban {
namespace {

// How many cells of the screen look as a loose box or an empty target did when the level began.
// That is the game's own word on what is left to do, whatever the plan believed. Any of the
// `floors` may show through in place of another.
std::optional<int> unfinished_cells(const sim::Observation& level, const sim::Observation& now,
                                    const std::vector<sim::Colour>& floors = {}) {
  const auto first_alone = [&](std::string_view kind,
                               std::string_view other) -> const sim::Entity* {
    for (const sim::Entity* entity : level.all(kind)) {
      if (!has(cells_of(level, other), cell_of(*entity)) && player_of(level) != cell_of(*entity))
        return entity;
    }
    return nullptr;
  };
  const sim::Entity* box = first_alone("box", "target");
  const sim::Entity* target = first_alone("target", "box");
  if (!box || !target) return std::nullopt;
  const std::array looks{tile_of(level, *box), tile_of(level, *target)};
  const auto is_unfinished = [&](const Tile& tile) {
    return std::ranges::any_of(
        looks, [&](const Tile& look) { return same_but_for_floor(look, tile, floors); });
  };
  // A second room need not lie on the first one's grid.
  int count = 0;
  for (int y = 0; y < looks[0].size.y; ++y) {
    for (int x = 0; x < looks[0].size.x; ++x) {
      const Grid grid = Grid::through({x, y}, looks[0].size, *now.picture);
      count += static_cast<int>(std::ranges::count_if(
          grid.cells(), [&](Point cell) { return is_unfinished(grid.tile(*now.picture, cell)); }));
    }
  }
  return count;
}

// A box of another look may be a room, or may only seem to have started on a target.
bool boxes_look_alike(const sim::Observation& level) {
  const auto boxes = level.all("box");
  return std::ranges::all_of(boxes, [&](const sim::Entity* box) {
    return inner_difference(tile_of(level, *box), tile_of(level, *boxes.front())) == 0;
  });
}

}  // namespace

std::vector<sim::Colour> floor_colours(const sim::Observation& level) {
  std::map<sim::Colour, int> areas;
  int total = 0;
  Cells taken = cells_of(level, "box");
  add_new(taken, cells_of(level, "target"));
  for (const sim::Entity* floor : level.all("floor")) {
    if (has(taken, cell_of(*floor))) continue;
    const Tile tile = tile_of(level, *floor);
    for (const sim::Colour colour : tile.pixels) ++areas[colour];
    total += static_cast<int>(tile.pixels.size());
  }
  std::vector<sim::Colour> colours;
  for (const auto& [colour, area] : areas) {
    if (6 * area > total) colours.push_back(colour);
  }
  return colours;
}

Finding unless_rooms(Finding finding, const Evidence& evidence) {
  if (evidence.facts.flag(plain_win_fact)) return finding;
  return heeding(std::move(finding), {"No level was won, and these may have rooms; if there are "
                                      "plain ones, give the hint `way_in`."});
}

Finding judge_ending(const Evidence& evidence, Sighting end) {
  const sim::Observation& level = companion(evidence, end, "level");
  const bool matches = level.fields.flag("targets_match_boxes");
  const std::string boxes = counted(std::ssize(end->all("box")), "box", "boxes");
  switch (ending_of(evidence.recordings[end.recording])) {
    case Ending::won:
      return passed(fmt::format("The level ended when its {} reached the targets, after {}.", boxes,
                                counted(end->fields.number("moves"), "move", "moves")),
                    end);
    case Ending::won_early: {
      // The last push itself accounts for one box and one target.
      const bool seen = unfinished_cells(level, companion(evidence, end, before_last_push)) >= 4;
      return found(matches && seen ? Finding::Outcome::fail : Finding::Outcome::review,
                   fmt::format("The level ended before all of its {} were on targets.", boxes),
                   end);
    }
    case Ending::goes_on:
      if (matches && boxes_look_alike(level) &&
          unfinished_cells(level, *end,
                           floor_colours(companion(evidence, end, "the level as it was read"))) ==
              0) {
        return failed("Every target has a box on it, but nothing happens and play goes on.", end);
      }
      return for_review(
          "The boxes are on the cells that look like targets, and play goes on. If those "
          "are not the targets, give the hint `target`.",
          end);
    case Ending::unclear:
      return for_review(
          "The boxes are on the targets, but it is not plain whether the game took that for a win.",
          end);
    case Ending::unreached:
      break;
  }
  return not_exercised("The level was not played to its end.");
}

}  // namespace grading::sokoban
