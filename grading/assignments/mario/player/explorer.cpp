#include "grading/assignments/mario/player/explorer.hpp"

#include <algorithm>
#include <cstdlib>
#include <span>
#include <utility>

#include "grading/assignments/mario/player/deeds.hpp"
#include "grading/checks/runs.hpp"

namespace grading::mario {
namespace {

constexpr int sight = 500;  // What is this near has its surroundings in view.
constexpr int meeting_gap = 260;
constexpr std::size_t most_sightings = 4'000;

const Pilot& furthest_of(const Checkpoints& checkpoints) {
  return **std::ranges::max_element(checkpoints, {},
                                    [](const auto& pilot) { return pilot->box().x; });
}

void drop_unless_all(Checkpoints& checkpoints,
                     const std::function<bool(const Pilot&)>& is_unwanted) {
  Checkpoints left = checkpoints;
  std::erase_if(left, [&](const auto& pilot) { return is_unwanted(*pilot); });
  if (!left.empty()) checkpoints = std::move(left);
}

// Whether one of those that should be in his sight is no more.
bool has_used_one_up(const Pilot& pilot, std::string_view kind, const std::vector<Box>& things) {
  const Box view = pilot.view();
  return std::ranges::any_of(things, [&](const Box& thing) {
    return view.shared_width(thing) == thing.width && !thing_at(pilot.now(), kind, thing);
  });
}

bool stands_in(const Pilot& pilot, const Box& stance) {
  return stance.widened(pilot.gait().least_step / 2 + 8).overlaps(feet_of(pilot.box()));
}

}  // namespace

Box ground_about(int x, int ground, int reach) {
  return {x - reach, ground - 12, 2 * reach + 1, 24};
}

bool is_wounded(const Pilot& before, const Pilot& after) {
  return after.wounds() > before.wounds();
}

Explorer::Explorer(Lab& lab, std::string level, const Handling* measured)
    : lab_(&lab),
      handling_(std::make_shared<Handling>(measured ? *measured : Handling())),
      level_(std::move(level)),
      trail_(only(start())) {
  if (!measured) learn_to_move(*trail_.front(), *handling_);
  terrain_.update(*trail_.front());
  note_sightings(*trail_.front());
}

Pilot Explorer::start(std::uint64_t seed) const {
  return {level_.empty() ? lab_->start(seed) : lab_->start_level(level_, seed), *handling_};
}

void Explorer::allow_seconds(int seconds) {
  deadline_ = handling_->looks_spent + seconds * 1'000 / look_ms;
}

void Explorer::note_sightings(const Pilot& pilot) {
  for (const sim::Entity& thing : pilot.now().entities) {
    const Box box = area_of(thing);
    const int same_within = thing.kind.ends_with("mushroom") ? 200 : std::min(box.width / 2, 25);
    const bool is_known = std::ranges::any_of(sighted_, [&](const sim::Entity& other) {
      return std::abs(area_of(other).x - box.x) <= same_within &&
             3 * std::abs(area_of(other).y - box.y) <= 2 * box.height && other.kind == thing.kind &&
             (!is_stranger(thing) || other.size == thing.size);
    });
    if (!is_known && sighted_.size() < most_sightings) sighted_.push_back(thing);
  }
}

std::vector<Box> Explorer::sightings(std::string_view kind) const {
  std::vector<Box> boxes;
  for (const sim::Entity& thing : sighted_) {
    if (thing.kind == kind) boxes.push_back(area_of(thing));
  }
  std::ranges::stable_sort(boxes, {}, &Box::x);
  return boxes;
}

std::optional<Box> Explorer::pole() const {
  for (const char* kind : {"flag_pole", "flag"}) {
    if (const std::vector<Box> found = sightings(kind); !found.empty()) return found.back();
  }
  return std::nullopt;
}

bool Explorer::is_at_the_pole() const {
  return pole() && furthest().box().centre_x() >= pole()->x - meeting_gap;
}

const Pilot& Explorer::furthest() const {
  return furthest_of(trail_);
}

std::optional<Pilot> Explorer::reach(Checkpoints& from, const Goal& goal) {
  Search search(terrain_, *handling_, from, goal);
  std::optional<Pilot> pilot = search.run(deadline_);
  has_run_dry_ = search.has_run_dry() && !search.fault();
  if (search.fault()) fault_ = search.fault();
  return pilot;
}

void Explorer::sweep(int patience_seconds) {
  Checkpoints leads = trail_;
  while (has_time() && !fault_ && sweep_on(leads, patience_seconds)) {
  }
}

void Explorer::sweep_from(Pilot pilot, int patience_seconds) {
  Checkpoints leads = only(std::move(pilot));
  trail_.push_back(leads.front());
  while (has_time() && !fault_ && sweep_on(leads, patience_seconds)) {
  }
}

// Says whether there is more to do.
bool Explorer::sweep_on(Checkpoints& leads, int patience_seconds) {
  const int reached = furthest_of(leads).box().centre_x();
  const int end = pole() ? pole()->x - meeting_gap : farthest;
  has_swept_all_ = reached >= end;
  if (has_swept_all_) return false;
  // From so far back, and hurt as well, he would only try his luck with jumps that are too long.
  std::erase_if(leads, [&, wounds = furthest_of(leads).wounds()](const auto& pilot) {
    return reached - pilot->box().x > (pilot->wounds() > wounds ? 2 : 5) * sight;
  });
  const auto go = [&](int ahead, int enough, int blind_moves) {
    const std::size_t known = leads.size();
    const Goal goal{
        .targets =
            [&](const Pilot&) { return std::vector{all_beyond(std::min(reached + ahead, end))}; },
        .is_met =
            [&](const Pilot& pilot) {
              return pilot.box().centre_x() >= std::min(reached + enough, end);
            },
        .most_moves = 200,
        .most_blind_moves = blind_moves};
    const std::int64_t deadline = std::exchange(
        deadline_,
        std::min(deadline_, handling_->looks_spent + patience_seconds * 1'000 / look_ms));
    const bool has_gone = reach(leads, goal).has_value();
    deadline_ = deadline;
    for (const auto& pilot : std::span(leads).subspan(known)) {
      note_sightings(*pilot);
      trail_.push_back(pilot);
    }
    return has_gone || furthest_of(leads).box().centre_x() >= reached + 40;
  };
  // Aiming far keeps him out of dead ends that can be seen.
  if (go(sight + 100, sight / 2, 0) || (has_run_dry_ && go(50, 40, 24))) return true;
  has_swept_all_ = has_run_dry_ && reached > trail_.front()->box().x + sight &&
                   reached + sight / 2 > furthest().box().centre_x();
  return false;
}

std::vector<Box> Explorer::stances_for(const Box& thing, Stance stance, const Pilot& pilot) const {
  const Box& mario = pilot.box();
  std::vector<Box> stances;
  if (stance == Stance::on_top) {
    stances.push_back(ground_about(thing.centre_x(), thing.y, std::max(thing.width / 3, 13)));
  } else if (stance == Stance::beneath) {
    const int range = mario.height + pilot.gait().height();
    const auto ground = terrain_.ground_in(
        {thing.centre_x() - mario.width / 4, thing.bottom() + 2, mario.width / 2, range - 4});
    if (ground && *ground - thing.bottom() > mario.height + 4) {
      stances.push_back(ground_about(thing.centre_x(), *ground, std::max(thing.width / 3, 13)));
    }
  } else {
    for (const int x : {thing.x - mario.width / 2 - 20, thing.right() + mario.width / 2 + 20}) {
      if (stance == (x < thing.x ? Stance::to_the_right : Stance::to_the_left)) continue;
      const auto ground = terrain_.ground_in({x, thing.y + 1, 1, thing.height + 10});
      if (ground && *ground - thing.y > mario.height / 2)
        stances.push_back(ground_about(x, *ground, 20));
    }
  }
  return stances;
}

bool Explorer::visit(Checkpoints& from, std::string_view kind, std::vector<Box> things,
                     Stance stance, int most, const Deed& deed, Goal manner) {
  const auto is_at = [&](const Pilot& pilot, const Box& thing) {
    return gap_between(thing, pilot.box()) < sight / 2 &&
           std::ranges::any_of(stances_for(thing, stance, pilot),
                               [&](const Box& place) { return stands_in(pilot, place); });
  };
  const auto thing_for = [&](const Pilot& pilot) {
    return std::ranges::find_if(things, [&](const Box& thing) {
      return is_at(pilot, thing) && thing_at(pilot.now(), kind, thing);
    });
  };
  // Kept from the moment of arrival, as what is then learnt of the ground may move the stances.
  Box place;
  manner.is_met = [&](const Pilot& pilot) {
    const auto found = thing_for(pilot);
    if (found != things.end()) place = *found;
    return found != things.end();
  };
  manner.targets = [&](const Pilot& latest) {
    // It has been used up on the way there.
    std::erase_if(things, [&](const Box& thing) { return is_at(latest, thing); });
    std::vector<Box> all;
    for (const Box& thing : things) {
      std::ranges::copy(stances_for(thing, stance, latest), std::back_inserter(all));
    }
    return all;
  };
  for (const Box& thing : stance == Stance::beneath ? things : std::vector<Box>()) {
    manner.avoided.push_back({thing.x, thing.bottom(), thing.width, 2});
  }
  for (; most > 0 && has_time(); --most) {
    Checkpoints tree = from;
    drop_unless_all(tree, [&](const Pilot& pilot) { return has_used_one_up(pilot, kind, things); });
    std::optional<Pilot> pilot = reach(tree, manner);
    if (!pilot) return false;
    const sim::Entity thing = *thing_at(pilot->now(), kind, place);
    std::erase(things, place);
    if (deed(*pilot, thing)) return true;
  }
  // NOLINTNEXTLINE(clang-analyzer-cplusplus.NewDeleteLeaks): it loses track of std::function.
  return false;
}

// On its stretch of ground, and not right at it where there is more room.
std::vector<Box> Explorer::ground_beside(const Box& walker, const Box& mario) const {
  std::vector<Box> stances;
  const auto ground = terrain_.ground_in({walker.x, walker.centre_y(), walker.width, 400});
  if (!ground) return stances;
  for (const int side : {-1, 1}) {
    for (int way = grid; way <= meeting_gap; way += grid) {
      const int x = walker.centre_x() + side * way;
      if (terrain_.has_solid_in({x, *ground - mario.height * 3 / 4, 1, mario.height / 2}) ||
          !terrain_.has_solid_in({x, *ground, 1, 10})) {
        break;
      }
      if (way > walker.width) stances.push_back(ground_about(x, *ground, 13));
    }
  }
  if (stances.empty()) stances.push_back(ground_about(walker.centre_x(), *ground, walker.width));
  return stances;
}

std::optional<Meeting> Explorer::meet(Checkpoints from, const Wanted& is_wanted, Goal manner) {
  const int most_wounds = from.front()->wounds() + 1;
  const auto walker_for = [&](const Pilot& pilot) {
    std::optional<int> nearest;
    int least = meeting_gap + pilot.gait().least_step;
    for (const sim::Entity& walker : pilot.now().entities) {
      const Box box = area_of(walker);
      const int gap = gap_between(box, pilot.box());
      if (gap <= 0 || gap > least || is_solid(walker) || pilot.wounds() > most_wounds ||
          !is_wanted(pilot.now(), walker) || !is_open_between(pilot.now(), pilot.box(), box)) {
        continue;
      }
      least = gap;
      nearest = walker.id;
    }
    return nearest;
  };

  // Where the sweep saw them, for those that are out of sight.
  std::map<int, Box> haunts;
  for (const auto& pilot : trail_) {
    for (const sim::Entity& walker : pilot->now().entities) {
      if (!is_solid(walker) && is_wanted(pilot->now(), walker))
        haunts.emplace(walker.id, area_of(walker));
    }
  }
  // It may be dead by then, and still be there at an earlier one.
  drop_unless_all(from, [&](const Pilot& pilot) {
    return std::ranges::any_of(
               haunts,
               [&](const auto& haunt) { return gap_between(haunt.second, pilot.box()) < sight; }) &&
           std::ranges::none_of(pilot.now().entities, [&](const sim::Entity& one) {
             return !is_solid(one) && is_wanted(pilot.now(), one);
           });
  });
  manner.is_met = [&](const Pilot& pilot) { return walker_for(pilot).has_value(); };
  manner.targets = [&](const Pilot& latest) {
    std::erase_if(
        haunts, [&](const auto& haunt) { return gap_between(haunt.second, latest.box()) < sight; });
    std::vector<Box> all;
    const auto add = [&](const Box& walker) {
      std::ranges::copy(ground_beside(walker, latest.box()), std::back_inserter(all));
    };
    for (const auto& [id, box] : haunts) add(box);
    for (const sim::Entity& walker : latest.now().entities) {
      if (!is_solid(walker) && is_wanted(latest.now(), walker)) add(area_of(walker));
    }
    return all;
  };
  if (!manner.is_spoilt) manner.is_spoilt = is_wounded;
  // One that is approached from above is easily trodden on.
  manner.is_spoilt = [&, is_spoilt = manner.is_spoilt](const Pilot& before, const Pilot& after) {
    const auto count_about_him = [&](const Pilot& pilot, int within) {
      return std::ranges::count_if(pilot.now().entities, [&](const sim::Entity& one) {
        return gap_between(area_of(one), after.box()) < within && !is_solid(one) &&
               is_wanted(pilot.now(), one);
      });
    };
    const bool has_killed_one = before.box().bottom() < after.box().bottom() &&
                                !walker_for(after) &&
                                count_about_him(after, sight) < count_about_him(before, sight / 2);
    return has_killed_one || is_spoilt(before, after);
  };
  std::optional<Pilot> pilot = reach(from, manner);
  if (!pilot) return std::nullopt;
  const int id = *walker_for(*pilot);
  return Meeting{std::move(*pilot), id};
}

std::optional<Pilot> Explorer::take(const Meeting& item) {
  const Pilot& from = item.pilot;
  const int id = item.id;
  if (!from.entity(id)) return std::nullopt;
  const bool may_walk = from.entity(id)->kind != "coin" && from.entity(id)->kind != "fire_flower";
  const auto has_it = [&](const Pilot& pilot) { return pilot.has_taken(id); };
  const auto is_in_the_open = [&](const Pilot& pilot) {
    return pilot.entity(id) &&
           is_open_between(pilot.now(), pilot.box(), area_of(*pilot.entity(id)));
  };
  Goal goal{.targets =
                [&](const Pilot& pilot) {
                  const sim::Entity* thing = pilot.entity(id);
                  return thing ? std::vector{grown(area_of(*thing), -thing->size.x / 4)}
                               : std::vector<Box>();
                },
            .must_stand = false,
            .is_met = [&](const Pilot& pilot) { return has_it(pilot) || is_in_the_open(pilot); },
            .is_spoilt =
                [&](const Pilot& before, const Pilot& after) {
                  return is_wounded(before, after) || (!after.entity(id) && !has_it(after));
                },
            .most_moves = 14};
  // One that walks may come down to him, or may be getting away.
  for (const int pause : {0, 900, 2'400}) {
    Pilot waited = from;
    waited.wait(pause);
    if (!waited.is_playing() || is_wounded(from, waited)) break;
    Checkpoints tree = only(std::move(waited));
    std::optional<Pilot> pilot = reach(tree, goal);
    if (!pilot && !may_walk) break;
    if (!pilot) continue;
    chase(
        *pilot, id, [&] { return has_it(*pilot); }, 5'000);
    if (has_it(*pilot) && pilot->is_playing() && !is_wounded(from, *pilot)) return pilot;
    goal.is_met = has_it;
  }
  return std::nullopt;
}

}  // namespace grading::mario
