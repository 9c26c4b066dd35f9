#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"

namespace grading::sokoban {
namespace {

constexpr std::string_view landing = "a box is on a target";

Evidence try_box_on_target(Investigation& investigation) {
  const Attempt& attempt = investigation.several_boxes();
  return {{attempt.round.walker.recording()}, attempt.obstacle};
}

Finding judge_box_on_target(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  const std::vector<Sighting> seen = sightings(evidence, landing);
  if (seen.empty() || !seen[0]->first("box"))
    return not_exercised("No box was seen on a target while play went on.");
  const sim::Entity& landed = *seen[0]->first("box_on_target");
  const Tile home = tile_of(*seen[0], landed);
  const Tile loose = tile_of(*seen[0], *seen[0]->first("box"));
  const Tile target = tile_of(companion(evidence, seen[0], "level"), landed);
  const int differing = inner_difference(home, loose);
  const bool won = ending_of(evidence.recordings[seen[0].recording]) == Ending::won;

  Finding finding;
  if (home == loose) {
    finding =
        won ? failed("A box on a target looks just like any other box; draw it otherwise.", seen[0])
            : for_review(
                  "A box on what seems to be a target looks like any other, but the level was not "
                  "won.",
                  seen[0]);
  } else if (inner_difference(home, target) == 0) {
    finding = for_review("A box on a target looks like an empty target.", seen[0]);
  } else if (differing < 4) {
    finding = for_review(
        "A box on a target differs from the others only at its rim or in a few pixels; decide "
        "whether that shows.",
        seen[0]);
  } else {
    finding = passed("A box on a target is drawn otherwise than the rest.", seen[0]);
  }
  finding.measured.set("pixels_differing", differing);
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
