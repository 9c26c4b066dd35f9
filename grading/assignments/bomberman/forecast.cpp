#include "grading/assignments/bomberman/forecast.hpp"

#include <algorithm>
#include <cmath>
#include <deque>

namespace grading::bomberman {
namespace {

constexpr int forever_ms = 1 << 20;
constexpr int early_ms =
    300;  // By which a bomb may go off sooner than was thought, or burn longer.
constexpr int steps_round_an_item = 14;
constexpr float cost_of_dying = 1'000;
constexpr float cost_of_an_item = 30;
// A mob that is far off in time can still be dodged once it has made up its mind.
constexpr double dodging_ms = 2'500;

}  // namespace

std::vector<Point> cells_in_reach(const Board& board, Point at, int reach, bool passes_walls) {
  std::vector<Point> cells{at};
  for (const Point way : ways) {
    for (int steps = 1; steps <= reach; ++steps) {
      const Point cell = at + way * steps;
      if (!board.has(cell, thing::block)) cells.push_back(cell);
      if (board.has(cell, thing::wall) && !passes_walls) break;
    }
  }
  return cells;
}

Distances distances_from(const Board& board, const std::vector<Point>& cells) {
  Distances distances(board.cells.size(), unreachable);
  const auto of = [&](Point cell) -> int& { return distances[board.index_of(cell)]; };
  std::deque<Point> queue;
  for (const Point cell : cells) {
    if (board.has(cell, thing::block)) continue;
    of(cell) = 0;
    queue.push_back(cell);
  }
  for (; !queue.empty(); queue.pop_front()) {
    for (const Point way : ways) {
      const Point next = queue.front() + way;
      if (board.has(next, thing::wall)) continue;
      const bool leaves_an_item = of(queue.front()) > 0 && board.has(queue.front(), thing::item);
      const int steps = of(queue.front()) + (leaves_an_item ? steps_round_an_item : 1);
      if (steps >= of(next)) continue;
      of(next) = steps;
      queue.push_back(next);
    }
  }
  return distances;
}

Forecast::Forecast(const Board& board, const Pace& pace, std::vector<Fuse> fuses)
    : board_(board),
      pace_(pace),
      fuses_(std::move(fuses)),
      slots_(std::clamp((pace.fuse_ms + pace.flame_ms + early_ms) / pace.step_ms + 1, 6, 32)),
      mobs_(slots_ * pace.step_ms / pace.mob_ms + 3, Map(board.cells.size())),
      danger_(slots_, Map(board.cells.size())),
      shut_ms_(board.cells.size()) {
  for (const Point cell : board.cells_with(thing::wall)) shut_ms_[index_of(cell)] = forever_ms;
  add_flames();
  for (const Mob& mob : board.mobs) add_mob(mob);
  // One meeting shows in several slots.
  const double share_of_a_stay = std::min(0.6 * pace.step_ms / pace.mob_ms, 1.0);
  for (int slot = 0; slot < slots_; ++slot) {
    const int first = slot * pace.step_ms / pace.mob_ms;
    const int last = ((slot + 1) * pace.step_ms + pace.mob_ms - 1) / pace.mob_ms;
    const auto share = static_cast<float>(std::exp(-slot * pace.step_ms / dodging_ms) *
                                          (slot < 2 ? 1 : share_of_a_stay));
    for (std::size_t cell = 0; cell < board.cells.size(); ++cell) {
      // A mob that slides touches the next cell before it is counted there.
      float most = 0.4F * mobs_[last + 1][cell];
      for (int step = first; step <= last; ++step) most = std::max(most, mobs_[step][cell]);
      danger_[slot][cell] += share * most;
    }
  }
}

bool Forecast::is_open(Point cell, int ms) const {
  return board_.is_inside(cell) && shut_ms_[index_of(cell)] <= ms;
}

void Forecast::add_flames() {
  const auto reached_by = [&](const Fuse& fuse) {
    return cells_in_reach(board_, fuse.at, pace_.reach + 1, pace_.burns_through_walls);
  };
  std::vector<Fuse> soonest = fuses_;
  for (std::size_t pass = 1; pass < fuses_.size(); ++pass) {
    for (const Fuse& fuse : soonest) {
      for (Fuse& other : soonest) {
        if (std::ranges::count(reached_by(fuse), other.at) > 0)
          other.left_ms = std::min(other.left_ms, fuse.left_ms);
      }
    }
  }
  const auto burn = [&](const std::vector<Point>& cells, int from_ms, int to_ms) {
    for (int slot = 0; slot < slots_ && slot * pace_.step_ms < to_ms; ++slot) {
      // It is better to be out of the way early.
      const float danger = (slot + 1) * pace_.step_ms > from_ms ? 2 : 0.000'5F;
      for (const Point cell : cells) danger_[slot][index_of(cell)] += danger;
    }
  };
  burn(board_.cells_with(thing::flame), 0, pace_.flame_ms);
  for (std::size_t index = 0; index < fuses_.size(); ++index) {
    const int out_ms = std::max(fuses_[index].left_ms, 0) + pace_.flame_ms + early_ms;
    burn(reached_by(fuses_[index]), soonest[index].left_ms - early_ms, out_ms);
    shut_ms_[index_of(fuses_[index].at)] = std::max(fuses_[index].left_ms, 1);
  }
}

void Forecast::add_mob(const Mob& mob) {
  if (board_.has(mob.at, thing::block)) return;
  const auto known = pace_.keeps_its_line.find(mob.id);
  const float to_turn = known == pace_.keeps_its_line.end() ? 0.15F : known->second ? 0.01F : 0.25F;
  // By the cell and the way that it faces.
  std::map<std::pair<int, int>, float> chances;
  for (int way = 0; way < 4; ++way) {
    if (mob.facing == Point{} || mob.facing == ways[way])
      chances[{index_of(mob.at), way}] = mob.facing == Point{} ? 0.25F : 1;
  }
  for (std::size_t step = 0; step < mobs_.size(); ++step) {
    std::map<std::pair<int, int>, float> next;
    for (const auto& [state, chance] : chances) {
      const auto [index, faced] = state;
      mobs_[step][index] += chance;
      const Point cell = board_.cell_at(index);
      const int ms = static_cast<int>(step) * pace_.mob_ms;
      const bool is_blocked = !is_open(cell + ways[faced], ms);
      std::array<float, 4> weights{};
      float whole = 0;
      for (int way = 0; way < 4; ++way) {
        if (!is_open(cell + ways[way], ms)) continue;
        weights[way] = way == faced         ? 1
                       : way != (faced ^ 1) ? (is_blocked ? 4 : 2) * to_turn
                       : is_blocked         ? 1
                                            : 0.03F;
        whole += weights[way];
      }
      if (whole == 0) next[state] += chance;
      for (int way = 0; way < 4; ++way) {
        if (weights[way] * chance > 0.002F * whole)
          next[{index_of(cell + ways[way]), way}] += chance * weights[way] / whole;
      }
    }
    chances = std::move(next);
  }
}

float Forecast::cost_of(int slot, Point from, Point to, float weight) const {
  const Map& danger = danger_[slot];
  if (from == to) return weight * danger[index_of(to)];
  return weight * (danger[index_of(to)] + 0.7F * danger[index_of(from)]) + 0.01F;
}

Forecast::Map Forecast::costs_from(int slot, const Distances* to_goal, float weight) const {
  const Point player = board_.player.value_or(Point{});
  const float seconds = static_cast<float>(pace_.step_ms) / 1'000;
  Map later(board_.cells.size());
  Map costs = later;
  for (int now = slots_ - 1; now >= slot; --now) {
    for (int y = std::max(player.y - now, 0); y <= std::min(player.y + now, board_.size.y - 1);
         ++y) {
      const int aside = now - std::abs(y - player.y);
      for (int x = std::max(player.x - aside, 0);
           x <= std::min(player.x + aside, board_.size.x - 1); ++x) {
        const Point cell{x, y};
        const int index = index_of(cell);
        if (shut_ms_[index] == forever_ms && cell != player) continue;
        float least = cost_of(now, cell, cell, weight) + later[index];
        for (const Point way : ways) {
          if (!is_open(cell + way, now * pace_.step_ms)) continue;
          const int next = index_of(cell + way);
          const bool is_unwanted =
              to_goal && (board_.cells[next] & thing::item) && (*to_goal)[next] > 0;
          least = std::min(least, cost_of(now, cell, cell + way, weight) + later[next] +
                                      (is_unwanted ? cost_of_an_item : 0));
        }
        costs[index] =
            least + (to_goal ? seconds * static_cast<float>(std::min((*to_goal)[index], 200)) : 0);
      }
    }
    std::swap(costs, later);
  }
  return later;
}

Point Forecast::best_way(const Distances& to_goal, double boldness) const {
  const auto weight = static_cast<float>(cost_of_dying / boldness);
  const Map costs = costs_from(1, &to_goal, weight);
  const Point player = board_.player.value_or(Point{});
  Point best;
  float least = cost_of(0, player, player, weight) + costs[index_of(player)];
  for (const Point way : ways) {
    if (!is_open(player + way, 0)) continue;
    const int next = index_of(player + way);
    const bool is_unwanted = (board_.cells[next] & thing::item) && to_goal[next] > 0;
    const float cost = cost_of(0, player, player + way, weight) + costs[next] +
                       (is_unwanted ? cost_of_an_item : 0);
    if (cost < least) std::tie(best, least) = std::pair(way, cost);
  }
  return best;
}

double Forecast::risk_after(int ms) const {
  const Point player = board_.player.value_or(Point{});
  const int waited = std::min(ms / pace_.step_ms, slots_ - 1);
  float cost = costs_from(waited, nullptr, cost_of_dying)[index_of(player)];
  for (int slot = 0; slot < waited; ++slot) cost += cost_of(slot, player, player, cost_of_dying);
  return cost / cost_of_dying;
}

double Forecast::chance_of_a_mob(const std::vector<Point>& cells, int from_ms, int to_ms) const {
  float most = 0;
  for (int step = from_ms / pace_.mob_ms; step <= to_ms / pace_.mob_ms && step < std::ssize(mobs_);
       ++step) {
    float chance = 0;
    for (const Point cell : cells)
      chance += board_.has(cell, thing::wall) ? 0 : mobs_[step][index_of(cell)];
    most = std::max(most, chance);
  }
  return most;
}

}  // namespace grading::bomberman
