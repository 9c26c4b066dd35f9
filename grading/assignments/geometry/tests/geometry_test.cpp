#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grading/assignments/assignments.hpp"
#include "grading/assignments/geometry/assignment.hpp"
#include "grading/assignments/geometry/quota_variable.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/hosts/protocol/protocol_program.hpp"
#include "grading/rubric/rubric.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/rng.hpp"

namespace grading::geometry {
namespace {

using Outcome = Finding::Outcome;
using Ids = std::vector<std::string>;

constexpr const char* turning = "turning * 140 * Step";
constexpr const char* facing = "Radians(Player.Angle)";
constexpr const char* solid = "Walls.Any(moved.Touches)";
constexpr const char* jumps = "Player.Rate += 4.5;";
constexpr const char* swing = "1.2 + 0.8 * Math.Sin(angle)";
constexpr const char* phase = "random.NextDouble() * 2 * Math.PI";
constexpr const char* wins = "Count >= Quota";
constexpr const char* leaves = "(endedSeconds += Level.Step) >= 1.5";
constexpr const char* any_key = "input.Held(arrow) || input.Held(letter)";
constexpr const char* quit_keys = R"(input.Pressed("q") || input.Pressed("escape"))";

std::vector<Variant> part_1_faults() {
  return {
      {"turns-the-wrong-way", "turn", turning, "turning * (Part == 1 ? -140 : 140) * Step"},
      {"glides-along-an-axis",
       "glide",
       facing,
       "Part == 1 ? 0 : Radians(Player.Angle)",
       {"camera", "walls-1", "collect", "count", "win-1", "quota-1"}},
      {"no-reverse", "glide", "thrust * 5 * Step",
       "(Part == 1 ? Math.Max(thrust, 0) : thrust) * 5 * Step"},
      {"camera-never-turns", "camera", "Camera.Angle = Player.Angle;", ""},
      {"camera-overhead", "camera", "Player.Y + 1.6", "Player.Y + 30"},
      {"starts-aside", "centre", "Cube(0, Side / 2, 0, Side)",
       "Cube(part == 1 ? 2.5 : 0, Side / 2, 0, Side)"},
      {"open-board", "walls-1", solid, "Part == 2 && Walls.Any(moved.Touches)"},
      {"pickups-stay",
       "collect",
       "Touch(touched);",
       "if (Part == 2) Touch(touched);",
       {"win-1", "quota-1"}},
      {"shows-double", "count", "level.Count", "level.Count * (3 - level.Part)"},
      {"never-won", "win-1", wins, "Part == 2 && Count >= Quota"},
      {"silent-win", "win-1", R"("Well done!")", R"(Level.Part == 1 ? "" : "Well done!")"},
      {"one-too-many", "quota-1", wins, "Count >= Quota + 2 - Part"},
      {"private-quota", "public-quota", "public int pickupQuota", "int pickupQuota"},
      {"no-unity", "unity", "using UnityEngine;", ""},
      {"no-scene", "scenes", "Assets/Main.unity", ""},
  };
}

std::vector<Variant> part_2_faults() {
  const Ids shooting{"shot-scores", "win-2", "quota-2", "explosion"};
  return {
      {"no-maze", "maze", "Array.ForEach(MazeWalls, AddWall);", ""},
      {"ghost-walls", "walls-2", solid, "Part == 1 && Walls.Any(moved.Touches)"},
      {"maze-turns-the-wrong-way", "steering-2", turning,
       "turning * (Part == 2 ? -140 : 140) * Step"},
      {"no-jump", "jump", jumps, ""},
      {"no-gravity", "jump", "Player.Rate -= 9.81 * Step;", ""},
      {"only-from-the-ground", "air-jump", jumps, "if (Player.Rate == 0) Player.Rate = 4.5;"},
      {"no-gun", "shoot", "if (controls.Fire) Fire();", "", shooting},
      {"fires-north", "shoot", "shot.Angle = Player.Angle;", "", shooting},
      {"still-pickups", "oscillate", swing, "0.5"},
      {"zigzag", "sinusoidal", swing, "1.2 + 0.5 * Math.Asin(Math.Sin(angle))"},
      {"in-step", "out-of-step", phase, "0"},
      {"shots-pass-through", "shot-scores", "Pickups.Find(shot.Touches)", "(Body)null", shooting},
      {"shots-do-not-count", "shot-scores", "Count += 1;", "", {"win-2"}},
      {"maze-never-won", "win-2", wins, "Part == 1 && Count >= Quota"},
      {"maze-ignores-the-quota", "quota-2", wins, "Count >= (Part == 2 ? 2 : Quota)"},
      {"harmless-pickups", "touch-kills", "Result = Outcome.Lost;", "", {"explosion"}},
      {"touch-does-not-explode", "explosion", "Burst(touched);", "Pickups.Remove(touched);"},
  };
}

std::vector<Variant> menu_faults() {
  return {
      {"begins-in-play",
       "menu",
       "clock.Start();",
       "clock.Start(); arcade.Open(1);",
       {"maze", "walls-2", "steering-2", "jump", "air-jump", "shoot", "oscillate", "sinusoidal",
        "out-of-step", "shot-scores", "win-2", "quota-2", "touch-kills", "quit-button"}},
      {"no-quit-button", "quit-button", R"(seen.Button("quit", () => { arcade.Closed = true; });)",
       ""},
      {"dead-quit-button", "quit-button", "arcade.Closed = true;", ""},
      {"stuck-after-a-loss", "back-to-menu", leaves,
       "Level.Result != Outcome.Lost && (endedSeconds += Level.Step) >= 1.5"},
      {"no-quit-keys", "quit-keys", quit_keys, "false"},
      {"count-carries-over",
       "restart",
       "endedSeconds = 0;",
       "if (endedSeconds > 0) Level.Count = 1; endedSeconds = 0;",
       {"quit-keys"}},
      {"silent-quit", "end-message", R"("Leaving")", R"("")"},
      {"no-delay", "delay", leaves, "(endedSeconds += Level.Step) >= 0.2"},
      {"never-dims", "dim", R"(seen.Set("dimmed", arcade.IsOver);)",
       R"(seen.Set("dimmed", false);)"},
  };
}

std::vector<Variant> other_correct_ways() {
  return {
      {"takes-no-quota", "", R"(new[] { "pickup_quota" })", "null", {"quota-1", "quota-2"}},
      {"letters-only", "", any_key, "input.Held(letter)"},
      {"escape-only", "", quit_keys, R"(input.Pressed("escape"))"},
      {"counts-down", "", "Steer(controls);", "if ((Floor.Seconds += Step) > 3) Steer(controls);"},
      {"no-easing", "", "Math.Max(-3 * Step, Math.Min(3 * Step, key - axis))", "key - axis"},
      {"slow-turner", "", turning, "turning * 50 * Step"},
      {"fast-glider", "", "thrust * 5 * Step", "thrust * 15 * Step"},
      {"slow-swings", "", "Pickups[i].Rate = 2.5;", "Pickups[i].Rate = 0.7 + 0.1 * i;"},
      {"high-pickups", "", swing, "2.2 + 0.5 * Math.Sin(angle)"},
      {"exits-on-quit", "", "arcade.Closed = true;", "Environment.Exit(0);"},
  };
}

TEST(Geometry, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  std::vector<Variant> variants;
  for (const auto some : {part_1_faults, part_2_faults, menu_faults, other_correct_ways}) {
    std::ranges::move(some(), std::back_inserter(variants));
  }
  expect_example_and_variants(definition(), variants);
}

TEST(Geometry, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

TEST(Geometry, TheBotsOwnGamesBreakNoRule) {
  expect_bot_breaks_no_rule(definition(), 2, 90'000);
}

// Keys overlap, and pauses come at random, as in a trace of someone who plays badly.
Recording play_at_random(Lab& lab, int seed) {
  sim::Rng rng(seed);
  Play play = lab.start(seed);
  while (play.elapsed_ms() < 120'000) {
    if (play.press(rng.percent(30) ? "part1" : "part2")) continue;
    sim::Input input;
    for (int keys = rng.below(3); keys > 0; --keys) {
      input.keys |= sim::key_bit(rng.percent(30) ? 2 : rng.below(rng.percent(10) ? 11 : 9));
    }
    if (rng.percent(20)) input.click = sim::Point{100, 100};
    play.advance(input, 1 + rng.below(80));
    if (rng.percent(50)) play.wait(rng.below(rng.percent(20) ? 5'000 : 1'000));
  }
  return play;
}

void expect_random_play_breaks_no_rule(const Prepared& prepared, int games) {
  const protocol::ProtocolProgram program(*definition().game, prepared.launch);
  for (int seed = 1; seed <= games; ++seed) {
    Lab lab(program, 40);
    const Evidence evidence{{play_at_random(lab, seed)}};
    for (const Rule& rule : definition().rules) {
      if (!rule.scenario) continue;
      const Finding finding = rule.check.judge(evidence, sim::Settings(rule.check.parameters));
      EXPECT_TRUE(finding.outcome != Outcome::fail)
          << rule.check.id << ", seed " << seed << ", tick "
          << finding.moment.value_or(Moment{}).tick << ": " << finding.message;
    }
  }
}

TEST(Geometry, RandomPlayBreaksNoRule) {
  constexpr int games = 2;
  expect_random_play_breaks_no_rule(served(*definition().game)({}, {}), games);
  expect_random_play_breaks_no_rule(prepare(submission_at(example_folder(definition())), {}),
                                    games);
}

// Copies the example, with one change to how it is shown to Playgrade.
std::string rewired(const io::TemporaryFolder& folder, const std::string& from,
                    const std::string& to) {
  std::filesystem::copy(example_folder(definition()), folder / "ann",
                        std::filesystem::copy_options::recursive);
  std::string code = io::read_file(folder / "ann/Assets/Grading.cs", 1 << 20);
  folder.write("ann/Assets/Grading.cs", code.replace(code.find(from), from.size(), to));
  return folder / "ann";
}

TEST(Geometry, AHeadingInAnotherConventionFailsNothing) {
  const io::TemporaryFolder folder;
  const SubmissionResult result = grade_folder(
      definition(), rewired(folder, "level.Player.Angle", "(90 - level.Player.Angle)"));
  EXPECT_THAT(result.find("turn")->message, testing::HasSubstr("`heading` does not seem"));
  for (const CheckResult& check : result.checks) {
    EXPECT_TRUE(check.verdict != Verdict::fail) << check.id << ": " << check.message;
  }
}

TEST(Geometry, ARubricCanAskForAllTheKeys) {
  const io::TemporaryFolder folder;
  const protocol::ProtocolProgram program(
      *definition().game,
      prepare(submission_at(rewired(folder, any_key, "input.Held(letter)")), {}).launch);
  const Rule& turn = *std::ranges::find_if(
      definition().rules, [](const Rule& rule) { return rule.check.id == "turn"; });
  Lab lab(program, definition().frame_ms);
  const Evidence evidence{turn.scenario(lab)};
  sim::Settings parameters(turn.check.parameters);
  const Finding lenient = turn.check.judge(evidence, parameters);
  EXPECT_TRUE(lenient.outcome == Outcome::pass);
  EXPECT_THAT(lenient.notes,
              testing::Contains("The left key does not turn the player anticlockwise."));
  parameters.set("strict_keys", "1");
  EXPECT_TRUE(turn.check.judge(evidence, parameters).outcome == Outcome::fail);
}

TEST(Geometry, TheStarterStarts) {
  expect_starter_starts(definition());
}

Finding quota_in(std::string code) {
  return inspect_quota_variable({.sources = {{"Assets/Player.cs", std::move(code)}}});
}

TEST(Geometry, TheQuotaMustBeAPublicFieldThatTheInspectorShows) {
  for (const auto& [members, outcome] : std::vector<std::pair<std::string, Outcome>>{
           {"public int pickupQuota;", Outcome::pass},
           {"[Range(1, 12)]\r\n\tpublic int\npickupQuota=Mathf.Max(1, 2);", Outcome::pass},
           {"public int count = Max(1, 2), pickupQuota = 3, lives;", Outcome::pass},
           {"void Start() { if (true) {} } class Inner {} public float pickupQuota;",
            Outcome::pass},
           {"\n#region static\npublic int pickupQuota;\n#endregion\n", Outcome::pass},
           {"[SerializeField] private int pickupQuota;", Outcome::review},
           {"class Inner { public int pickupQuota; }", Outcome::review},
           {"\n#region public\nint pickupQuota;", Outcome::fail},
           {"public static int pickupQuota;", Outcome::fail},
           {"public const int pickupQuota = 3;", Outcome::fail},
           {"[HideInInspector] public int pickupQuota;", Outcome::fail},
           {"public int pickupQuota { get; set; }", Outcome::fail},
           {"public int pickupQuota => 3;", Outcome::fail},
           {"public void Set(int pickupQuota) { int other = pickupQuota; }", Outcome::fail},
           {"public int left = pickupQuota;", Outcome::fail},
           {"}}} pickupQuota", Outcome::fail}}) {
    const Finding finding = quota_in(
        fmt::format("namespace A {{ public class PlayerController : Base {{ {} }} }}", members));
    EXPECT_TRUE(finding.outcome == outcome) << members << ": " << finding.message;
  }
  EXPECT_THAT(quota_in("class PlayerController {\npublic int PickUpQuota; }").message,
              testing::HasSubstr("The nearest is 'PickUpQuota', at Assets/Player.cs:2."));
}

TEST(Geometry, APackageThatWasNotOpenedFailsNothing) {
  const io::TemporaryFolder folder;
  folder.write("ann/game.unitypackage", "packed");
  const SubmissionResult result = grade_folder(definition(), folder / "ann");
  for (const CheckResult& check : result.checks) {
    EXPECT_TRUE(check.verdict == Verdict::review) << check.id << ": " << check.message;
  }
}

TEST(Geometry, TheRubricHasTheHandoutsLatePolicyAndKeepsExtraCreditApart) {
  const std::string text =
      std::string(definition().rubric) + "due = 1970-01-02T00:00:00\nzone = 'UTC'";
  const Rubric rubric = parse_rubric(text, "rubric.toml", {&find_assignment("geometry")});
  constexpr std::int64_t hour = 3'600;
  for (const auto& [seconds, percent] : {std::pair{0 * hour, 0},
                                         {1, 5},
                                         {6 * hour, 5},
                                         {6 * hour + 1, 10},
                                         {24 * hour, 10},
                                         {24 * hour + 1, 30},
                                         {48 * hour + 1, 50},
                                         {240 * hour, 100}}) {
    const LateRuling ruling = late_ruling(
        rubric.late, {.id = "ann", .origin = {.handed_in = HandInTime{24 * hour + seconds, true}}});
    EXPECT_EQ(ruling.penalty, 100 * percent) << seconds;
    EXPECT_TRUE(percent == 0 || ruling.of_maximum);
  }
  const Score score = rubric.scheme.score(std::vector(rubric.checks.size(), Standing::earned));
  EXPECT_EQ(points_text(score.regular.earned), "100");
  EXPECT_EQ(points_text(score.extra_credit.earned), "10");
}

}  // namespace
}  // namespace grading::geometry
