#include "grading/assignments/mario/rounds.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

namespace grading::mario {
namespace {

constexpr int farthest = 1'000'000;
constexpr int head_slack = 12;

bool is_item(const sim::Entity& entity) {
  return entity.kind == "coin" || entity.kind == "super_mushroom" || entity.kind == "fire_flower";
}

bool rises(const Frame& from, const Frame& to) {
  const int risen = from.mario.bottom() - to.mario.bottom();
  return from.is_playing() && risen > 0 && risen < longest_stride &&
         std::abs(from.mario.x - to.mario.x) < longest_stride;
}

}  // namespace

Box area_of(const sim::Entity& entity) {
  return {std::clamp(entity.position.x, -farthest, farthest),
          std::clamp(entity.position.y, -farthest, farthest),
          std::clamp(entity.size.x, 1, farthest), std::clamp(entity.size.y, 1, farthest)};
}

Box grown(const Box& box, int margin) {
  return {box.x - margin, box.y - margin, box.width + 2 * margin, box.height + 2 * margin};
}

int shared_height(const Box& one, const Box& other) {
  return std::min(one.bottom(), other.bottom()) - std::max(one.y, other.y);
}

int gap_between(const Box& one, const Box& other) {
  return -one.shared_width(other);
}

bool overlap_deeply(const Box& one, const Box& other) {
  return 5 * one.shared_width(other) >= 3 * std::min(one.width, other.width) &&
         5 * shared_height(one, other) >= 3 * std::min(one.height, other.height);
}

bool is_solid_kind(std::string_view kind) {
  return kind.ends_with("_brick") || kind == "pipe";
}

bool is_solid(const sim::Entity& entity) {
  return is_solid_kind(entity.kind);
}

const sim::Entity* solid_in(const sim::Observation& seen, const Box& area) {
  for (const sim::Entity& entity : seen.entities) {
    if (area_of(entity).overlaps(area) && is_solid(entity)) return &entity;
  }
  return nullptr;
}

const sim::Entity* solid_at(const sim::Observation& seen, const Box& place) {
  return solid_in(seen, {place.centre_x(), place.y + place.height / 3, 1, 1});
}

std::optional<int> lowest_floor(const sim::Observation& seen) {
  std::optional<int> lowest;
  for (const sim::Entity* brick : seen.all("floor_brick")) {
    const int top = area_of(*brick).y;
    lowest = std::max(lowest.value_or(top), top);
  }
  return lowest;
}

bool is_at_the_flag(const Box& mario, const sim::Observation& seen) {
  const auto is_at = [&](std::string_view kind) {
    const sim::Entity* thing = seen.first(kind);
    return thing && grown(mario, 20).overlaps(area_of(*thing));
  };
  return is_at("flag_pole") || is_at("flag");
}

std::int64_t Frame::number(std::string_view field, int if_missing) const {
  return std::clamp<std::int64_t>(seen->fields.number(field, if_missing), -farthest, farthest);
}

bool Frame::has_ground_within(int depth) const {
  return solid_in(*seen, {mario.x, mario.bottom(), mario.width, depth}) != nullptr;
}

bool Touch::is_from_the_side() const {
  const Box box = area_of(*thing);
  return std::min(before->mario.bottom(), last->mario.bottom()) > box.bottom() - box.height / 4 &&
         before->mario.y < box.centre_y();
}

Round::Round(const Run& run, std::vector<Frame> frames, sim::Tick end)
    : run_(&run), frames_(std::move(frames)), end_(end) {
  const Frame* const last = &frames_.back();
  for (const Frame* frame = frames_.data(); frame < last; ++frame) {
    if (!rises(frame[0], frame[1])) continue;
    const Frame* takeoff = frame;
    while (frame < last && rises(frame[0], frame[1])) ++frame;
    for (auto bump = bumps_.rbegin(); bump != bumps_.rend() && bump->after > takeoff; ++bump) {
      bump->after = std::max(takeoff, bump->strike);
    }
    add_bumps(takeoff, frame);
  }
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
    if (shared < -head_slack) continue;
    if (5 * shared > strike->mario.width) ++bricks_struck;
    // A jump that only just fails to get there rises slowly at its end.
    const bool arrived = apex->mario.y <= box.bottom() + 2 ||
                         takeoff->mario.y - apex->mario.y < 8 * (apex[-1].mario.y - apex->mario.y);
    const bool came_from_below = 2 * box.shared_width(strike[-1].mario) > shared;
    bumps_.push_back(
        {&brick, takeoff, strike, &at(strike->tick, reaction_ms),
         arrived && came_from_below && 5 * shared >= 3 * std::min(box.width, strike->mario.width)});
  }
  if (bricks_struck <= 1) return;
  for (Bump& bump : std::span(bumps_).subspan(earlier)) bump.is_square = false;
}

const Frame& Round::at(sim::Tick tick, int later_ms) const {
  return frames_[place_at(frames_, tick + later_ms / run_->game().tick_ms, &Frame::tick)];
}

std::int64_t Round::ms_between(const Frame& from, const Frame& to) const {
  return run_->ms(to.tick - from.tick);
}

const Frame* Round::ending() const {
  const auto found = std::ranges::find_if_not(frames_, &Frame::is_playing);
  return found == frames_.end() ? nullptr : &*found;
}

std::vector<Touch> Round::touches(std::string_view kind) const {
  std::vector<Touch> all;
  std::map<int, std::size_t> latest;
  for (const Frame* frame = frames_.data() + 1; frame <= &frames_.back(); ++frame) {
    if (!frame[-1].is_playing()) break;
    for (const sim::Entity& thing : frame[-1].seen->entities) {
      if (thing.kind != kind || !grown(frame->mario, longest_stride).overlaps(area_of(thing))) {
        continue;
      }
      const sim::Entity* now = entity_with_id(*frame->seen, thing.id);
      const Box box = area_of(now ? *now : thing);
      // What has vanished was touched between the frames, and Mario may have bounced since.
      if (!grown(frame->mario, now ? 4 : 20).overlaps(box)) continue;
      const auto known = latest.find(thing.id);
      if (known == latest.end() || all[known->second].last != frame - 1) {
        latest[thing.id] = all.size();
        all.push_back({&thing, frame - 1, frame});
      }
      Touch& touch = all[latest[thing.id]];
      touch.last = frame;
      touch.is_deep |= now && overlap_deeply(frame->mario, box);
    }
  }
  return all;
}

std::optional<bool> Round::vanishes(const sim::Entity& thing, const Frame& from) const {
  const Box place = area_of(thing);
  Box box = place;
  for (const Frame* frame = &from; frame <= &at(from.tick, reaction_ms); ++frame) {
    const sim::Entity* now = entity_with_id(*frame->seen, thing.id);
    if (!now) return box.shared_width(place.widened(place.width)) > 0;
    if (!frame->is_playing()) return std::nullopt;
    box = area_of(*now);
  }
  return lasts(from.tick, reaction_ms / 2) ? std::optional(false) : std::nullopt;
}

std::vector<std::string> Round::gifts_of(const Bump& bump) const {
  const Box around = grown(area_of(*bump.brick), area_of(*bump.brick).height);
  std::vector<std::string> gifts;
  std::set<int> known;
  std::int64_t coins = bump.after->number("coins") - bump.before->number("coins");
  for (const Frame* frame = bump.before; frame <= bump.after; ++frame) {
    for (const sim::Entity& item : frame->seen->entities) {
      if (!is_item(item)) continue;
      const bool is_new = known.insert(item.id).second && frame != bump.before;
      if (is_new && area_of(item).overlaps(around)) gifts.push_back(item.kind);
      if (item.kind == "coin" && frame < bump.after && !entity_with_id(*frame[1].seen, item.id) &&
          grown(frame->mario, longest_stride).overlaps(area_of(item))) {
        --coins;
      }
    }
  }
  if (gifts.empty()) gifts.assign(std::clamp<std::int64_t>(coins, 0, 99), "coin");
  return gifts;
}

Rounds rounds_of(std::span<const Run> runs) {
  Rounds rounds;
  for (const Run& run : runs) {
    std::vector<Frame> frames;
    for (const sim::Observation* seen : run.seen()) {
      Frame frame{seen, seen->tick};
      const sim::Entity* player = seen->first("player");
      if (!frames.empty() && frame.is_playing() &&
          (!frames.back().is_playing() || frame.number("coins") < frames.back().number("coins"))) {
        rounds.emplace_back(run, std::exchange(frames, {}), seen->tick);
      }
      if (frames.empty() && !(player && frame.is_playing())) continue;
      frame.mario = player ? area_of(*player) : frames.back().mario;
      frames.push_back(frame);
    }
    if (!frames.empty()) rounds.emplace_back(run, std::move(frames), run.length());
  }
  return rounds;
}

Judge by_rounds(RoundsJudge judge, bool spans_its_effects) {
  return [judge = std::move(judge), spans_its_effects](const Runs& runs,
                                                       const sim::Settings& parameters) {
    const Rounds rounds = rounds_of(runs);
    if (rounds.empty()) return not_exercised("No entity of the kind `player` was seen in play.");
    Finding finding = judge(rounds, parameters);
    finding.span.emplace();
    if (spans_its_effects && finding.moment) {
      const sim::Tick tick = finding.moment->tick;
      finding.span = {tick - runs[0].ticks_in(300), tick + runs[0].ticks_in(ending_ms)};
    }
    return finding;
  };
}

std::string first_gift(const Run& run) {
  for (const Round& round : rounds_of({&run, 1})) {
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "box_brick" || !bump.is_square) continue;
      const std::vector<std::string> gifts = round.gifts_of(bump);
      return gifts.empty() ? "" : gifts.front();
    }
  }
  return {};
}

}  // namespace grading::mario
