#include "grading/assignments/mario/rounds.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace grading::mario {
namespace {

// A head is seldom seen right at the brick, as he may be on his way down by the next frame.
constexpr int head_slack = 20;
// A game with a slow timer shows him at one height for several frames as he rises.
constexpr int longest_lull_ms = 130;

bool rises(const Frame& from, const Frame& to) {
  return to.mario.bottom() < from.mario.bottom() && to.mario.height == from.mario.height;
}

// Such as a brick that is made anew for each frame of its animation.
bool stands_in_for_another(const sim::Entity& item, const Frame& before, const Frame& now) {
  const sim::Entity* old = thing_at(*before.seen, item.kind, area_of(item));
  return old && !entity_with_id(*now.seen, old->id);
}

bool begins_a_round(const Frame& first, const Frame& last, const Frame& now) {
  if (!now.is_playing()) return false;
  // A score that only falls was a placeholder.
  const bool is_cleared =
      now.number("coins") < last.number("coins") && now.number("coins") == first.number("coins");
  return !last.is_playing() || is_cleared ||
         (is_a_leap(last.mario, now.mario) &&
          (last.is_in_a_hole() || std::abs(now.mario.x - first.mario.x) < longest_stride));
}

}  // namespace

bool Frame::has_ground_within(int reach) const {
  return solid_in(*seen, {mario.x, mario.bottom(), mario.width, reach}) != nullptr;
}

bool Touch::is_from_the_side() const {
  const Box box = area_of(*thing);
  const Frame* end = first_deep ? first_deep : last;
  return std::min(before->mario.bottom(), end->mario.bottom()) > box.bottom() - box.height / 4 &&
         before->mario.y < box.centre_y();
}

const sim::Entity* Bump::left_behind() const {
  if (const sim::Entity* there = solid_at(*after->seen, area_of(*brick))) return there;
  const sim::Entity* bouncing = entity_with_id(*after->seen, brick->id);
  const bool is_near = bouncing && is_solid(*bouncing) &&
                       grown(area_of(*brick), brick->size.y / 2).overlaps(area_of(*bouncing));
  return is_near ? bouncing : nullptr;
}

bool Bump::has_changed_it() const {
  const sim::Entity* left = left_behind();
  return !left || left->kind != brick->kind;
}

Round::Round(const Run& run, std::vector<Frame> frames, sim::Tick end)
    : run_(&run), frames_(std::move(frames)), end_(end) {
  find_the_fall();
  const Frame* const last = frames_.data() + std::max<std::size_t>(alive_, 1) - 1;
  for (const Frame* frame = frames_.data(); frame < last; ++frame) {
    if (!rises(frame[0], frame[1])) continue;
    const bool goes_on = !jumps_.empty() &&
                         ms_between(*jumps_.back().apex, *frame) < longest_lull_ms &&
                         jumps_.back().apex->mario.y == frame->mario.y &&
                         (jumps_.back().apex == frame || !frame->has_ground_within(2));
    if (!goes_on) jumps_.push_back({frame, frame});
    jumps_.back().apex = frame + 1;
  }
  for (const auto& [takeoff, apex] : jumps_) {
    if (takeoff->mario.y - apex->mario.y < 4) continue;
    for (auto bump = bumps_.rbegin(); bump != bumps_.rend() && bump->after > takeoff; ++bump) {
      bump->after = std::max(takeoff, bump->strike);
    }
    add_bumps(takeoff, apex);
  }
}

void Round::find_the_fall() {
  for (const Frame& frame : frames_) {
    if (!fall_ && frame.is_in_a_hole()) fall_ = &frame;
    if (!frame.is_playing() || frame.number("hp", 1) <= 0) break;
    ++alive_;
    const bool is_out_again = fall_ && frame.depth <= 0 && frame.has_ground_within(2) &&
                              at(frame.tick, 200).mario.y == frame.mario.y &&
                              at(frame.tick, 100).mario.y == frame.mario.y &&
                              lasts(frame.tick, 200);
    if (is_out_again) fall_ = nullptr;
  }
  if (fall_) alive_ = std::min<std::size_t>(alive_, fall_ - frames_.data());
}

void Round::add_bumps(const Frame* takeoff, const Frame* apex) {
  const std::size_t earlier = bumps_.size();
  int bricks_struck = 0;
  for (const sim::Entity& brick : takeoff->seen->entities) {
    const Box box = area_of(brick);
    if (box.bottom() > takeoff->mario.y || box.bottom() + head_slack < apex->mario.y ||
        !is_solid(brick)) {
      continue;
    }
    const Frame* strike = takeoff + 1;
    while (strike < apex && strike->mario.y > box.bottom() + 2) ++strike;
    const int shared = box.shared_width(strike->mario);
    if (shared < -head_slack / 2) continue;
    if (5 * shared > strike->mario.width) ++bricks_struck;
    // A jump that only just fails to get there rises slowly at its end.
    const bool arrived = apex->mario.y <= box.bottom() + 2 ||
                         takeoff->mario.y - apex->mario.y < 8 * (apex[-1].mario.y - apex->mario.y);
    const bool came_from_below = 2 * box.shared_width(strike[-1].mario) > shared;
    bumps_.push_back(
        {&brick, takeoff, strike, &at(strike->tick, reaction_ms),
         arrived && came_from_below && 5 * shared >= 3 * std::min(box.width, strike->mario.width),
         apex->mario.y > box.centre_y()});
  }
  const std::span<Bump> added = std::span(bumps_).subspan(earlier);
  // Some games give the blow to a neighbour that he only brushed.
  const bool is_any_changed = std::ranges::any_of(added, &Bump::has_changed_it);
  for (Bump& bump : added) {
    bump.is_square &= bricks_struck <= 1 && (!is_any_changed || bump.has_changed_it());
  }
}

const Frame& Round::at(sim::Tick tick, int later_ms) const {
  return frames_[place_at(frames_, tick + later_ms / run_->game().tick_ms, &Frame::tick)];
}

std::int64_t Round::ms_between(const Frame& from, const Frame& to) const {
  return run_->ms(to.tick - from.tick);
}

const Frame* Round::ending() const {
  const Frame* found = nullptr;
  for (const Frame& frame : std::span(frames_).subspan(alive_)) {
    if (frame.is_playing()) continue;
    // A game may stop first, and say how it went later.
    if (frame.seen->status != sim::Status::quit) return &frame;
    if (!found) found = &frame;
  }
  return found;
}

bool Round::has_in_view(const Frame& frame, const Box& box) const {
  return view_of(*frame.seen, run_->game().size.x).shared_width(box) == box.width;
}

bool Round::has_met_a_stranger(const Frame& by, int ms) const {
  return std::any_of(&at(by.tick, -ms), &by + 1, [](const Frame& frame) {
    return has_stranger_in(*frame.seen, grown(frame.mario, 15));
  });
}

std::vector<Touch> Round::touches(std::string_view kind, int reach) const {
  std::vector<Touch> all;
  std::map<int, std::size_t> latest;
  const Frame* const last = frames_.data() + std::min(alive_, frames_.size() - 1);
  for (const Frame* frame = frames_.data() + 1; frame <= last; ++frame) {
    for (const sim::Entity& thing : frame[-1].seen->entities) {
      if (thing.kind != kind || !grown(frame->mario, longest_stride).overlaps(area_of(thing))) {
        continue;
      }
      const sim::Entity* now = entity_with_id(*frame->seen, thing.id);
      const Box box = area_of(now ? *now : thing);
      // What has vanished was touched between the frames, and Mario may have bounced since.
      if (!grown(frame->mario, now ? reach : 30).overlaps(box)) continue;
      const auto known = latest.find(thing.id);
      if (known == latest.end() || all[known->second].last != frame - 1) {
        latest[thing.id] = all.size();
        all.push_back({&thing, frame - 1, frame});
      }
      Touch& touch = all[latest[thing.id]];
      touch.last = frame;
      if (!touch.first_deep && now && overlap_deeply(frame->mario, box)) touch.first_deep = frame;
    }
  }
  return all;
}

std::optional<bool> Round::vanishes(const sim::Entity& thing, const Frame& from) const {
  const Box place = area_of(thing);
  Box box = place;
  for (const Frame* frame = &from; frame <= &at(from.tick, reaction_ms); ++frame) {
    if (!frame->is_playing()) return std::nullopt;
    const sim::Entity* now = entity_with_id(*frame->seen, thing.id);
    if (!now) return box.shared_width(place.widened(2 * place.width)) > 0;
    box = area_of(*now);
  }
  return lasts(from.tick, reaction_ms * 3 / 4) ? std::optional(false) : std::nullopt;
}

std::vector<std::string> Round::gifts_of(const Bump& bump) const {
  const Box brick = area_of(*bump.brick);
  const Box above{brick.x + brick.width / 4, brick.y - 2 * brick.height, brick.width / 2,
                  3 * brick.height};
  std::set<std::string> gifts;
  std::set<int> known;
  // A coin that lay on the brick, or in his way, accounts for a change in the score.
  bool has_scored = false;
  const Frame* last_taking = nullptr;
  for (const Frame* frame = bump.before; frame <= bump.after && frame->is_playing(); ++frame) {
    for (const sim::Entity& item : frame->seen->entities) {
      if (!is_item(item)) continue;
      const bool is_new = known.insert(item.id).second && frame != bump.before;
      if (is_new && area_of(item).overlaps(above) &&
          !stands_in_for_another(item, frame[-1], *frame)) {
        gifts.insert(item.kind);
      }
      if (item.kind == "coin" && frame < bump.after &&
          grown(frame->mario, longest_stride).overlaps(area_of(item)) &&
          !entity_with_id(*frame[1].seen, item.id)) {
        last_taking = frame;
      }
    }
    has_scored |= frame >= bump.strike && frame->number("coins") != frame[-1].number("coins") &&
                  (!last_taking || ms_between(*last_taking, *frame) > 200);
  }
  if (gifts.empty() && has_scored) gifts.insert("coin");
  return {gifts.begin(), gifts.end()};
}

Rounds::Rounds(std::span<const Run> runs, sim::Fields known) : facts(std::move(known)) {
  for (const Run& run : runs) {
    std::vector<Frame> frames;
    std::optional<int> floor;
    for (const sim::Observation* seen : run.seen()) {
      Frame frame{seen, seen->tick};
      const sim::Entity* player = seen->first("player");
      if (frames.empty() && !(player && frame.is_playing())) continue;
      frame.mario = player ? area_of(*player) : frames.back().mario;
      floor = std::max(floor, lowest_floor(*seen));
      frame.depth = floor ? frame.mario.bottom() - *floor : 0;
      if (!frames.empty() && player && begins_a_round(frames.front(), frames.back(), frame)) {
        emplace_back(run, std::exchange(frames, {}), seen->tick);
      }
      frames.push_back(frame);
    }
    if (!frames.empty()) emplace_back(run, std::move(frames), run.length());
  }
}

const Round* Rounds::after(const Round& round) const {
  const Round* next = &round + 1;
  return next <= &back() && &next->run() == &round.run() ? next : nullptr;
}

std::string first_gift(const Round& round) {
  for (const Bump& bump : round.bumps()) {
    if (bump.brick->kind != "box_brick" || !bump.is_square) continue;
    const std::vector<std::string> gifts = round.gifts_of(bump);
    return gifts.empty() ? "" : gifts.back();
  }
  return {};
}

}  // namespace grading::mario
