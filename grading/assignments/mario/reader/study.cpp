// Knows sprites by what they do. Mario strikes or touches one of each name, on forks that are
// thrown away. A sprite gets a kind only by doing what the handout says of that kind, so a game
// with a fault leaves it unknown.

#include <algorithm>
#include <set>

#include "grading/assignments/mario/player/deeds.hpp"
#include "grading/assignments/mario/player/explorer.hpp"
#include "grading/assignments/mario/player/trace.hpp"
#include "grading/assignments/mario/reader/frames.hpp"
#include "grading/assignments/mario/reader/knowledge.hpp"
#include "grading/checks/runs.hpp"
#include "sim/games/mario/mario.hpp"

namespace grading::mario {
namespace {

// Of the game's time, on all forks together.
constexpr int study_sweep_seconds = 120;
constexpr int seconds_for_a_sprite = 25;
constexpr int seconds_for_a_stretch = 3;
constexpr int most_stretches = 5;
constexpr int most_sprites = 24;
constexpr int most_box_games = 10;

bool is_pole_shaped(const Box& box) {
  return box.height >= 150 && box.height >= 3 * box.width;
}

// Each has one of the others beside it, and one over or under it.
bool are_laid_in_blocks(const std::vector<Box>& tiles) {
  const auto has_one_at = [&](int x, int y) {
    return std::ranges::any_of(tiles, [&](const Box& tile) { return tile.overlaps({x, y, 1, 1}); });
  };
  return std::ranges::all_of(tiles, [&](const Box& tile) {
    return (has_one_at(tile.x - 4, tile.centre_y()) ||
            has_one_at(tile.right() + 4, tile.centre_y())) &&
           (has_one_at(tile.centre_x(), tile.y - 4) ||
            has_one_at(tile.centre_x(), tile.bottom() + 4));
  });
}

bool walks(Pilot pilot, const sim::Entity& thing) {
  return pilot.wait_until(
      [&] {
        const sim::Entity* now = pilot.entity(thing.id);
        return now && std::abs(area_of(*now).centre_x() - area_of(thing).centre_x()) > 8;
      },
      450);
}

class Study {
 public:
  Study(Lab& lab, std::map<std::string, std::string>& kinds) : map_(lab, ""), kinds_(kinds) {}

  // A game that has named all its sprites as far as the first enemy is taken to have named them
  // all.
  bool is_needed() {
    for (int stretches = 0; !has_met_a_nameless_one() && !knows("toxic_mushroom"); ++stretches) {
      if (stretches == most_stretches || map_.has_swept_all()) return false;
      map_.allow_seconds(seconds_for_a_stretch);
      map_.sweep(seconds_for_a_stretch);
    }
    return has_met_a_nameless_one();
  }

  void sweep() {
    map_.allow_seconds(study_sweep_seconds);
    map_.sweep(seconds_for_a_sprite);
    frames_.watch(map_.furthest().recording());
  }

  void find_the_flag() {
    for (const sim::Entity& pole : map_.sighted()) {
      const Box shaft = area_of(pole);
      if (pole.kind != "flag_pole" &&
          (pole.kind != "unknown" || !is_pole_shaped(shaft) || map_.pole()))
        continue;
      learn(pole, "flag_pole");
      const Box top{shaft.x - 12, shaft.y - 20, shaft.width + 24, shaft.height / 2};
      for (const sim::Entity& cloth : map_.sighted()) {
        if (cloth.id != pole.id && area_of(cloth).overlaps(top) && cloth.size.x > 24 &&
            cloth.size.x < shaft.height / 2 && is_seen_only_near(cloth, shaft))
          learn(cloth, "flag");
      }
    }
  }

  void try_each_sprite() {
    std::map<std::string, std::vector<Box>> bricks;
    std::vector<std::string> others;
    for (const sim::Entity& thing : map_.sighted()) {
      if (sprite_of(thing).empty() || std::ssize(bricks) + std::ssize(others) >= most_sprites)
        continue;
      if (is_solid(thing)) bricks[sprite_of(thing)].push_back(area_of(thing));
      if (!is_solid(thing) && std::ranges::count(others, sprite_of(thing)) == 0)
        others.push_back(sprite_of(thing));
    }
    for (const auto& [name, places] : bricks) try_a_brick(name, places);
    // Once stone is known, what else is stacked on the ground may be a pipe that is made of tiles.
    for (const auto& [name, places] : bricks) {
      const auto is_borne = [&](const Box& place) { return rests_on_a_solid(place); };
      if (!kinds_.contains(name) && knows("stone_brick") && !knows("pipe") &&
          are_laid_in_blocks(places) && std::ranges::all_of(places, is_borne)) {
        map_.allow_seconds(seconds_for_a_sprite);
        try_a_pipe(places);
      }
    }
    for (const std::string& name : others) try_a_touch(name);
    open_boxes();
  }

 private:
  std::string sprite_of(const sim::Entity& thing) const { return frames_.name_of(thing); }

  void learn(const sim::Entity& thing, std::string_view kind) {
    if (!sprite_of(thing).empty()) kinds_.emplace(sprite_of(thing), kind);
    frames_.share(kinds_);
  }
  bool has_met_a_nameless_one() const {
    return std::ranges::any_of(map_.sighted(),
                               [&](const sim::Entity& thing) { return !sprite_of(thing).empty(); });
  }
  // A brick may stand at the pole too, but its like is seen elsewhere.
  bool is_seen_only_near(const sim::Entity& thing, const Box& place) const {
    return std::ranges::all_of(map_.sighted(), [&](const sim::Entity& other) {
      return sprite_of(other) != sprite_of(thing) || gap_between(area_of(other), place) < 30;
    });
  }
  bool knows(std::string_view kind) const {
    return std::ranges::any_of(kinds_, [&](const auto& entry) { return entry.second == kind; }) ||
           !map_.sightings(kind).empty();
  }

  bool rests_on_a_solid(const Box& place) const {
    return map_.terrain().has_solid_in({place.centre_x(), place.bottom() + 2, 1, 1});
  }

  // Says whether that settled it.
  bool learn_from_strikes(Pilot& pilot, const sim::Entity& brick) {
    const Box place = area_of(brick);
    int coins = 0;
    for (int strikes = 0; strikes < 3 + 4 * coins && coins < 9 && pilot.is_playing(); ++strikes) {
      const int scored = pilot.scored();
      const Gift gift = strike(pilot, place);
      const sim::Entity* left = solid_at(pilot.now(), place);
      trace("struck {}: it gave {}, and is now {}", sprite_of(brick), gift.kind,
            left ? sprite_of(*left) : "gone");
      coins += gift.kind == "coin" || pilot.scored() > scored;
      if (left && sprite_of(*left) == sprite_of(brick)) continue;
      if (!left && strikes == 0) learn(brick, "broken_brick");
      if (left && strikes > 0 && coins > 0) learn(brick, "normal_brick");
      // A normal brick with one coin would look the same, so it is a box only if it gives more.
      if (left && strikes == 0)
        boxes_.insert(gift.kind.empty() || coins > 0 ? boxes_.end() : boxes_.begin(), brick);
      if (left) learn(*left, "stone_brick");
      return true;
    }
    if (coins > 1) learn(brick, "normal_brick");
    return coins > 1;
  }

  // One that lets him through may as well be a house.
  void try_a_pipe(const std::vector<Box>& places) {
    Checkpoints from = map_.trail();
    map_.visit(from, "other_brick", places, Stance::beside, 2,
               [&](Pilot& pilot, const sim::Entity& pipe) {
                 push_against(pilot, area_of(pipe));
                 const int gap = gap_between(pilot.box(), area_of(pipe));
                 if (!pilot.is_playing() || gap > 10) return false;
                 learn(pipe, 3 * gap > -pilot.box().width ? "pipe" : "bonus");
                 return true;
               },
               {.most_moves = 12});
  }

  void try_a_brick(const std::string& name, const std::vector<Box>& places) {
    map_.allow_seconds(seconds_for_a_sprite);
    const Box& first = places.front();
    const int tile = map_.trail().front()->box().width;
    const auto stands_alone = [&](const Box& place) {
      return place.height > tile * 3 / 2 && place.width < 4 * tile && rests_on_a_solid(place);
    };
    if (2 * std::ranges::count_if(places, stands_alone) > std::ssize(places) &&
        first.width > tile && !knows("pipe")) {
      try_a_pipe(places);
    }
    if (kinds_.contains(name)) return;
    Checkpoints from = map_.trail();
    map_.visit(
        from, "other_brick", places, Stance::beneath, 3,
        [&](Pilot& pilot, const sim::Entity& brick) { return learn_from_strikes(pilot, brick); },
        {.most_moves = 20});
  }

  // After it has vanished at his touch.
  void learn_from_taking(const Pilot& before, Pilot after, const sim::Entity& item) {
    after.wait(900);
    if (!after.is_playing() || after.entity(item.id)) return;
    if ((after.is_big() && !before.is_big()) || after.field("hp") > before.field("hp")) {
      return learn(item, "super_mushroom");
    }
    after.settle();
    const sim::Observation unarmed = after.now();
    after.click_on({after.box().centre_x() + 200, after.box().y - 60});
    for (int looks = 0; looks < 3; ++looks, after.step(0, false)) {
      for (const sim::Entity& shot : after.now().entities) {
        if (entity_with_id(unarmed, shot.id) || !grown(after.box(), 100).overlaps(area_of(shot)) ||
            (shot.kind != "unknown" && shot.kind != "bullet") || before.taken("fire_flower") > 0) {
          continue;
        }
        learn(shot, "bullet");
        return learn(item, "fire_flower");
      }
    }
    // An enemy that is stomped on may score too, and so may a coin on the way to it.
    const int others = after.taken("coin") + after.taken("unknown") - before.taken("coin") -
                       before.taken("unknown") - 1;
    if (after.scored() - before.scored() > std::max(others, 0) && !walks(before, item))
      learn(item, "coin");
  }

  void try_a_walker(const Meeting& meeting) {
    const sim::Entity thing = *meeting.pilot.entity(meeting.id);
    Pilot pilot = meeting.pilot;
    chase(
        pilot, thing.id, [&] { return is_wounded(meeting.pilot, pilot); }, 2'500);
    const sim::Entity* still = pilot.entity(thing.id);
    if (!still && pilot.has_taken(thing.id)) return learn_from_taking(meeting.pilot, pilot, thing);
    if (still && pilot.has_taken(thing.id) && pilot.is_playing() &&
        !is_wounded(meeting.pilot, pilot) && area_of(*still) == area_of(thing) &&
        2 * thing.size.x > 3 * pilot.box().width && thing.size.y < 2 * thing.size.x) {
      return learn(thing, "scenery");  // A hill or a bush.
    }
    if (!still || !is_wounded(meeting.pilot, pilot) ||
        gap_between(area_of(*still), pilot.box()) > 30)
      return;
    // Of several that hurt, the first on the map is the toxic mushroom, and the others are bonuses.
    const bool has_walked = still->position.x != thing.position.x;
    learn(thing, has_walked && (!knows("toxic_mushroom") || is_a_frame_of_a_toxic(thing))
                     ? "toxic_mushroom"
                     : "bonus");
    if (kinds_[sprite_of(thing)] == "toxic_mushroom") learn_its_frames(meeting);
  }

  bool is_a_frame_of_a_toxic(const sim::Entity& thing) const {
    return std::ranges::any_of(kinds_, [&](const auto& entry) {
      return entry.second == "toxic_mushroom" &&
             without_digits(entry.first) == without_digits(sprite_of(thing)) &&
             family_of(entry.first) == entry.first;
    });
  }

  void learn_its_frames(const Meeting& meeting) {
    Pilot pilot = meeting.pilot;
    pilot.wait_until(
        [&] {
          if (const sim::Entity* walker = pilot.entity(meeting.id))
            learn(*walker, "toxic_mushroom");
          return false;
        },
        900);
  }

  void try_a_touch(const std::string& name) {
    if (kinds_.contains(name)) return;
    map_.allow_seconds(seconds_for_a_sprite);
    const auto is_it = [&](const sim::Observation& /*seen*/, const sim::Entity& thing) {
      return sprite_of(thing) == name;
    };
    std::set<int> tried;
    for (const auto& checkpoint : map_.trail()) {
      for (const sim::Entity& thing : checkpoint->now().entities) {
        if (kinds_.contains(name) || tried.size() == 3) break;
        if (!is_it(checkpoint->now(), thing) ||
            !grown(checkpoint->box(), 220).overlaps(area_of(thing)) ||
            !tried.insert(thing.id).second) {
          continue;
        }
        const Meeting meeting{*checkpoint, thing.id};
        if (is_open_between(checkpoint->now(), checkpoint->box(), area_of(thing))) {
          try_a_walker(meeting);
        } else if (walks(*checkpoint, thing)) {
          continue;
        } else if (const std::optional<Pilot> taken = map_.take(meeting)) {
          learn_from_taking(*checkpoint, *taken, thing);
        }
      }
    }
    if (kinds_.contains(name)) return;
    map_.allow_seconds(seconds_for_a_sprite);
    if (const auto meeting = map_.meet(map_.trail(), is_it, {.most_moves = 16}))
      try_a_walker(*meeting);
  }

  bool learn_from_a_gift(Pilot& pilot, const sim::Entity& box) {
    const Pilot before = pilot;
    const Gift gift = strike(pilot, area_of(box), true);
    const sim::Entity* item = pilot.entity(gift.id);
    if (item && !kinds_.contains(sprite_of(*item)) && item->kind == "unknown") {
      const sim::Entity unknown = *item;
      Pilot idle = pilot;
      idle.wait(1'200);
      frames_.watch(idle.recording());
      if (!idle.entity(gift.id) && idle.scored() > before.scored()) {
        learn(unknown, "coin");
      } else if (const std::optional<Pilot> taken = map_.take({pilot, gift.id})) {
        learn_from_taking(pilot, *taken, unknown);
      }
    }
    const auto known = item ? kinds_.find(sprite_of(*item)) : kinds_.end();
    const std::string kind = known == kinds_.end() ? gift.kind : known->second;
    // A normal brick gives only coins.
    if (kind == "super_mushroom" || kind == "fire_flower" || (item && walks(pilot, *item)))
      learn(box, "box_brick");
    gifts_.insert(kind);
    return has_seen_every_gift();
  }

  bool has_seen_every_gift() const {
    return gifts_.contains("super_mushroom") && gifts_.contains("fire_flower");
  }

  void open_boxes() {
    const std::string kind = boxes_.empty() ? "box_brick" : "other_brick";
    std::vector<Box> places;
    for (const sim::Entity& thing : map_.sighted()) {
      if (thing.kind == kind && (boxes_.empty() || sprite_of(thing) == sprite_of(boxes_.front()))) {
        places.push_back(area_of(thing));
      }
    }
    for (int seed = 1; seed <= most_box_games && !places.empty() && !has_seen_every_gift();
         ++seed) {
      map_.allow_seconds(seed == 1 ? 3 * seconds_for_a_sprite : seconds_for_a_sprite);
      Checkpoints from = seed == 1 ? map_.trail() : only(map_.start(seed));
      map_.visit(
          from, kind, places, Stance::beneath, seed == 1 ? 6 : 1,
          [&](Pilot& pilot, const sim::Entity& box) { return learn_from_a_gift(pilot, box); });
    }
  }

  Explorer map_;
  Frames frames_;
  std::map<std::string, std::string>& kinds_;
  std::vector<sim::Entity> boxes_;  // They changed at the first strike. The likeliest is first.
  std::set<std::string> gifts_;
};

}  // namespace

void study_sprites(const scene::Launch& launch, Knowledge& known) {
  const auto program =
      read_program(sim::mario::info(), look_ms, scene::Medium::window, launch, reader_with(known));
  Lab lab(*program, look_ms);
  // A crash ends the study. The check that meets it again reports it.
  lab.gather([&](Lab& /*lab*/) -> Recordings {
    Study study(lab, known.kinds);
    if (!study.is_needed()) return {};
    study.sweep();
    study.find_the_flag();
    study.try_each_sprite();
    return {};
  });
  for (const auto& [name, kind] : known.kinds) trace("sprite {} is {}", name, kind);
}

}  // namespace grading::mario
