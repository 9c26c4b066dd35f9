#include <algorithm>

#include "grading/assignments/geometry/reader/learning.hpp"

namespace grading::geometry {
namespace {

constexpr std::size_t most_kinds_tried = 6;

// Things of one kind that might be the pickups.
struct Candidate {
  std::string kind;
  const Body* body = nullptr;
  int count = 0;
  bool is_named_so = false;
  bool is_lively = false;  // It spins or swings by itself.
  bool goes = false;       // When it is taken as the part's pickups should be.
  bool matters = false;    // The screen changes when it goes, or when it is touched.

  int likelihood() const {
    return 3 * is_named_so + 2 * is_lively + 2 * body->has(Body::trigger) + (count > 2);
  }
};

bool is_gone(const World& before, const World& now, int id, int reach) {
  const Body *old = before.find(id), *body = now.find(id);
  if (!old || !body) return before.loads == now.loads;
  return (is_any_seen(family_of(before, *old)) && !is_any_seen(family_of(now, *body))) ||
         !is_within(old->position, body->position, 3 * reach) ||
         std::abs(old->position.y - body->position.y) > 15 * reach;
}

bool wait_for_it_to_go(Tryout& tryout, const World& before, const Part& part, int id, int most_ms) {
  tryout.wait(100);
  return tryout.wait_until([&] { return is_gone(before, tryout.world(), id, part.player.width()); },
                           most_ms);
}

// Its centre comes to that place, but does not sink.
scene::Event placing_player(const Player& player, const Body& body, const Vector3& place) {
  Vector3 by = place - player.box(body).centre();
  by.y = std::max(by.y, player.ground - player.box(body).low.y);
  return scene::moving_body(body.id, by);
}

std::vector<Candidate> candidates_in(const Part& part, const Tryout& settled, const Words& words) {
  const World& world = settled.world();
  const World later = Tryout(settled).wait(300).world();
  const Body* player = part.player.find_in(world);
  std::vector<Candidate> candidates;
  for (const auto& [id, body] : world.bodies) {
    const Body* parent = world.find(body->parent);
    if (!player || !part.could_be_picked_up(*body) || is_below(world, *body, player->id)) continue;
    if (parent && part.could_be_picked_up(*parent)) continue;
    auto found = std::ranges::find(candidates, kind_of(*body), &Candidate::kind);
    if (found == candidates.end()) found = candidates.insert(found, {kind_of(*body), body.get()});
    const Body* moved = later.find(id);
    ++found->count;
    found->is_named_so |= words.has(reading::spaced(body->name + ' ' + body->tag), "pickup");
    found->is_lively |=
        moved && (moved->position != body->position || moved->rotation != body->rotation);
  }
  std::ranges::stable_sort(candidates, std::greater(), &Candidate::likelihood);
  candidates.resize(std::min(candidates.size(), most_kinds_tried));
  return candidates;
}

bool shows_otherwise(const Tryout& one, const Tryout& other) {
  const auto said = [](const Tryout& tryout) {
    std::string all = tryout.world().level;
    for (const Node* text : texts_on(tryout.scene())) all += text->look->text;
    return all;
  };
  return said(one) != said(other);
}

bool shoot_pickup(Tryout& tryout, const Part& part, int id) {
  // It may have to reload; and the last tries are from close by, for a shot that is only a ray.
  for (int tries = 0; tries < 4; ++tries) {
    const World before = tryout.world();
    const Body *player = part.player.find_in(before), *pickup = before.find(id);
    if (!player || !pickup) return false;
    const int heading = heading_of(part.player.turner_of(before, *player), part.player.front);
    const bool is_close = tries >= 2;
    if (is_close) {
      const int gap = width_of(box_of(*pickup)) + 3 * part.player.width() / 2;
      const Vector3 place = box_of(*pickup).centre() - towards(heading, gap);
      tryout.step({placing_player(part.player, *player, place)}, 0);
    }
    const Body* shot = nullptr;
    const auto has_fired = [&] {
      for (const Body* body : newcomers(before, tryout.world())) {
        if (part.projectiles.contains(kind_of(*body))) shot = body;
      }
      return shot != nullptr;
    };
    tryout.click();
    if (!is_close && tryout.wait_until(has_fired, sure_ms, 20) && tryout.world().find(id)) {
      const Block target = box_of(*tryout.world().find(id));
      const Vector3 from = box_of(family_of(tryout.world(), *shot)).value_or(Block{}).centre();
      const Vector3 to = target.centre() - towards(heading, width_of(target) / 3);
      tryout.step({scene::moving_body(shot->id, to - from)}, 0);
    }
    if (wait_for_it_to_go(tryout, before, part, id, 1'000)) return true;
  }
  return false;
}

}  // namespace

bool touch_pickup(Tryout& tryout, const Part& part, int id) {
  const World before = tryout.world();
  const Body *player = part.player.find_in(before), *pickup = before.find(id);
  if (!player || !pickup) return false;
  tryout.step({placing_player(part.player, *player, box_of(*pickup).centre())}, 0);
  return wait_for_it_to_go(tryout, before, part, id, part.number == 1 ? reaction_ms : 0);
}

bool take_pickup(Tryout& tryout, const Part& part, int id) {
  return (part.number == 1 ? touch_pickup : shoot_pickup)(tryout, part, id);
}

void learn_pickups(Part& part, const Tryout& settled, const Words& words) {
  std::vector<Candidate> candidates = candidates_in(part, settled, words);
  for (Candidate& one : candidates) {
    Tryout taking = settled;
    one.goes = take_pickup(taking, part, one.body->id);
    if (!one.goes && part.number == 2) touch_pickup(taking = settled, part, one.body->id);
    one.matters = shows_otherwise(settled, taking.wait(300));
  }
  const auto rank = [](const Candidate& one) {
    const bool is_likely = one.likelihood() >= 4;
    return 4 * (one.goes && (one.matters || is_likely)) + 2 * (one.matters && is_likely) +
           is_likely;
  };
  const auto best = std::ranges::max_element(candidates, {}, rank);
  if (best == candidates.end() || rank(*best) == 0) return;
  for (const Candidate& one : candidates) {
    const bool is_alike = one.is_named_so == best->is_named_so && one.is_lively == best->is_lively;
    if (&one == &*best || (rank(one) == rank(*best) && is_alike)) part.pickups.insert(one.kind);
  }
  // One that stays might still be taken in a way that is not seen here.
  if (!best->goes && (!best->is_named_so || (best->matters && part.number == 1))) {
    part.doubts.push_back({"It is not clear which things are the pickups, or when one is taken.",
                           doubted::pickups, true});
  }
  if (best->goes && part.number == 2 && part.projectiles.empty()) {
    part.doubts.push_back({"A click hits pickups, perhaps with a ray.", doubted::shots, true});
  }
  const auto goes_too = [&](const Candidate& one) {
    return one.goes && one.matters && !part.pickups.contains(one.kind);
  };
  if (std::ranges::any_of(candidates, goes_too)) {
    part.doubts.push_back({"Other things than the pickups can be taken too."});
  }
}

}  // namespace grading::geometry
