#include <gmock/gmock.h>

#include <random>

#include "grading/screen/finding.hpp"
#include "grading/screen/lcd.hpp"
#include "grading/screen/numbers.hpp"
#include "grading/screen/scenes.hpp"
#include "io/files.hpp"

namespace grading::screen {
namespace {

constexpr sim::Colour red = 0xF80000;
constexpr sim::Colour white = 0xFFFFFF;

Screen showing(std::vector<Thing> things) {
  Screen screen{.size = {400, 300}, .things = std::move(things)};
  screen.text = text_of(screen.things);
  return screen;
}

Thing label(int x, int y, const std::string& text, std::string kind = "text") {
  return {std::move(kind), x, y, 8 * static_cast<int>(text.size()), 16, {}, text};
}

TEST(ScreenNumbers, AreReadAfterBesideOrBeneathTheirLabel) {
  for (const auto& things : std::vector<std::vector<Thing>>{
           {label(0, 0, "SCORE = 1,200")},
           {label(0, 0, "High score: 9  Score: 01200")},
           {label(0, 0, "Score:"), label(70, 2, "1200"), label(0, 20, "Level 3")},
           {label(0, 0, "Score"), label(100, 0, "Lives"), label(4, 20, "1200"),
            label(99, 20, "3")}}) {
    EXPECT_EQ(number_after(showing(things), "Score").value, 1200) << showing(things).text;
  }
}

TEST(ScreenNumbers, AreNotGuessedAt) {
  for (const auto& things :
       std::vector<std::vector<Thing>>{{label(0, 0, "Best score: 5")},
                                       {label(0, 0, "Score: 1.5")},
                                       {label(0, 0, "Score"), label(0, 18, "1. Play")},
                                       {label(0, 0, "Score: 1"), label(0, 90, "Score: 2")}}) {
    EXPECT_EQ(number_after(showing(things), "Score").value, std::nullopt) << showing(things).text;
  }
}

TEST(ScreenThings, AreFoundByColourKindOutlineAndPlace) {
  const Screen screen = showing({{"shape", 5, 5, 4, 20, red},
                                 {"shape", 90, 5, 4, 20, 0xB01010},
                                 {"shape", 50, 9, 4, 4, red},
                                 {"text", 0, 40, 40, 16, red, "Red"}});
  const auto columns = [&](std::string_view what) {
    std::vector<int> found;
    for (const Thing& thing : find(screen, sim::parse_description(what))) found.push_back(thing.x);
    return found;
  };
  EXPECT_THAT(columns("red"), testing::ElementsAre(5, 90, 50));
  EXPECT_THAT(columns("rightmost tall red"), testing::ElementsAre(90));
  EXPECT_THAT(columns("red text"), testing::ElementsAre(0));
  EXPECT_THAT(columns("everything"), testing::SizeIs(4));
  EXPECT_THAT(columns("green"), testing::IsEmpty());
}

TEST(ScreenThings, ALabelIsAButtonsBeforeItIsAHeadingsAndIsNeverPartOfAWord) {
  const Screen screen = showing({label(0, 0, "Start game", "button"), label(0, 30, "Start"),
                                 label(0, 60, "Restart", "button")});
  EXPECT_EQ(find_label(screen, "start")->y, 0);
  EXPECT_EQ(find_label(showing({label(0, 60, "Restart", "button")}), "Start"), nullptr);
}

TEST(ScreenThings, ATileHasTheColourOfWhatItShowsAndNotOfTheBoardAroundThat) {
  const auto colour_of = [](sim::Colour ground, sim::Colour figure, int pixels) {
    scene::Look tile{.width = 10, .pixels = std::vector(100, 0xFF000000 | ground)};
    std::fill_n(tile.pixels.begin() + 30, pixels, 0xFF000000 | figure);
    const scene::Node node{.look = std::make_shared<scene::Look>(tile), .width = 10, .height = 10};
    return screen_of_window({.size = {50, 50}, .nodes = {node}}).things.at(0).colour;
  };
  EXPECT_EQ(colour_of(0x202020, red, 30), red);
  EXPECT_EQ(colour_of(0x202020, red, 5), 0x202020);
  EXPECT_EQ(colour_of(red, 0x202020, 30), red);
}

// A font that is not there would hide one that is.
TEST(Fonts, AreNotFoundInNoise) {
  std::mt19937 chance(1);  // NOLINT(cert-msc32-c,cert-msc51-cpp)
  for (int trial = 0; trial < 100; ++trial) {
    std::string image(200, '\0');
    while (image.size() < 2'500) image += static_cast<char>(chance() % 3 == 0 ? 0 : chance());
    ASSERT_THAT(find_fonts(image), testing::IsEmpty()) << trial;
  }
}

class LcdScreen : public testing::Test {
 protected:
  void draw(std::string_view text, sim::Point corner, const Font& font) {
    for (const char letter : text) {
      const auto glyph = std::ranges::find(font.glyphs, letter, &Glyph::letter);
      for (int y = 0; glyph != font.glyphs.end() && y < font.height; ++y) {
        for (int x = 0; x < font.advance; ++x) {
          if (glyph->rows[y] >> x & 1) at(corner + sim::Point{x, y}) = white;
        }
      }
      corner.x += font.advance;
    }
  }
  sim::Colour& at(sim::Point point) { return picture.pixels[point.y * picture.width + point.x]; }
  Screen read(const std::vector<Font>& with) const {
    return screen_of_lcd(std::make_shared<const sim::Picture>(picture), with);
  }

  const std::vector<Font> fonts = fonts_in_file(
      '{' + io::read_file(PLAYGRADE_SOURCE_DIR "/examples/pong/solution/src/font.inc", 1 << 16) +
      '}');
  sim::Picture picture{160, 80, std::vector<sim::Colour>(160 * 80)};
};

TEST_F(LcdScreen, TextIsReadAtAnySizeAndTheRestIsShapes) {
  draw("SCORE: 1075", {3, 2}, fonts.at(0));
  draw("GO", {40, 30}, fonts.at(2));
  for (int y = 50; y < 70; ++y) at({150, y}) = at({151, y}) = red;
  const Screen screen = read(fonts);
  EXPECT_EQ(screen.text, "SCORE: 1075\nGO");
  EXPECT_THAT(find(screen, sim::parse_description("shape")),
              testing::ElementsAre(Thing{"shape", 150, 50, 2, 20, red}));
}

TEST_F(LcdScreen, ANumberWithADamagedDigitIsNotRead) {
  draw("SCORE 18", {3, 2}, fonts.at(0));
  EXPECT_EQ(number_after(read(fonts), "Score").value, 18);
  at({3 + 7 * fonts[0].advance + 2, 5}) = 0;
  EXPECT_EQ(number_after(read(fonts), "Score").value, std::nullopt);
}

TEST_F(LcdScreen, ASheetOfGlyphsIsAFont) {
  const std::vector<Font> sheet = fonts_in_file(
      "0 1 7\r\n### .#. ###\r\n#.# ##. ..#\r\n#.# .#. .#.\r\n#.# .#. .#.\r\n### ### .#.");
  draw("710", {20, 20}, sheet.at(1));
  EXPECT_EQ(read(sheet).text, "710");
  EXPECT_EQ(read(fonts).text, "");
  EXPECT_THAT(read(fonts).unread, testing::Not(testing::IsEmpty()));
}

}  // namespace
}  // namespace grading::screen
