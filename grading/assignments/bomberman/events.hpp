#pragma once

#include "grading/assignments/bomberman/rounds.hpp"

// What happens in a round: explosions, presses of the keys, and the steps of mobs.
namespace grading::bomberman {

// A press this short is one move, and one this long cannot have been missed.
constexpr int longest_tap_ms = 120;
constexpr int sure_ms = 300;
// How long a move may take, and a stage may show its title.
constexpr int move_ms = 500;
constexpr int title_ms = 5'000;

// The explosion of a bomb that had the board to itself.
struct Blast {
  const Round* round = nullptr;
  Point at;
  const Board* dropped = nullptr;
  const Board* before = nullptr;
  Tick tick = 0;

  bool burns(Point cell) const {
    return round->ever_has(cell, thing::flame, tick, round->after(tick, spread_ms));
  }
  // How many cells that way come before one of the things.
  int room(Point way, Things things) const {
    int cells = 0;
    while (!before->has(at + way * (cells + 1), things | thing::block)) ++cells;
    return cells;
  }
  // How many cells that way it burns, up to the first wall.
  int reach(Point way) const {
    int cells = room(way, thing::wall);
    while (cells > 0 && !burns(at + way * cells)) --cells;
    return cells;
  }
  // Null if the round ends before the dust has settled.
  const Board* aftermath() const {
    const Tick settled = round->after(tick, crumble_ms);
    return round->lasts_to(settled) ? &round->at(settled) : nullptr;
  }
  Finding passed(std::string message) const { return round->run->passed(std::move(message), tick); }
  Finding failed(std::string message) const { return round->run->failed(std::move(message), tick); }
};

std::vector<Blast> blasts_of(const Round& round);
std::vector<Blast> blasts_of(const Rounds& rounds);

bool is_arrow(const Press& press);
// Whether the stage has surely begun to take keys.
bool is_listening(const Round& round, Tick tick);
// Whether the player walked up against one of the things, and stayed put.
bool bumps(const Round& round, const Press& press, Things things);

// A press of space in a cell where there is room for a bomb.
struct Request {
  Press press;
  int down = 0;  // Bombs that had not gone off.
  bool is_granted = false;
  bool is_refused = false;
};

std::vector<Request> requests_in(const Round& round);

// A mob's time in one cell.
struct Stay {
  const Round* round = nullptr;
  Mob mob;
  Tick since = 0;  // When it came into the cell before, as it may have made up its mind then.
  Tick from = 0;
  Tick to = 0;
  Point came;  // The ways in and out; (0, 0) where not seen.
  Point went;

  Point back() const { return came * -1; }
  bool turns_round() const { return came != Point{} && went == back(); }
  bool turns_aside() const {
    return came != Point{} && went != Point{} && went != came && !turns_round();
  }
  bool sees(Point way, Things things) const {
    return round->ever_has(mob.at + way, things, since, to);
  }
  bool meets_a_mob(Point way) const {
    for (std::size_t index = round->index_at(since); index <= round->index_at(to); ++index) {
      if (round->boards[index].has_mob_near(mob.at + way, 1, mob.id)) return true;
    }
    return false;
  }
  // Generously: anything at all that a game might take for an obstacle, even a brick that crumbles.
  bool may_be_blocked(Point way) const {
    return sees(way, thing::any) || meets_a_mob(way) ||
           round->at(since - round->run->ticks_in(crumble_ms)).has(mob.at + way, thing::brick) ||
           round->at(to).has_player_near(mob.at + way, 1);
  }
  // The handout does not say what a mob does when it is shut in at both ends. And in a window, one
  // that is right beside another may be taken for it.
  bool is_free_to_turn() const {
    return !(may_be_blocked(came) && may_be_blocked(back())) && !(mob.look != 0 && meets_a_mob({}));
  }
  bool turns_freely() const { return turns_aside() && is_free_to_turn(); }
  bool has_a_side_open() const {
    const Point side{came.y, came.x};
    return came != Point{} && (!may_be_blocked(side) || !may_be_blocked(side * -1));
  }
  Finding passed(std::string message) const { return round->run->passed(std::move(message), to); }
  Finding failed(const std::string& deed) const {
    return round->run->failed("The mob at " + place(mob.at) + ' ' + deed + '.', to);
  }
};

std::vector<Stay> stays_of(const Rounds& rounds);
// Ids may be places in a list, so they are trusted only while no mob comes or goes.
bool has_the_same_mobs(const Board& before, const Board& board);

}  // namespace grading::bomberman
