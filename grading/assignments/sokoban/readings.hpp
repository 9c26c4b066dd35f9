#pragma once

#include <optional>
#include <string>

#include "grading/assignments/sokoban/screen/grid.hpp"
#include "grading/checks/runs.hpp"
#include "sim/core/counted.hpp"

// How judges get at what Walker::keep has stored.
namespace grading::sokoban {

using sim::counted;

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
