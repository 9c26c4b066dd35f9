// The judges of mobs.

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/checks/chance.hpp"
#include "grading/checks/tally.hpp"

namespace grading::bomberman {
namespace {

// A mob that stands for this long has stopped.
constexpr int stuck_ms = 5'000;

// Whether the mob walks into something that was there all along.
bool walks_into(const Stay& stay, Things things) {
  const Point next = stay.mob.at + stay.went;
  return stay.went != Point{} && stay.round->at(stay.from - 1).has(next, things) &&
         stay.round->at(stay.to).has(next, things) && !stay.sees(stay.went, thing::flame);
}

// Whether anything else moves towards the end of its stay, so that the game has not just stopped.
bool goes_on_around(const Stay& stay) {
  const Board& earlier = stay.round->at(stay.to - stay.round->run->ticks_in(ending_ms));
  const Board& last = stay.round->at(stay.to);
  return earlier.player != last.player || stay.mob.look == 0 ||
         !std::ranges::equal(earlier.mobs, last.mobs, {}, &Mob::at, &Mob::at);
}

// What holds for both types.
std::optional<Finding> judge_walk(const Stay& stay) {
  if (walks_into(stay, thing::wall)) return stay.failed("walks into a brick or a block");
  if (stay.came == Point{}) return std::nullopt;
  const Point side{stay.came.y, stay.came.x};
  const bool may_choose = stay.mob.type == Mob::Type::random &&
                          !(stay.sees(side, thing::block) && stay.sees(side * -1, thing::block));
  if (stay.turns_round() && !may_choose && !stay.may_be_blocked(stay.came)) {
    return stay.failed("turns round with nothing in its way");
  }
  if (stay.round->run->ms(stay.to - stay.from) >= stuck_ms && !stay.may_be_blocked(stay.back()) &&
      goes_on_around(stay)) {
    return stay.failed("stops, though it could turn round");
  }
  return std::nullopt;
}

// Where two mobs in one line have changed places.
std::optional<Finding> find_passing(const Round& round) {
  std::map<std::pair<std::size_t, std::size_t>, Point> gaps;
  for (std::size_t index = 0; index < round.boards.size(); ++index) {
    const Board& board = round.boards[index];
    if (index > 0 && !has_the_same_mobs(round.boards[index - 1], board)) gaps.clear();
    for (std::size_t first = 0; first < board.mobs.size(); ++first) {
      for (std::size_t second = 0; second < first; ++second) {
        const Point at = board.mobs[first].at;
        const Point gap = board.mobs[second].at - at;
        if (gap == Point{}) continue;
        if (steps_between(gap, {}) > 2 || (gap.x != 0 && gap.y != 0)) {
          gaps.erase({first, second});
          continue;
        }
        const Point before = std::exchange(gaps[{first, second}], gap);
        if (along(gap, before) >= 0) continue;
        return round.run->failed(fmt::format("Two mobs walk through each other at {}.", place(at)),
                                 board.tick);
      }
    }
  }
  return std::nullopt;
}

// A type's way of walking is missing too, if no mob that was read from a window has it.
Finding or_lack_of(Mob::Type type, const Rounds& rounds, Finding finding) {
  for (const Round& round : rounds) {
    for (const Mob& mob : round.boards[0].mobs) {
      if (mob.type == type || mob.look == 0) return finding;
    }
  }
  Finding types = judge_mob_types(rounds);
  return types.outcome == Finding::Outcome::fail ? types : finding;
}

// For how long from this board on the mob is in flames.
std::int64_t burning_ms(const Round& round, std::size_t first, std::size_t number) {
  std::size_t index = first;
  for (; index < round.boards.size(); ++index) {
    const Board& board = round.boards[index];
    if (!has_the_same_mobs(round.boards[first], board)) break;
    if (!board.has(board.mobs[number].at, thing::flame)) break;
  }
  return index == first ? 0 : round.run->ms(round.end_of(index - 1) - round.boards[first].tick);
}

struct Line {
  bool is_across = false;
  Tick tick = 0;
};

// Of a straight-walk mob that starts shut in: the line along which it first moves, or else the
// other than that of a way which it leaves untaken.
std::optional<Line> line_once_free(const Round& round, const Mob& mob) {
  std::array<std::optional<Tick>, 2> open_since;  // Down, and across.
  for (const Board& board : round.boards) {
    const auto now = std::ranges::find(board.mobs, mob.id, &Mob::id);
    if (now == board.mobs.end() || !board.is_in_play()) break;
    if (now->at != mob.at) {
      const bool is_a_step =
          steps_between(now->at, mob.at) == 1 && !board.has(now->at, thing::wall);
      return is_a_step ? std::optional(Line{now->at.y == mob.at.y, board.tick}) : std::nullopt;
    }
    for (const bool is_across : {false, true}) {
      const Point way = is_across ? Point{1, 0} : Point{0, 1};
      const auto is_open = [&](Point next) {
        return !board.has(next, thing::any) && !board.has_mob_near(next, 1, mob.id) &&
               board.player != next;
      };
      std::optional<Tick>& since = open_since[is_across];
      since = is_open(mob.at + way) || is_open(mob.at - way)
                  ? std::optional(since.value_or(board.tick))
                  : std::nullopt;
      if (since && round.run->ms(board.tick - *since) >= ending_ms)
        return Line{!is_across, board.tick};
    }
  }
  return std::nullopt;
}

}  // namespace

Finding judge_mob_start(const Rounds& rounds) {
  constexpr double least_chance_to_differ = 0.45;
  std::map<int, std::set<std::pair<int, int>>> choices;  // By the set of open ways.
  std::int64_t draws = 0;
  Tally tally;
  const Round* shown = nullptr;
  for (const Stay& stay : stays_of(rounds)) {
    const Round& round = *stay.round;
    const Board& board = round.boards[0];
    if (stay.from != board.tick || board.has(stay.mob.at, thing::wall)) continue;
    int open = 0;
    for (const Point way : ways) open = 2 * open + !board.has(stay.mob.at + way, thing::wall);
    // Where it does not show, it can only be a way that is shut at both ends.
    const bool is_shut_across = board.has(stay.mob.at + ways[0], thing::wall) &&
                                board.has(stay.mob.at + ways[1], thing::wall);
    const Point facing = stay.mob.look == 0 ? stay.mob.facing : ways[is_shut_across ? 0 : 2];
    const Point side{facing.y, facing.x};
    const bool others_move =
        !std::ranges::equal(board.mobs, round.boards.back().mobs, {}, &Mob::at, &Mob::at);
    // A `facing` may be chosen only at the first step, so it counts only if the mob is left stuck.
    if (stay.went == Point{} && stay.to == round.end &&
        round.run->ms(stay.to - stay.from) >= (stay.mob.look == 0 ? 2'000 : 4'000) && others_move &&
        (stay.mob.type == Mob::Type::straight || stay.mob.look != 0) && facing != Point{} &&
        stay.sees(facing, thing::wall) && stay.sees(facing * -1, thing::wall) &&
        (!stay.may_be_blocked(side) || !stay.may_be_blocked(side * -1))) {
      tally.add(stay.failed("starts towards a brick or a block, though another way is open"));
    }
    if (stay.went == Point{} || (open & (open - 1)) == 0) continue;
    if (board.has_mob_near(stay.mob.at, 2, stay.mob.id)) continue;
    auto& chosen = choices[open];
    draws += !chosen.empty();
    chosen.emplace(stay.went.x, stay.went.y);
    shown = &round;
    if (chosen.size() > 1) tally.add(stay.passed("Mobs set off in a random open direction."));
  }
  const bool varies = std::ranges::any_of(choices, [](auto& one) { return one.second.size() > 1; });
  if (const auto odds = too_rare(0, draws, least_chance_to_differ); odds && !varies && shown) {
    tally.add(shown->run->failed(
        fmt::format("Mobs with the same ways open always set off the same way, {} times. {}", draws,
                    *odds),
        shown->boards[0].tick));
  }
  return tally.finding("Too few mobs were seen to choose between open directions.");
}

// A loop that draws until it finds an open way hangs here, and that is what fails. A `facing` that
// never varies may just be the sprite's, so it is left to a person.
Finding judge_mob_shut_in(const Rounds& rounds) {
  Tally tally;
  std::optional<Point> first;
  bool was_unreadable = false;
  std::set<bool> lines;  // Whether each mob that was dug out walks across.
  for (const Round& round : rounds) {
    const Board& board = round.boards[0];
    for (const Mob& mob : board.mobs) {
      if (mob.look == 0 || !board.shuts_in(mob.at)) continue;
      was_unreadable = true;
      const auto shown =
          mob.type == Mob::Type::straight ? line_once_free(round, mob) : std::nullopt;
      if (!shown || !lines.insert(shown->is_across).second || lines.size() < 2) continue;
      tally.add(
          round.run->passed("Of the straight-walk mobs that start shut in, some turn out to "
                            "face along a row, and some along a column.",
                            shown->tick));
    }
    const Board& later = round.boards.back();
    if (!has_the_same_mobs(board, later)) continue;
    for (std::size_t number = 0; number < board.mobs.size(); ++number) {
      const Mob& mob = board.mobs[number];
      const Point facing = mob.facing != Point{} ? mob.facing : later.mobs[number].facing;
      if (!board.shuts_in(mob.at) || facing == Point{} || mob.look != 0) continue;
      if (!first) first = facing;
      if (facing == *first) continue;
      tally.add(round.run->passed("Mobs that start shut in face a random way.", board.tick));
    }
  }
  return tally.finding(!was_unreadable
                           ? "No two mobs were seen to start shut in and face different ways."
                           : "A mob started shut in and the game went on, but too few such mobs "
                             "were dug out to show that they face different ways.");
}

Finding judge_straight_walk(const Rounds& rounds) {
  Tally tally;
  for (const Stay& stay : stays_of(rounds)) {
    if (stay.mob.type != Mob::Type::straight) continue;
    tally.add(judge_walk(stay));
    if (stay.turns_freely()) {
      tally.add(stay.failed("is a straight-walk mob, but turns aside"));
    }
    if (stay.turns_round() && stay.sees(stay.came, thing::wall)) {
      tally.add(stay.passed("A straight-walk mob keeps to its line, and turns round at walls."));
    }
  }
  return or_lack_of(
      Mob::Type::straight, rounds,
      tally.finding("No mob of the `type` `straight` was seen to meet a brick or a block."));
}

Finding judge_random_walk(const Rounds& rounds) {
  constexpr double least_chance_to_turn = 0.05;
  std::int64_t chances = 0;
  std::int64_t turns = 0;
  std::optional<Stay> shown;
  for (const Stay& stay : stays_of(rounds)) {
    if (stay.mob.type != Mob::Type::random) continue;
    if (std::optional<Finding> fault = judge_walk(stay)) return *fault;
    if (stay.went == Point{} || !stay.has_a_side_open() || stay.may_be_blocked(stay.came)) continue;
    ++chances;
    if (turns == 0) shown = stay;
    turns += stay.turns_aside();
  }
  if (!shown) {
    return or_lack_of(Mob::Type::random, rounds,
                      not_exercised("No mob of the `type` `random` was seen at an intersection."));
  }
  const std::string count = fmt::format(
      "Random-walk mobs turned at {} of {} intersections with the way ahead open.", turns, chances);
  if (turns > 0 && turns < chances) return with(shown->passed(count), "turns", turns);
  const auto odds = too_rare(turns, chances, least_chance_to_turn);
  return odds ? shown->round->run->failed(count + ' ' + *odds, shown->to) : not_exercised(count);
}

Finding judge_mob_meets_mob(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) tally.add(find_passing(round));
  for (const Stay& stay : stays_of(rounds)) {
    const bool has_no_choice =
        stay.mob.type == Mob::Type::straight || (stay.mob.look != 0 && !stay.has_a_side_open());
    if (has_no_choice && stay.turns_round() && !stay.sees(stay.came, thing::any) &&
        stay.meets_a_mob(stay.came)) {
      tally.add(stay.passed("A mob turns round when it hits another."));
    }
  }
  return tally.finding("No two mobs were seen to meet.");
}

Finding judge_mob_meets_bomb(const Rounds& rounds) {
  Tally tally;
  for (const Stay& stay : stays_of(rounds)) {
    if (walks_into(stay, thing::bomb)) tally.add(stay.failed("walks into a bomb"));
    if (stay.turns_round() && stay.sees(stay.came, thing::bomb)) {
      tally.add(stay.passed("A mob turns round when it hits a bomb."));
    }
  }
  return tally.finding("No mob was seen to meet a bomb.");
}

Finding judge_burns_mobs(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (std::size_t index = 1; index < round.boards.size(); ++index) {
      const Board& board = round.boards[index];
      const Board& before = round.boards[index - 1];
      const Tick earlier = board.tick - round.run->ticks_in(ending_ms);
      const bool was_hot = std::ranges::any_of(before.mobs, [&](const Mob& mob) {
        return board.mobs.size() < before.mobs.size() && std::ranges::any_of(ways, [&](Point way) {
                 return round.ever_has(mob.at + way, thing::flame, earlier, board.tick);
               });
      });
      // Flames may only have hidden it.
      const Tick cooled = round.after(board.tick, crumble_ms);
      if (was_hot && board.is_in_play() && round.at(cooled).mobs.size() < before.mobs.size()) {
        tally.add(round.run->passed("An explosion kills a mob.", board.tick));
      }
      const Tick later = round.after(board.tick, ending_ms);
      if (!round.lasts_to(later) || !has_the_same_mobs(board, round.at(later))) continue;
      for (std::size_t number = 0; number < board.mobs.size(); ++number) {
        if (burning_ms(round, index, number) < spread_ms) continue;
        tally.add(round.run->failed(fmt::format("The mob at {} is in an explosion, and lives.",
                                                place(board.mobs[number].at)),
                                    board.tick));
      }
    }
  }
  return tally.finding("No mob was seen to be caught in an explosion.");
}

}  // namespace grading::bomberman
