#include "grading/assignments/geometry/scenarios.hpp"

#include <algorithm>

#include "grading/assignments/geometry/driver.hpp"
#include "grading/assignments/geometry/judges.hpp"

namespace grading::geometry {
namespace {

constexpr int pause_ms = reaction_ms + 200;

using Seed = std::uint64_t;
using RoundsJudge = std::function<Finding(const Rounds&)>;

// With no quota, the program's own stands.
Play start(Lab& lab, Seed seed, int quota = 0) {
  sim::Setup setup = lab.game().setup(seed);
  if (quota > 0 && lab.takes("pickup_quota")) setup.settings.set("pickup_quota", quota);
  Play play = lab.start(setup);
  if (seed != 1) play.mark(other_physics);
  return play;
}

Finding::Outcome outcome_of(const Recordings& recordings, const RoundsJudge& judge, int part = 2) {
  const Evidence evidence{recordings};
  return judge(rounds_of(Runs(evidence), part)).outcome;
}

// Physics that is not Unity's may be why a judge fails a run, so that is then played in others.
Recordings in_every_physics(Lab& lab, int part, Recordings (*play)(Lab&, int part, Seed),
                            const std::vector<RoundsJudge>& judges) {
  Recordings runs = play(lab, part, 1);
  const auto fails = [&](const RoundsJudge& judge) {
    return outcome_of(runs, judge, part) == Finding::Outcome::fail;
  };
  if (!lab.takes(other_physics) || std::ranges::none_of(judges, fails)) return runs;
  for (const Seed seed : {2, 3}) std::ranges::move(play(lab, part, seed), std::back_inserter(runs));
  return runs;
}

RoundsJudge with_either_key(Finding (*judge)(const Rounds&, bool)) {
  return [=](const Rounds& rounds) { return judge(rounds, false); };
}

// For what is slow, or only has to be seen not to happen.
void pause(Driver& driver, int ms) {
  driver.play().watch_every(500);
  driver.wait(ms);
  driver.play().watch_every(frame_ms);
}

void try_gliding(Driver& driver) {
  for (const KeySet key : {key::up, key::down, key::w, key::s}) driver.try_key(key);
}

Recordings steer_in(Lab& lab, int part, Seed seed) {
  Driver driver(start(lab, seed));
  if (!driver.enter(part)) return {driver.play()};
  driver.learn_turning();
  for (const KeySet key : {key::right, key::left, key::d, key::a}) driver.try_key(key);
  for (int headings = 0; headings < 2; ++headings) {
    driver.face_open_space();
    try_gliding(driver);
    if (part == 2) continue;
    if (headings == 1) driver.advance(driver.view().size());
    pause(driver, camera_rest_ms + rest_ms);
  }
  driver.push_a_wall();
  return {driver.play()};
}

// Stops for a look after the first pickup, at the quota, and when there is no more to take.
void take_pickups(Driver& driver) {
  const auto at_first = std::ssize(driver.view().pickups);
  const int quota = driver.view().number("pickup_quota").value_or(0);
  for (int turns = 0, misses = 0; turns < 40 && misses < 2 && driver.is_playing(); ++turns) {
    misses += !driver.take_a_pickup();
    if (turns == 0 || at_first - std::ssize(driver.view().pickups) == quota) driver.wait(pause_ms);
  }
  driver.wait(pause_ms);
}

Recordings win(Lab& lab, int part, Seed seed) {
  Recordings runs;
  for (const int quota : {3, 1}) {
    Driver driver(start(lab, seed, quota));
    const bool has_entered = driver.enter(part);
    take_pickups(driver);
    const bool has_ended = has_entered && !driver.is_playing();
    if (has_ended) driver.play().wait_until([&](auto&) { return driver.is_at_menu(); }, pause_ms);
    runs.push_back(driver.play());
    if (!has_ended || !lab.takes("pickup_quota")) break;
  }
  return runs;
}

void lose(Driver& driver) {
  for (int tries = 0; tries < 2 && driver.is_playing(); ++tries) {
    driver.run_into_a_pickup();
    driver.wait(pause_ms);
  }
}

void quit_by(std::string_view key, Driver& driver) {
  driver.play().hold(key, frame_ms);
  driver.wait(pause_ms);
}

// A count may be cleared by a win, and by nothing else.
Play come_back_after_quitting(Lab& lab, int part) {
  Driver driver(start(lab, 1, 3));
  if (!driver.enter(part)) return driver.play();
  driver.take_a_pickup();
  for (const std::string_view key : {"q", "escape"}) {
    if (driver.is_playing()) quit_by(key, driver);
  }
  if (!driver.is_playing() && driver.wait_for_menu() && driver.enter(part)) driver.learn_turning();
  return driver.play();
}

Recordings jump(Lab& lab, int part, Seed seed) {
  Driver driver(start(lab, seed));
  if (!driver.enter(part)) return {driver.play()};
  driver.learn_turning();
  const int ground = driver.view().centre().y;
  const auto is_down = [&](const View& view) {
    return view.centre().y <= ground + view.size() / 20;
  };
  driver.play().watch_every(50);
  driver.jump();
  driver.wait(sure_ms + 100);
  driver.play().watch_every(frame_ms);
  if (!driver.hold_until(0, is_down, 8'000) || !driver.wait_for_landing()) return {driver.play()};

  // Each press comes just past the top, where it shows best whether it lifts.
  driver.play().watch_every(20);
  for (int presses = 0; presses < 4 && driver.is_playing(); ++presses) {
    int highest = driver.view().centre().y;
    driver.jump();
    const auto is_falling = [&](const View& view) {
      highest = std::max(highest, view.centre().y);
      return view.centre().y < highest;
    };
    if (!driver.hold_until(0, is_falling, 2'000)) break;
  }
  driver.play().watch_every(frame_ms);
  driver.hold_until(0, is_down, 5'000);
  return {driver.play()};
}

Recordings shoot(Lab& lab, int part, Seed seed) {
  Driver driver(start(lab, seed));
  if (!driver.enter(part)) return {driver.play()};
  driver.learn_turning();
  for (int shots = 0; shots < 3 && driver.is_playing(); ++shots) {
    driver.face_open_space();
    // Gliding shows whether the `heading` can be trusted.
    if (shots < 2) try_gliding(driver);
    driver.play().watch_every(10);
    driver.shoot();
    driver.wait(100);
    driver.play().watch_every(frame_ms);
    driver.wait(3 * sure_ms);
  }
  return {driver.play()};
}

Recordings touch(Lab& lab, int part, Seed seed) {
  Driver driver(start(lab, seed));
  if (driver.enter(part)) lose(driver);
  driver.play().wait(2 * sure_ms);
  return {driver.play()};
}

}  // namespace

Recordings steer_in_part_1(Lab& lab) {
  return in_every_physics(
      lab, 1, steer_in,
      {with_either_key(judge_turn), with_either_key(judge_glide), judge_camera, judge_walls});
}

Recordings steer_in_part_2(Lab& lab) {
  return in_every_physics(lab, 2, steer_in, {with_either_key(judge_steering), judge_walls});
}

Recordings win_part_1(Lab& lab) {
  return in_every_physics(lab, 1, win, {judge_collect, judge_count, judge_win, judge_quota});
}

Recordings win_part_2(Lab& lab) {
  return in_every_physics(lab, 2, win, {judge_shot_scores, judge_win, judge_quota});
}

Recordings jump_about(Lab& lab) {
  return in_every_physics(lab, 2, jump, {judge_jump, judge_air_jump});
}

Recordings shoot_about(Lab& lab) {
  return in_every_physics(lab, 2, shoot, {judge_shoot});
}

Recordings touch_a_pickup(Lab& lab) {
  return in_every_physics(lab, 2, touch, {judge_touch_kills});
}

// More seeds are needed only while the pickups keep in step.
Recordings watch_pickups(Lab& lab) {
  constexpr auto undecided = Finding::Outcome::not_exercised;
  Recordings runs;
  do {
    Driver driver(lab.start(runs.size() + 1));
    driver.enter(2);
    driver.play().watch_every(50);
    for (int looks = 0; looks < 4 && driver.is_playing(); ++looks) {
      driver.wait(8'000);
      if (outcome_of({driver.play()}, judge_oscillate) != undecided) break;
    }
    runs.push_back(driver.play());
  } while (runs.size() < 16 &&
           outcome_of({runs.back()}, judge_oscillate) == Finding::Outcome::pass &&
           outcome_of(runs, judge_out_of_step) == undecided);
  return runs;
}

Recordings try_the_menu(Lab& lab) {
  Recordings runs;
  for (const int part : {1, 2, 0}) {
    Play play = lab.start();
    play.mark(launch_mark);
    if (part == 0) play.allow_exit();
    Driver driver(std::move(play));
    if (part != 0) {
      driver.enter(part);
    } else if (driver.choose("quit") && !driver.play().has_exited()) {
      driver.play().wait_until([&](auto&) { return driver.view().scene == "exited"; }, loading_ms);
    }
    runs.push_back(driver.play());
  }
  return runs;
}

// One launch goes on for as long as the menu comes back, which also tries each part again.
Recordings end_every_way(Lab& lab) {
  Recordings runs;
  Driver driver(start(lab, 1, 1));
  bool is_new = true;
  const auto launch_again = [&] {
    runs.push_back(driver.play());
    driver = Driver(start(lab, 1, 1));
    is_new = true;
  };
  const auto play_round = [&](int part, const std::function<void(Driver&)>& end) {
    // What an earlier round left behind may keep this one from starting, or end it at once.
    const auto begins = [&] {
      if (driver.enter(part)) driver.learn_turning();
      return driver.is_playing();
    };
    if (!begins() && !is_new) {
      launch_again();
      begins();
    }
    is_new = false;
    if (!driver.is_playing()) return;
    end(driver);
    if (driver.is_playing() || !driver.wait_for_menu()) launch_again();
  };
  for (const int part : {1, 2}) {
    play_round(part, take_pickups);
    for (const std::string_view key : {"q", "escape"}) {
      play_round(part, [&](Driver& one) { quit_by(key, one); });
    }
  }
  play_round(2, lose);
  runs.push_back(driver.play());
  for (const int part : {1, 2}) runs.push_back(come_back_after_quitting(lab, part));
  return runs;
}

}  // namespace grading::geometry
