#include "grading/assignments/sokoban/readings.hpp"

#include <fmt/core.h>

#include <stdexcept>

namespace grading::sokoban {

std::vector<Thing> things(std::string_view kind, const Cells& cells) {
  return things({{kind, cells}});
}

std::vector<Thing> things(std::initializer_list<std::pair<std::string_view, Cells>> groups) {
  std::vector<Thing> all;
  for (const auto& [kind, cells] : groups) {
    for (const Point cell : cells) all.push_back({kind, cell});
  }
  return all;
}

void add_thing(sim::Observation& reading, const Grid& grid, const Thing& thing) {
  const Point corner = grid.corner(thing.cell);
  sim::Entity& entity = reading.add(static_cast<int>(reading.entities.size()), thing.kind,
                                    {corner.x, corner.y}, {grid.pitch.x, grid.pitch.y});
  entity.attributes.set("column", thing.cell.x);
  entity.attributes.set("row", thing.cell.y);
}

Point cell_of(const sim::Entity& entity) {
  return {static_cast<int>(entity.attributes.number("column")),
          static_cast<int>(entity.attributes.number("row"))};
}

Area pixels_of(const sim::Entity& entity) {
  const Point corner{entity.position.x, entity.position.y};
  return {corner, corner + Point{entity.size.x - 1, entity.size.y - 1}};
}

Cells cells_of(const sim::Observation& reading, std::string_view kind) {
  Cells cells;
  for (const sim::Entity* entity : reading.all(kind)) cells.push_back(cell_of(*entity));
  return cells;
}

std::optional<Point> player_of(const sim::Observation& reading) {
  const sim::Entity* player = reading.first("player");
  return player ? std::optional(cell_of(*player)) : std::nullopt;
}

Tile tile_of(const sim::Observation& reading, const sim::Entity& entity) {
  const Area area = pixels_of(entity);
  return Grid{area.low, area.size(), {1, 1}}.tile(*reading.picture, {0, 0});
}

std::vector<Sighting> sightings(const Evidence& evidence, std::string_view label) {
  std::vector<Sighting> all;
  for (std::size_t i = 0; i < evidence.recordings.size(); ++i) {
    if (const auto* reading = evidence.recordings[i].last_reading(label))
      all.push_back({i, reading});
  }
  return all;
}

const sim::Observation& companion(const Evidence& evidence, Sighting sighting,
                                  std::string_view label) {
  const sim::Observation* reading = evidence.recordings[sighting.recording].last_reading(label);
  if (!reading) throw std::logic_error(fmt::format("the evidence has no reading '{}'", label));
  return *reading;
}

void remark(Finding& finding, bool strict, std::string message, std::optional<Sighting> sighting) {
  if (!strict || finding.outcome != Finding::Outcome::pass) {
    finding.notes.push_back(std::move(message));
    return;
  }
  finding.outcome = Finding::Outcome::fail;
  finding.message = std::move(message);
  if (sighting) finding.moment = sighting->moment();
}

}  // namespace grading::sokoban
