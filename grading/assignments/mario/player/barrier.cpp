#include "grading/assignments/mario/player/barrier.hpp"

#include "grading/assignments/mario/player/deeds.hpp"
#include "grading/assignments/mario/player/trace.hpp"

namespace grading::mario {

std::optional<Pilot> break_through(Explorer& map) {
  constexpr int within = 300;
  constexpr int most_bricks = 3;
  constexpr int patience_seconds = 25;
  const Box reached = map.furthest().box();
  const Box beyond = all_beyond(reached.right() + 2 * grid);
  const Goal onward{
      .targets = [&](const Pilot&) { return std::vector{beyond}; },
      .is_met = [&](const Pilot& pilot) { return pilot.box().centre_x() >= beyond.x; },
      .most_moves = 80,
      .is_dogged = true};
  std::optional<Pilot> breaker;
  const auto break_and_go_on = [&](Pilot& pilot, const sim::Entity& brick) {
    strike(pilot, area_of(brick));
    if (!pilot.is_playing() || solid_at(pilot.now(), area_of(brick))) return false;
    Checkpoints leads = only(pilot);
    const std::optional<Pilot> through = map.reach(leads, onward);
    trace("broke the brick at {},{}: {}", brick.position.x, brick.position.y,
          through ? "a way on" : "no way on");
    if (!through) return false;
    map.sweep_from(*through, patience_seconds);
    breaker = pilot;
    return true;
  };
  std::vector<Box> bricks = map.sightings("broken_brick");
  std::erase_if(bricks, [&](const Box& brick) { return std::abs(brick.x - reached.x) > within; });
  Checkpoints from = map.trail();
  map.visit(from, "broken_brick", bricks, Stance::beneath, most_bricks, break_and_go_on,
            {.most_moves = 16});
  return breaker;
}

}  // namespace grading::mario
