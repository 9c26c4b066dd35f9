#include "grading/assignments/bomberman/scenarios.hpp"

#include <algorithm>

#include "grading/assignments/bomberman/expedition.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/checks/exploration.hpp"

namespace grading::bomberman {
namespace {

using Judges = std::vector<RoundsJudge>;
using Plan = std::function<void(Pilot&)>;

constexpr std::size_t most_stages = 6;

// Every level has a key and a door, which are walled in where they play no part.
constexpr std::string_view rooms_level = R"(#############
#s.#s.#s.#s.#
#..#..#..#..#
#############
#s.#s.#s.#s.#
#..#..#..#..#
#############
#s.#s.#s.#s.#
#..#..#..#..#
#############
#s.#s.#s.#@k#
#..#..#..#d##
#############
)";
constexpr std::string_view cells_level = R"(###########
#s+s+s+s+s#
#+#+#+#+#+#
#s+s+s+s+s#
#+#+#+#+#+#
#w+w+w+w+w#
###########
#@#k#d#####
###########
)";
constexpr std::string_view walking_level = R"(#######
#@..#k#
#.#+#d#
#######
)";
constexpr std::string_view crossroads_level = R"(#######
#k#.#d#
###.###
#@....#
###..+#
###.###
#######
)";
constexpr std::string_view corridor_level = R"(###########
#@.....#kd#
###########
)";
constexpr std::string_view power_level = R"(###########
#####+###k#
###.#R###d#
#@rb..r..##
####.######
#####.#####
###########
)";
// The mob catches a game that also wants all mobs dead.
constexpr std::string_view door_level = R"(########
#@.d#<.#
#.######
#.k#####
########
)";
constexpr std::string_view mobs_level = R"(###############
#@#k#d#.>....<#
###############
#.>...+#...<..#
#.#.#.##.#.#.##
###############
#w.....w.....w#
#.#.#.#.#.#.#.#
#.............#
#.#.#.#.#.#.#.#
#w.....w.....w#
###############
)";
constexpr std::string_view charge_level = R"(###############
#@...........<#
###############
#kd############
###############
)";
// The mob faces across its pocket, so it is there when the bomb goes off.
constexpr std::string_view pocket_level = R"(#########
###<##kd#
#@...####
####.####
#########
)";

// It is satisfied once they all are.
Judge together(Judges judges) {
  return [judges = std::move(judges)](const Runs& runs, const sim::Settings&) {
    const Rounds rounds = rounds_of(runs);
    Finding finding;
    for (const auto judge : judges) {
      finding = judge(rounds);
      if (finding.outcome == Finding::Outcome::not_exercised) break;
    }
    return finding;
  };
}

Recording staged(Lab& lab, std::string_view level, const Plan& plan) {
  Pilot pilot(lab.start_level(std::string(level)));
  plan(pilot);
  return pilot.bomber.play();
}

Recording staged(Lab& lab, std::string_view level, std::string_view script) {
  return staged(lab, level, [&](Pilot& pilot) { pilot.bomber.perform(script); });
}

// One stage after another, until the judges have something to say.
Recordings on_own_stages(Lab& lab, const Judges& judges, const Plan& plan) {
  bool can_be_played = true;
  return retry(together(judges), [&](std::size_t stages) -> std::optional<Recording> {
    if (!can_be_played || stages == most_stages) return std::nullopt;
    Pilot pilot(lab.start(stages + 1));
    can_be_played = pilot.board().is_in_play();
    plan(pilot);
    return pilot.bomber.play().recording();
  });
}

Recordings anywhere(Lab& lab, std::string_view level, const Judges& judges, const Plan& plan) {
  if (lab.takes("level")) return {staged(lab, level, plan)};
  return on_own_stages(lab, judges, plan);
}

Expedition& expedition_of(Lab& lab) {
  return lab.exploration<Expedition>();
}

Recordings explored(Lab& lab, bool glanced = false) {
  Expedition& expedition = expedition_of(lab);
  return expedition.with_crashes(lab, expedition.whole(lab, glanced));
}

Pilot::Place on(Things things) {
  return [things](const Board& board, Point cell) { return board.has(cell, things); };
}

void bump(Pilot& pilot, Things wall) {
  const auto way_to = [&](const Board& board, Point cell) {
    return std::ranges::find_if(ways, [&](Point one) { return board.has(cell + one, wall); });
  };
  const auto is_beside = [&](const Board& board, Point cell) {
    return !board.has(cell, thing::any) && way_to(board, cell) != ways.end();
  };
  if (!pilot.go(is_beside) || !pilot.bomber.wait(2 * spread_ms)) return;
  const auto* const way = way_to(pilot.board(), pilot.cell());
  if (way != ways.end()) pilot.bomber.push(*way);
}

// A game that has ended without a word is told by its taking no more keys.
void see_if_it_lives(Pilot& pilot) {
  if (!pilot.bomber.wait(2 * spread_ms + 200)) return;
  pilot.bomber.stir();
  pilot.stay(ending_ms);
}

bool burns(const Board& board) {
  return board.has(thing::flame);
}

// Anywhere that it can be got away from, once any shield of the first seconds has worn off.
bool drop_a_bomb(Pilot& pilot) {
  return pilot.stay(1'500) && pilot.bomb([&](const Board&, Point site) {
    return std::min(steps_between(site, pilot.bomber.start()), 3);
  });
}

void stand_by_a_bomb(Pilot& pilot) {
  if (!drop_a_bomb(pilot)) return;
  const Point bomb = pilot.cell();
  for (const Point way : ways) {
    const Point next = bomb + way;
    if (next != pilot.bomber.start() && !pilot.board().has(next, thing::any) &&
        pilot.bomber.step(way))
      break;
  }
  pilot.bomber.wait_until(burns, 2 * ending_ms);
  see_if_it_lives(pilot);
}

void walk_into_flames(Pilot& pilot) {
  if (!drop_a_bomb(pilot)) return;
  while (!burns(pilot.board()) && pilot.elapsed_ms() < 5 * ending_ms && pilot.stay(1)) {
  }
  if (!pilot.bomber.wait(150)) return;
  const Distances steps = distances_from(pilot.board(), pilot.board().cells_with(thing::flame));
  const auto steps_by = [&](Point way) {
    const Point next = pilot.cell() + way;
    return pilot.board().has(next, thing::wall) ? unreachable : steps[pilot.board().index_of(next)];
  };
  for (int count = 0; count < 2 && (!pilot.board().has(pilot.cell(), thing::flame) ||
                                    pilot.cell() == pilot.bomber.start());
       ++count) {
    if (!pilot.bomber.step(*std::ranges::min_element(ways, {}, steps_by))) break;
  }
  see_if_it_lives(pilot);
}

}  // namespace

Recordings look_at_stages(Lab& lab) {
  Recordings stages = expedition_of(lab).glances(lab);
  if (lab.takes("level") && stages.size() > 1 && !satisfies(stages, together({judge_mob_start}))) {
    stages.push_back(staged(lab, rooms_level, [](Pilot& pilot) { pilot.bomber.wait(2'500); }));
  }
  return stages;
}

Recordings tell_mobs_apart(Lab& lab) {
  const Recordings& glances = expedition_of(lab).glances(lab);
  const auto has_looks = [](const Recording& run) {
    return std::ranges::any_of(Board(run.frames().back()->seen).mobs, &Mob::look);
  };
  return std::ranges::any_of(glances, has_looks) ? expedition_of(lab).whole(lab, true) : glances;
}

Recordings shut_mobs_in(Lab& lab) {
  if (lab.takes("level")) return {staged(lab, cells_level, ",,")};
  Expedition& expedition = expedition_of(lab);
  return expedition.with_crashes(lab, dig_out_mobs(lab, tell_mobs_apart(lab)));
}

// A glance at other stages is enough to see that things move about.
Recordings dig_up_everything(Lab& lab) {
  Recordings runs = expedition_of(lab).whole(lab);
  const Recordings& glances = expedition_of(lab).glances(lab);
  runs.insert(runs.end(), glances.begin(), glances.end());
  return runs;
}

Recordings walk_about(Lab& lab) {
  return anywhere(lab, walking_level, {judge_move, judge_solid}, [](Pilot& pilot) {
    for (const char order : std::string_view("rldu")) {
      pilot.bomber.perform({&order, 1});
      pilot.bomber.wait(2 * spread_ms);
    }
    bump(pilot, thing::block);
    bump(pilot, thing::brick);
    pilot.bomber.wait(crumble_ms);
  });
}

Recordings drop_first_bombs(Lab& lab) {
  if (lab.takes("level")) return {staged(lab, crossroads_level, "rr, b rd. b ul. b l b")};
  return expedition_of(lab).opening(lab);
}

// The second time, the player walks into flames that are already there.
Recordings stand_in_flames(Lab& lab) {
  if (!lab.takes("level")) {
    Recordings runs = on_own_stages(lab, {judge_flame_kills}, stand_by_a_bomb);
    std::ranges::copy(on_own_stages(lab, {judge_flame_kills}, walk_into_flames),
                      std::back_inserter(runs));
    return runs;
  }
  const Plan stand_by = [](Pilot& pilot) {
    if (pilot.bomber.perform("rb")) pilot.bomber.perform("r");
    pilot.bomber.wait(3 * ending_ms);
  };
  const Plan walk_in = [](Pilot& pilot) {
    Bomber& bomber = pilot.bomber;
    if (bomber.perform("rr b rr") && bomber.wait_until(burns, 2 * ending_ms)) bomber.perform("l");
    bomber.wait(ending_ms + spread_ms);
  };
  return {staged(lab, corridor_level, stand_by), staged(lab, corridor_level, walk_in)};
}

Recordings use_power_ups(Lab& lab) {
  if (!lab.takes("level")) return explored(lab);
  // In turn: the longer range; a brick, a block and a power-up in reach; a chain; a third bomb.
  return {staged(lab, power_level, "r, r,,, b rd. ur b ld. ur b l, b lu. b d b l b")};
}

Recordings try_the_door(Lab& lab) {
  if (!lab.takes("level")) return explored(lab);
  return {staged(lab, door_level, [](Pilot& pilot) {
    for (const Things goal : {thing::door, thing::key, thing::door}) {
      pilot.go(on(goal));
      pilot.bomber.wait((goal == thing::key ? crumble_ms : ending_ms) + spread_ms);
    }
  })};
}

Recordings watch_mobs(Lab& lab) {
  if (!lab.takes("level")) {
    // A meeting may be in the glance at a stage that was also played.
    Recordings runs = expedition_of(lab).whole(lab, true);
    const Judge meeting = together({judge_mob_meets_mob});
    for (const Recording& glance : expedition_of(lab).glances(lab)) {
      if (satisfies({glance}, meeting) && !satisfies(runs, meeting)) runs.push_back(glance);
    }
    return runs;
  }
  const Judges judges{judge_straight_walk, judge_random_walk, judge_mob_meets_mob};
  return {staged(lab, mobs_level, [&](Pilot& pilot) {
    for (int looks = 0; looks < 10 && pilot.bomber.wait(15'000); ++looks) {
      if (satisfies({pilot.bomber.play()}, together(judges))) break;
    }
  })};
}

Recordings meet_a_mob(Lab& lab) {
  const Plan stand_in_its_way = [](Pilot& pilot) {
    if (pilot.await_a_mob(20'000)) see_if_it_lives(pilot);
  };
  if (lab.takes("level")) return {staged(lab, charge_level, stand_in_its_way)};
  const std::vector<Pilot>& forks = expedition_of(lab).near_mobs(lab);
  return retry(together({judge_mob_kills}), [&](std::size_t tries) -> std::optional<Recording> {
    if (tries == forks.size()) return std::nullopt;
    Pilot pilot = forks[tries];
    stand_in_its_way(pilot);
    return pilot.bomber.play().recording();
  });
}

Recordings bomb_mobs(Lab& lab) {
  if (!lab.takes("level")) return explored(lab);
  const Plan bar_the_way = [](Pilot& pilot) {
    Bomber& bomber = pilot.bomber;
    const auto is_near = [](const Board& board) {
      return board.has_mob_near(board.player.value_or(Point{}), 2);
    };
    if (bomber.perform("rrrr") && bomber.wait_until(is_near, 15'000)) bomber.perform("b lll.");
  };
  return {staged(lab, charge_level, bar_the_way), staged(lab, pocket_level, "rr b rd.,,")};
}

}  // namespace grading::bomberman
