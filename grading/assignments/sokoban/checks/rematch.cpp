#include "grading/assignments/sokoban/checks/rematch.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_screens = 5;
constexpr int banner_ms = 6000;

// Lets a celebration or a change of scene run its course.
RecordedSubject after_commotion(RecordedSubject recorded) {
  for (int waited = 0; waited < banner_ms; waited += 500) {
    const Screen screen = look(recorded);
    RecordedSubject later = recorded;
    later.wait(500);
    if (!is_blank(*screen) && same_scene(*screen, *look(later))) break;
    recorded = std::move(later);
  }
  return recorded;
}

// Leaves the screen as a player would who wants to go on: by waiting, or by a button.
std::optional<RecordedSubject> next_screen(const RecordedSubject& recorded,
                                           const Catalogue& catalogue) {
  // What starts a level is the likeliest to mean "go on", and the least likely to quit.
  std::vector<sim::KeySet> keys;
  if (catalogue.menu) keys.push_back(catalogue.start.front().key);
  for (const std::string_view name : {"boot", "sw1", "up", "right", "down", "left"}) {
    if (!has(keys, recorded.game().key(name))) keys.push_back(recorded.game().key(name));
  }
  int shortest_ms = 1;
  std::optional<RecordedSubject> slight_change;
  for (const int hold_ms : {firm_press_ms, long_press_ms}) {
    const Trial trial(recorded, hold_ms);
    RecordedSubject before = recorded;
    const Screen screen = look(before);
    if (!same_scene(*screen, *trial.idle().screen)) return trial.idle().recorded;
    for (const sim::KeySet key : keys) {
      const auto outcome = trial.press_once(key, shortest_ms);
      if (outcome && !same_scene(*trial.idle().screen, *outcome->screen)) return outcome->recorded;
      if (outcome && !slight_change) slight_change = outcome->recorded;
    }
    for (int waited = 0; hold_ms == firm_press_ms && waited < banner_ms; waited += 500) {
      before.wait(500);
      if (!same_scene(*screen, *look(before))) return before;
    }
    // Longer presses are only for a screen that misses these.
    if (slight_change) break;
  }
  return slight_change;
}

// For a screen that has ignored every key: whether it still does when no banner could last.
bool stays_for_good(RecordedSubject recorded, const Catalogue& catalogue) {
  const Screen screen = look(recorded);
  recorded.wait(2 * banner_ms);
  return same_scene(*screen, *look(recorded)) && !next_screen(recorded, catalogue);
}

// Makes the presses that an earlier run made between two of its ticks.
void imitate(const RecordedSubject& model, sim::Tick from, sim::Tick to,
             RecordedSubject& recorded) {
  model.recording().inputs().play(
      from, to, [&](const sim::Input& input, sim::Tick ticks) { recorded.advance(input, ticks); });
}

// The solution with `extra` more moves, made to and fro; nothing if there is no room for them.
std::optional<std::string> lengthened(std::string lurd, int extra, const Board& board) {
  const auto to_and_fro = [&](std::size_t at, int direction) {
    using sim::sokoban::step_letters;
    for (int i = 0; i < extra; i += 2)
      lurd.insert(at, {step_letters[direction], step_letters[opposite(direction)]});
    return lurd;
  };
  const int first = sim::sokoban::direction_of(lurd[0]);
  if (!has(board.boxes(), board.player + steps[first])) return to_and_fro(0, first);
  // The player can step back after a push, unless that push has won.
  if (lurd.size() > 1) return to_and_fro(1, opposite(first));
  for (int direction = 0; direction < directions; ++direction) {
    if (board.is_plain_floor(board.player + steps[direction])) return to_and_fro(0, direction);
  }
  return std::nullopt;
}

std::optional<RecordedSubject> win_again(const Board& board, const Attempt& attempt, Walker walker,
                                         int extra) {
  const std::optional<std::string> lurd = lengthened(attempt.lurd, extra, board);
  PlannedLevel planned{std::move(walker), board.boxes(), attempt.planned.targets};
  if (!lurd || play_out(planned, *lurd) || ending_of(planned.walker.recording()) != Ending::won)
    return std::nullopt;
  return planned.walker.recorded();
}

}  // namespace

Rematch::Rematch(const Investigation::FirstLevel& first, const Catalogue& catalogue)
    : first_(first), catalogue_(catalogue) {}

bool Rematch::is_menu(const sim::Picture& picture) const {
  return catalogue_.menu && same_scene(*catalogue_.menu, picture);
}

bool Rematch::expect_new_boxes() {
  expects_new_boxes_ = saw_new_boxes_;
  return expects_new_boxes_;
}

// The moves are padded to a length that most such levels can be solved in. Their parity is the
// level's own, so the best win is given up unless it is as long as in the other histories.
std::optional<RecordedSubject> Rematch::win_with_new_boxes(const Walker& walker, int extra) const {
  constexpr int spare_moves = 30;
  Survey survey(walker, first_.survey.board().kinds);
  const Attempt attempt = attempt_level(survey, std::nullopt);
  const int lacking = first_.attempt.planned.moves + spare_moves - attempt.planned.moves;
  if (attempt.ending != Ending::won || lacking < 0) return std::nullopt;
  if (extra == 0 &&
      std::exchange(best_win_parity_, lacking % 2).value_or(lacking % 2) != lacking % 2)
    return std::nullopt;
  return win_again(survey.board(), attempt, survey.start(), extra + lacking / 2 * 2);
}

std::optional<RecordedSubject> Rematch::win(Walker walker, int extra) const {
  if (expects_new_boxes_) return win_with_new_boxes(walker, extra);
  return win_again(first_.survey.board(), first_.attempt, std::move(walker), extra);
}

std::optional<Walker> Rematch::same_level(RecordedSubject recorded, const Screen& lcd) const {
  const Screen screen = start().screen_of(lcd);
  const sim::Picture& picture = *screen;
  const Board& board = first_.survey.board();
  const Cells room = board.room();
  const Cells changed = board.grid.changed(*start().screen(), picture);
  const auto differing = std::ranges::count_if(changed, [&](Point cell) {
    return has(room, cell) && cell != board.player && !has(start().controls().restless, cell) &&
           !has(first_.attempt.planned.busy, cell);
  });
  const std::optional<Point> player = start().controls().find_player(picture);
  if (differing <= 1 && player == board.player) return start().arrive_again(std::move(recorded));
  if (!player || differing > 4 * std::ssize(board.boxes()) + 1) return std::nullopt;
  std::optional<Walker> walker = start().arrive_again(std::move(recorded));
  if (!walker) return std::nullopt;
  const Survey other(*walker, board.kinds);
  if (layout_of(other.board()) != layout_of(board) ||
      other.board().boxes().size() != board.boxes().size())
    return std::nullopt;
  saw_new_boxes_ = true;
  return expects_new_boxes_ ? walker : std::nullopt;
}

std::optional<Walker> Rematch::level_from_menu(RecordedSubject recorded) const {
  constexpr int arrival_ms = 3000;
  for (const Press& press : catalogue_.start) press.play(recorded);
  return start().arrive_again(std::move(recorded), arrival_ms);
}

// After a win the menu may have moved on to the next level.
std::optional<Walker> Rematch::same_level_from_menu(const RecordedSubject& recorded) const {
  const std::optional<Walker> offered = level_from_menu(recorded);
  if (!offered) return std::nullopt;
  if (auto walker = same_level(offered->recorded(), offered->lcd())) return walker;
  const auto from = [&](const RecordedSubject& menu) {
    const std::optional<Walker> walker = level_from_menu(menu);
    return walker ? same_level(walker->recorded(), walker->lcd()) : std::nullopt;
  };
  const Trial trial(recorded, firm_press_ms);
  int shortest_ms = 1;
  for (const std::string_view name : {"up", "down", "left"}) {
    const auto outcome = trial.press_once(recorded.game().key(name), shortest_ms);
    if (auto walker = outcome && is_menu(*outcome->screen) ? from(outcome->recorded) : std::nullopt)
      return walker;
  }
  return std::nullopt;
}

std::optional<Walker> Rematch::back_to_level(const RecordedSubject& recorded) const {
  if (way_back_) {
    RecordedSubject again = recorded;
    imitate(way_back_->screens[0], way_back_->from, way_back_->screens[0].now().tick, again);
    const Screen screen = look(again);
    if (auto walker = same_level(std::move(again), screen)) return walker;
  }
  std::optional<Walker> walker = find_way_back(recorded);
  if (walker) way_back_ = {recorded.now().tick, {walker->recorded()}};
  return walker;
}

std::optional<RecordedSubject> Rematch::leave(const RecordedSubject& recorded,
                                              std::size_t place) const {
  const auto shown = [](RecordedSubject glance) { return look(glance); };
  if (place < exits_.size() && same_scene(*shown(exits_[place].screens[0]), *shown(recorded))) {
    const RecordedSubject& model = exits_[place].screens[1];
    RecordedSubject again = recorded;
    imitate(model, exits_[place].from, model.now().tick, again);
    if (same_scene(*shown(model), *shown(again))) return again;
  }
  std::optional<RecordedSubject> next = next_screen(recorded, catalogue_);
  if (next && place == exits_.size()) exits_.push_back({recorded.now().tick, {recorded, *next}});
  return next;
}

std::optional<Walker> Rematch::find_way_back(const RecordedSubject& recorded) const {
  std::optional<RecordedSubject> at = recorded;
  for (std::size_t screens = 0; at && screens < most_screens + 3; ++screens) {
    at = after_commotion(std::move(*at));
    const Screen screen = look(*at);
    if (auto walker = is_menu(*screen) ? same_level_from_menu(*at) : same_level(*at, screen))
      return walker;
    at = leave(*at, screens);
  }
  return std::nullopt;
}

std::optional<std::vector<RecordedSubject>> Rematch::screens_as_before(
    RecordedSubject recorded) const {
  std::vector<RecordedSubject> screens;
  sim::Tick tick = way_on_.value().from;
  for (RecordedSubject model : way_on_->screens) {
    imitate(model, tick, model.now().tick, recorded);
    tick = model.now().tick;
    RecordedSubject glance = screens.emplace_back(recorded);
    if (!same_scene(*look(model), *look(glance))) return std::nullopt;
  }
  return screens;
}

Aftermath Rematch::screens_after(const RecordedSubject& recorded) const {
  if (auto screens = way_on_ ? screens_as_before(recorded) : std::nullopt)
    return {std::move(*screens)};
  Aftermath after = find_screens_after(recorded);
  if (!after.screens.empty() && !after.is_dead_end) way_on_ = {recorded.now().tick, after.screens};
  return after;
}

Aftermath Rematch::find_screens_after(RecordedSubject recorded) const {
  Aftermath after;
  for (std::optional<RecordedSubject> at = std::move(recorded);
       at && after.screens.size() < most_screens;) {
    at = after_commotion(std::move(*at));
    const Screen screen = look(*at);
    // A scoreboard may share the menu's background, but it starts no level.
    if (is_menu(*screen) && level_from_menu(*at)) break;
    if (start().controls().find_player(*start().screen_of(screen)) && is_in_play(start(), *at))
      break;
    after.screens.push_back(*at);
    at = leave(*at, after.screens.size() - 1);
    after.is_dead_end = !at && stays_for_good(after.screens.back(), catalogue_);
  }
  return after;
}

}  // namespace grading::sokoban
