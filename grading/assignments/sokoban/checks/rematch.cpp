#include "grading/assignments/sokoban/checks/rematch.hpp"

namespace grading::sokoban {
namespace {

constexpr int most_screens = 5;
constexpr int banner_ms = 6000;

// Lets a celebration or a change of scene run its course.
Take after_commotion(Take take) {
  for (int waited = 0; waited < banner_ms; waited += 500) {
    const Screen screen = look(take);
    Take later = take;
    later.wait(500);
    if (!is_blank(*screen) && same_scene(*screen, *look(later))) break;
    take = std::move(later);
  }
  return take;
}

// Leaves the screen as a player would who wants to go on: by waiting, or by a button.
std::optional<Take> next_screen(const Take& take, const Catalogue& catalogue) {
  // What starts a level is the likeliest to mean "go on", and the least likely to quit.
  std::vector<sim::KeySet> keys;
  if (catalogue.menu) keys.push_back(catalogue.start.front().key);
  for (const std::string_view name : {"boot", "sw1", "up", "right"}) {
    if (!has(keys, take.game().key(name))) keys.push_back(take.game().key(name));
  }
  int shortest_ms = 1;
  for (const int hold_ms : {firm_press_ms, long_press_ms}) {
    const Trial trial(take, hold_ms);
    Take before = take;
    const Screen screen = look(before);
    if (!same_scene(*screen, *trial.idle().screen)) return trial.idle().take;
    for (const sim::KeySet key : keys) {
      const auto outcome = trial.press_once(key, shortest_ms);
      if (outcome && !same_scene(*trial.idle().screen, *outcome->screen)) return outcome->take;
    }
    for (int waited = 0; hold_ms == firm_press_ms && waited < banner_ms; waited += 500) {
      before.wait(500);
      if (!same_scene(*screen, *look(before))) return before;
    }
  }
  return std::nullopt;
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

}  // namespace

Rematch::Rematch(const Investigation::FirstLevel& first, const Catalogue& catalogue)
    : first_(first), catalogue_(catalogue) {}

bool Rematch::is_menu(const sim::Picture& picture) const {
  return catalogue_.menu && same_scene(*catalogue_.menu, picture);
}

std::optional<Take> Rematch::win(Walker walker, int extra) const {
  const Board& board = first_.survey.board();
  const std::optional<std::string> lurd = lengthened(first_.attempt.lurd, extra, board);
  Round round{std::move(walker), board.boxes(), first_.attempt.round.targets};
  if (!lurd || play_out(round, *lurd) || ending_of(round.walker.recording()) != Ending::won)
    return std::nullopt;
  return round.walker.take();
}

std::optional<Walker> Rematch::same_level(Take take, const sim::Picture& picture) const {
  const Board& board = first_.survey.board();
  const Cells room = board.room();
  const Cells changed = board.grid.changed(*start().screen(), picture);
  const auto differing = std::ranges::count_if(changed, [&](Point cell) {
    return has(room, cell) && cell != board.player && !has(start().controls().restless, cell) &&
           !has(first_.attempt.round.busy, cell);
  });
  if (differing > 1 || start().controls().find_player(picture) != board.player) return std::nullopt;
  return start().arrive_again(std::move(take));
}

std::optional<Walker> Rematch::back_to_level(const Take& take) const {
  std::optional<Take> at = take;
  for (int screens = 0; at && screens < most_screens + 3; ++screens) {
    at = after_commotion(std::move(*at));
    const Screen screen = look(*at);
    if (is_menu(*screen)) {
      Take started = *at;
      for (const Press& press : catalogue_.start) press.play(started);
      if (const auto walker = start().arrive_again(std::move(started))) {
        if (auto same = same_level(walker->take(), *walker->screen())) return same;
      }
    } else if (auto walker = same_level(*at, *screen)) {
      return walker;
    }
    at = next_screen(*at, catalogue_);
  }
  return std::nullopt;
}

std::vector<Take> Rematch::screens_after(Take take) const {
  std::vector<Take> screens;
  for (std::optional<Take> at = std::move(take); at && screens.size() < most_screens;) {
    at = after_commotion(std::move(*at));
    const Screen screen = look(*at);
    if (is_menu(*screen) || same_level(*at, *screen)) break;
    screens.push_back(*at);
    at = next_screen(*at, catalogue_);
  }
  return screens;
}

}  // namespace grading::sokoban
