#include "grading/assignments/bomberman/events.hpp"

#include <algorithm>

#include "sim/games/bomberman/directions.hpp"

namespace grading::bomberman {
namespace {

void add_stays(const Round& round, std::vector<Stay>& stays) {
  std::vector<Stay> open;
  const auto close_all = [&](Tick tick) {
    for (Stay& stay : open) {
      stay.to = tick;
      stays.push_back(stay);
    }
    open.clear();
  };
  for (std::size_t index = 0; index < round.boards.size(); ++index) {
    const Board& board = round.boards[index];
    if (index == 0 || !has_the_same_mobs(round.boards[index - 1], board)) {
      close_all(board.tick);
      for (const Mob& mob : board.mobs) open.push_back({&round, mob, board.tick, board.tick});
    }
    for (std::size_t number = 0; number < open.size(); ++number) {
      Stay& stay = open[number];
      const Mob& mob = board.mobs[number];
      if (mob.at == stay.mob.at) continue;
      stay.to = board.tick;
      if (steps_between(mob.at, stay.mob.at) == 1) stay.went = mob.at - stay.mob.at;
      stays.push_back(stay);
      stay = {&round, mob, stay.from, board.tick, board.tick, stay.went};
    }
  }
  close_all(round.end);
}

}  // namespace

std::vector<Blast> blasts_of(const Round& round) {
  std::vector<Blast> blasts;
  for (const Bomb& bomb : round.bombs) {
    if (!bomb.blast || !bomb.is_alone) continue;
    const Blast blast{&round, bomb.at, &round.boards[bomb.dropped], &round.boards[*bomb.blast - 1],
                      round.boards[*bomb.blast].tick};
    const auto burns_beside = [&](Point way) { return blast.burns(bomb.at + way); };
    if (blast.burns(bomb.at) || std::ranges::any_of(ways, burns_beside)) blasts.push_back(blast);
  }
  return blasts;
}

std::vector<Blast> blasts_of(const Rounds& rounds) {
  std::vector<Blast> blasts;
  for (const Round& round : rounds) std::ranges::copy(blasts_of(round), std::back_inserter(blasts));
  return blasts;
}

bool is_arrow(const Press& press) {
  return press.key < sim::bomberman::space_key;
}

bool is_listening(const Round& round, Tick tick) {
  const Tick begin = round.boards[0].tick;
  return round.after(begin, title_ms) <= tick || !round.stands_still(begin, tick);
}

bool bumps(const Round& round, const Press& press, Things things) {
  const Tick settled = round.after(press.tick, move_ms);
  return is_arrow(press) && settled <= press.until && round.lasts_to(settled) &&
         round.at(press.tick).has(round.player_at(press.tick) + way_for(press.key), things) &&
         round.stands_still(press.tick, settled);
}

std::vector<Request> requests_in(const Round& round) {
  std::vector<Request> requests;
  for (const Press& press : presses_in(round)) {
    const Board& before = round.at(press.tick);
    const Point cell = round.player_at(press.tick);
    if (press.key != sim::bomberman::space_key || before.has(cell, thing::any)) continue;
    Request request{press, static_cast<int>(before.cells_with(thing::bomb).size())};
    const Tick deadline = std::min(press.until, round.after(press.tick, 2 * move_ms));
    request.is_granted = std::ranges::any_of(round.bombs, [&](const Bomb& bomb) {
      const Tick dropped = round.boards[bomb.dropped].tick;
      return dropped > press.tick && dropped <= deadline && steps_between(bomb.at, cell) <= 1;
    });
    // A game may count a bomb until its flames are out, and take none in the middle of a move.
    const Board& earlier = round.at(press.tick - round.run->ticks_in(sure_ms));
    request.is_refused = !request.is_granted && press.held_ms >= sure_ms &&
                         round.after(press.tick, sure_ms + 50) <= deadline &&
                         round.lasts_to(deadline) && is_listening(round, press.tick) &&
                         !before.has(thing::flame) && !earlier.has(thing::flame) &&
                         earlier.player == cell;
    requests.push_back(request);
  }
  return requests;
}

std::vector<Stay> stays_of(const Rounds& rounds) {
  std::vector<Stay> stays;
  for (const Round& round : rounds) add_stays(round, stays);
  return stays;
}

bool has_the_same_mobs(const Board& before, const Board& board) {
  return std::ranges::equal(before.mobs, board.mobs, [](const Mob& was, const Mob& is) {
    return was.id == is.id && was.type == is.type;
  });
}

}  // namespace grading::bomberman
