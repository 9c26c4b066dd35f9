#include <gtest/gtest.h>

#include "grading/assignments/pairs/assignment.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::pairs {
namespace {

TEST(Pairs, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  const std::string ignored = "card.FaceUp || second != null";
  const std::string guard = "if (" + ignored + ") return;";
  const std::string turn_back = "first.FaceUp = second.FaceUp = false;";
  const std::string won = "found == Fruits.Length";
  const std::string forget = "first = second = null;";
  expect_example_and_variants(
      definition(),
      {
          {"ragged", "grid", "120 + index % across * 110", "120 + (index + index / 19) % 5 * 110"},
          {"preview", "face-down", "game.Cards[index]",
           "Kit.NowMs < 2000 ? new Card { FaceUp = true } : game.Cards[index]"},
          {"turns-the-next-card", "flip", "card.FaceUp = true;",
           "Cards[(index + 1) % 20].FaceUp = true;"},
          {"one-dead-card", "flip", ignored, ignored + " || index == 13"},
          {"second-never-shown", "flip", "peek.Start();", "TurnBack();"},
          {"four-apples", "pairs", "new Card { Fruit = fruit }",
           "new Card { Fruit = fruit == \"fig\" ? \"apple\" : fruit }"},
          {"match-turns-back", "match", "first.Fruit == card.Fruit", "false", {"win"}},
          {"matched-card-plays-again", "match", ignored, "card == first || second != null"},
          {"one-stays-up",
           "mismatch",
           turn_back,
           "first.FaceUp = false;",
           {"match", "two-at-a-time", "win"}},
          {"stuck", "mismatch", "peek.Start();", "", {"pairs", "match", "two-at-a-time", "win"}},
          {"third-card", "two-at-a-time", guard,
           "if (card.FaceUp) return; if (second != null) { card.FaceUp = true; return; }"},
          {"pairs-with-itself", "same-card", ignored,
           "(card.FaceUp && card != first) || second != null"},
          {"never-won", "win", won, "false"},
          {"won-early", "win", won, "found >= 9"},
          {"crash-at-the-win",
           "win",
           "found++;",
           "if (++found == 10) Cards[20].FaceUp = true;",
           {"restart"}},
          {"restart-only-when-won", "restart", forget, "if (!Won) return;"},
          {"restart-keeps-the-count", "restart", "found = 0;", "if (Won) found = 0;"},
          {"restart-keeps-the-choice", "restart", forget, ""},
          {"no-window", "wpf", "MainWindow.cs", ""},
          {"no-project", "project", "FruitPairs.csproj", ""},
          {"docx", "readme", "readme.doc", "readme.docx"},

          {"hides-at-the-next-click", "", guard,
           "peek.Interval = TimeSpan.FromHours(1); TurnBack(); if (card.FaceUp) return;"},
          {"slow-to-hide", "", "TimeSpan.FromMilliseconds(700)", "TimeSpan.FromSeconds(4)"},
          {"second-click-takes-it-back", "", guard,
           "if (card == first && second == null) { card.FaceUp = false; first = null; return; } " +
               guard},
      });
}

TEST(Pairs, AGameThatIsLostOnTimeFailsNothingForIgnoringClicks) {
  const SubmissionResult result =
      grade_changed_example(definition(), ".OnClick(() => game.Choose(index));",
                            ".OnClick(() => { if (Kit.NowMs < 9000) game.Choose(index); });"
                            "if (Kit.NowMs >= 9000) seen.Status = Outcome.Lost;");
  EXPECT_EQ(result.find("flip")->verdict, Verdict::pass) << listed(result);
  EXPECT_EQ(result.find("mismatch")->verdict, Verdict::pass) << listed(result);
  EXPECT_EQ(result.find("win")->verdict, Verdict::review) << listed(result);
}

TEST(Pairs, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

TEST(Pairs, TheStarterStarts) {
  expect_starter_starts(definition());
}

}  // namespace
}  // namespace grading::pairs
