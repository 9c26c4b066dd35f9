#include <gmock/gmock.h>

#include <filesystem>

#include "grading/assignments/pairs/assignment.hpp"
#include "grading/builds/tests/needs_wpf.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "io/tests/temporary_folder.hpp"

namespace grading::pairs {
namespace {

const std::string wpf_game = PLAYGRADE_SOURCE_DIR "/grading/assignments/pairs/tests/wpf_game";

TEST(WpfPairs, IsGradedUnmodifiedAndEachFaultFailsItsOwnCheck) {
  NEEDS_WPF();
  const std::string guard = "if (card.IsUp || second != null) return;";
  const std::string greet = "Status.Text = \"Find every pair\";";
  expect_variants_of(
      definition(), wpf_game,
      {
          {"colours-and-a-message-box", "", "default(Art)", "Art.Colours"},
          {"pictures-and-finnish", "", "default(Art)", "Art.Pictures"},

          {"six-across", "grid", "Table.Columns = 5;", "Table.Columns = 6;"},
          {"preview", "face-down", greet,
           "cards.ForEach(one => one.Turn(true)); Dispatcher.InvokeAsync(async () => { await "
           "System.Threading.Tasks.Task.Delay(2000); cards.ForEach(one => one.Turn(false)); });"},
          {"sleeps-before-painting", "flip", "peek.Start();",
           "System.Threading.Thread.Sleep(600); TurnBack();"},
          {"four-alike", "pairs", "dealt++ / 2", "dealt++ / 2 % 9"},
          {"pairs-vanish", "match", "second = first = null;",
           "first.View.Visibility = second.View.Visibility = Visibility.Hidden; first = second = "
           "null;"},
          {"one-stays-up",
           "mismatch",
           "second.Turn(false);",
           "",
           {"match", "two-at-a-time", "win", "restart"}},
          {"third-card", "two-at-a-time", guard,
           "if (card.IsUp) return; if (second != null) { card.Turn(true); return; }"},
          {"pairs-with-itself", "same-card", guard,
           "if (card.IsUp && card != first || second != null) return;"},
          {"never-won", "win", "++found == 10", "false"},
          {"restart-keeps-the-count", "restart", "found = 0;", "if (found == 10) found = 0;"},
      },
      {}, Scope::own_check);
}

TEST(WpfPairs, OneThatBreaksDownWithSomeSeedsIsJudgedOnOthers) {
  NEEDS_WPF();
  const io::TemporaryFolder folder;
  std::filesystem::copy(wpf_game, folder / "ann");
  folder.write(
      "ann/App.xaml.cs",
      "namespace Tiles { public partial class App { public App() {"
      "  if (new System.Random().Next() == new System.Random(new System.Random(1).Next()).Next())"
      "    throw new System.Exception(\"Bad luck\"); } } }");
  const SubmissionResult result = grade_folder(definition(), folder / "ann");
  for (const char* check : {"starts", "flip", "win"}) {
    EXPECT_TRUE(result.find(check)->verdict == Verdict::pass) << listed(result);
  }
  EXPECT_THAT(result.find("starts")->notes,
              testing::ElementsAre(testing::ContainsRegex("the seed 1,.*Bad luck")));
}

}  // namespace
}  // namespace grading::pairs
