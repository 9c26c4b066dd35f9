// The judges of how a stage is made. Staged levels say nothing about that.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/bomberman/judges.hpp"
#include "grading/checks/chance.hpp"
#include "grading/checks/tally.hpp"

namespace grading::bomberman {
namespace {

constexpr const char* no_stage =
    "No stage was seen: that takes the fields `columns` and `rows`, and a `player` of size 1x1.";

std::vector<const Round*> own_stages(const Rounds& rounds) {
  std::vector<const Round*> stages;
  for (const Round& round : rounds) {
    if (!round.is_staged()) stages.push_back(&round);
  }
  return stages;
}

Finding passed(const Round& round, std::string message) {
  return round.run->passed(std::move(message), round.boards[0].tick);
}

Finding failed(const Round& round, std::string message) {
  return round.run->failed(std::move(message), round.boards[0].tick);
}

// What lies within the border, which a game need not have.
struct Yard {
  explicit Yard(const Board& board) : first(board.size) {
    for (Point cell; cell.y < board.size.y; ++cell.y) {
      for (cell.x = 0; cell.x < board.size.x; ++cell.x) {
        if (board.has(cell, thing::block)) continue;
        first = {std::min(first.x, cell.x), std::min(first.y, cell.y)};
        last = {std::max(last.x, cell.x), std::max(last.y, cell.y)};
      }
    }
  }

  Point first;
  Point last;
};

std::vector<Point> mob_cells(const Board& board) {
  std::vector<Point> cells;
  cells.reserve(board.mobs.size());
  for (const Mob& mob : board.mobs) cells.push_back(mob.at);
  return cells;
}

// Passes once two stages differ in `cells`.
template <class Cells>
Finding judge_variety(const std::vector<const Round*>& stages, std::string_view things,
                      Cells cells) {
  constexpr double least_chance_to_differ = 0.75;
  if (stages.empty()) return not_exercised(no_stage);
  const std::vector<Point> first = cells(stages[0]->boards[0]);
  for (const Round* stage : stages) {
    if (cells(stage->boards[0]) == first) continue;
    return passed(*stage, fmt::format("The {} are placed at random, on empty cells.", things));
  }
  if (first.empty()) return not_exercised(fmt::format("No {} were seen.", things));
  const auto odds = too_rare(0, std::ssize(stages) - 1, least_chance_to_differ);
  if (!odds) return not_exercised("Too few stages were seen to tell whether they are random.");
  return failed(*stages[0], fmt::format("The {} are in the same places in all {} stages. {}",
                                        things, stages.size(), *odds));
}

struct Find {
  const Round* round = nullptr;
  Point cell;
  Tick tick = 0;
};

// The first sight of each in the student's own stages.
std::vector<Find> finds_of(const Rounds& rounds, Things things) {
  std::vector<Find> finds;
  for (const Round* round : own_stages(rounds)) {
    std::vector<Point> known;
    for (const Board& board : round->boards) {
      if (!board.is_in_play()) continue;
      for (const Point cell : board.cells_with(things)) {
        if (std::ranges::count(known, cell) > 0) continue;
        known.push_back(cell);
        finds.push_back({round, cell, board.tick});
      }
    }
  }
  return finds;
}

// A cell that hid a thing in one stage and is bare in another shows that the thing moves about,
// without the cost of digging it up twice.
Finding judge_hidden(const Rounds& rounds, Things things, std::string_view name, bool is_single) {
  const std::vector<Find> finds = finds_of(rounds, things);
  for (std::size_t index = 0; index < finds.size(); ++index) {
    const auto& [round, cell, tick] = finds[index];
    if (!round->boards[0].has(cell, thing::brick)) {
      return round->run->failed(
          fmt::format("The {} at {} was not behind a brick.", name, place(cell)), tick);
    }
    if (is_single && index > 0 && finds[index - 1].round == round) {
      return round->run->failed(fmt::format("There is a second {}, at {}.", name, place(cell)),
                                tick);
    }
  }
  if (finds.empty()) return not_exercised(fmt::format("No {} was found behind a brick.", name));
  for (const Find& find : finds) {
    for (const Round* stage : own_stages(rounds)) {
      if (!stage->boards[0].has(find.cell, thing::brick))
        return resting_on(the_hiding, find.round->run->passed("", find.tick));
    }
  }
  return not_exercised(fmt::format("The {} was not seen to change its place.", name));
}

Finding both(Finding first, Finding second, std::string message) {
  if (second.outcome == Finding::Outcome::fail) return second;
  if (first.outcome != Finding::Outcome::pass) return first;
  if (second.outcome == Finding::Outcome::pass) second.message = std::move(message);
  return second;
}

}  // namespace

Finding judge_blocks(const Rounds& rounds) {
  Tally tally;
  for (const Round* stage : own_stages(rounds)) {
    const Board& board = stage->boards[0];
    if (!board.has(thing::block)) continue;
    const Yard yard(board);
    for (Point cell = yard.first; cell.y <= yard.last.y; ++cell.y) {
      for (cell.x = yard.first.x; cell.x <= yard.last.x; ++cell.x) {
        const bool is_pillar = (cell.x - yard.first.x) % 2 == 1 && (cell.y - yard.first.y) % 2 == 1;
        // A yard of even size may leave its last line clear.
        const bool is_free = is_pillar && (cell.x == yard.last.x || cell.y == yard.last.y);
        if (is_free || is_pillar == board.has(cell, thing::block)) continue;
        return failed(*stage, fmt::format("There is {} block at {}; they belong at every second "
                                          "row and column.",
                                          is_pillar ? "no" : "a", place(cell)));
      }
    }
    tally.add(passed(*stage, "There is a block at every second row and column."));
  }
  return tally.finding("No entity of the kind `block` was seen on a stage.");
}

Finding judge_bricks(const Rounds& rounds) {
  const std::vector<const Round*> stages = own_stages(rounds);
  for (const Round* stage : stages) {
    for (const Point cell : stage->boards[0].cells_with(thing::brick)) {
      if (!stage->boards[0].has(cell, thing::block)) continue;
      return stage->run->for_review(fmt::format("A brick lies on the block at {}.", place(cell)),
                                    stage->boards[0].tick);
    }
  }
  return judge_variety(stages, "bricks",
                       [](const Board& board) { return board.cells_with(thing::brick); });
}

Finding judge_safe_corner(const Rounds& rounds) {
  Tally tally;
  const std::vector<const Round*> stages = own_stages(rounds);
  for (const Round* stage : stages) {
    const Board& board = stage->boards[0];
    if (!board.has(thing::brick)) continue;
    for (const Point offset : {Point{0, 0}, Point{1, 0}, Point{0, 1}}) {
      const Point cell = Yard(board).first + offset;
      if (!board.has(cell, thing::brick)) continue;
      return failed(*stage, fmt::format("There is a brick at {}, in the top-left corner or next "
                                        "to it.",
                                        place(cell)));
    }
    tally.add(with(passed(*stage, "The top-left corner and the two cells by it have no bricks."),
                   "stages", std::ssize(stages)));
  }
  return tally.finding("No stage with bricks was seen.");
}

Finding judge_player_start(const Rounds& rounds) {
  Tally tally;
  for (const Round* stage : own_stages(rounds)) {
    const Board& board = stage->boards[0];
    const Point corner = Yard(board).first;
    tally.add(
        board.player == corner
            ? passed(*stage, "The player starts in the top-left corner.")
            : failed(*stage, fmt::format("The player starts at {}, not in the corner at {}.",
                                         place(board.player.value_or(corner)), place(corner))));
  }
  return tally.finding(no_stage);
}

Finding judge_mob_places(const Rounds& rounds) {
  const std::vector<const Round*> stages = own_stages(rounds);
  for (const Round* stage : stages) {
    const Board& board = stage->boards[0];
    for (const Mob& mob : board.mobs) {
      const std::string_view under = board.has(mob.at, thing::brick)         ? "a brick"
                                     : board.has(mob.at, thing::block)       ? "a block"
                                     : board.player == mob.at                ? "the player"
                                     : board.has_mob_near(mob.at, 0, mob.id) ? "another mob"
                                                                             : "";
      if (under.empty()) continue;
      return failed(*stage, fmt::format("A mob starts on {}, at {}.", under, place(mob.at)));
    }
  }
  return judge_variety(stages, "mobs", mob_cells);
}

Finding judge_mob_types(const Rounds& rounds) {
  constexpr double least_chance_in_a_stage = 0.65;
  const std::vector<const Round*> stages = own_stages(rounds);
  std::array<int, 3> counts{};
  for (const Round* stage : stages) {
    for (const Mob& mob : stage->boards[0].mobs) ++counts[static_cast<int>(mob.type)];
  }
  const auto [straight, random, other] = counts;
  if (straight > 0 && random > 0) return passed(*stages[0], "There are mobs of both types.");
  const auto odds = too_rare(0, std::ssize(stages), least_chance_in_a_stage, 2);
  if (other > 0 || straight + random == 0 || !odds) {
    return not_exercised("Mobs were not seen with both the `type` `straight` and `random`.");
  }
  return failed(*stages[0], fmt::format("None of {} stages has a {}-walk mob. {}", stages.size(),
                                        straight == 0 ? "straight" : "random", *odds));
}

Finding judge_hidden_power_ups(const Rounds& rounds) {
  return both(judge_hidden(rounds, thing::range_up, "range power-up", false),
              judge_hidden(rounds, thing::bomb_up, "bomb power-up", false),
              "Power-ups of both types are hidden behind random bricks.");
}

Finding judge_hidden_key_and_door(const Rounds& rounds) {
  return both(judge_hidden(rounds, thing::key, "key", true),
              judge_hidden(rounds, thing::door, "door", true),
              "One key and one door are hidden behind random bricks.");
}

}  // namespace grading::bomberman
