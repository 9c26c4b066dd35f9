#include "grading/assignments/sokoban/picture_reader.hpp"

#include "grading/assignments/sokoban/investigation.hpp"

namespace grading::sokoban {
namespace {

// Empty for the floor, and for a tile that has not been met.
std::string_view piece_shown(const Survey& survey, const Tile& tile) {
  if (survey.shows_box(tile)) return "box";
  for (const Kind& kind : survey.board().kinds) {
    if (!survey.board().grid.same(kind.tile, tile)) continue;
    return kind.role == Role::solid ? "wall" : kind.is_target ? "target" : "";
  }
  return {};
}

// None unless the player is in sight, as a menu has no grid.
std::vector<sim::Entity> pieces_in(const Survey& survey, const sim::Picture& picture) {
  Controls controls = survey.start().controls();
  Grid& grid = controls.grid;
  // The grid of a board that scrolls runs on past the LCD.
  grid.size = Grid::through(grid.corner({1, 1}), grid.pitch, picture).size;
  const std::optional<Point> player = controls.find_player(picture);
  if (!player) return {};
  sim::Observation found;
  for (const Point cell : grid.cells()) {
    const std::string_view kind =
        cell == *player ? "player" : piece_shown(survey, grid.tile(picture, cell));
    if (!kind.empty()) add_thing(found, grid, {kind, cell});
  }
  return std::move(found.entities);
}

}  // namespace

PictureReader picture_reader(Lab& lab) {
  Investigation& known = lab.exploration<Investigation>();
  const auto read = [&known](const sim::Picture& picture) -> std::vector<sim::Entity> {
    try {
      return pieces_in(known.best_survey(), picture);
    } catch (const Mishap&) {
      return {};  // A check that asks for a piece finds none, and is left to a person.
    }
  };
  return {.settings = known.entry().power_on.recording().setup().settings.changed_values(),
          .way_in = [&known] { return known.start().recording().inputs(); },
          .read = read};
}

}  // namespace grading::sokoban
