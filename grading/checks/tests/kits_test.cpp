#include <gmock/gmock.h>

#include <filesystem>

#include "grading/assignments/pairs/assignment.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/hosts/protocol/protocol_program.hpp"
#include "grading/sandbox/process.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/games.hpp"

namespace grading {
namespace {

using testing::StartsWith;

// Two programs that show all that their kits give them.
constexpr std::string_view csharp_probe = R"(
using System;
using System.Diagnostics;
using Playgrade;
class Timer {} class Path {}  // Names that the kit uses too.
class Probe : IGame {
  static readonly Random random = new SeededRandom();
  readonly int roll = random.Next(1000000);
  readonly VirtualTimer timer = new VirtualTimer { Interval = TimeSpan.FromMilliseconds(25) };
  int fired, presses, held, x;
  string text = "";
  Probe() { timer.Tick += (s, e) => fired++; timer.Start(); Later(); }
  async void Later() { await Kit.Delay(50); if (Kit.NowMs != 50) throw new Exception("late"); }
  public void Step(TickInput input) {
    Console.Write("debug {");
    Trace.Write("");
    if (input.Pressed("left")) presses++;
    if (input.Held("left")) held++;
    if (input.Clicked) x += input.ClickX;
    text += input.Text + input.Data;
  }
  public void Observe(Observation seen) {
    seen.Set("roll", roll).Set("fired", fired).Set("presses", presses).Set("held", held)
        .Set("text", text).Set("level", Kit.Level).Set("fuse", Kit.Setting("fuse_ms", 9))
        .Set("now", Kit.NowMs).Set("flag", true).Set("half", -2.6f);
    seen.Add(1, "wall", 1, 2, 3, 4);
    seen.Add(2, "player", x, 0, 1, 1).Set("big", x != 0);
  }
  static void Main() {
    System.Threading.Thread.CurrentThread.CurrentCulture = new System.Globalization.CultureInfo("sv-SE");
    Kit.Serve(() => new Probe(), new[] { "level", "fuse_ms" }, true);
  }
})";
constexpr std::string_view cpp_probe = R"(
#include "playgrade.hpp"
struct Probe : playgrade::Game {
  int roll = playgrade::Random().below(1000000) + std::rand() % 1000;
  playgrade::Timer timer;
  int fired = 0, presses = 0, held = 0, x = 0;
  std::string text;
  Probe() { timer.start(25, [this] { ++fired; }); }
  void step(const playgrade::Input& input) override {
    std::printf("debug {");
    presses += input.pressed("left");
    held += input.held("left");
    if (input.clicked) x += input.click_x;
    text += input.text + input.data;
  }
  void observe(playgrade::Observation& seen) const override {
    seen.set("roll", roll).set("fired", fired).set("presses", presses).set("held", held)
        .set("text", text).set("level", playgrade::level()).set("fuse", playgrade::setting("fuse_ms", 9))
        .set("now", playgrade::now_ms()).set("flag", true).set("half", -2.6f);
    seen.add(1, "wall", 1, 2, 3, 4);
    seen.add(2, "player", x, 0, 1, 1).set("big", x != 0);
  }
};
int main() { return playgrade::is_grading() ? playgrade::serve<Probe>({"level", "fuse_ms"}, true) : 1; }
)";

void expect_kit_works(std::string_view file, std::string_view source) {
  const io::TemporaryFolder folder;
  const Prepared prepared = prepare(submission_at(folder.write(file, source)), {});
  ASSERT_TRUE(prepared.launch) << prepared.build.message;
  const sim::GameInfo& game = sim::find_game("bomberman");
  const protocol::ProtocolProgram program(game, prepared.launch);
  Lab lab(program, 30);
  const std::int64_t roll = lab.start(~0ULL).now().fields.number("roll");
  EXPECT_NE(lab.start(2).now().fields.number("roll"), roll);
  EXPECT_EQ(lab.start(2).now().fields.number("fuse"), 9);

  sim::Setup setup = game.setup(~0ULL);
  setup.settings.set("fuse_ms", 500);
  setup.level = sim::Level{.text = "#\n\"@\\"};
  Play play = lab.start(setup);
  play.hold("left", 70);
  play.advance({.click = sim::Point{-12, 3}, .text = "é猫😀", .data = "\t\x01\""}, 3);
  const sim::Fields& fields = play.now().fields;
  const std::vector<sim::Field> wanted{{"roll", roll},
                                       {"fired", 4},
                                       {"presses", 1},
                                       {"held", 7},
                                       {"now", 100},
                                       {"fuse", 500},
                                       {"flag", true},
                                       {"half", -3},
                                       {"level", setup.level->text},
                                       {"text", std::string("é猫😀\t\x01\"")}};
  EXPECT_EQ(fields.size(), wanted.size());
  for (const auto& [name, value] : wanted) {
    EXPECT_TRUE(fields.find(name) && *fields.find(name) == value) << name;
  }
  ASSERT_EQ(play.now().entities.size(), 2);
  EXPECT_EQ(play.now().entities[0], (sim::Entity{1, "wall", {1, 2}, {3, 4}}));
  EXPECT_EQ(play.now().entities[1].position.x, -12);
  EXPECT_TRUE(play.now().entities[1].attributes.flag("big"));
}

TEST(Kits, TheCSharpOneCarriesInputTimeChanceAndStaging) {
  expect_kit_works("Probe.cs", csharp_probe);
}

TEST(Kits, TheCppOneCarriesInputTimeChanceAndStaging) {
  expect_kit_works("probe.cpp", cpp_probe);
}

// Plays the example as a hasty person would, and records that as its window would.
constexpr std::string_view player = R"(
using System;
using System.Linq;
using Playgrade;
using FruitPairs;
class Player : IGame {
  readonly Memory game = new Memory();
  readonly Random random = new SeededRandom();
  readonly VirtualTimer hand = new VirtualTimer();
  int clicks, last;
  Player() {
    Kit.Record("pairs", new Grading(game).Observe);
    hand.Interval = TimeSpan.FromSeconds(1);
    hand.Tick += (s, e) => Act();
    hand.Start();
  }
  void Act() {
    hand.Interval = TimeSpan.FromMilliseconds(random.Next(10) == 0 ? 3500 : random.Next(1, 900));
    if (++clicks % 400 == 30 || game.Won) { Kit.RecordClick("restart"); game.Restart(); return; }
    int partner = Enumerable.Range(0, 20).First(i => i != last && game.Cards[i].Fruit == game.Cards[last].Fruit);
    int luck = random.Next(8);
    last = luck == 0 ? last : luck < 3 ? partner : random.Next(20);
    Kit.RecordClick(last);
    game.Choose(last);
  }
  public void Step(TickInput input) {}
  public void Observe(Observation seen) {}
  static void Main() {
    Kit.Serve(() => new Player());
    Console.Write("\nTRACE" + System.IO.File.ReadAllText("pairs-1.trace"));
  }
})";

TEST(Kits, ATraceOfHastyPlayIsGradedByTheSameRulesAndLabelled) {
  const std::string example = example_folder(pairs::definition());
  const io::TemporaryFolder folder;
  for (const std::string name : {"Memory.cs", "Grading.cs"}) {
    const std::string code = io::read_file(std::filesystem::path(example) / name, 1 << 20);
    const std::size_t main = code.find("#if PLAYGRADE");
    folder.write("player/" + name, main == std::string::npos ? code : code.substr(0, main) + "}}");
  }
  folder.write("player/Player.cs", player);
  const Build build = prepare(submission_at(folder / "player"), {}).build;
  ASSERT_EQ(build.result, Build::Result::built) << build.message;
  const Completed played = run_sandboxed(
      build.job, "{\"do\":\"start\",\"seed\":5}\n{\"do\":\"step\",\"ticks\":40000}\n");
  ASSERT_TRUE(played.ending.succeeded()) << played.errors;
  std::string trace = played.output.substr(played.output.find("TRACE") + 5);

  folder.write("ann/Window.cs", "using System.Windows;\n");
  folder.write("ann/pairs-1.trace", trace);
  const SubmissionResult result = grade_folder(pairs::definition(), folder / "ann");
  for (const Rule& rule : pairs::definition().rules) {
    if (!rule.scenario) continue;
    const CheckResult& check = *result.find(rule.check.id);
    EXPECT_EQ(check.verdict, Verdict::pass) << check.id << ": " << check.message;
    EXPECT_THAT(check.message, StartsWith("Self-reported: "));
    EXPECT_TRUE(check.measured.flag("self_reported"));
    EXPECT_TRUE(check.replay);
  }

  for (std::size_t at = 0; (at = trace.find("\"fig\"", at)) != std::string::npos;) {
    trace.replace(at, 5, "\"pear\"");
  }
  folder.write("ann/pairs-1.trace", trace);
  EXPECT_EQ(grade_folder(pairs::definition(), folder / "ann").find("pairs")->message,
            "Self-reported: A third card shows 'pear'.");
}

TEST(Kits, AProgramThatIgnoresTheSeedIsGradedWithANote) {
  const SubmissionResult result = grade_changed_example(pairs::definition(), "new SeededRandom()",
                                                        "new Random(Guid.NewGuid().GetHashCode())");
  EXPECT_FALSE(result.find("starts")->measured.flag("repeats", true));
  EXPECT_THAT(result.find("starts")->notes,
              testing::ElementsAre(StartsWith("The program does not repeat")));
  EXPECT_EQ(result.score.regular.earned, 7500) << listed(result);
}

TEST(Kits, WhatAProgramOnTheRealClockSeemsToGetWrongIsForAPerson) {
  const SubmissionResult result = grade_changed_example(
      pairs::definition(), "peek.Start();",
      "System.Threading.Tasks.Task.Delay(3600000).ContinueWith(t => TurnBack());");
  EXPECT_EQ(std::ranges::count(result.checks, Verdict::fail, &CheckResult::verdict), 0);
  EXPECT_EQ(result.find("mismatch")->verdict, Verdict::review);
  EXPECT_THAT(result.find("mismatch")->message,
              testing::HasSubstr("But this may be wrong. example/Memory.cs:61 uses Task.Delay"));
  EXPECT_EQ(result.find("flip")->verdict, Verdict::pass);
}

}  // namespace
}  // namespace grading
