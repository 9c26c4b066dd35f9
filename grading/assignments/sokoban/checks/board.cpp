#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/discovery/opening.hpp"

namespace grading::sokoban {
namespace {

constexpr std::size_t most_layouts = 4;

// Whether the player can stand in the row or column of a cell in which it was lost. That cell is
// then under text, and not beyond the edge.
bool is_within_board(Survey& survey, Point lost, int direction) {
  Cells line = survey.routes().cells();
  std::erase_if(line, [&](Point cell) { return along(cell - lost, direction) != 0; });
  const auto distance = [&](Point cell) { return steps_apart(cell, lost); };
  return !line.empty() && survey.walk_to(std::ranges::max(line, {}, distance));
}

// Walks as far as the level allows in one direction, and presses on.
void record_edge(Survey& survey, int direction, Evidence& evidence) {
  for (int tries = 0; tries < 8; ++tries) {
    const Cells cells = survey.routes().cells();
    const Point furthest =
        std::ranges::max(cells, {}, [&](Point cell) { return along(cell, direction); });
    // The trials of obstacles show whether walls hold.
    if (has(survey.board().walls(), furthest + steps[direction])) return;
    // A step that leaves the board has to be seen as such, so the last cell is not walked into.
    const std::size_t hidden = survey.board().hidden.size();
    std::optional<Walker> walker = survey.walk_to(furthest);
    std::optional<Point> beyond;
    if (!walker && survey.board().hidden.size() > hidden) {
      beyond = survey.board().hidden[hidden];
      if (is_within_board(survey, *beyond, direction)) continue;
      walker = survey.walk_to(*beyond - steps[direction]);
    }
    if (!walker) continue;
    const Point ahead = walker->player() + steps[direction];
    const Board& board = survey.board();
    if (!beyond && board.is_open(ahead) && board.kind(ahead).role != Role::solid) return;
    sim::Fields fields;
    fields.set("direction", direction);
    fields.set("off_screen", !board.grid.contains(ahead));
    fields.set("cells_on_screen", length_along(board.grid.size, direction));
    walker->keep("at the edge", {}, fields);
    const Step step = walker->step(direction);
    walker->insist_on_running();
    if (step == Step::stayed) walker->insist_on_response();
    walker->keep("pressed on");
    evidence.recordings.push_back(walker->recording());
    if (!beyond) return;
  }
}

// Walks into tiles that make up the layout, in one direction, and says whether one held. A single
// one that gives way may be a secret door, so a second is then tried.
bool record_obstacles(Survey& survey, int direction, Evidence& evidence) {
  const Board& board = survey.board();
  Cells layout = layout_of(board);
  // An outer wall may hold only because the edge does.
  const Area inside = Area::around(board.room());
  Cells from = survey.routes().cells();
  std::erase_if(
      from, [&](Point cell) { return has(layout, cell) || !has(layout, cell + steps[direction]); });
  std::stable_partition(from.begin(), from.end(),
                        [&](Point cell) { return inside.contains(cell + steps[direction]); });
  int gave_way = 0;
  for (const Point cell : from) {
    std::optional<Walker> walker = survey.walk_to(cell);
    if (!walker) continue;
    sim::Fields fields;
    fields.set("direction", direction);
    fields.set("is_solid", board.kind(cell + steps[direction]).role == Role::solid);
    walker->keep("at an obstacle", {{"wall", cell + steps[direction]}}, fields);
    const Step step = walker->step(direction);
    walker->keep("walked into it");
    evidence.recordings.push_back(walker->recording());
    if (step == Step::stayed || ++gave_way == 2) return step == Step::stayed;
  }
  return false;
}

void record_extent(const Survey& survey, Evidence& evidence) {
  const Board& board = survey.board();
  const Area room = Area::around(board.room());
  const std::vector<Thing> seen =
      things({{"wall", board.walls()}, {"floor", Cells{room.low, room.high}}});
  sim::Fields fields;
  fields.set("columns_on_screen", std::max(board.grid.size.x, lcd_size.x / board.grid.pitch.x));
  fields.set("rows_on_screen", std::max(board.grid.size.y, lcd_size.y / board.grid.pitch.y));
  fields.set("may_be_cut", std::ranges::any_of(steps, [&](Point step) {
               return board.grid.may_have_lost(room.low + step) ||
                      board.grid.may_have_lost(room.high + step);
             }));
  Walker walker = survey.start();
  walker.keep("the board", seen, fields);
  evidence.recordings.push_back(walker.recording());
}

Evidence try_board(Investigation& investigation) {
  Evidence evidence;
  evidence.facts.set("grid_confirmed",
                     investigation.all_was_in_view() && investigation.first_level_was_won());
  for (const auto& [name, sizes] : {std::pair{"width", investigation.clues().widths},
                                    {"height", investigation.clues().heights}}) {
    for (const int size : sizes)
      evidence.facts.set(fmt::format("declares {} {}", name, size), true);
  }
  std::array<bool, directions> holds{};
  std::vector<Cells> layouts;
  for (const Level& level : investigation.catalogue().levels) {
    const Cells layout = layout_of(level.survey.board());
    if (has(layouts, layout) || layouts.size() == most_layouts) continue;
    layouts.push_back(layout);
    Survey survey = with_room(level.survey);
    for (int direction = 0; direction < directions; ++direction) {
      record_edge(survey, direction, evidence);
      holds[direction] = holds[direction] || record_obstacles(survey, direction, evidence);
    }
    record_extent(survey, evidence);
  }
  return evidence;
}

// Whether the step ended at the other end of its level. One that ends within the level may have
// left a room that holds itself, and come out beside that room's box.
bool wraps_round(const Evidence& evidence, Sighting end, Point from, int direction, Point size) {
  const Point to = *player_of(*end);
  const int back = along(from - to, direction);
  // A dark floor can seem to run on past the far edge.
  if (back >= length_along(size, direction) - 1) return true;
  for (const Sighting level : sightings(evidence, "the board")) {
    if (level.recording < end.recording) continue;
    return back > 0 && std::ranges::all_of(cells_of(*level, "floor"), [&](Point corner) {
             return along(corner - to, direction) >= 0;
           });
  }
  return false;
}

std::optional<Finding> judge_edges(const Evidence& evidence, Point size) {
  std::optional<Finding> doubt;
  for (const Sighting end : sightings(evidence, "pressed on")) {
    const sim::Observation& start = companion(evidence, end, "at the edge");
    const int direction = static_cast<int>(start.fields.number("direction"));
    const std::string_view way = direction_names[direction];
    if (player_of(*end) == player_of(start)) continue;
    if (player_of(*end) && wraps_round(evidence, end, *player_of(start), direction, size)) {
      return failed(fmt::format("A step {} at the board's edge brings the player back on the far "
                                "side; the edge must hold.",
                                way),
                    end);
    }
    // The board's last row or column may itself be off the screen.
    const bool all_is_shown =
        start.fields.number("cells_on_screen") >= length_along(size, direction);
    if (!player_of(*end) && start.fields.flag("off_screen") && all_is_shown) {
      return failed(
          fmt::format("A step {} takes the player off the screen; the edge must hold.", way), end);
    }
    doubt = for_review(
        fmt::format(
            "After a step {} at what looks like the edge, the player was not where it had been.",
            way),
        end);
  }
  return doubt;
}

std::optional<Finding> judge_obstacles(const Evidence& evidence) {
  const std::vector<Sighting> ends = sightings(evidence, "walked into it");
  if (ends.empty()) return not_exercised("No obstacle was found to walk into.");
  const auto start_of = [&](Sighting end) -> const sim::Observation& {
    return companion(evidence, end, "at an obstacle");
  };
  const auto holds = [&](Sighting end) { return player_of(*end) == player_of(start_of(end)); };
  if (std::ranges::none_of(ends, holds)) {
    return failed(
        "The player walks through the tiles that make up the levels; obstacles must block it.",
        ends[0]);
  }
  for (int direction = 0; direction < directions; ++direction) {
    std::vector<Sighting> tries = ends;
    std::erase_if(tries, [&](Sighting end) {
      const sim::Fields& fields = start_of(end).fields;
      return fields.number("direction") != direction || !fields.flag("is_solid");
    });
    const auto entered = std::ranges::count_if(tries, [&](Sighting end) {
      return player_of(*end) == cell_of(*start_of(end).first("wall"));
    });
    if (entered >= 2) {
      return failed(fmt::format("A step {} takes the player into an obstacle; obstacles must block "
                                "it from every side.",
                                direction_names[direction]),
                    tries[0]);
    }
  }
  return std::nullopt;
}

struct Extent {
  Sighting sighting;
  Point floor;  // What the player can reach.
  Point with_walls;
  bool framed = false;  // Walls run all round the outside.
};

Extent extent_of(Sighting sighting) {
  const Cells walls = cells_of(*sighting, "wall");
  Cells all = cells_of(*sighting, "floor");
  const Area floor = Area::around(all);
  add_new(all, walls);
  const Area outer = Area::around(all);
  const auto on_rim =
      std::ranges::count_if(walls, [&](Point wall) { return !outer.grown(-1).contains(wall); });
  return {sighting, floor.size(), outer.size(),
          on_rim == 2 * (outer.size().x + outer.size().y) - 4};
}

Finding judge_size(const Evidence& evidence, Point wanted) {
  std::vector<Extent> extents;
  for (const Sighting sighting : sightings(evidence, "the board"))
    extents.push_back(extent_of(sighting));
  if (extents.empty()) return not_exercised("The board was not measured.");
  const auto measured = [](Finding finding, Point size) {
    finding.measured.set("columns", size.x);
    finding.measured.set("rows", size.y);
    return finding;
  };
  const auto wrong_size = [&](const Extent& extent, Point size) {
    return measured(failed(fmt::format("The board is {}x{} cells, not {}x{}.", size.x, size.y,
                                       wanted.x, wanted.y),
                           extent.sighting),
                    size);
  };
  // A wall round the outside may be counted as part of the board or not.
  for (const Extent& extent : extents) {
    if ((extent.floor.x == wanted.x || extent.with_walls.x == wanted.x) &&
        (extent.floor.y == wanted.y || extent.with_walls.y == wanted.y)) {
      return measured(
          passed(fmt::format("The board is {}x{} cells, and its edges and obstacles hold.",
                             wanted.x, wanted.y),
                 extent.sighting),
          wanted);
    }
  }
  const Extent& first = extents[0];
  const sim::Fields& screen = first.sighting->fields;
  const bool cannot_fit =
      screen.number("columns_on_screen") < wanted.x || screen.number("rows_on_screen") < wanted.y;
  // Levels that are smaller than their board differ in size; a board's own size does not vary.
  const bool one_size =
      extents.size() > 1 && std::ranges::all_of(extents, [&](const Extent& extent) {
        return extent.with_walls == first.with_walls &&
               (extent.framed || extent.floor == extent.with_walls);
      });
  const bool fills_screen = first.with_walls.x > wanted.x && first.with_walls.y > wanted.y &&
                            first.floor.x < wanted.x && first.floor.y < wanted.y;
  const bool is_declared = evidence.facts.flag(fmt::format("declares width {}", wanted.x)) &&
                           evidence.facts.flag(fmt::format("declares height {}", wanted.y));
  if (evidence.facts.flag("grid_confirmed") &&
      (cannot_fit || (one_size && !fills_screen && !is_declared && !screen.flag("may_be_cut"))))
    return wrong_size(first, first.with_walls);
  const bool all_fit = std::ranges::all_of(extents, [&](const Extent& extent) {
    return extent.floor.x <= wanted.x && extent.floor.y <= wanted.y;
  });
  if (is_declared && all_fit && !cannot_fit && !one_size) {
    return measured(passed(fmt::format("The levels are walled in on a board that the source "
                                       "declares as {}x{} cells, and their obstacles hold.",
                                       wanted.x, wanted.y),
                           first.sighting),
                    wanted);
  }
  return measured(
      for_review(fmt::format("The first level covers {}x{} cells, and the board around it cannot "
                             "be seen; decide whether it is {}x{}.",
                             first.with_walls.x, first.with_walls.y, wanted.x, wanted.y),
                 first.sighting),
      first.with_walls);
}

Finding judge_board(const Evidence& evidence, const sim::Settings& parameters) {
  const Point size{parameters["columns"], parameters["rows"]};
  Finding result = judge_size(evidence, size);
  for (const std::optional<Finding>& other :
       {judge_obstacles(evidence), judge_edges(evidence, size)}) {
    if (!other ||
        (other->outcome != Finding::Outcome::fail && result.outcome != Finding::Outcome::pass))
      continue;
    const sim::Fields measured = result.measured;
    result = *other;
    result.measured = measured;
  }
  return result;
}

}  // namespace

Rule board() {
  return {{"board",
           "The board is {columns}x{rows} cells, and the player can pass neither its edges nor its "
           "obstacles.",
           {"movement"},
           {{"columns", 20, 3, 40, "the board's width in cells"},
            {"rows", 10, 3, 20, "the board's height in cells"}},
           judge_board},
          investigating<try_board>};
}

}  // namespace grading::sokoban
