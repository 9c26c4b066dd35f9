#include "sim/games/mario/bot/gait.hpp"

#include <cstdlib>

#include "sim/games/mario/config.hpp"

namespace sim::mario {
namespace {

// Longer than any jump hangs at its top.
constexpr int gait_rest_ticks = 40;
constexpr int longest_walk = 400;
constexpr int longest_stride = 50 * pixel;
constexpr int longest_flight = 300;
constexpr int highest_jump = 1000 * pixel;

bool stands_on(const Box& box, const BoxSet& solids) {
  bool stands = false;
  // Positions are rounded down to pixels, so the last sliver of a foothold may not show.
  solids.for_each_in({box.x, box.bottom(), box.width + pixel, 1},
                     [&](int, const Box& solid) { stands = stands || solid.y == box.bottom(); });
  return stands;
}

}  // namespace

void GaitLearner::update(const Box& seen, KeySet keys, Memory& memory) {
  const Box before = box_.width == 0 ? seen : box_;
  const bool was_grounded = grounded_;
  box_ = seen;
  box_.y -= sink_;
  level_ticks_ = box_.bottom() == before.bottom() ? level_ticks_ + 1 : 0;
  grounded_ = box_.bottom() >= before.bottom() && stands_on(box_, memory.solids());
  if (!grounded_ && level_ticks_ >= gait_rest_ticks) explain_rest(memory);

  if (was_grounded && !grounded_) {
    flight_ = {.ground = before.bottom(), .undisturbed = (keys & key::w) != 0};
  }
  if (!was_grounded || !grounded_) measure_jump(before, memory);
  if (box_.width == before.width) measure_walk(before, keys, memory.solids());
}

// Mario rests where no solid's top is: this game seats him a little off the floor, or hides it.
void GaitLearner::explain_rest(Memory& memory) {
  const int slack = box_.height / 4;
  const int floor = memory.solids().find({box_.x, box_.bottom() - slack, box_.width, 2 * slack});
  const int offset = floor == BoxSet::none ? 0 : box_.bottom() - memory.solids()[floor].y;
  if (floor != BoxSet::none && std::abs(offset + sink_) <= slack) {
    sink_ += offset;
    box_.y -= offset;
  } else {
    memory.assume_solid({box_.x, box_.bottom(), box_.width, pixel});
  }
  grounded_ = true;
  flight_.undisturbed = false;
}

void GaitLearner::measure_walk(const Box& before, KeySet keys, const BoxSet& solids) {
  if ((keys & (key::a | key::d)) == 0 || box_.x <= 0 || walked_ticks_ >= longest_walk) return;
  const int ahead = (keys & key::d) != 0 ? pixel : -pixel;
  if (solids.touches({box_.x + ahead, before.y, box_.width, before.height})) return;
  walked_ += std::min(std::abs(box_.x - before.x), longest_stride);
  gait_.speed = walked_ / ++walked_ticks_;
}

// Every clean jump counts, because a big Mario may jump differently from a small one.
void GaitLearner::measure_jump(const Box& before, const Memory& memory) {
  if (!flight_.undisturbed) return;
  const Box around{box_.x, box_.y - 2 * pixel, box_.width + pixel, box_.height};
  const auto is_near = [&](const Enemy& enemy) {
    return enemy.box.overlaps({around.x, around.y, around.width, around.height * 5 / 4});
  };
  flight_.height = std::max(flight_.height, flight_.ground - box_.bottom());
  flight_.undisturbed = ++flight_.ticks < longest_flight && flight_.height < highest_jump &&
                        box_.height == before.height && !memory.solids().touches(around) &&
                        !memory.saw_brick_break() &&
                        std::none_of(memory.enemies().begin(), memory.enemies().end(), is_near);
  if (!grounded_) return;
  if (flight_.undisturbed && box_.bottom() == flight_.ground && flight_.height > box_.height / 4) {
    gait_.jump_height = flight_.height;
    gait_.jump_ticks = flight_.ticks;
  }
  flight_.undisturbed = false;
}

}  // namespace sim::mario
