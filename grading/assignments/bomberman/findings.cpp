#include "grading/assignments/bomberman/findings.hpp"

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"

namespace grading::bomberman {
namespace {

constexpr std::array<RoundsJudge, 4> opening_judges{judge_drop, judge_one_bomb, judge_range,
                                                    judge_breaks_bricks};

int median_of(std::vector<int> values, int otherwise) {
  std::ranges::sort(values);
  return values.empty() ? otherwise : values[values.size() / 2];
}

}  // namespace

Finding::Outcome Findings::outcome_of(RoundsJudge judge) const {
  const auto [known, is_new] = outcomes.try_emplace(judge);
  if (is_new) known->second = judge(rounds).outcome;
  return known->second;
}

bool Findings::has_opened() const {
  const auto is_wanted = [&](RoundsJudge judge) { return wants(judge); };
  return blasts_of(rounds).size() >= 3 && std::ranges::none_of(opening_judges, is_wanted);
}

bool Findings::has_seen(Things things) const {
  return std::ranges::any_of(rounds, [&](const Round& one) {
    return std::ranges::any_of(one.boards, [&](const Board& board) { return board.has(things); });
  });
}

Pace Findings::pace_after(Pace pace) const {
  std::vector<int> fuses;
  std::vector<int> flames;
  for (const Blast& blast : blasts_of(rounds)) {
    const Round& of = *blast.round;
    fuses.push_back(static_cast<int>(of.run->ms(blast.tick - blast.dropped->tick)));
    std::size_t out = of.index_at(blast.tick);
    while (out + 1 < of.boards.size() && of.boards[out].has(thing::flame)) ++out;
    if (out + 1 < of.boards.size())
      flames.push_back(static_cast<int>(of.run->ms(of.boards[out].tick - blast.tick)));
    if (&of != round()) continue;
    for (const Point way : ways) pace.sure_reach = std::max(pace.sure_reach, blast.reach(way));
  }
  pace.fuse_ms = std::clamp(median_of(fuses, pace.fuse_ms), 600, 6'000);
  pace.flame_ms = std::clamp(median_of(flames, pace.flame_ms), 300, 3'000);
  const std::vector<Blast> own = round() ? blasts_of(*round()) : std::vector<Blast>();
  const int untried = round() ? taken(thing::range_up | thing::mystery) -
                                    round()->picked_up(thing::range_up | thing::mystery,
                                                       own.empty() ? 0 : own.back().dropped->tick)
                              : 0;
  pace.reach =
      std::max(pace.sure_reach + untried, 1 + (fails(judge_range_up) ? 0 : taken(thing::range_up)));
  pace.burns_through_walls = fails(judge_blocked);
  std::vector<int> stays;
  for (const Stay& stay : stays_of(rounds)) {
    if (stay.came != Point{} && stay.came == stay.went)
      stays.push_back(static_cast<int>(stay.round->run->ms(stay.to - stay.since)) / 2);
    if (stay.round == round() && stay.mob.type != Mob::Type::other) {
      pace.keeps_its_line[stay.mob.id] = stay.mob.type == Mob::Type::straight;
    }
  }
  pace.mob_ms = std::clamp(median_of(stays, pace.mob_ms), 120, 1'500);
  return pace;
}

Things Findings::kind_at(const Board& board, Point cell) const {
  const Item* item = board.item_at(cell);
  if (!item) return board.things_at(cell) & thing::item;
  return sorts.contains(item->look) ? sorts.at(item->look).kind : thing::mystery;
}

int Findings::bricks_for(const Board& board, Point site, const Pace& pace, Things fair_game) const {
  if (!wants_range()) fair_game |= thing::range_up;
  if (!wants_bombs()) fair_game |= thing::bomb_up;
  for (const Point cell : cells_in_reach(board, site, pace.reach)) {
    if (kind_at(board, cell) & ~fair_game) return -1;
  }
  return static_cast<int>(
      std::ranges::count_if(cells_in_reach(board, site, pace.sure_reach),
                            [&](Point cell) { return board.has(cell, thing::brick); }));
}

}  // namespace grading::bomberman
