#include "grading/assignments/mario/player/rehearsal.hpp"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace grading::mario {
namespace {

// In looks.
constexpr int break_cost = 40;

int on_grid(int x) {
  return (x + farthest + grid / 2) / grid * grid - farthest;
}

class Rehearsal {
 public:
  Rehearsal(const Terrain& terrain, const Box& from, const Gait& gait, bool generous)
      : terrain_(terrain), from_(from), gait_(gait), generous_(generous), apex_(gait.apex()) {
    const int slack = from.height / 4;
    if (const auto ground =
            terrain.ground_in({from.x, from.bottom() - slack, from.width, 2 * slack});
        ground && *ground >= from.bottom() - slack) {
      from_.y = *ground - from.height;
    }
  }

  std::vector<Hop> hops() {
    const int air = static_cast<int>(gait_.arc.size());
    const int apex = static_cast<int>(apex_);
    const int range = std::min(gait_.speed * air / fine * 3 / 2, longest_hop);
    const int stride = std::max(grid, gait_.least_step);
    const int x = from_.x;
    add({x, 0});
    for (const int side : {1, -1}) {
      for (const int steps : {1, 2, 5}) add({on_grid(x + side * steps * stride)});
      const int off = on_grid(x + side * (from_.width + grid));
      const int out = (from_.width + grid) * fine / gait_.speed;
      // Off a ledge and back under it, and from under one out and onto it.
      add({on_grid(x - side * from_.width), {}, out + apex * 2 / 3, off});
      add({on_grid(x), 0, apex * 3 / 4, off});
      for (int far = stride; far <= range; far += std::max(stride, far / 3 / grid * grid)) {
        add({on_grid(x + side * far), 0});
        if (far > range * 2 / 3) continue;
        // Up first and then across, to get round an overhang.
        for (const int turn : {apex / 2, apex * 7 / 8}) add({on_grid(x + side * far), 0, turn});
        if (generous_) add({on_grid(x + side * far), 0, apex + 1});
      }
      const int run_up = gait_.speed / std::max(gait_.gain, 1);
      for (const int looks : {2, 4, run_up, run_up + 3}) {
        if (looks > 1) add({on_grid(x + side * (range + looks * gait_.speed / fine)), looks});
      }
    }
    return std::move(hops_);
  }

 private:
  // Above his feet, and narrower if the game may be kind.
  Box body(const Box& box) const {
    const int side = generous_ ? box.width / 6 : 0;
    const int head = generous_ ? box.height / 6 : 1;
    return {box.x + side, box.y + head, box.width - 2 * side, box.height - head};
  }

  // A generous body may reach into a wall, but he cannot stand between two of its bricks.
  bool can_bear(const Box& solid, const Box& box) const {
    const int middle = (std::max(solid.x, box.x) + std::min(solid.right(), box.right())) / 2;
    return !generous_ || solid.shared_width(body(box)) > 0 ||
           !terrain_.has_solid_in({middle, solid.y - 4, 1, 1});
  }

  int foothold(const Box& box) const {
    int left = box.right();
    int right = box.x;
    terrain_.for_each_in({box.x, box.bottom(), box.width, 1}, [&](const auto& solid) {
      if (!can_bear(solid.box, box)) return;
      left = std::min(left, std::max(solid.box.x, box.x));
      right = std::max(right, std::min(solid.box.right(), box.right()));
    });
    return right - left;
  }

  int rise_at(std::size_t look) const {
    const std::vector<int>& arc = gait_.arc;
    if (look < arc.size()) return arc[look] + (generous_ && look < apex_ ? arc[look] / 7 + 1 : 0);
    return std::min((arc.back() + arc[std::max<std::size_t>(arc.size(), 2) - 2]) / 2 - 1, -2);
  }

  void slide(Box& box, int way) const {
    for (int left = std::abs(way); left > 0; left -= grid) {
      const int part = (way > 0 ? 1 : -1) * std::min(left, grid);
      const Box before = body(box);
      Box after = before;
      after.x += part;
      terrain_.for_each_in(after, [&](const auto& solid) {
        if (solid.box.overlaps(before) || !solid.box.overlaps(after)) return;
        after.x = part > 0 ? solid.box.x - after.width : solid.box.right();
      });
      box.x += after.x - before.x;
    }
  }

  // Says whether a solid stopped him.
  bool lift(Box& box, int rise, bool& breaks) const {
    const Box before = body(box);
    int way = std::abs(rise);
    const Box swept = rise > 0 ? Box{before.x, before.y - way, before.width, way}
                               : Box{box.x, box.bottom(), box.width, way + 1};
    bool is_stopped = false;
    terrain_.for_each_in(swept, [&](const auto& solid) {
      const int room = rise > 0 ? before.y - solid.box.bottom() : solid.box.y - box.bottom();
      if (room < 0 || (rise < 0 && !can_bear(solid.box, box))) return;
      if (rise > 0 && solid.is_breakable && generous_) {
        breaks = true;
        return;
      }
      way = std::min(way, room);
      is_stopped = true;
    });
    box.y += rise > 0 ? -way : way;
    return is_stopped;
  }

  // A move, so far as it has got.
  struct Flight {
    Box box;
    std::vector<sim::Point> path;
    std::optional<std::size_t> in_air;  // Where he is in the arc.
    int speed = 0;
    int owed = 0;  // The part of a pixel that he has yet to go.
    int risks = 0;
    bool breaks = false;
    bool has_met_a_wall = false;
  };

  // Says whether a wall held him up.
  bool go_sideways(Flight& flight, int gap) const {
    const int top_speed = generous_ ? gait_.speed * 9 / 8 : gait_.speed;
    const int gain = gait_.gain >= gait_.speed ? 2 * top_speed : gait_.gain;
    flight.speed =
        gap == 0 ? 0 : std::clamp(flight.speed + (gap > 0 ? gain : -gain), -top_speed, top_speed);
    flight.owed += flight.speed;
    const int way = std::clamp(flight.owed / fine, -std::abs(gap), std::abs(gap));
    const int x = flight.box.x + way;
    flight.owed %= fine;
    slide(flight.box, way);
    return flight.box.x != x;
  }

  // Says whether he has landed.
  bool fly(Flight& flight) const {
    const int rise = rise_at((*flight.in_air)++);
    const bool is_stopped = rise != 0 && lift(flight.box, rise, flight.breaks);
    if (is_stopped) flight.in_air = apex_;
    return is_stopped && rise < 0;
  }

  void add_a_scramble(const Move& move, const Flight& flight) {
    Box end = flight.box;
    end.x += flight.speed > 0 ? 8 : -8;
    const std::optional<int> top = terrain_.ground_in(body(end));
    if (!top || *top >= terrain_.depth()) return;
    end.y = *top - end.height;
    if (terrain_.has_solid_in(body(end))) return;
    Hop& hop = hops_.emplace_back(hop_along(move, flight.path, end));
    hop.cost += 2 * risk_cost;
    hop.trick = Trick::scramble;
  }

  // Empty if he is lost on the way.
  std::optional<Flight> play(const Move& move) {
    Flight flight{from_};
    Box& box = flight.box;
    for (int look = 0; look <= 120 && box.y <= terrain_.depth(); ++look) {
      if (look == move.jump) {
        if (flight.in_air) break;
        flight.in_air = 0;
        flight.risks += look > 0 && 2 * foothold(box) < box.width;
      }
      const bool has_turned = look >= move.turn;
      const bool is_held_up =
          go_sideways(flight, (has_turned ? move.to_x : move.first_x.value_or(box.x)) - box.x);
      if (is_held_up && !std::exchange(flight.has_met_a_wall, true) && generous_ &&
          flight.in_air >= apex_) {
        add_a_scramble(move, flight);
      }
      if (!flight.in_air && !terrain_.bears_him_on_air() && foothold(box) <= 0)
        flight.in_air = apex_;
      if (flight.in_air ? fly(flight)
                        : !move.jump && has_turned && (box.x == move.to_x || is_held_up))
        return flight;
      flight.path.push_back({box.x, box.y});
    }
    return std::nullopt;
  }

  void add(const Move& move) {
    std::optional<Flight> flight = play(move);
    if (!flight) return;
    const Box& box = flight->box;
    const int hold = terrain_.bears_him_on_air() && !flight->in_air ? box.width : foothold(box);
    if (!generous_ && 4 * hold < box.width) return;
    const int risks = flight->risks + (2 * hold < box.width) + (3 * hold < box.width);
    Hop& hop = hops_.emplace_back(hop_along(move, std::move(flight->path), box));
    hop.cost += risks * risk_cost + (flight->breaks ? break_cost : 0);
    if (4 * hold < box.width) hop.trick = Trick::toehold;
  }

  const Terrain& terrain_;
  Box from_;
  const Gait& gait_;
  bool generous_;
  std::size_t apex_;
  std::vector<Hop> hops_;
};

}  // namespace

std::vector<Hop> rehearse(const Terrain& terrain, const Box& from, const Gait& gait,
                          bool generous) {
  return Rehearsal(terrain, from, gait, generous).hops();
}

}  // namespace grading::mario
