#include "grading/assignments/sokoban/discovery/scrolling.hpp"

namespace grading::sokoban {
namespace {

// Walks by what is on the LCD alone, and notes each step that the view follows.
class Scout {
 public:
  Scout(const Controls& controls, std::vector<Scroll> known)
      : scrolls(std::move(known)), controls_(controls), grid_(controls.grid) {}

  struct Place {
    RecordedSubject recorded;
    Screen screen;
    Point player;
  };

  // Goes as far as it can in one direction, and round what is in the way.
  void march(Place& place, int direction, int steps_left) {
    constexpr int most_detours = 6;
    int aside = is_horizontal(direction) ? 2 : 0;
    for (int detours = 0; steps_left > 0;) {
      if (step(place, direction)) {
        --steps_left;
      } else if (!grid_.contains(place.player + steps[direction]) || ++detours > most_detours) {
        return;
      } else if (!step(place, aside)) {
        aside = opposite(aside);
      }
    }
  }

  std::vector<Scroll> scrolls;
  Cells stood;

 private:
  // The place stays as it is if the player is blocked or lost.
  bool step(Place& place, int direction) {
    RecordedSubject recorded = place.recorded;
    Press::past_lockout(controls_.keys[direction], controls_.hold_ms).play(recorded);
    const std::int64_t pressed_ms = recorded.elapsed_ms() - place.recorded.elapsed_ms();
    const Screen screen = look(recorded);
    const std::optional<Point> player = controls_.find_player(*screen);
    if (!player) return false;
    const Point ahead = place.player + steps[direction];
    if (*player != ahead) {
      const int length = along(ahead - *player, direction);
      if (length < 1 || ahead - *player != steps[direction] * length) return false;
      const Scroll scroll{
          {left_alone(place, pressed_ms), screen}, ahead - *player, place.player, *player};
      if (scenery_moved(scroll)) {
        scrolls.push_back(scroll);
      } else if (length > 1 || grid_.size.x >= handouts_board.x || !grid_.contains(ahead) ||
                 !controls_.is_floor(grid_.tile(*place.screen, ahead))) {
        // Otherwise the view may have followed over bare floor, which changes nothing.
        return false;
      }
    }
    add_new(stood, {place.player, *player});
    place = {std::move(recorded), screen, *player};
    return true;
  }

  // Snow that falls by itself would otherwise pass for scenery that scrolls.
  Screen left_alone(const Place& place, std::int64_t ms) const {
    if (controls_.restless.empty()) return place.screen;
    RecordedSubject idle = place.recorded;
    idle.wait(ms);
    return look(idle);
  }

  // A step that wraps round the board's edge moves the player as a turned page does, but no more.
  bool scenery_moved(const Scroll& scroll) const {
    const Reaction& reaction = scroll.reaction;
    const bool turns_page = scroll.from != scroll.to;
    const Cells changed = grid_.changed(*reaction.without, *reaction.with);
    const Cells cells =
        turns_page ? changed : carried_along(changed, reaction, grid_, scroll.cells);
    const auto moved = std::ranges::count_if(cells, [&](Point cell) {
      return cell != scroll.from && cell != scroll.to && !controls_.may_change_anyway(cell) &&
             controls_.is_scenery(grid_.tile(*reaction.with, cell));
    });
    return moved >= (turns_page ? 4 : 2);
  }

  const Controls& controls_;
  const Grid& grid_;
};

}  // namespace

void watch_for_scrolling(const RecordedSubject& play, std::vector<Scroll> scrolls,
                         Controls& controls) {
  constexpr Point board = handouts_board;
  const Grid lcd = controls.grid;
  Scout::Place start{play};
  start.screen = look(start.recorded);
  const std::optional<Point> player = controls.find_player(*start.screen);
  if (!player) return;
  start.player = *player;
  Scout scout(controls, std::move(scrolls));
  scout.stood = {*player};
  for (int direction = directions; direction-- > 0;) {
    const bool sideways = is_horizontal(direction);
    // Two rows of the screen may be text.
    const bool fits = sideways ? lcd.size.x >= board.x : lcd.size.y >= board.y + 2;
    if (fits && scout.scrolls.empty()) continue;
    Scout::Place place = start;
    scout.march(place, direction, length_along(board, direction) - 2);
  }
  if (scout.scrolls.empty()) return;
  const Panorama& panorama = controls.panorama.emplace(scout.scrolls, scout.stood, lcd);
  controls.grid = panorama.grid();
  for (const Scroll& step : scout.scrolls)
    add_new(controls.readouts, lcd.changed(*step.reaction.without, *step.reaction.with));
  std::erase_if(controls.readouts, [&](Point cell) {
    return panorama.window().contains(cell) || has(controls.restless, cell);
  });
}

}  // namespace grading::sokoban
