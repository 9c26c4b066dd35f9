#include "grading/assignments/bomberman/scenarios.hpp"

#include <algorithm>

#include "grading/assignments/bomberman/bomber.hpp"
#include "grading/assignments/bomberman/judges.hpp"
#include "grading/checks/exploration.hpp"

namespace grading::bomberman {
namespace {

using Judges = std::vector<Finding (*)(const Rounds&)>;
using Plan = std::function<void(Bomber&)>;

// Game time that one scenario may spend on the student's own stages.
constexpr int digging_ms = 400'000;
constexpr std::size_t most_stages = 8;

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
  Bomber bomber(lab.start_level(std::string(level)));
  plan(bomber);
  return bomber.play();
}

Recording staged(Lab& lab, std::string_view level, std::string_view script) {
  return staged(lab, level, [&](Bomber& bomber) { bomber.perform(script); });
}

// One stage after another, until the judges have something to say.
Recordings on_own_stages(Lab& lab, const Judges& judges, const Plan& plan) {
  std::int64_t spent_ms = 0;
  bool can_be_played = true;
  return retry(together(judges), [&](std::size_t stages) -> std::optional<Recording> {
    if (!can_be_played || stages == most_stages || spent_ms >= digging_ms) return std::nullopt;
    Bomber bomber(lab.start(stages + 1));
    can_be_played = bomber.board().is_in_play();
    plan(bomber);
    spent_ms += bomber.play().elapsed_ms();
    return bomber.play().recording();
  });
}

Recordings anywhere(Lab& lab, std::string_view level, const Judges& judges, const Plan& plan) {
  if (lab.takes("level")) return {staged(lab, level, plan)};
  return on_own_stages(lab, judges, plan);
}

Bomber::Place on(Things things) {
  return [things](const Board& board, Point cell) { return board.has(cell, things); };
}

Bomber::Place beside(Things things) {
  return [things](const Board& board, Point cell) {
    return !board.has(cell, thing::any) &&
           std::ranges::any_of(ways, [&](Point way) { return board.has(cell + way, things); });
  };
}

// Says whether one of the things is showing, with no bomb about.
bool dig_up(Bomber& bomber, Things things) {
  const auto is_done = [&](const Board& board) {
    return is_quiet(board) && (board.has(things) || !board.has(thing::brick));
  };
  return bomber.dig_until(is_done, digging_ms - static_cast<int>(bomber.play().elapsed_ms())) &&
         bomber.board().has(things);
}

void bump(Bomber& bomber, Things wall) {
  if (!bomber.go(beside(wall)) || !bomber.wait(2 * spread_ms)) return;
  const Point player = bomber.board().player.value_or(Point{});
  const auto way =
      std::ranges::find_if(ways, [&](Point one) { return bomber.board().has(player + one, wall); });
  if (way != ways.end()) bomber.push(*way);
}

bool set_off_bombs(Bomber& bomber, int count) {
  const auto is_lit = [](const Board& board) { return board.has(thing::bomb); };
  for (; count > 0; --count) {
    if (!bomber.dig_until(is_lit, 20'000) || !bomber.take_shelter()) return false;
  }
  return true;
}

// Picks up one of each type and tries it out; any more are bombed.
void hunt_power_ups(Bomber& bomber) {
  Things held = 0;
  bool has_burnt = false;
  constexpr Things both = thing::range_up | thing::bomb_up;
  for (int finds = 0; finds < 12 && (held != both || !has_burnt) && dig_up(bomber, both); ++finds) {
    const Things type = bomber.board().has(both & ~held) ? both & ~held : held;
    if (!bomber.wait(2 * spread_ms)) return;
    if (type == held) {
      has_burnt |= bomber.go(beside(held)) && bomber.drop() && bomber.take_shelter();
      continue;
    }
    const Things found =
        bomber.board().has(type & thing::range_up) ? thing::range_up : thing::bomb_up;
    // It may have gone during the wait.
    if (!bomber.board().has(found)) continue;
    const Point cell = bomber.board().cells_with(found).front();
    if (!bomber.go([&](const Board&, Point one) { return one == cell; })) continue;
    held |= found;
    if (bomber.board().has(found) && !bomber.wait(crumble_ms)) return;
    if (found == thing::bomb_up &&
        bomber.dig_until([](auto& board) { return !is_quiet(board); }, 20'000)) {
      const Point bomb = bomber.board().player.value_or(Point{});
      bomber.dig_until([&](const Board& board) { return board.player != bomb; }, ending_ms);
      bomber.perform(",b");
      bomber.take_shelter();
    }
  }
  set_off_bombs(bomber, 3);
}

}  // namespace

Recordings look_at_stages(Lab& lab) {
  constexpr std::size_t stage_count = 12;
  // A title may hold the mobs back.
  const Plan watch = [](Bomber& bomber) {
    const std::vector<Mob> mobs = bomber.board().mobs;
    bomber.wait(2'500);
    if (std::ranges::equal(mobs, bomber.board().mobs, {}, &Mob::at, &Mob::at)) bomber.wait(4'000);
  };
  Recordings stages;
  while (stages.size() < stage_count) {
    Bomber bomber(lab.start(stages.size() + 1));
    const bool can_be_played = bomber.board().is_in_play();
    watch(bomber);
    stages.push_back(bomber.play());
    if (!can_be_played) return stages;
  }
  if (lab.takes("level") && !satisfies(stages, together({judge_mob_start}))) {
    stages.push_back(staged(lab, rooms_level, watch));
  }
  return stages;
}

Recordings shut_mobs_in(Lab& lab) {
  return anywhere(lab, cells_level, {judge_mob_shut_in},
                  [](Bomber& bomber) { bomber.wait(2 * spread_ms); });
}

Recordings dig_up_everything(Lab& lab) {
  Things missing = thing::key | thing::door | thing::range_up | thing::bomb_up;
  const Plan dig = [&](Bomber& bomber) {
    if (missing == 0) return;
    while (missing != 0 && dig_up(bomber, missing)) {
      for (const Things cell : bomber.board().cells) missing &= ~cell;
    }
    // Any brick that is left may hide a second key or door.
    const auto is_bare = [](const Board& board) {
      return is_quiet(board) && !board.has(thing::brick);
    };
    if (missing == 0) bomber.dig_until(is_bare, 120'000);
  };
  const Judges judges{judge_hidden_power_ups, judge_hidden_key_and_door};
  // Digging may have used up the time, and a glance is enough to see that things move about.
  const auto glance = [&](std::size_t stages) -> std::optional<Recording> {
    if (missing != 0 || stages >= most_stages) return std::nullopt;
    return Bomber(lab.start(stages + 1)).play().recording();
  };
  return retry(together(judges), glance, on_own_stages(lab, judges, dig));
}

Recordings walk_about(Lab& lab) {
  return anywhere(lab, walking_level, {judge_move, judge_solid}, [](Bomber& bomber) {
    for (const char order : std::string_view("rldu")) {
      bomber.perform({&order, 1});
      bomber.wait(2 * spread_ms);
    }
    bump(bomber, thing::block);
    bump(bomber, thing::brick);
    bomber.wait(crumble_ms);
  });
}

Recordings drop_first_bombs(Lab& lab) {
  if (lab.takes("level")) return {staged(lab, crossroads_level, "rr, b rd. b ul. b l b")};
  return on_own_stages(lab, {judge_drop, judge_one_bomb, judge_range, judge_breaks_bricks},
                       [](Bomber& bomber) {
                         if (set_off_bombs(bomber, 4) && bomber.drop() && bomber.step_anywhere()) {
                           bomber.drop();
                         }
                       });
}

// The second time, the player walks into flames that are already there.
Recordings stand_in_flames(Lab& lab) {
  const Plan stand_by = [](Bomber& bomber) {
    if (bomber.perform("r") && bomber.drop()) bomber.perform("r");
    bomber.wait(3 * ending_ms);
  };
  Recordings runs = anywhere(lab, corridor_level, {judge_flame_kills}, stand_by);
  if (!lab.takes("level")) return runs;
  runs.push_back(staged(lab, corridor_level, [](Bomber& bomber) {
    const auto burns = [](const Board& board) { return board.has(thing::flame); };
    if (bomber.perform("rr b rr") && bomber.wait_until(burns, 2 * ending_ms)) bomber.perform("l");
    bomber.wait(ending_ms + spread_ms);
  }));
  return runs;
}

Recordings use_power_ups(Lab& lab) {
  if (!lab.takes("level")) {
    return on_own_stages(lab, {judge_range_up, judge_bomb_up, judge_blocked, judge_chain},
                         hunt_power_ups);
  }
  // In turn: the longer range; a brick, a block and a power-up in reach; a chain; a third bomb.
  return {staged(lab, power_level, "r, r,,, b rd. ur b ld. ur b l, b lu. b d b l b")};
}

Recordings try_the_door(Lab& lab) {
  return anywhere(lab, door_level, {judge_key, judge_locked_door, judge_clear}, [](Bomber& bomber) {
    if (!dig_up(bomber, thing::door)) return;
    bomber.go(on(thing::door));
    bomber.wait(ending_ms + spread_ms);
    if (!bomber.board().has_key && dig_up(bomber, thing::key)) {
      const Point key = bomber.board().cells_with(thing::key).front();
      bomber.go([&](const Board&, Point cell) { return cell == key; });
      bomber.wait(crumble_ms + spread_ms);
    }
    bomber.go(on(thing::door));
    bomber.wait(ending_ms + spread_ms);
  });
}

Recordings watch_mobs(Lab& lab) {
  const Judges judges{judge_straight_walk, judge_random_walk, judge_mob_meets_mob};
  const int most_looks = lab.takes("level") ? 10 : 2;
  return anywhere(lab, mobs_level, judges, [&](Bomber& bomber) {
    for (int looks = 0; looks < most_looks && bomber.wait(15'000); ++looks) {
      if (satisfies({bomber.play()}, together(judges))) break;
    }
  });
}

Recordings meet_a_mob(Lab& lab) {
  return anywhere(lab, charge_level, {judge_mob_kills}, [](Bomber& bomber) {
    if (bomber.face_a_mob(2)) bomber.wait(2 * ending_ms);
  });
}

Recordings bomb_mobs(Lab& lab) {
  // From close by a mob meets the bomb, and from further off it may arrive with the flames.
  const Plan bar_the_way = [&](Bomber& bomber) {
    const std::size_t mobs = bomber.board().mobs.size();
    for (const int cells : {2, 3, 4, 3}) {
      if (!bomber.face_a_mob(cells) || !bomber.drop() || !bomber.take_shelter()) return;
      if (lab.takes("level") || bomber.board().mobs.size() < mobs) return;
    }
  };
  Recordings runs =
      anywhere(lab, charge_level, {judge_mob_meets_bomb, judge_burns_mobs}, bar_the_way);
  if (lab.takes("level")) runs.push_back(staged(lab, pocket_level, "rr b rd.,,"));
  return runs;
}

}  // namespace grading::bomberman
