// A person judges the rooms. This gives them one short replay of stills: each different level, and
// each box that the player could enter.
#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/choices.hpp"
#include "grading/assignments/sokoban/checks/push_plans.hpp"
#include "grading/assignments/sokoban/discovery/opening.hpp"

namespace grading::sokoban {
namespace {

class Slides {
 public:
  explicit Slides(const RecordedSubject& any) : reel_(any.game(), any.recording().setup()) {}

  void add(std::string label, Walker walker, const std::vector<Thing>& seen = {}) {
    constexpr sim::Tick slide_ms = 1500;
    walker.keep("", seen);
    sim::Observation still = *walker.recording().last_reading("");
    still.tick = reel_.length();
    reel_.add_frame({still});
    reel_.add_reading(std::move(label), std::move(still));
    reel_.add_input({}, slide_ms);
  }

  const Recording& reel() const { return reel_; }

 private:
  Recording reel_;
};

// The levels that start when one more arrow is pressed on a screen before the menu.
std::vector<Level> other_modes(Investigation& investigation) {
  const Catalogue& catalogue = investigation.catalogue();
  const std::vector<Stage>& stages = investigation.entry().stages;
  std::vector<Level> levels;
  int shortest_ms = 1;
  for (std::size_t stage = 0; stage + catalogue.start.size() < stages.size(); ++stage) {
    if (stages[stage].press.key == 0) continue;
    const Trial trial(*stages[stage].recorded, firm_press_ms);
    for (const int direction : {3, 1}) {
      const sim::KeySet key = stages[stage].recorded->game().key(direction_names[direction]);
      auto outcome = trial.press_once(key, shortest_ms);
      if (!outcome) continue;
      for (std::size_t next = stage; next < stages.size(); ++next)
        stages[next].press.play(outcome->recorded);
      auto walker = investigation.start().arrive_again(outcome->recorded, 2000);
      // Rooms may be drawn on another grid than the plain levels.
      if (!walker) {
        const std::optional<WayIn> way = find_way_in(outcome->recorded, {}, {.screens = 2}).way_in;
        if (way)
          walker = Walker::arrive(way->play, std::make_shared<const Controls>(way->controls));
      }
      if (!walker) continue;
      const Board& plain = catalogue.levels.back().survey.board();
      Survey survey(*walker,
                    walker->grid().pitch == plain.grid.pitch ? plain.kinds : std::vector<Kind>());
      survey.explore();
      levels.push_back({{sim::sokoban::step_letters[direction]}, std::move(survey)});
    }
  }
  return levels;
}

bool show_entry(Walker walker, int direction, Slides& slides) {
  const Walker before = walker;
  if (walker.step(direction) == Step::stayed) return false;
  slides.add("a box that can be entered", before, {{"box", before.player() + steps[direction]}});
  slides.add("after the step into it", walker);
  return true;
}

// A room is entered when it cannot move, and one that never moves is neither floor nor wall.
void show_rooms(Survey survey, const std::vector<Tile>& plain_boxes, Slides& slides) {
  const Board& board = survey.board();
  for (const Kind& kind : board.kinds) {
    const Cells cells = board.cells_of(kind);
    if (kind.role == Role::box && !has(plain_boxes, kind.tile)) {
      for (const auto& [which, plan] : plan_pushes(board, cells)) {
        const auto walker = which.behind == at_a_wall ? follow_plan(survey, plan) : std::nullopt;
        if (walker && show_entry(*walker, which.direction, slides)) break;
      }
    }
    for (int direction = 0; direction < directions && kind.role == Role::strange && !cells.empty();
         ++direction) {
      const auto walker = survey.walk_to(cells[0] - steps[direction]);
      if (walker && !walker->controls().is_near_readout(cells[0]) &&
          show_entry(*walker, direction, slides))
        break;
    }
  }
}

Evidence show_levels(Investigation& investigation) {
  Slides slides(investigation.start().recorded());
  try {
    std::vector<Level> levels = investigation.catalogue().levels;
    std::ranges::move(other_modes(investigation), std::back_inserter(levels));
    std::vector<Tile> plain_boxes;
    if (investigation.first_level_was_won()) {
      const Board& first = investigation.first_level().survey.board();
      for (const Point box : first.boxes()) plain_boxes.push_back(first.kind(box).tile);
    }
    std::vector<Cells> layouts;
    for (const Level& level : levels) {
      const Board& board = level.survey.board();
      if (has(layouts, layout_of(board))) continue;
      layouts.push_back(layout_of(board));
      slides.add(fmt::format("level {}: {}", layouts.size(), describe_route(level.route)),
                 level.survey.start(), things("box", board.boxes()));
      show_rooms(with_room(level.survey), plain_boxes, slides);
    }
  } catch (const Mishap&) {
    // Another check answers for that, and what was seen so far is still worth showing.
    if (slides.reel().length() == 0) slides.add("level 1", investigation.start());
  }
  return {{slides.reel()}};
}

}  // namespace

Rule paradox() {
  return {{"paradox", "There are levels in which a box is a room that can be entered.", {"boots"}},
          investigating<show_levels>};
}

}  // namespace grading::sokoban
