#include "grading/assignments/sokoban/checks/push_trials.hpp"

#include <set>

#include "grading/assignments/sokoban/checks/push_plans.hpp"
#include "grading/assignments/sokoban/discovery/opening.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_plans_for_a_level = 6;
constexpr std::size_t all_cases = std::size_t{5} * directions;

// The boxes that can be seen on the line ahead of `from`.
std::vector<Thing> boxes_ahead(const Survey& survey, const Walker& walker, Point from,
                               int direction) {
  Cells cells;
  for (Point cell = from + steps[direction]; walker.grid().contains(cell);
       cell = cell + steps[direction]) {
    if (cell != walker.player() && !walker.controls().is_near_readout(cell) &&
        survey.shows_box(walker.tile(cell)))
      cells.push_back(cell);
  }
  return things("box", cells);
}

// A player who turns towards an outline can paint over one side of it, and it is still a box.
bool is_only_grazed(const Screen& before, const Walker& after, Point box) {
  const Area cell = after.grid().pixels(box);
  const auto changed = std::ranges::count_if(changed_pixels(*before, *after.screen()),
                                             [&](Point pixel) { return cell.contains(pixel); });
  return changed > 0 && changed <= std::max(cell.size().x, cell.size().y);
}

class PushTrials {
 public:
  void try_level(Survey survey) {
    const Board& board = survey.board();
    if (lacks(at_the_edge)) survey.find_edges();
    for (int i = 0; i < most_plans_for_a_level; ++i) {
      const auto plans = plan_pushes(board, board.boxes());
      // A plan that goes wrong has taught the survey something, so the rest are made anew.
      if (std::ranges::all_of(plans, [&](const auto& plan) {
            return tried_.contains(plan.first) || try_case(survey, plan.first, plan.second);
          }))
        return;
    }
  }

  bool lacks(std::string_view behind) const {
    return std::ranges::count(tried_, behind, &PushCase::behind) < directions;
  }
  bool has_tried(std::string_view behind) const {
    return std::ranges::count(tried_, behind, &PushCase::behind) > 0;
  }
  bool is_done() const { return tried_.size() == all_cases; }

  Evidence evidence;

 private:
  bool try_case(Survey& survey, PushCase which, const PushPlan& plan) {
    std::optional<Walker> walker = survey.walk_to(plan.stand);
    if (!walker) return false;
    Point box = plan.box;
    for (const int direction : plan.moves) {
      const Walker before = *walker;
      const Step step = walker->step(direction);
      if (step != Step::moved) {
        explain(survey, before, box, direction, step);
        return false;
      }
      if (walker->player() == box) box = box + steps[direction];
    }
    return record(survey, *walker, box, which);
  }

  // For a step on the way that did not go one cell.
  void explain(Survey& survey, Walker before, Point box, int direction, Step step) {
    const Point ahead = before.player() + steps[direction];
    if (ahead == box) {
      record(survey, before, box, {on_floor, direction});
      add_new(survey.board().hidden, {box + steps[direction]});
    } else if (step == Step::strayed && ahead + steps[direction] == box) {
      record(survey, before, box, {from_afar, direction});
      survey.board().kind(survey.board().boxes().front()).lunged_at[direction] = true;
    } else if (step == Step::stayed) {
      survey.refuse(before, direction);
    } else {
      add_new(survey.board().hidden, {ahead});
      if (step == Step::lost) return;
      before.keep("before going astray", {{"floor", ahead}});
      before.step(direction);
      before.keep("astray");
      evidence.recordings.push_back(before.recording());
    }
  }

  bool record(Survey& survey, Walker walker, Point box, PushCase which) {
    // Where a board scrolls, what looks like its edge may only be that of the view.
    if (which.behind == at_the_edge && walker.controls().panorama)
      return tried_.insert(which).second;
    const int direction = which.direction;
    const Point from = walker.player();
    const std::vector<Thing> boxes = boxes_ahead(survey, walker, from, direction);
    // Text may cover the box or the cell behind it.
    if (boxes.empty() || boxes[0].cell != box ||
        walker.controls().is_near_readout(box + steps[direction])) {
      add_new(survey.board().hidden,
              {boxes.empty() || boxes[0].cell != box ? from : box + steps[direction]});
      return false;
    }
    sim::Fields fields;
    fields.set("direction", direction);
    fields.set("behind", std::string(which.behind));
    fields.set("keys_repeat", walker.controls().hold_ms < firm_press_ms);
    walker.keep("before a push", boxes, fields);
    const Screen before = walker.screen();
    if (walker.step(direction) == Step::stayed && which.behind == on_floor) {
      walker.insist_on_response();
      // A dark floor can run on past the board's edge, so the cell behind must be one to stand in.
      // And it must be like the start's, as an obstacle may hold boxes and yet let the player in.
      const Point behind = box + steps[direction];
      const Board& board = survey.board();
      const bool is_floor = &board.kind(behind) == &board.kind(board.player) ||
                            &board.kind(behind).tile == &board.floor_tile();
      if (!has(board.boxes(), behind) && !(is_floor && survey.walk_to(behind))) {
        add_new(survey.board().hidden, {behind});
        return false;
      }
    }
    walker.insist_on_running();
    std::vector<Thing> now = boxes_ahead(survey, walker, from, direction);
    if ((now.empty() || now[0].cell != box) && is_only_grazed(before, walker, box))
      now.insert(now.begin(), boxes[0]);
    walker.keep("after a push", now);
    evidence.recordings.push_back(walker.recording());
    tried_.insert(which);
    return true;
  }

  std::set<PushCase> tried_;
};

// A box of another look may be a room, which a push is meant to enter.
bool has_only_boxes_of(const Board& first, const Board& board) {
  return !board.boxes().empty() && std::ranges::all_of(board.boxes(), [&](Point box) {
    return std::ranges::any_of(first.boxes(), [&](Point known) {
      return same_but_for_floor(first.kind(known).tile, board.kind(box).tile, first.grid.floors);
    });
  });
}

}  // namespace

Evidence try_pushes(Investigation& investigation) {
  const Survey& first = investigation.best_survey();
  PushTrials trials;
  trials.evidence.recordings.push_back(first.as_read().recording());
  trials.try_level(with_room(first));
  // Of each layout, the choice with the most boxes allows the most.
  std::vector<const Level*> levels;
  for (const Level& level : investigation.catalogue().levels) levels.push_back(&level);
  std::ranges::stable_sort(levels, std::greater(), [](const Level* level) {
    return std::min<std::size_t>(level->survey.board().boxes().size(), 3);
  });
  std::vector<Cells> layouts;
  for (const Level* level : levels) {
    const Board& board = level->survey.board();
    if (trials.is_done()) break;
    if (has(layouts, layout_of(board)) || !has_only_boxes_of(first.board(), board)) continue;
    layouts.push_back(layout_of(board));
    trials.try_level(with_room(level->survey));
  }
  trials.evidence.facts.set("nothing_blocked",
                            !trials.has_tried(at_a_wall) && !trials.has_tried(at_a_box));
  return std::move(trials.evidence);
}

}  // namespace grading::sokoban
