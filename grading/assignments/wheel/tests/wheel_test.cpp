#include <gtest/gtest.h>

#include "grading/assignments/wheel/assignment.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::wheel {
namespace {

TEST(Wheel, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  const std::string stop_guard = "if (!Turning || Braking) return;";
  const std::string brake = "friction = 0.2 + 0.3 * random.NextDouble();";
  const std::string pay = "Money += UnderPointer.Amount;";
  const std::string broke = "Money <= 0";
  const std::string revive = "Over = false;\n            Money = purse;";
  expect_example_and_variants(
      definition(),
      {
          {"poor", "start-money", "Kit.Setting(\"start_money\", 1000)", "500"},
          {"never-spins", "spin", "motor.Start();", ""},
          {"never-stops",
           "stop",
           brake,
           "",
           {"colours", "payouts", "game-over", "no-more-spins", "restart"}},
          {"three-colours",
           "colours",
           "Prizes[(int)(Angle * Prizes.Length / 360)]",
           "Prizes[(int)(Angle / 120)]",
           {"payouts"}},
          {"mean-blue", "payouts", "new Prize(\"Blue\", 100)", "new Prize(\"Blue\", 50)"},
          {"pays-for-the-next-sector", "payouts", pay,
           "Money += Prizes[(Array.IndexOf(Prizes, UnderPointer) + 1) % 5].Amount;"},
          {"stop-pays-again", "pays-once", stop_guard,
           "if (!Turning && !Over) Pay(); " + stop_guard},
          {"double-stop-pays-twice", "pays-once", stop_guard,
           "if (Braking) { Action again = null; again = () => { if (!Turning) { Changed -= again; "
           "Pay(); } }; Changed += again; } " +
               stop_guard},
          {"plays-on-at-zero", "game-over", broke, "Money < 0"},
          {"over-too-soon", "game-over", broke, "Money <= 500"},
          {"spins-when-over", "no-more-spins", "Turning || Over", "Turning"},
          {"restart-keeps-the-debt", "restart", revive, "Over = false;"},
          {"restart-stays-over", "restart", revive, "Money = purse;"},
          {"no-window", "wpf", "MainWindow.cs", ""},
          {"no-project", "project", "Fairground.csproj", ""},
          {"docx", "readme", "readme.doc", "readme.docx"},

          {"stops-dead", "", brake, "motor.Stop(); Pay();"},
          {"long-run-on", "", brake, "friction = 0.03;"},
          {"lands-by-lot", "", brake, "Angle = random.Next(360); motor.Stop(); Pay();"},
          {"shows-no-debt", "", pay, "Money = Math.Max(0, Money + UnderPointer.Amount);"},
          {"gold-doubles", "", pay,
           "Money += UnderPointer.Colour == \"Gold\" ? Money : UnderPointer.Amount;"},
          {"stop-comes-late", "", "seen.Button(\"stop\", stall.Stop);",
           "seen.Button(\"stop\", stall.Stop, Kit.NowMs % 8000 > 6000);"},
          {"staged", "", "Kit.Serve(() => new Grading(), reusable: true);",
           "Kit.Serve(() => new Grading(), new[] { \"start_money\" }, true);"},
      },
      PLAYGRADE_SOURCE_DIR "/examples/wheel/rubric.toml");
}

// The shorter checks in examples/wheel do not look this far.
TEST(Wheel, AFaultThatOneLostGameDoesNotShowFailsToo) {
  expect_variants_of(
      definition(), example_folder(definition()),
      {{"plays-on-at-zero-beside-a-greater-loss", "game-over", "Money <= 0",
        "(Money -= UnderPointer.Colour == \"Gold\" ? 1450 : 0) < 0"},
       {.name = "pays-by-lot-and-can-still-be-lost",
        .fails = "payouts",
        .from = "Money += UnderPointer.Amount;",
        .to = "Money += Prizes[random.Next(5)].Amount;",
        .is_graded_whole = true},
       {"pays-twice-after-restart", "restart", "Money = purse;\n            Changed();",
        "Money = purse; motor.Tick += (s, e) => { if (!Turning && !Over) Pay(); };"}},
      {}, Scope::own_check);
}

TEST(Wheel, APhaseOfAnotherNameIsNamedAndFailsNothing) {
  const SubmissionResult result =
      grade_changed_example(definition(), "\"slowing\"", "\"stopping\"");
  EXPECT_EQ(result.score.regular.earned + result.score.regular.pending, result.score.regular.most);
  EXPECT_TRUE(result.find("payouts")->message.starts_with("The `phase` is 'stopping'"))
      << listed(result);
}

TEST(Wheel, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

TEST(Wheel, TheBotsOwnGamesBreakNoRule) {
  expect_bot_breaks_no_rule(definition(), 4, 60'000);
}

TEST(Wheel, TheStarterStarts) {
  expect_starter_starts(definition());
}

}  // namespace
}  // namespace grading::wheel
