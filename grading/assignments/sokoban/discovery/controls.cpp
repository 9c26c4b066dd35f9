#include "grading/assignments/sokoban/discovery/controls.hpp"

#include <deque>

#include "grading/assignments/sokoban/discovery/scrolling.hpp"
#include "grading/assignments/sokoban/screen/outline.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_places = 7;
constexpr std::size_t most_cells_of_text = 12;  // That one step changes.

// Waits out the level's arrival, then learns what changes by itself.
void watch_idle(RecordedSubject& recorded, Controls& controls) {
  Grid& grid = controls.grid;
  Screen screen = look(recorded);
  for (int i = 0; i < 10; ++i) {
    RecordedSubject later = recorded;
    later.wait(400);
    const Screen next = look(later);
    if (changed_pixels(*screen, *next).size() < next->pixels.size() / 40) break;
    recorded = std::move(later);
    screen = next;
  }
  RecordedSubject idle = recorded;
  std::vector<Screen> screens;
  for (int i = 0; i < 4; ++i) {
    idle.wait(290);
    screens.push_back(look(idle));
  }
  const auto restless = [&] {
    Cells cells;
    for (const Screen& later : screens) add_new(cells, grid.changed(*screen, *later));
    return cells;
  };
  // Specks all over the screen are a moving background, to be seen through.
  const int most_noise = (grid.pitch.x - 2) * (grid.pitch.y - 2) / 8;
  const std::size_t at_first = restless().size();
  if (at_first > 12) {
    grid.noise = most_noise;
    if (2 * restless().size() > at_first) grid.noise = 0;
  }
  controls.restless = restless();
}

class KeyFinder {
 public:
  KeyFinder(Controls& controls, int hold_ms) : controls_(controls), trial_hold_ms_(hold_ms) {
    controls_.hold_ms = controls_.patient_hold_ms = hold_ms;
    controls_.stride = 0;
  }

  // Walls may stand on some sides of the start, so this goes on to the cells around it.
  void find(const RecordedSubject& start, const std::vector<sim::KeySet>& keys) {
    std::deque<Place> places{{start}};
    int walked = 0;
    for (int i = 0; i < most_places && !places.empty() && !all_settled();) {
      if (places.size() > 1 || ++walked > longest_corridor) ++i;
      auto next = std::ranges::find_if(
          places, [&](const Place& place) { return place.back && !is_settled(*place.back); });
      if (next == places.end()) next = places.begin();
      const Trial trial(next->recorded, trial_hold_ms_);
      const std::optional<int> back = next->back;
      const std::optional<Point> cell = next->cell;
      const Point scrolled = next->scrolled;
      places.erase(next);
      try_keys(trial, cell, scrolled, keys, places);
      if (back && !seen_[*back]) dead_ends_[*back].push_back(trial);
    }
  }

  // Where no arrow key goes one way, another button may stand in for it.
  void try_spare(const std::vector<sim::KeySet>& keys) {
    const int direction =
        static_cast<int>(std::ranges::find(controls_.keys, 0U) - controls_.keys.begin());
    for (const sim::KeySet key : keys) {
      // A button that restarts the level also moves the player, but always to the same cell.
      Cells ends;
      for (const Trial& trial : dead_ends_[direction]) {
        const auto outcome = trial.press_once(key, shortest_ms_);
        const auto hop =
            outcome ? find_hop(trial.reaction(*outcome), controls_.grid) : std::nullopt;
        if (!hop || hop->direction() != direction) break;
        add_new(ends, {hop->to});
        if (ends.size() == 2 && learn(*hop, trial.reaction(*outcome), outcome->press)) return;
      }
    }
  }

  bool is_convincing() const {
    return walks_on_ && reached_.size() >= 4 && (seen_[0] || seen_[1]) && (seen_[2] || seen_[3]);
  }

  // Learns the floor from the cells that the player has left, and then the rest of the scenery.
  void learn_tiles() {
    Grid& grid = controls_.grid;
    for (const auto& [screen, cell] : vacated_) {
      const auto colour = inner_colour(*screen, grid.pixels(cell));
      if (colour && !has(grid.floors, *colour)) grid.floors.push_back(*colour);
    }
    grid.ruling = find_ruling();
    for (const auto& [screen, cell] : vacated_) {
      const Tile floor = grid.tile(*screen, cell);
      if (!has(controls_.floors, floor)) controls_.floors.push_back(floor);
    }
    const auto& [screen, player] = first_sight_;
    controls_.scenery = controls_.floors;
    for (const Point cell : grid.cells()) {
      const Tile tile = grid.tile(*screen, cell);
      if (cell != player && !controls_.is_scenery(tile)) controls_.scenery.push_back(tile);
    }
  }

  const std::vector<Scroll>& scrolls() const { return scrolls_; }

 private:
  // An outline that the player stands on, and that is too common to mark targets.
  std::optional<sim::Colour> find_ruling() const {
    constexpr int most_targets = 12;
    const Grid& grid = controls_.grid;
    for (const auto& vacated : vacated_) {
      const auto colour_at = [&](Point cell) { return grid.outline(*vacated.first, cell); };
      const auto colour = colour_at(vacated.second);
      if (colour && std::ranges::count(grid.cells(), colour, colour_at) > most_targets)
        return colour;
    }
    return std::nullopt;
  }

  struct Place {
    RecordedSubject recorded;
    std::optional<Point> cell;
    std::optional<int> back;  // The way that the player came, which must be free.
    Point scrolled;           // In cells, since the start.
  };

  bool is_settled(int direction) const {
    return seen_[direction] || dead_ends_[direction].size() >= 2;
  }
  bool all_settled() const {
    return is_settled(0) && is_settled(1) && is_settled(2) && is_settled(3) && is_convincing();
  }

  void try_keys(const Trial& trial, std::optional<Point> cell, Point scrolled,
                const std::vector<sim::KeySet>& keys, std::deque<Place>& places) {
    for (const sim::KeySet key : keys) {
      if (!has(seen_, false) && is_convincing()) return;
      auto outcome = trial.press_once(key, shortest_ms_);
      if (!outcome) continue;
      const Reaction reaction = trial.reaction(*outcome);
      const auto hop = find_hop(reaction, controls_.grid);
      // Changing text can look like a hop, but not like one that starts where the last one ended.
      if (!hop || hop->from != cell.value_or(hop->from) || !learn(*hop, reaction, outcome->press))
        continue;
      cell = hop->from;
      add_new(reached_, {hop->from + scrolled});
      if (has(reached_, hop->to + scrolled)) continue;
      if (hop->from + scrolled != reached_.front()) walks_on_ = true;
      reached_.push_back(hop->to + scrolled);
      places.push_back({std::move(outcome->recorded), hop->to - hop->scroll,
                        opposite(hop->direction()), scrolled + hop->scroll});
    }
  }

  bool learn(Hop hop, const Reaction& reaction, const Press& press) {
    const Grid& grid = controls_.grid;
    const Tile before = grid.tile(*reaction.without, hop.from);
    if (!controls_.looks.empty() && controls_.likeness(before) < least_likeness) return false;
    // A hop the wrong way is a key that wraps round the edge, not another key for that direction.
    const int direction = hop.direction();
    if (has(controls_.keys, press.key) && controls_.keys[direction] != press.key) return false;

    Cells others = grid.changed(*reaction.without, *reaction.with);
    const Area path = Area::around({hop.from, hop.to + steps[direction]});
    std::erase_if(others,
                  [&](Point cell) { return path.contains(cell) || has(controls_.restless, cell); });
    // A figure on a title may seem to hop to where the next screen has its cursor.
    if (hop.scroll == Point{} && others.size() > most_cells_of_text &&
        !same_scene(*reaction.without, *reaction.with))
      return false;

    const Tile floor = grid.tile(*reaction.with, hop.from - hop.scroll);
    if (vacated_.empty()) first_sight_ = {reaction.without, hop.from};
    vacated_.emplace_back(reaction.with, hop.from - hop.scroll);
    for (const Tile& look : {before, grid.tile(*reaction.with, hop.to - hop.scroll)}) {
      if (controls_.likeness(look) < 100) controls_.looks.emplace_back(look, floor);
    }
    if (controls_.keys[direction] == 0) controls_.keys[direction] = press.key;
    seen_[direction] = true;
    controls_.hold_ms = std::min(controls_.hold_ms, press.hold_ms);
    if (shortest_ms_ > 32) controls_.patient_hold_ms = long_press_ms;
    if (controls_.stride == 0 || hop.length() < controls_.stride) controls_.stride = hop.length();

    if (hop.scroll != Point{}) {
      scrolls_.push_back({reaction, hop.scroll, hop.from, hop.from});
    } else {
      add_new(controls_.readouts, others);
    }
    return true;
  }

  Controls& controls_;
  int trial_hold_ms_;
  int shortest_ms_ = 1;
  Cells reached_;
  std::pair<Screen, Point> first_sight_;
  std::vector<std::pair<Screen, Point>> vacated_;
  std::vector<Scroll> scrolls_;
  bool walks_on_ = false;  // It has gone two steps from the start.
  std::array<bool, directions> seen_{};
  std::array<std::vector<Trial>, directions> dead_ends_;  // Where no key went back.
};

}  // namespace

int Controls::key_count() const {
  return directions - static_cast<int>(std::ranges::count(keys, 0U));
}

bool Controls::keys_are_usual(const sim::GameInfo& game) const {
  for (const bool upside_down : {false, true}) {
    bool usual = true;
    for (int direction = 0; direction < directions; ++direction) {
      const sim::KeySet key =
          game.key(direction_names[upside_down ? opposite(direction) : direction]);
      usual &= keys[direction] == key || keys[direction] == 0;
    }
    if (usual) return true;
  }
  return false;
}

int Controls::likeness(const Tile& tile) const {
  int best = 0;
  for (const Sprite& sprite : looks) best = std::max(best, sprite.likeness(tile));
  return best;
}

bool Controls::is_scenery(const Tile& tile) const {
  return std::ranges::any_of(scenery, [&](const Tile& known) { return grid.same(tile, known); });
}

bool Controls::is_floor(const Tile& tile) const {
  return std::ranges::any_of(floors, [&](const Tile& known) { return grid.same(tile, known); });
}

bool Controls::is_near_readout(Point cell) const {
  return std::ranges::any_of(
      readouts, [&](Point other) { return other.y == cell.y && std::abs(other.x - cell.x) <= 2; });
}

std::optional<Point> Controls::find_player(const sim::Picture& picture, const Area& within) const {
  std::optional<Point> found;
  int best = sure_likeness;
  for (const Point cell : within.points()) {
    if (panorama && within != panorama->window() && !panorama->is_charted(picture, cell)) continue;
    const Tile tile = grid.tile(picture, cell);
    if (is_scenery(tile)) continue;
    const int score = likeness(tile) - (is_near_readout(cell) ? 20 : 0);
    if (score <= best) continue;
    best = score;
    found = cell;
  }
  return found;
}

std::optional<Controls> find_controls(RecordedSubject& play, const Grid& grid, int hold_ms,
                                      const std::array<sim::KeySet, directions>& known_keys) {
  Controls controls{.grid = grid, .keys = known_keys};
  watch_idle(play, controls);

  const sim::GameInfo& game = play.game();
  std::vector<sim::KeySet> keys(directions);
  for (int i = 0; i < directions; ++i) keys[i] = game.key(direction_names[i]);
  const std::vector<sim::KeySet> spare{game.key("sw1"), game.key("boot")};
  for (const sim::KeySet key : spare) {
    if (has(known_keys, key)) keys.push_back(key);
  }
  KeyFinder finder(controls, hold_ms);
  finder.find(play, keys);
  if (controls.key_count() == directions - 1) finder.try_spare(spare);
  if (!finder.is_convincing()) return std::nullopt;
  finder.learn_tiles();
  if (controls.stride == 1) watch_for_scrolling(play, finder.scrolls(), controls);
  return controls;
}

}  // namespace grading::sokoban
