#include "grading/assignments/sokoban/discovery/pacing.hpp"

#include <deque>

namespace grading::sokoban {
namespace {

// A game that is walked blindly.
struct Pacer {
  Take take;
  Screen screen = look(take);

  // Nothing if the screen stays as it was.
  std::optional<Reaction> press(sim::KeySet key, int hold_ms) {
    constexpr std::size_t smallest_step = 12;
    constexpr int rest_ms = 450;
    Press{key, hold_ms, std::max(rest_ms, hold_ms + 100)}.play(take);
    const Screen before = std::exchange(screen, look(take));
    Reaction reaction(before, screen);
    return reaction.changed.size() >= smallest_step ? std::optional(reaction) : std::nullopt;
  }
};

// Goes as far as it can in one direction, and round what is in the way.
void march(Pacer& pacer, int direction, int most_presses, int hold_ms,
           const std::array<sim::KeySet, directions>& keys, std::vector<Reaction>& scrolls) {
  constexpr int most_detours = 5;
  int aside = is_horizontal(direction) ? 2 : 0;
  for (int detours = 0; most_presses-- > 0 && detours <= most_detours;) {
    std::optional<Reaction> step = pacer.press(keys[direction], hold_ms);
    if (!step && ++detours <= most_detours) {
      step = pacer.press(keys[aside], hold_ms);
      if (!step) aside = opposite(aside);
    }
    if (step && step->scroll) scrolls.push_back(std::move(*step));
  }
}

}  // namespace

bool Pacing::confirms(const Grid& grid) const {
  return pace.x > 0 && pace.y > 0 && pace.x % grid.pitch.x == 0 && pace.y % grid.pitch.y == 0;
}

Pacing measure_pace(const Take& start, int hold_ms) {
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

std::vector<Reaction> scout_for_scrolling(const Take& start, const Grid& grid, int hold_ms,
                                          const std::array<sim::KeySet, directions>& keys) {
  constexpr Point board = handouts_board;
  // Two rows of the screen may be text.
  const bool is_too_high = grid.size.y < board.y + 2;
  const bool is_too_wide = grid.size.x < board.x;
  std::vector<Reaction> scrolls;
  for (int direction = directions; direction-- > 0;) {
    const bool sideways = is_horizontal(direction);
    if (!(sideways ? is_too_wide : is_too_high) && scrolls.empty()) continue;
    Pacer pacer{start};
    march(pacer, direction, sideways ? board.x : board.y - 3, hold_ms, keys, scrolls);
  }
  return scrolls;
}

}  // namespace grading::sokoban
