#include <gtest/gtest.h>

#include "grading/assignments/wheel/assignment.hpp"
#include "grading/assignments/wheel/reader/palette.hpp"
#include "grading/builds/tests/needs_wpf.hpp"
#include "grading/checks/tests/harness/harness.hpp"

namespace grading::wheel {
namespace {

constexpr const char* carousel = PLAYGRADE_SOURCE_DIR "/grading/assignments/wheel/tests/wpf_game";
constexpr const char* turn_face = "Face.RenderTransform = new RotateTransform(-angle);";
constexpr const char* say_game_over = "if (over) Banner.Text = \"Game Over\";";
constexpr const char* await_turning = "if (!motor.IsEnabled) return;";
constexpr const char* refill = "money = 1000; over = false;";

TEST(WheelWindow, EachFaultFailsItsOwnCheckAndOtherStylesPass) {
  NEEDS_WPF();
  const std::vector<std::string> all{"colours", "payouts", "game-over", "no-more-spins", "restart"};
  expect_variants_of(
      definition(), carousel,
      {
          {"poor", "start-money", "DrawSectors(0);", "DrawSectors(0); money = 500;"},
          {"never-spins", "spin", "motor.Start();", ""},
          {"never-stops", "stop", "friction = 0.8;", "", all},
          {"no-green",
           "colours",
           "paints[index]",
           "index == 2 ? Brushes.Gold : paints[index]",
           {"payouts"}},
          {"pays-for-the-opposite-sector", "payouts", "(int)(angle / 72)",
           "(int)((angle + 180) % 360 / 72)"},
          {"stop-pays-again", "pays-once", await_turning,
           "if (!motor.IsEnabled) { if (!over) Pay(); return; }"},
          {"says-nothing", "game-over", say_game_over, ""},
          {"spins-when-over", "no-more-spins", "motor.IsEnabled || over", "motor.IsEnabled"},
          {"restart-keeps-the-debt", "restart", refill, "over = false;"},
          {"restart-refills-only-the-label", "restart", refill,
           "int old = money; money = 1000; over = false; Dispatcher.InvokeAsync(() => money = "
           "old);"},

          {"a-picture-in-german-with-a-dialog", "", "DrawSectors(0);",
           "DrawSectors(0); DrawPicture(); First.Content = \"Los\"; Second.Content = \"Schluss\"; "
           "Banner.Visibility = Visibility.Hidden; motor.Tick += (s, e) => { if (over) "
           "MessageBox.Show(\"Game Over\"); };"},
          {"numbered-buttons-in-spanish", "", "DrawSectors(0);",
           R"(DrawSectors(0); First.Name = "button1"; Second.Name = "button2"; )"
           R"(Third.Name = "button3"; First.Content = "Girar"; Second.Content = "Parar"; )"
           R"(Third.Content = "Otra vez";)"},
          {"a-needle", "", turn_face, "DrawNeedle();"},
          {"drawn-anew-with-debts-in-brackets", "", turn_face,
           "DrawSectors(-angle); format = \"$#,0.00;($#,0.00)\";"},
      },
      {}, Scope::own_check);
}

TEST(WheelPalette, NamesTheColoursThatStudentsUse) {
  for (const auto& [colour, name] : std::vector<std::pair<sim::Colour, std::string_view>>{
           {0xFF0000, "red"},   {0xDC143C, "red"},    {0xCD5C5C, "red"},    {0xE74C3C, "red"},
           {0xFF6347, "red"},   {0x0000FF, "blue"},   {0xB0C4DE, "blue"},   {0xADD8E6, "blue"},
           {0x000080, "blue"},  {0x008000, "green"},  {0x7FFFD4, "green"},  {0x2ECC71, "green"},
           {0x808080, "grey"},  {0xD3D3D3, "grey"},   {0x708090, "grey"},   {0x95A5A6, "grey"},
           {0xFF9A9E, "red"},   {0xFFADAD, "red"},    {0xFFB6C1, "pink"},   {0xFFE4E1, "pink"},
           {0xFFC0CB, "pink"},  {0xFFA500, "orange"}, {0xFFD700, "yellow"}, {0x800080, "purple"},
           {0x8B4513, "brown"}, {0x00FFFF, "cyan"},   {0x000000, "black"},  {0xFFFFFF, "white"}}) {
    EXPECT_EQ(family_of(colour), name) << std::hex << colour;
  }
}

TEST(WheelPalette, LeavesOutThinLinesAndTellsShadesApart) {
  Ring ring;
  for (const sim::Colour colour : {0x87CEEB, 0x0000FF, 0xFF0000, 0x111111}) {
    ring.insert(ring.end(), 44, colour);
    ring.emplace_back(0xFFFFFF);
  }
  const Palette palette(ring);
  EXPECT_EQ(palette.shades().size(), 4U);
  EXPECT_EQ(palette.name_of(0x0000F0), "blue");
  EXPECT_EQ(palette.name_of(0x87CEEB), "blue 2");
  EXPECT_TRUE(palette.has_rival_for("blue"));
  EXPECT_TRUE(palette.has_rival_for("grey")) << "black may be meant";
  EXPECT_FALSE(palette.has_rival_for("red"));
  EXPECT_FALSE(palette.has_rival_for("green"));
}

}  // namespace
}  // namespace grading::wheel
