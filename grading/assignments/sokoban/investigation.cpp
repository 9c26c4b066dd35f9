#include "grading/assignments/sokoban/investigation.hpp"

#include "grading/assignments/sokoban/discovery/chart.hpp"
#include "grading/assignments/sokoban/discovery/opening.hpp"

namespace grading::sokoban {
namespace {

// The merit of a grid that no other could better.
constexpr int decisive = 2;

// Whether both the layout and the number of boxes have been seen to vary, each by itself.
bool offers_both(const Catalogue& catalogue) {
  bool layouts = false;
  bool counts = false;
  const Board& first = catalogue.levels.front().survey.board();
  for (const Level& level : catalogue.levels) {
    const Board& board = level.survey.board();
    const bool same_layout = layout_of(board) == layout_of(first);
    layouts |= !same_layout;
    counts |= same_layout && board.boxes().size() != first.boxes().size();
  }
  return layouts && counts;
}

}  // namespace

Cells layout_of(const Board& board) {
  const Area inside = Area::around(board.room());
  Cells layout = board.walls();
  // Obstacles that fail to block still make a layout.
  if (std::ranges::none_of(layout, [&](Point cell) { return inside.contains(cell); })) {
    add_new(layout, board.cells_where([&](Point cell) {
      return board.is_plain_floor(cell) && &board.kind(cell) != &board.kind(board.player);
    }));
  }
  std::erase_if(layout, [&](Point cell) { return !inside.grown(1).contains(cell); });
  return layout;
}

const Entry& Investigation::entry() {
  if (entry_) return *entry_;
  entry_ = find_entry(program_, known_, clues().names_second_board);
  if (entry_->start) return *entry_;
  // Where the search finds no level, a person's route may lead into one.
  for (const Route& route : work_.routes()) {
    Known guided = known_;
    guided.way_in = route.inputs;
    if (route.inputs.length() > longest_way_in_ms) continue;
    if (Entry found = find_entry(program_, guided, clues().names_second_board); found.start)
      return *(entry_ = std::move(found));
  }
  return *entry_;
}

const Walker& Investigation::start() {
  if (!entry().start) throw Mishap{entry().furthest, entry().obstacle};
  if (!std::exchange(has_chosen_grid_, true)) choose_grid();
  return *entry().start;
}

void Investigation::choose_grid() {
  int best = merit_of_grid();
  for (const Grid& rival : entry_->rivals) {
    if (best == decisive) break;
    std::optional<Walker> other = start_on(*entry_, rival, known_);
    if (!other) continue;
    std::swap(other, entry_->start);
    Progress kept = std::exchange(progress_, {});
    if (const int merit = merit_of_grid(); merit > best) {
      best = merit;
    } else {
      entry_->start = std::move(other);
      progress_ = std::move(kept);
    }
  }
}

int Investigation::merit_of_grid() {
  try {
    const Attempt& attempt = first_level().attempt;
    if (attempt.ending == Ending::won) return decisive;
    // Any other ending proves nothing, as a grid that is a pixel off makes targets out of rims.
    return attempt.planned.boxes.empty() ? 0 : 1;
  } catch (const Mishap& mishap) {
    return mishap.fault ? decisive : 0;
  }
}

bool Investigation::grid_is_confirmed() {
  return entry().start && (start().controls().is_paced || first_level_was_won());
}

bool Investigation::board_scrolls() {
  if (!board_scrolls_) board_scrolls_ = look_for_scrolling();
  return *board_scrolls_;
}

bool Investigation::all_was_in_view() {
  if (!board_scrolls()) return true;
  const Controls& controls = start().controls();
  // Only a counter tells a step over bare floor from a press that was missed.
  if (!controls.panorama || controls.readouts.empty() || !first_level_was_won()) return false;
  try {
    return std::ranges::all_of(catalogue().levels, &Survey::is_whole, &Level::survey);
  } catch (const Mishap&) {
    return false;
  }
}

bool Investigation::look_for_scrolling() {
  try {
    const auto scrolls = [](const Survey& level) {
      return is_seen_to_scroll(level.start(), level.board().walls());
    };
    if (start().controls().panorama || scrolls(glance())) return true;
    const Point pitch = start().grid().pitch;
    if (pitch.x * handouts_board.x <= lcd_size.x && pitch.y * handouts_board.y <= lcd_size.y)
      return false;
    // With cells too large for the handout's board, the first level may be the only one that fits.
    return std::ranges::any_of(catalogue().levels, scrolls, &Level::survey);
  } catch (const Mishap&) {
    return false;
  }
}

const Survey& Investigation::glance() {
  return glance_.reached_by([&] {
    try {
      return with_room(survey());
    } catch (const Mishap&) {
      return with_room(Survey(start(), {}));
    }
  });
}

const Survey& Investigation::survey() {
  const Walker& walker = start();
  return progress_.survey.reached_by([&] {
    Survey explored(walker, {});
    explored.explore();
    Board& board = explored.board();
    const Point cell = known_.box ? walker.cell_under(*known_.box) : board.player;
    // A hint cannot make a box of what has been seen to hold firm.
    if (board.grid.contains(cell) && cell != board.player && board.kind(cell).role != Role::box &&
        !board.kind(cell).tried_with_room) {
      explored = Survey(walker, {});
      board.single_out(cell).role = Role::box;
      explored.explore();
    }
    return explored;
  });
}

const Investigation::FirstLevel& Investigation::first_level() {
  const Walker& walker = start();
  return progress_.first_level.reached_by([&] {
    Survey played = survey();
    std::optional<Point> target;
    if (known_.target) target = walker.cell_under(*known_.target);
    Attempt attempt = attempt_level(played, target);
    return FirstLevel{std::move(played), std::move(attempt)};
  });
}

bool Investigation::first_level_was_won() {
  try {
    return first_level().attempt.ending == Ending::won;
  } catch (const Mishap&) {
    return false;
  }
}

Catalogue Investigation::read_levels(const Menu& menu) {
  std::vector<Kind> legend = best_survey().board().kinds;
  Catalogue catalogue{{}, menu.complete, menu.screen};
  for (std::size_t stage = menu.stage; menu.screen && stage < entry().stages.size(); ++stage)
    catalogue.start.push_back(entry().stages[stage].press);
  for (const Choice& choice : menu.choices) {
    Survey level(choice.start, legend);
    level.explore();
    legend = level.board().kinds;
    catalogue.levels.push_back({choice.route, std::move(level)});
  }
  return catalogue;
}

const Catalogue& Investigation::catalogue() {
  return catalogue_.reached_by([&] {
    Catalogue best = read_levels({{{"", start()}}});
    // The level and the box count may each have a screen, so go back as far as it takes.
    const std::vector<Stage>& stages = entry().stages;
    int screens = 0;
    Menu menu;
    for (std::size_t stage = stages.size(); stage-- > 0 && !offers_both(best);) {
      if (stages[stage].press.key == 0) continue;
      if (++screens > 3) {
        best.saw_every_screen = false;
        break;
      }
      menu = walk_menus(entry(), stage, std::move(menu));
      best.saw_every_screen &= menu.complete;
      if (menu.screen && menu.choices.size() > best.levels.size()) {
        Catalogue wider = read_levels(menu);
        if (!best.menu || offers_both(wider)) best = std::move(wider);
      }
    }
    return best;
  });
}

const Attempt& Investigation::several_boxes() {
  return several_boxes_.reached_by([&] {
    const Attempt& first = first_level().attempt;
    if (first.planned.boxes.size() > 1 && first.ending != Ending::unreached) return first;
    int tries = 0;
    for (const Level& level : catalogue().levels) {
      if (level.survey.board().boxes().size() < 2 || ++tries > 3) continue;
      Survey survey = level.survey;
      Attempt attempt = attempt_level(survey, std::nullopt);
      if (attempt.ending != Ending::unreached) return attempt;
    }
    return first;
  });
}

}  // namespace grading::sokoban
