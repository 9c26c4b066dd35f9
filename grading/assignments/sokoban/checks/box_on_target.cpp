#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/no_targets.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"

namespace grading::sokoban {
namespace {

constexpr std::string_view landing = "a box is on a target";
constexpr int fewest_visible_pixels = 4;

Evidence try_box_on_target(Investigation& investigation) {
  if (auto none = record_no_targets(investigation)) return std::move(*none);
  const Attempt& attempt = investigation.several_boxes();
  return {{attempt.planned.walker.recording()}, attempt.obstacle};
}

struct Difference {
  int inner = 0;
  int rim = 0;
  // It lies only along the top, or only down the left, where a neighbour may overrun the cell.
  bool is_spilt = false;
};

Difference difference(const Tile& left, const Tile& right, const std::vector<sim::Colour>& floors) {
  const Area tile{{0, 0}, left.size - Point{1, 1}};
  Difference result;
  bool on_top = true;
  bool on_left = true;
  for (const Point at : tile.points()) {
    const sim::Colour one = left.at(at.x, at.y);
    const sim::Colour other = right.at(at.x, at.y);
    if (one == other || (has(floors, one) && has(floors, other))) continue;
    ++(tile.grown(-1).contains(at) ? result.inner : result.rim);
    on_top &= at.y == 0;
    on_left &= at.x == 0;
  }
  result.is_spilt = on_top || on_left;
  return result;
}

// Where no level has two boxes, the win may leave the board on the screen with the box at home.
std::optional<Finding> judge_last_box(const Evidence& evidence) {
  const std::vector<Sighting> ends = sightings(evidence, last_push);
  if (ends.empty() || ending_of(evidence.recordings[ends[0].recording]) != Ending::won)
    return std::nullopt;
  const sim::Observation& before = companion(evidence, ends[0], before_last_push);
  const sim::Observation& level = companion(evidence, ends[0], "the level as it was read");
  const sim::Entity& loose = *before.first("box");
  const sim::Entity& landed = *ends[0]->first("box");
  if (before.all("box").size() != 1 || tile_of(*ends[0], loose) == tile_of(before, loose))
    return std::nullopt;
  // A banner that covered the box would touch its surroundings too.
  const Area both = Area::around(
      {pixels_of(loose).low, pixels_of(loose).high, pixels_of(landed).low, pixels_of(landed).high});
  const bool is_covered =
      std::ranges::any_of(changed_pixels(*before.picture, *ends[0]->picture), [&](Point pixel) {
        return pixels_of(landed).grown(4).contains(pixel) && !both.grown(1).contains(pixel);
      });
  const auto differs_from = [&](const Tile& other) {
    return difference(tile_of(*ends[0], landed), other, floor_colours(level)).inner >=
           fewest_visible_pixels;
  };
  if (is_covered || !differs_from(tile_of(before, loose)) || !differs_from(tile_of(before, landed)))
    return std::nullopt;
  return passed("The box is drawn otherwise once it is on its target.", ends[0]);
}

Finding judge_box_on_target(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  if (auto none = judge_no_targets(evidence)) return *none;
  const std::vector<Sighting> seen = sightings(evidence, landing);
  if (seen.empty() || !seen[0]->first("box"))
    return judge_last_box(evidence).value_or(
        not_exercised("No box was seen on a target while play went on."));
  const sim::Observation& level = companion(evidence, seen[0], "the level as it was read");
  const std::vector<sim::Colour> floors = floor_colours(level);
  const sim::Entity& landed = *seen[0]->first("box_on_target");
  const Tile home = tile_of(*seen[0], landed);
  std::vector<Difference> from_loose;
  for (const sim::Observation* reading : {seen[0].reading, &level}) {
    for (const sim::Entity* box : reading->all("box")) {
      if (!has(cells_of(level, "target"), cell_of(*box)))
        from_loose.push_back(difference(home, tile_of(*reading, *box), floors));
    }
  }
  const Difference least = std::ranges::min(
      from_loose, {}, [](const Difference& one) { return std::pair(one.inner, one.rim); });
  const Ending ending = ending_of(evidence.recordings[seen[0].recording]);
  const bool shows = least.inner >= fewest_visible_pixels ||
                     least.rim >= std::min(home.size.x, home.size.y) * 3 / 2;
  // A game that never ends cannot confirm its targets so; but a box has changed its look on cells
  // that are as many as the boxes, and on no others.
  const bool is_target = ending == Ending::won ||
                         (shows && ending != Ending::unreached &&
                          companion(evidence, seen[0], "level").fields.flag("targets_match_boxes"));

  Finding finding;
  if (!is_target) {
    finding = for_review(
        "A box was pushed onto what seems to be a target, but no win confirmed it; if the replay "
        "marks the wrong cells, give the hint `target`.",
        seen[0]);
  } else if (least.is_spilt) {
    finding =
        failed("A box on a target looks just like any other box; draw it otherwise.", seen[0]);
  } else if (difference(home, tile_of(level, landed), floors).is_spilt) {
    finding = for_review("A box on a target looks like an empty target.", seen[0]);
  } else if (!shows) {
    finding = for_review(
        "A box on a target differs from the others only in a few pixels; decide whether that "
        "shows.",
        seen[0]);
  } else {
    finding = passed("A box on a target is drawn otherwise than the rest.", seen[0]);
  }
  finding.measured.set("pixels_differing", least.inner + least.rim);
  return finding;
}

}  // namespace

Rule box_on_target() {
  return {{"box-on-target",
           "A box on a target looks different from the other boxes.",
           {"movement"},
           {},
           judge_box_on_target},
          investigating<try_box_on_target>};
}

}  // namespace grading::sokoban
