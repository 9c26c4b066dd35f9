#include "grading/assignments/mario/checks/fight.hpp"

#include <algorithm>
#include <cstdlib>

namespace grading::mario {
namespace {

// A star, say.
constexpr int longest_charm_ms = 12'000;

// On level ground. Either may be null.
bool has_walked(const sim::Entity* before, const sim::Entity* after) {
  return before && after && before->position.y == after->position.y &&
         std::abs(area_of(*after).x - area_of(*before).x) > 5;
}

}  // namespace

bool Wound::is_from(int id) const {
  return std::ranges::any_of(suspects, [&](const Touch* touch) { return touch->thing->id == id; });
}

Fight::Fight(const Round& round)
    : round_(round),
      touches_(round.touches("toxic_mushroom")),
      near_misses_(round.touches("toxic_mushroom", 30)) {
  bool is_due_to_shrink = false;
  for (const Frame& before : round.alive()) {
    if (&before == &round.frames().back()) break;
    const Frame& frame = (&before)[1];
    const std::int64_t hp_lost = before.number("hp") - frame.number("hp");
    const bool is_over = !frame.is_playing() && frame.seen->status != sim::Status::won;
    if (frame.is_in_a_hole() ||
        (hp_lost <= 0 && !is_over && !is_taller(before.mario, frame.mario))) {
      continue;
    }
    // The signs of one wound need not come together.
    const std::int64_t ms =
        wounds_.empty() ? farthest : round.ms_between(*wounds_.back().frame, frame);
    if (hp_lost > 0 && ms < 300 && wounds_.back().hp_lost == 0) {
      wounds_.back().hp_lost = hp_lost;
    } else if (hp_lost > 0 || (ms > 900 && !(is_due_to_shrink && !is_over))) {
      add_wound(frame, std::max<std::int64_t>(hp_lost, 0));
    }
    is_due_to_shrink = hp_lost > 0 && is_taller(frame.mario, round.frames().front().mario);
  }
}

void Fight::add_wound(const Frame& frame, std::int64_t hp_lost) {
  Wound wound{&frame, hp_lost};
  for (const std::vector<Touch>* list : {&touches_, &near_misses_}) {
    for (const Touch& touch : *list) {
      if (touch.first <= &frame && &frame - touch.last <= 1) wound.suspects.push_back(&touch);
    }
    if (wound.suspects.empty()) continue;
    wound.is_clear = wound.suspects.size() == 1 && !round_.has_met_a_stranger(frame, 60);
    return wounds_.push_back(std::move(wound));
  }
}

const Wound* Fight::wound_in(const Touch& touch) const {
  const auto found = std::ranges::find_if(
      wounds_, [&](const Wound& wound) { return std::ranges::count(wound.suspects, &touch) > 0; });
  return found == wounds_.end() ? nullptr : &*found;
}

const Wound* Fight::repeat_of(const Wound& wound) const {
  for (const Wound* later = &wound + 1; later <= &wounds_.back(); ++later) {
    if (later->is_from(wound.suspects.front()->thing->id)) return later;
  }
  return nullptr;
}

bool Fight::is_collision(const Touch& touch) const {
  // A super mushroom at the same moment would hide the wound.
  const bool is_at_a_meal =
      has_one_in(*touch.before->seen, "super_mushroom", grown(touch.before->mario, 100));
  return touch.first_deep && touch.is_from_the_side() && touch.first->has("hp") &&
         round_.lasts(touch.first_deep->tick, 100) && !is_at_a_meal &&
         entity_with_id(*round_.at(touch.first_deep->tick, 300).seen, touch.thing->id) &&
         !round_.has_met_a_stranger(*touch.first_deep, longest_charm_ms);
}

std::optional<Finding> Fight::doubt_about_a_kill(const Frame& kill, const Box& place) const {
  for (const Frame* frame = &kill + 1; frame <= &round_.at(kill.tick, 3 * reaction_ms); ++frame) {
    if (!frame[-1].is_playing() || frame->is_in_a_hole()) break;
    if (frame->number("hp", farthest) >= frame[-1].number("hp") ||
        !grown(place, longest_stride).overlaps(frame->mario)) {
      continue;
    }
    const bool has_a_cause =
        round_.has_met_a_stranger(*frame, effect_ms) ||
        std::ranges::any_of(near_misses_, [&](const Touch& touch) {
          return touch.first <= frame && round_.ms_between(*touch.last, *frame) < 100;
        });
    if (has_a_cause) continue;
    return round_.run().for_review(
        "A toxic mushroom vanished, and then Mario lost HP there with nothing to be seen.",
        frame->tick);
  }
  return std::nullopt;
}

const Frame* loss_of_last_hp(const Round& round, const Round* next) {
  if (round.alive().empty() || round.fall()) return nullptr;
  const Frame& last = round.alive().back();
  if (&last < &round.frames().back() && (&last)[1].number("hp", 1) <= 0) return &last + 1;
  const bool is_revived = next && next->frames().front().number("hp") > 1;
  if (!round.ending() && !is_revived) return nullptr;
  // The HP may be filled a moment before he is put back.
  for (const Frame& frame : std::span(&round.at(last.tick, -150), &last + 1)) {
    if (frame.number("hp") == 1 &&
        has_one_in(*frame.seen, "toxic_mushroom", grown(frame.mario, 30)))
      return &last;
  }
  return nullptr;
}

std::optional<bool> dies(const Round& round, const sim::Entity& toxic, const Frame& blow) {
  const std::optional<bool> has_vanished = round.vanishes(toxic, blow);
  const sim::Entity* soon = entity_with_id(*round.at(blow.tick, 200).seen, toxic.id);
  const sim::Entity* later = entity_with_id(*round.at(blow.tick, 500).seen, toxic.id);
  const bool has_walked_on = has_walked(soon, later) && soon->position.y == toxic.position.y;
  return has_vanished == true && has_walked_on ? std::nullopt : has_vanished;
}

bool walks_on(const Round& round, int id, const Frame& from) {
  const Frame& last = round.at(from.tick, reaction_ms);
  return std::any_of(&round.at(from.tick, reaction_ms / 2), &last, [&](const Frame& frame) {
    return has_walked(entity_with_id(*frame.seen, id), entity_with_id(*last.seen, id));
  });
}

}  // namespace grading::mario
