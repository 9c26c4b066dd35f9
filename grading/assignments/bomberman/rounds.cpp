#include "grading/assignments/bomberman/rounds.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <bit>

#include "grading/assignments/bomberman/hindsight.hpp"
#include "sim/games/bomberman/directions.hpp"

namespace grading::bomberman {
namespace {

constexpr int longest_side = 100;
constexpr std::size_t most_mobs = 64;

int bounded(std::int64_t number, int lowest) {
  return static_cast<int>(std::clamp<std::int64_t>(number, lowest, longest_side));
}

Things thing_of(const sim::Entity& entity) {
  const std::string_view kind = entity.kind;
  if (kind == "block") return thing::block;
  if (kind == "brick") return thing::brick;
  if (kind == "flame") return thing::flame;
  if (kind == "bomb") return thing::bomb;
  if (kind == "key") return thing::key;
  if (kind == "door") return thing::door;
  if (kind != "power_up") return 0;
  const std::string_view type = entity.attributes.text("type");
  return type == "range" ? thing::range_up : type == "bomb" ? thing::bomb_up : thing::other_up;
}

Mob mob_of(const sim::Entity& entity, Point at) {
  Mob mob{entity.id, at};
  mob.look = static_cast<int>(entity.attributes.number("look"));
  const std::string_view type = entity.attributes.text("type");
  if (type == "straight") mob.type = Mob::Type::straight;
  if (type == "random") mob.type = Mob::Type::random;
  for (const auto direction : sim::bomberman::directions) {
    if (entity.attributes.text("facing") == name_of(direction)) mob.facing = offset_of(direction);
  }
  return mob;
}

Things guess_for(const sim::Entity& entity) {
  const bool is_unnamed = entity.kind == "power_up" && !entity.attributes.find("type");
  return is_unnamed ? 0 : thing_of(entity);
}

bool is_another_stage(const Board& before, const Board& board) {
  if (before.size != board.size) return true;
  for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
    if (board.cells[cell] & ~before.cells[cell] & thing::brick) return true;
  }
  return false;
}

bool is_sent_back(const Round& round, const Board& board) {
  return board.player == round.boards.front().player &&
         !round.boards.back().has_player_near(board.player.value_or(Point{}), 2);
}

void follow_bomb(Round& round, Bomb bomb) {
  for (std::size_t index = bomb.dropped; index < round.boards.size() && !bomb.blast; ++index) {
    const Board& board = round.boards[index];
    if (!board.has(bomb.at, thing::bomb) || board.has(bomb.at, thing::flame)) {
      bomb.blast = index;
    } else if (board.cells_with(thing::bomb | thing::flame).size() > 1) {
      bomb.is_alone = false;
    }
  }
  if (bomb.blast == bomb.dropped) bomb.is_alone = false;
  round.bombs.push_back(bomb);
}

void find_bombs(Round& round) {
  for (std::size_t index = 1; index < round.boards.size(); ++index) {
    if (round.boards[index].cells == round.boards[index - 1].cells) continue;
    for (const Point cell : round.boards[index].cells_with(thing::bomb)) {
      if (!round.boards[index - 1].has(cell, thing::bomb)) follow_bomb(round, {cell, index});
    }
  }
}

void find_pickups(Round& round) {
  for (std::size_t index = 1; index < round.boards.size(); ++index) {
    const Board& before = round.boards[index - 1];
    const Board& board = round.boards[index];
    if (board.cells == before.cells) continue;
    for (const Things what : {thing::key, thing::range_up, thing::bomb_up, thing::other_up,
                              thing::mystery, thing::trinket}) {
      for (const Point cell : before.cells_with(what)) {
        // A game that moves smoothly may pick it up on the way into the cell.
        if (board.has(cell, what | thing::flame) || !board.has_player_near(cell, 1)) continue;
        round.pickups.push_back({board.tick, what});
      }
    }
  }
}

void add_rounds(const Run& run, Rounds& rounds) {
  bool is_open = false;
  for (const sim::Observation* seen : run.seen()) {
    Board board(*seen);
    if (is_open) {
      Round& round = rounds.back();
      const bool is_replaced = is_another_stage(round.boards.back(), board);
      round.is_won = board.status == sim::Status::won;
      round.is_lost =
          board.status == sim::Status::lost ||
          (!round.is_won && !is_replaced && (!board.player || is_sent_back(round, board)));
      is_open = board.is_in_play() && !is_replaced && !round.is_lost;
      if (!is_open) round.end = board.tick;
      if (!is_replaced) {
        round.boards.push_back(std::move(board));
        continue;
      }
    }
    // What follows a lost life is the old stage, half played.
    const bool is_half_played = !rounds.empty() && rounds.back().run == &run &&
                                !is_another_stage(rounds.back().boards.back(), board);
    if (!board.is_in_play() || is_half_played) continue;
    rounds.push_back({.run = &run, .boards = {std::move(board)}, .end = run.length()});
    is_open = true;
  }
}

}  // namespace

int steps_between(Point from, Point to) {
  return std::abs(from.x - to.x) + std::abs(from.y - to.y);
}

std::string place(Point cell) {
  return fmt::format("({}, {})", cell.x, cell.y);
}

Board::Board(const sim::Observation& seen)
    : tick(seen.tick),
      status(seen.status),
      size{bounded(seen.fields.number("columns"), 0), bounded(seen.fields.number("rows"), 0)},
      cells(static_cast<std::size_t>(size.x) * size.y),
      range(bounded(seen.fields.number("range"), 1)),
      has_key(seen.fields.flag("has_key")) {
  for (const sim::Entity& entity : seen.entities) {
    // Anything bigger is in pixels, and so cannot be read.
    if (cells.empty() || entity.size.x > 1 || entity.size.y > 1) continue;
    const Point at{bounded(entity.position.x, -1), bounded(entity.position.y, -1)};
    if (entity.kind == "player") {
      player = at;
      player_offset = {bounded(entity.attributes.number("off_x"), -longest_side),
                       bounded(entity.attributes.number("off_y"), -longest_side)};
    } else if (entity.kind == "mob") {
      if (mobs.size() < most_mobs) mobs.push_back(mob_of(entity, at));
    } else if (is_inside(at)) {
      Things what = thing_of(entity);
      if ((what & thing::item) && entity.attributes.find("look")) {
        items.push_back(
            {at, static_cast<int>(entity.attributes.number("look")), guess_for(entity)});
        what = thing::mystery;
      }
      if (what == thing::bomb && entity.attributes.number("hidden_ms") > 0) {
        late_bombs.emplace_back(
            at, std::min<std::int64_t>(entity.attributes.number("hidden_ms"), 10'000));
      }
      cells[index_of(at)] |= what;
    }
  }
  for (Things& cell : cells) {
    if (cell & thing::brick) cell &= thing::wall | thing::flame;
  }
  std::ranges::sort(mobs, {}, &Mob::id);
}

bool Board::has(Things things) const {
  return std::ranges::any_of(cells, [&](Things cell) { return (cell & things) != 0; });
}

std::vector<Point> Board::cells_with(Things things) const {
  std::vector<Point> found;
  for (int index = 0; index < std::ssize(cells); ++index) {
    if (cells[index] & things) found.push_back(cell_at(index));
  }
  return found;
}

const Item* Board::item_at(Point cell) const {
  const auto found = std::ranges::find(items, cell, &Item::at);
  return found == items.end() ? nullptr : &*found;
}

bool Board::has_mob_near(Point cell, int steps, std::optional<int> other_than) const {
  return std::ranges::any_of(mobs, [&](const Mob& mob) {
    return mob.id != other_than && steps_between(mob.at, cell) <= steps;
  });
}

bool Board::shuts_in(Point cell) const {
  return std::ranges::all_of(ways, [&](Point way) { return has(cell + way, thing::wall); });
}

bool Board::has_player_near(Point cell, int steps) const {
  return player && steps_between(*player, cell) <= steps;
}

std::size_t Round::index_at(Tick tick) const {
  return place_at(boards, tick, &Board::tick);
}

Tick Round::end_of(std::size_t board) const {
  return board + 1 < boards.size() ? boards[board + 1].tick : end;
}

bool Round::ever_has(Point cell, Things things, Tick from, Tick to) const {
  for (std::size_t index = index_at(from), last = index_at(to); index <= last; ++index) {
    if (boards[index].has(cell, things)) return true;
  }
  return false;
}

bool Round::stands_still(Tick from, Tick to) const {
  for (std::size_t index = index_at(from), last = index_at(to); index <= last; ++index) {
    if (boards[index].player != at(from).player) return false;
  }
  return true;
}

int Round::picked_up(Things things, Tick by) const {
  return static_cast<int>(std::ranges::count_if(
      pickups, [&](const Pickup& one) { return (one.what & things) != 0 && one.tick <= by; }));
}

Rounds rounds_of(const Runs& runs) {
  Rounds rounds;
  for (const Run& run : runs) add_rounds(run, rounds);
  for (Round& round : rounds) {
    fill_in_the_hidden(round);
    find_bombs(round);
  }
  name_items(rounds);
  name_mobs(rounds);
  for (Round& round : rounds) find_pickups(round);
  return rounds;
}

std::vector<Press> presses_in(const Round& round) {
  const Run& run = *round.run;
  std::vector<Press> presses;
  sim::KeySet held = 0;
  Tick released = round.boards[0].tick - run.ticks_in(ending_ms);
  for (const auto& [tick, input] : run.inputs_between(round.boards[0].tick, round.end)) {
    const sim::KeySet before = std::exchange(held, input.keys);
    if (held == before) continue;
    if (!presses.empty() && presses.back().until > tick) {
      Press& last = presses.back();
      last.held_ms = std::min(last.held_ms, run.ms(tick - last.tick));
      if (held != 0) last.until = tick;
    }
    if (held == 0) released = tick;
    if (before == 0 && std::has_single_bit(held)) {
      presses.push_back({tick, held, run.ms(round.end - tick), run.ms(tick - released), round.end});
    }
  }
  return presses;
}

}  // namespace grading::bomberman
