#include <gtest/gtest.h>

#include "grading/assignments/typing/assignment.hpp"
#include "grading/assignments/typing/reader/sky.hpp"
#include "grading/builds/tests/needs_wpf.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::typing {
namespace {

constexpr const char* drizzle = PLAYGRADE_SOURCE_DIR "/grading/assignments/typing/tests/wpf_game";
constexpr const char* shoot_lowest =
    "Remove(takesOldest ? alike[0] : alike.OrderBy(Canvas.GetTop).Last());";

TEST(TypingWindow, EachFaultFailsItsOwnCheckAndOtherStylesPass) {
  NEEDS_WPF();
  expect_variants_of(
      definition(), drizzle,
      {
          {"dead-button", "start-button", "timer.Start();", ""},
          {"hangs-in-the-air",
           "fall",
           "Canvas.GetTop(drop) + (int)drop.Tag",
           "10",
           {"typo", "destroy", "lowest-first"}},
          {"dries-up",
           "keep-coming",
           "beats % period == 0",
           "beats % period == 0 && beats < 300",
           {"lowest-first"}},
          {"never-destroys", "destroy", shoot_lowest, ""},
          {"destroyed-words-still-land", "destroy", "Sky.Children.Remove(drop);",
           "Sky.Children.Remove(drop); if (Box.Text != \"\") { drop.Text = \"\"; period = 110; "
           "drops.Add(drop); }"},
          {"a-start-will-do", "typo", "one.Text == Box.Text",
           "Box.Text != \"\" && (one.Text == Box.Text || (!Weather.Contains(Box.Text) && "
           "one.Text.StartsWith(Box.Text)))"},
          {"takes-the-oldest-though-overtaken", "lowest-first", "Sky.Children.Add(drop);",
           "Sky.Children.Add(drop); drop.Tag = random.Next(1, 5); takesOldest = true;"},
          {"costs-two", "lose-life", "lives--;", "lives -= 2;"},
          {"goes-on-behind-game-over", "game-over", "timer.Stop();", ""},

          {"hearts-and-no-enter", "", "Left.Text = \"Lives: \" + lives;",
           "needsEnter = false; ShowHearts();"},
          {"icons-and-a-dialog-in-spanish", "", "InitializeComponent();",
           "InitializeComponent(); First.Content = \"Vamos\"; Left.Visibility = Banner.Visibility "
           "= "
           "Visibility.Collapsed; timer.Tick += (s, e) => Dispatcher.InvokeAsync(() => { "
           "ShowIcons(); if (lives == 0) MessageBox.Show(\"Se acabó\"); });"},
          {"a-bar", "", "Left.Text = \"Lives: \" + lives;", "ShowBar();"},
      },
      {}, Scope::own_check);
}

TEST(TypingSky, ARepeatThatHasNotFallenYetOutlastsTheWordBelowIt) {
  const auto look = std::make_shared<const scene::Look>(
      scene::Look{.role = scene::Look::Role::text, .text = "fog"});
  const auto word = [&](int id, int y) { return scene::Node{id, look, 100 * id, y, 30, 20}; };
  for (const int top : {0, -30}) {
    Sky sky;
    const auto show = [&](std::vector<scene::Node> nodes) {
      sky.look({.size = {600, 400}, .nodes = std::move(nodes)}, 10, "fog");
      return sky.words().size();
    };
    show({});
    show({word(1, 50)});
    EXPECT_EQ(show({word(1, 60), word(2, top)}), 2U);
    EXPECT_EQ(show({word(2, top)}), 1U);
    EXPECT_EQ(show({word(2, top + 2)}), 1U);
  }
}

}  // namespace
}  // namespace grading::typing
