#include "grading/assignments/geometry/assignment.hpp"

#include <algorithm>
#include <map>

#include "embedded/geometry_rubric.hpp"
#include "embedded/geometry_starter.hpp"
#include "grading/assignments/geometry/judges.hpp"
#include "grading/assignments/geometry/quota_variable.hpp"
#include "grading/assignments/geometry/reader/reader.hpp"
#include "grading/assignments/geometry/scenarios.hpp"
#include "grading/checks/doubts.hpp"
#include "sim/core/text.hpp"
#include "sim/games/geometry/geometry.hpp"

namespace grading::geometry {
namespace {

constexpr int both_parts = 0;

// A `fail` has to be one in each physics that was tried.
Finding in_every_physics(const Runs& runs, int part,
                         const std::function<Finding(const Rounds&)>& judge) {
  const auto seed_of = [](const Run& run) {
    return run.last_marked(other_physics) ? run.setup().seed : 0;
  };
  std::map<std::uint64_t, Rounds> by_seed{{0, {}}};
  for (const Run& run : runs) by_seed[seed_of(run)];
  for (Round& round : rounds_of(runs, part))
    by_seed[seed_of(*round.run)].push_back(std::move(round));
  Finding finding = judge(by_seed[0]);
  for (const auto& [seed, rounds] : by_seed) {
    if (finding.outcome != Finding::Outcome::fail) break;
    if (seed == 0 || judge(rounds).outcome == Finding::Outcome::fail) continue;
    finding = heeding(finding, {"It was not so at another frame rate and friction."});
  }
  return finding;
}

Judge in_part(int part, Finding (*judge)(const Rounds&)) {
  return
      [=](const Runs& runs, const sim::Settings&) { return in_every_physics(runs, part, judge); };
}

// What the reader may have missed, where the rule seems to be broken.
std::vector<std::string> grounds_of(std::string_view id) {
  using namespace doubted;
  const std::vector<std::pair<const char*, std::vector<std::string_view>>> rules_by_ground{
      {count, {"count", "shot-scores"}},
      {dimming, {"dim"}},
      {explosions, {"explosion"}},
      {heading, {"turn", "glide", "camera", "steering-2", "shoot"}},
      {pickups, {"collect", "count", "win-1", "oscillate", "shot-scores", "win-2", "touch-kills"}},
      {shots, {"shoot"}},
      {message, {"win-1", "end-message"}},
      {way_back, {"back-to-menu", "quit-keys"}}};
  std::vector<std::string> grounds;
  for (const auto& [ground, ids] : rules_by_ground) {
    if (sim::index_of(ids, id)) grounds.emplace_back(ground);
  }
  return grounds;
}

Rule heeding_the_reader(Behaviour played) {
  played.judge = [judge = played.judge, grounds = grounds_of(played.id)](
                     const Evidence& evidence, const sim::Settings& parameters) {
    Finding finding = judge(evidence, parameters);
    if (finding.outcome == Finding::Outcome::fail) finding.rests_on = grounds;
    return finding;
  };
  // These may also seem to be kept where they are not.
  if (played.id == "camera") played.rests_on = {doubted::camera};
  if (sim::index_of({"back-to-menu", "quit-keys", "dim"}, played.id)) {
    played.rests_on = {doubted::endings};
  }
  return behaviour(std::move(played));
}

Judge of_runs(Finding (*judge)(const Runs&)) {
  return [=](const Runs& runs, const sim::Settings&) { return judge(runs); };
}

Rule played(std::string id, std::string rule, Scenario scenario, Judge judge,
            std::vector<std::string> needs = {}) {
  return heeding_the_reader(
      {std::move(id), std::move(rule), std::move(needs), {}, scenario, std::move(judge)});
}

// The handout joins its keys with "or".
Rule keyed(std::string id, std::string rule, Scenario scenario, int part,
           Finding (*judge)(const Rounds&, bool)) {
  return heeding_the_reader(
      {.id = std::move(id),
       .rule = std::move(rule),
       .parameters = {{"strict_keys", 0, 0, 1, "whether both keys for a deed must work"}},
       .scenario = scenario,
       .judge = [=](const Runs& runs, const sim::Settings& parameters) {
         return in_every_physics(runs, part, [&](const Rounds& rounds) {
           return judge(rounds, parameters["strict_keys"] != 0);
         });
       }});
}

Rule unless_packaged(Rule rule) {
  rule.inspection = [inspect = rule.inspection](const HandIn& hand_in) {
    if (hand_in.named("*.unitypackage").empty()) return inspect(hand_in);
    return heeding(inspect(hand_in), {"A .unitypackage was not looked into."});
  };
  return rule;
}

std::vector<Rule> part_1_rules() {
  return {
      manual("player-shape",
             "The player is a cube, or another shape whose front can be told, and glides on or "
             "just above the ground instead of rolling."),
      keyed("turn", "Left or A turns the player anticlockwise, and right or D clockwise.",
            steer_in_part_1, 1, judge_turn),
      keyed("glide", "Up or W moves the player the way that it faces, and down or S backwards.",
            steer_in_part_1, 1, judge_glide),
      played("camera", "The camera follows the player from behind and slightly above.",
             steer_in_part_1, in_part(1, judge_camera)),
      played("centre", "In Part 1 the player starts at the centre of the board.", steer_in_part_1,
             in_part(1, judge_centre)),
      played("walls-1", "Walls keep the player on Part 1's board.", steer_in_part_1,
             in_part(1, judge_walls)),
      played("collect", "In Part 1, running over a pickup collects it.", win_part_1,
             in_part(1, judge_collect)),
      played("count", "The number of pickups collected is shown.", win_part_1,
             in_part(1, judge_count), {"collect"}),
      played("win-1", "Collecting enough pickups wins Part 1, with a message.", win_part_1,
             in_part(1, judge_win)),
      unless_packaged(inspection(
          "public-quota", "PlayerController has a public pickupQuota that the Inspector can set.",
          inspect_quota_variable)),
      played("quota-1", "Part 1 is won at exactly pickupQuota pickups, whatever that is set to.",
             win_part_1, in_part(1, judge_quota), {"win-1"}),
  };
}

std::vector<Rule> part_2_rules() {
  return {
      played("maze", "Part 2 is on a platform whose walls make a maze.", steer_in_part_2,
             in_part(2, judge_maze)),
      played("walls-2", "The maze's walls stop the player.", steer_in_part_2,
             in_part(2, judge_walls)),
      keyed("steering-2", "In Part 2 the player turns and glides as in Part 1.", steer_in_part_2, 2,
            judge_steering),
      played("jump",
             "In Part 2, space makes the player jump straight up, and gravity brings it down.",
             jump_about, in_part(2, judge_jump)),
      played("air-jump", "Pressing space again and again in the air goes higher and higher.",
             jump_about, in_part(2, judge_air_jump), {"jump"}),
      played("shoot",
             "A left click fires a projectile horizontally, the way that the player faces.",
             shoot_about, in_part(2, judge_shoot)),
      played("oscillate", "Part 2's pickups go up and down.", watch_pickups,
             in_part(2, judge_oscillate)),
      played("sinusoidal", "The pickups' heights follow a sine.", watch_pickups,
             in_part(2, judge_sinusoidal), {"oscillate"}),
      played("out-of-step", "The pickups do not seem to swing in step.", watch_pickups,
             in_part(2, judge_out_of_step), {"oscillate"}),
      played("shot-scores", "A shot that hits a pickup awards it.", win_part_2,
             in_part(2, judge_shot_scores)),
      played("win-2", "Shooting enough pickups wins Part 2.", win_part_2, in_part(2, judge_win)),
      played("quota-2", "A public variable sets how many pickups win Part 2.", win_part_2,
             in_part(2, judge_quota), {"win-2"}),
      played("touch-kills", "In Part 2, touching a pickup loses at once.", touch_a_pickup,
             in_part(2, judge_touch_kills)),
  };
}

std::vector<Rule> menu_rules() {
  return {
      played("menu", "The game begins in a menu, with a button for each part.", try_the_menu,
             of_runs(judge_menu)),
      played("quit-button", "The menu's Quit button ends the program, once that is built.",
             try_the_menu, of_runs(judge_quit_button)),
      played("back-to-menu", "A part that is won, lost or quit leads back to the menu.",
             end_every_way, in_part(both_parts, judge_back_to_menu)),
      keyed("quit-keys", "Q or Esc quits either part.", end_every_way, both_parts, judge_quit_keys),
      played("restart", "Back at the menu, either part can be played afresh.", end_every_way,
             of_runs(judge_restart)),
      played("end-message", "A message says that a part is won, lost or quit.", end_every_way,
             in_part(both_parts, judge_end_message)),
      behaviour({.id = "delay",
                 .rule = "The menu comes from {min_ms} to {max_ms} ms after a part ends.",
                 .parameters = {{"min_ms", 400, 0, 10'000, "the shortest delay"},
                                {"max_ms", 10'000, 500, longest_ending_ms, "the longest delay"}},
                 .scenario = end_every_way,
                 .judge =
                     [](const Runs& runs, const sim::Settings& parameters) {
                       return judge_delay(rounds_of(runs), parameters["min_ms"],
                                          parameters["max_ms"]);
                     }}),
      played("explosion", "In Part 2 a pickup explodes when it is shot, and when it is touched.",
             end_every_way, in_part(2, judge_explosion)),
      played("dim", "The screen is dimmed while a message shows.", end_every_way,
             in_part(both_parts, judge_dim)),
  };
}

std::vector<Rule> hand_in_rules() {
  return {
      unless_packaged(required_code("unity", "The scripts use UnityEngine.", "UnityEngine")),
      unless_packaged(required_file("scenes", "The project's scenes are handed in.", {"*.unity"})),
      manual("looks",
             "The pickups spin, the count can be read, and messages stand at the centre of the "
             "screen with the scene showing through behind them."),
      manual("style", "The code is documented and organised well enough to follow."),
      manual("sources", "Whatever came from elsewhere, such as an explosion or a model, is cited."),
      manual("extra", "Work beyond the requirements earns extra credit."),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{
      .game = &sim::geometry::info(),
      .rubric = embedded::geometry_rubric,
      .kit = Kit::csharp,
      .starter = {"Game.cs", embedded::geometry_starter},
      .frame_ms = frame_ms,
      .rules = concatenated({part_1_rules(), part_2_rules(), menu_rules(), hand_in_rules()}),
      .reader = reader_spec()};
  return made;
}

}  // namespace grading::geometry
