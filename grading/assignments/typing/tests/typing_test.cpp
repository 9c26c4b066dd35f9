#include <gtest/gtest.h>

#include "grading/assignments/typing/assignment.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::typing {
namespace {

TEST(Typing, TheExamplePassesAndEachFaultFailsItsOwnCheck) {
  const std::string due = "++beats % 35 == 0";
  const std::string matches = "drop.Word == text.Trim()";
  const std::string remove = "Drops.Remove(alike.OrderBy(drop => drop.Top).Last());";
  const std::string charge = "Lives -= landed;";
  const std::string edit = "box += input.Text;";
  const std::string enter = "input.Pressed(\"enter\")";
  expect_example_and_variants(
      definition(),
      {
          {"dead-button", "start-button", "clock.Start();", ""},
          {"hangs-in-the-air",
           "fall",
           "falling.Top += falling.Speed;",
           "falling.Top = 10;",
           {"typo", "destroy", "lowest-first"}},
          {"dries-up", "keep-coming", due, due + " && made < 15", {"lowest-first"}},
          {"never-destroys", "destroy", remove, ""},
          {"only-the-lowest-counts", "destroy", matches,
           matches + " && drop.Top == Drops.Max(one => one.Top)"},
          {"typing-costs-a-life", "destroy", "Score++;", "Lives--;", {"typo"}},
          {"three-letters-do", "typo", matches,
           matches + " || (text.Length > 3 && !Weather.Contains(text) && "
                     "drop.Word.StartsWith(text.Remove(3)))"},
          {"takes-the-highest", "lowest-first", remove,
           "Drops.Remove(alike.OrderBy(drop => drop.Top).First());"},
          {"takes-them-all", "lowest-first", remove, "Drops.RemoveAll(alike.Contains);"},
          {"takes-any", "lowest-first", remove, "Drops.Remove(alike[random.Next(alike.Count)]);"},
          {"costs-nothing", "lose-life", charge, "", {"game-over"}},
          {"costs-two", "lose-life", charge, "Lives -= 2 * landed;"},
          {"only-the-first-costs",
           "lose-life",
           charge,
           "if (Lives == 5) Lives -= landed;",
           {"game-over"}},
          {"never-over", "game-over", "Lives <= 0", "false"},
          {"no-window", "wpf", "MainWindow.cs", ""},
          {"no-project", "project", "Downpour.csproj", ""},
          {"docx", "readme", "readme.doc", "readme.docx"},

          {"needs-no-enter", "", edit,
           edit + " int had = storm.Score; storm.Submit(box); if (storm.Score > had) box = \"\";"},
          {"needs-a-space", "", enter, "input.Text == \" \""},
          {"ignores-case", "", matches, "drop.Word.ToLower() == text.Trim().ToLower()"},
          {"numbers-words-by-place", "", "shown.Number", "storm.Drops.IndexOf(shown)"},
          {"landing-clears-the-sky", "", charge, "if (landed > 0) { Lives--; Drops.Clear(); }"},
          {"counts-spare-lives", "", "Lives <= 0", "Lives < 0"},
          {"falls-in-jumps", "", "falling.Top += falling.Speed;",
           "if (beats % 20 == 0) falling.Top += 30;"},
      });
}

TEST(Typing, TheReferenceGamePasses) {
  expect_reference_passes(definition());
}

TEST(Typing, TheBotsOwnGamesBreakNoRule) {
  expect_bot_breaks_no_rule(definition(), 4, 60'000);
}

TEST(Typing, TheStarterStarts) {
  expect_starter_starts(definition());
}

}  // namespace
}  // namespace grading::typing
