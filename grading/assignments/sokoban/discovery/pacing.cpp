#include "grading/assignments/sokoban/discovery/pacing.hpp"

#include <deque>

namespace grading::sokoban {
namespace {

// A game that is walked blindly.
struct Pacer {
  RecordedSubject recorded;
  Screen screen = look(recorded);

  // Nothing if the screen stays as it was.
  std::optional<Reaction> press(sim::KeySet key, int hold_ms) {
    constexpr std::size_t smallest_step = 12;
    Press::past_lockout(key, hold_ms).play(recorded);
    const Screen before = std::exchange(screen, look(recorded));
    Reaction reaction(before, screen);
    return reaction.changed.size() >= smallest_step ? std::optional(reaction) : std::nullopt;
  }
};

}  // namespace

bool Pacing::confirms(const Grid& grid) const {
  return pace.x > 0 && pace.y > 0 && pace.x % grid.pitch.x == 0 && pace.y % grid.pitch.y == 0;
}

Pacing measure_pace(const RecordedSubject& start, int hold_ms) {
  constexpr int most_starts = 6;
  constexpr std::size_t longest_line = 3;
  Pacing pacing;
  // By the keys' names, as a game may have turned them.
  std::array<bool, 2> is_paced{};
  std::deque<Pacer> places{{start}};
  for (int i = 0; i < most_starts && !places.empty() && has(is_paced, false); ++i) {
    for (int direction = 0; direction < directions && has(is_paced, false); ++direction) {
      if (is_paced[direction / 2]) continue;
      Pacer pacer = places.front();
      std::vector<Reaction> line;
      while (line.size() < longest_line) {
        auto step = pacer.press(start.game().key(direction_names[direction]), hold_ms);
        if (!step) break;
        line.push_back(std::move(*step));
        places.push_back(pacer);
      }
      // The sprite may turn at its first step, so the last two tell best.
      for (std::size_t at = line.size(); at-- > 1 && !is_paced[direction / 2];) {
        const std::optional<Point> pace = pace_between(line[at - 1], line[at]);
        if (!pace) continue;
        (pace->x != 0 ? pacing.pace.x : pacing.pace.y) = steps_apart(*pace, {});
        pacing.trail.insert(pacing.trail.end(), line.begin() + 1, line.end());
        is_paced[direction / 2] = true;
      }
    }
    places.pop_front();
  }
  return pacing;
}

}  // namespace grading::sokoban
