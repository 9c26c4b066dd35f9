#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/screen/grid.hpp"
#include "grading/checks/runs.hpp"
#include "sim/core/counted.hpp"

// How Walker::keep stores what it has made out, and how judges get at it.
namespace grading::sokoban {

using sim::counted;

// Something that the grader has made out in a cell, for the judge and for whoever watches.
struct Thing {
  std::string_view kind;
  Point cell;
};

std::vector<Thing> things(std::string_view kind, const Cells& cells);
// Of several kinds, in that order.
std::vector<Thing> things(std::initializer_list<std::pair<std::string_view, Cells>> groups);
void add_thing(sim::Observation& reading, const Grid& grid, const Thing& thing);

Point cell_of(const sim::Entity& entity);
Area pixels_of(const sim::Entity& entity);
Cells cells_of(const sim::Observation& reading, std::string_view kind);
std::optional<Point> player_of(const sim::Observation& reading);
// The pixels that the entity covers in the reading, which need not be the entity's own.
Tile tile_of(const sim::Observation& reading, const sim::Entity& entity);

// A reading, and the index of the recording that holds it.
struct Sighting {
  std::size_t recording = 0;
  const sim::Observation* reading = nullptr;

  const sim::Observation& operator*() const { return *reading; }
  const sim::Observation* operator->() const { return reading; }
  Moment moment() const { return {recording, reading->tick}; }
};

// The last reading with that label in each recording that has one.
std::vector<Sighting> sightings(const Evidence& evidence, std::string_view label);

// The last reading with that label in the sighting's own recording, which must have one.
const sim::Observation& companion(const Evidence& evidence, Sighting sighting,
                                  std::string_view label);

inline Finding found(Finding::Outcome outcome, std::string message, Sighting sighting) {
  return {outcome, std::move(message), {}, sighting.moment()};
}
inline Finding passed(std::string message, Sighting sighting) {
  return found(Finding::Outcome::pass, std::move(message), sighting);
}
inline Finding failed(std::string message, Sighting sighting) {
  return found(Finding::Outcome::fail, std::move(message), sighting);
}
inline Finding for_review(std::string message, Sighting sighting) {
  return found(Finding::Outcome::review, std::move(message), sighting);
}

// A departure from the handout's letter: a note on a pass, unless the rubric is strict about it.
void remark(Finding& finding, bool strict, std::string message,
            std::optional<Sighting> sighting = {});

}  // namespace grading::sokoban
