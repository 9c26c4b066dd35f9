#include "grading/assignments/mario/scenarios.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>

#include "grading/assignments/mario/pilot.hpp"
#include "grading/assignments/mario/rounds.hpp"
#include "grading/checks/chance.hpp"

namespace grading::mario {
namespace {

constexpr int errand_seconds = 45;
constexpr int course_seconds = 150;
constexpr int most_tries = 6;
constexpr int handout_coins = 21;

// `overhead` is in the lowest row that Mario can walk under, big or small.
std::string course(const std::string& ground, const std::string& overhead = ".") {
  std::string floor(ground.size(), '#');
  std::string things = ground;
  for (std::size_t hole = 0; (hole = things.find('_')) != std::string::npos;) {
    floor[hole] = things[hole] = '.';
  }
  return overhead + "\n.\n" + things + '\n' + floor + '\n';
}

Play start(Lab& lab, const std::string& level, std::uint64_t seed = 1) {
  return lab.takes("level") ? lab.start_level(level, seed) : lab.start(seed);
}

Pilot board(Lab& lab, const std::string& level, std::uint64_t seed = 1) {
  return {start(lab, level, seed), errand_seconds};
}

// Tries one after another, until the errand is done.
template <class Wanted, class Errand>
bool with_some(Pilot& pilot, const Wanted& wanted, Errand errand) {
  for (int tries = 0, looked_at = 0; tries < most_tries && looked_at < 10 * most_tries;
       ++looked_at) {
    const std::optional<sim::Entity> found = pilot.find(wanted);
    if (!found) return false;
    const sim::Tick start = pilot.now().tick;
    if (errand(*found)) return true;
    if (pilot.now().tick > start) ++tries;
  }
  return false;
}

bool bump_some(Pilot& pilot, std::string_view kind) {
  return with_some(pilot, kind, [&](const sim::Entity& brick) { return pilot.bump(brick); });
}

Condition hurt_from(const Pilot& pilot) {
  return [hp = pilot.field("hp")](const sim::Observation& now) {
    return now.fields.number("hp") < hp;
  };
}

bool run_into(Pilot& pilot, int id) {
  if (!pilot.approach(id, 30)) return false;
  pilot.chase(id, hurt_from(pilot), 1'500);
  return true;
}

bool run_into_some_toxic(Pilot& pilot) {
  return with_some(pilot, "toxic_mushroom", [&](const sim::Entity& toxic) {
    return run_into(pilot, toxic.id) && pilot.entity(toxic.id);
  });
}

// Until it has hurt him for the last time. Says whether it is still there.
bool stay_with(Pilot& pilot, int id) {
  for (int wounds = 0; wounds < 4 && pilot.is_flying() && pilot.field("hp") > 0; ++wounds) {
    const Condition is_hurt = hurt_from(pilot);
    pilot.chase(id, is_hurt, 4'500);
    if (is_hurt(pilot.now())) continue;
    // It may hurt only as a touch begins.
    pilot.back_away(id);
    pilot.chase(id, is_hurt, 1'500);
    if (!is_hurt(pilot.now())) break;
  }
  return pilot.entity(id) != nullptr;
}

// Opens boxes on the way, as most maps have no other source of items.
bool fetch(Pilot& pilot, std::string_view kind, const sim::Observation& without_it) {
  const auto is_of_use = [&](const sim::Entity& one) {
    return one.kind == kind || one.kind == "box_brick";
  };
  // He may run into one on the way, too.
  const bool is_flower = kind == "fire_flower";
  const auto fortune = [&](const sim::Observation& seen) {
    const sim::Entity* mario = seen.first("player");
    return is_flower ? std::pair(seen.fields.number("bullets"), 0)
                     : std::pair(seen.fields.number("hp"), mario ? mario->size.y : 0);
  };
  // Not every game shows its bullets.
  std::map<int, int> flowers;
  const auto has_it = [&, before = fortune(without_it)] {
    for (const sim::Entity* one : pilot.now().all("fire_flower"))
      flowers[one->id] = area_of(*one).x;
    const auto is_taken = [&](const std::pair<const int, int>& flower) {
      return !pilot.entity(flower.first) && std::abs(flower.second - pilot.middle().x) < 300;
    };
    return fortune(pilot.now()) > before || (is_flower && std::ranges::any_of(flowers, is_taken));
  };
  bool has_touched = false;
  while (!has_touched) {
    const std::optional<sim::Entity> found = pilot.find(is_of_use, has_it);
    if (!found) break;
    if (found->kind != kind) {
      pilot.bump(*found);
    } else {
      // One that stays where it is may not be on open ground.
      pilot.wait(is_flower ? 0 : 90);
      const sim::Entity* item = pilot.entity(found->id);
      const bool is_still = is_flower || (item && item->position == found->position);
      has_touched = (is_still && pilot.touch(*found)) || (!is_flower && run_into(pilot, found->id));
    }
  }
  if (!has_touched && !has_it()) return false;
  pilot.wait(690);
  return true;
}

// What a box holds is a matter of luck, so a second game is worth a try.
Pilot board_and_fetch(Lab& lab, const std::string& level, std::string_view kind) {
  Pilot pilot = board(lab, level);
  if (fetch(pilot, kind, pilot.at_first()) || lab.takes("level")) return pilot;
  Pilot second = board(lab, level, 2);
  fetch(second, kind, second.at_first());
  return second;
}

void shoot_into_the_air(Pilot& pilot) {
  pilot.shoot_at(pilot.middle() + sim::Point{200, -60});
  pilot.wait(330);
  for (int waits = 0; waits < 8 && pilot.now().first("bullet"); ++waits) pilot.wait(300);
}

// Pacing shows whether a game that says nothing has stopped.
void await_the_end(Play& play, bool paces = false) {
  play.watch_every(120);
  const auto is_over = [](const sim::Observation& now) {
    return now.status != sim::Status::playing;
  };
  constexpr int pace_ms = 120;
  for (int steps = 0; steps * pace_ms < ending_ms + 500; ++steps) {
    const sim::KeySet keys = paces && steps > 20 ? play.game().key(steps % 2 == 0 ? "a" : "d") : 0;
    if (play.hold_until(keys, is_over, pace_ms)) return;
  }
}

// Until it gives no more. Says whether that was seen through to the end. In some games a brick is
// empty for good, and in others each bump is a toss of a coin.
bool empty_brick(Pilot& pilot, const sim::Entity& brick) {
  int gifts = 0;
  for (int bumps = 0; gifts < 9 && bumps < 3 + 4 * gifts && bumps < 24; ++bumps) {
    const std::int64_t coins = pilot.field("coins");
    const std::size_t loose = pilot.now().all("coin").size();
    if (!pilot.bump(brick)) break;
    if (pilot.field("coins") > coins || pilot.now().all("coin").size() > loose) ++gifts;
    const sim::Entity* left = solid_at(pilot.now(), area_of(brick));
    if (!left || left->kind != "normal_brick") return true;
  }
  return gifts >= 5;
}

Recording run_for_the_flag(Lab& lab, int staged_coins, int wanted_coins) {
  Pilot pilot(start(lab, course("..M..o....." + std::string(staged_coins - 1, 'o') + "......G...")),
              course_seconds);
  const auto has_coins = [](const sim::Entity& one) {
    return one.kind == "coin" || one.kind == "normal_brick";
  };
  while (pilot.field("coins") < wanted_coins) {
    const std::optional<sim::Entity> found = pilot.find(has_coins);
    if (!found) break;
    if (found->kind == "coin") {
      pilot.touch(*found);
    } else {
      empty_brick(pilot, *found);
    }
  }
  pilot.go_to_the_flag();
  await_the_end(pilot.play());
  return pilot.play();
}

}  // namespace

Recordings try_the_keys(Lab& lab) {
  Pilot pilot = board(lab, course("....M.........G."));
  pilot.jump_twice();
  pilot.wait(1'200);
  return {pilot.play()};
}

Recordings meet_obstacles(Lab& lab) {
  const std::string level = course("..M....X....P.......G.", "....X");
  Pilot pilot = board(lab, level);
  if (lab.takes("level")) bump_some(pilot, "stone_brick");
  const auto meet = [&](const sim::Entity& solid) {
    if (pilot.push_against(solid)) return true;
    if (lab.takes("level") || solid.position.y < pilot.middle().y - 200 || !pilot.stand_on(solid)) {
      return false;
    }
    pilot.wait(300);
    return true;
  };
  with_some(pilot, "stone_brick", meet);
  if (lab.takes("level")) {
    with_some(pilot, "pipe", meet);
    return {pilot.play()};
  }
  // The pipe may have come first.
  const Recording at_a_stone = pilot.play();
  pilot = board(lab, level);
  with_some(pilot, "pipe", meet);
  return {at_a_stone, pilot.play()};
}

Recordings bump_broken_brick(Lab& lab) {
  Pilot pilot = board(lab, course("..M.......G.", "....B"));
  bump_some(pilot, "broken_brick");
  pilot.wait(1'200);
  return {pilot.play()};
}

Recordings empty_normal_brick(Lab& lab) {
  Pilot pilot = board(lab, course("..M...............G.", "....N.N.N.N"));
  with_some(pilot, "normal_brick",
            [&](const sim::Entity& brick) { return empty_brick(pilot, brick); });
  pilot.wait(600);
  return {pilot.play()};
}

Recordings open_boxes(Lab& lab) {
  const std::string level =
      course("..M.............................G.", "....?.?.?.?.?.?.?.?.?.?.?.?");
  Pilot first = board(lab, level);
  if (!bump_some(first, "box_brick")) return {first.play()};
  first.wait(600);
  const sim::InputLog route = first.play().recording().inputs();

  Recordings runs{first.play()};
  std::set<std::string> given;
  const int enough = trials_needed(least_chance_of_an_item, kinds_of_item);
  for (int seed = 2, trials = 0; seed < 2 * enough && seed < 12 + 4 * trials; ++seed) {
    if (const std::string gift = first_gift(Run(runs.back(), 0)); !gift.empty()) {
      given.insert(gift);
      ++trials;
    }
    if (given.size() == kinds_of_item) return runs;
    if (trials == enough) break;
    if (given.size() == 1 && trials == seeds_to_see_no_chance && !lab.takes("level")) return runs;
    // The same keys again, and a close look only from the last jump on.
    Play play = start(lab, level, seed);
    play.watch_every(1'000);
    route.play(0, route.length(), [&](const sim::Input& input, sim::Tick ticks) {
      if (route.length() - play.now().tick - ticks < 150) play.watch_every(Pilot::look_ms);
      play.advance(input, ticks);
    });
    runs.push_back(play);
  }
  // Whether other boxes hold what this one never did.
  for (int boxes = 0; boxes < 11 && bump_some(first, "box_brick");) ++boxes;
  runs.front() = first.play();
  return runs;
}

Recordings grow_shrink_and_heal(Lab& lab) {
  const std::string level = course("X..M......X.........<..X.......<..X...S..X....G.", "........S");
  Pilot pilot = board_and_fetch(lab, level, "super_mushroom");
  if (run_into_some_toxic(pilot)) fetch(pilot, "super_mushroom", pilot.now());
  return {pilot.play()};
}

Recordings fire_every_bullet(Lab& lab) {
  const std::string level = course("..M...F.......G.");
  Pilot unarmed = board(lab, level);
  shoot_into_the_air(unarmed);
  const Recording without_a_flower = unarmed.play();
  Pilot pilot = board_and_fetch(lab, level, "fire_flower");
  for (int clicks = 0; clicks < 5; ++clicks) shoot_into_the_air(pilot);
  return {without_a_flower, pilot.play()};
}

Recordings fight_with_bullets(Lab& lab) {
  Pilot pilot = board_and_fetch(lab, course("X.M..F.............<..X.......<..X.......<..X...G."),
                                "fire_flower");
  int shots = 0;
  with_some(pilot, "toxic_mushroom", [&](const sim::Entity& toxic) {
    if (!pilot.approach(toxic.id, 280)) return false;
    const Box target = area_of(*pilot.entity(toxic.id));
    pilot.shoot_at({target.centre_x(), target.centre_y()});
    pilot.wait(1'500);
    return ++shots == 2 || lab.takes("level") || !pilot.entity(toxic.id);
  });
  if (run_into_some_toxic(pilot)) {
    pilot.wait(330);
    shoot_into_the_air(pilot);
  }
  return {pilot.play()};
}

Recordings stay_with_a_toxic(Lab& lab) {
  Pilot pilot = board(lab, course("X..M..........X...G.", "...........<"));
  with_some(pilot, "toxic_mushroom", [&](const sim::Entity& toxic) {
    if (!run_into(pilot, toxic.id)) return false;
    if (lab.takes("level")) return stay_with(pilot, toxic.id);
    // In some games a deep touch kills it.
    Pilot wary = pilot;
    if (stay_with(pilot, toxic.id)) return true;
    pilot = std::move(wary);
    pilot.only_graze();
    return stay_with(pilot, toxic.id);
  });
  if (pilot.field("hp") <= 0) await_the_end(pilot.play(), true);
  return {pilot.play()};
}

Recordings run_into_two_toxics(Lab& lab) {
  Pilot pilot = board(lab, course("X..M.........<..<.....X...G."));
  const auto companion_of = [&](const sim::Entity& one) -> const sim::Entity* {
    for (const sim::Entity* other : pilot.now().all("toxic_mushroom")) {
      const int gap = gap_between(area_of(one), area_of(*other));
      if (other->id != one.id && gap < 350 && pilot.is_open_between(one, *other)) return other;
    }
    return nullptr;
  };
  const auto has_companion = [&](const sim::Entity& one) {
    return one.kind == "toxic_mushroom" && companion_of(one);
  };
  with_some(pilot, has_companion, [&](const sim::Entity& toxic) {
    const int other = companion_of(toxic)->id;
    if (!run_into(pilot, toxic.id)) return false;
    if (!pilot.entity(other)) return false;
    pilot.chase(other, hurt_from(pilot), 1'700);
    return true;
  });
  return {pilot.play()};
}

Recordings jump_on_a_toxic(Lab& lab) {
  Pilot pilot = board(lab, course("X..M.........<..X...G."));
  with_some(pilot, "toxic_mushroom", [&](const sim::Entity& toxic) {
    pilot.jump_on(toxic.id);
    pilot.wait(1'500);
    return !pilot.entity(toxic.id);
  });
  return {pilot.play()};
}

Recordings fall_and_restart(Lab& lab) {
  Pilot pilot = board(lab, course("..M..o....___....G.", ".......B"));
  // Something for the restart to put back.
  with_some(pilot, "coin", [&](const sim::Entity& coin) { return pilot.touch(coin); });
  if (lab.takes("level")) bump_some(pilot, "broken_brick");
  const auto is_brink = [&](const sim::Entity& one) {
    return one.kind == "floor_brick" && pilot.is_before_hole(one);
  };
  with_some(pilot, is_brink, [&](const sim::Entity& brink) {
    if (!pilot.stand_on(brink)) return false;
    pilot.walk_off(brink);
    return true;
  });
  Play& play = pilot.play();
  await_the_end(play);
  if (play.now().status == sim::Status::playing) return {play};
  const auto has_begun = [](const sim::Observation& now) {
    return now.status == sim::Status::playing;
  };
  for (int tries = 0; tries < 6 && !has_begun(play.now()); ++tries) {
    if (!play.press("restart") && !play.press("start") && tries > 2) play.tap("r");
    play.wait_until(has_begun, 1'000);
  }
  play.wait(360);
  return {play};
}

Recordings reach_the_flag_poor_and_rich(Lab& lab) {
  return {run_for_the_flag(lab, handout_coins - 1, lab.takes("level") ? handout_coins - 1 : 0),
          run_for_the_flag(lab, handout_coins, handout_coins)};
}

}  // namespace grading::mario
