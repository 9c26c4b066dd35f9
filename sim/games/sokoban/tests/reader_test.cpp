#include <gtest/gtest.h>

#include "sim/core/error.hpp"
#include "sim/core/tests/helpers.hpp"
#include "sim/games/sokoban/catalogue.hpp"
#include "sim/games/sokoban/reader/level_file.hpp"
#include "sim/games/sokoban/tests/samples.hpp"

namespace sim::sokoban {
namespace {

constexpr std::string_view tidy = "-####\n##-.#\n#@$*#\n#####\n";

std::string board_in(std::string_view file) {
  const std::vector<FileLevel> levels = read_levels(file, "f");
  return levels.size() == 1 ? levels[0].fault + board_text(levels[0].puzzle) : "several";
}

// Each X stands for a board.
std::string titles_in(std::string_view layout) {
  std::string file;
  for (const char character : layout) {
    file += character == 'X' ? "#####\n#@$.#\n#####" : std::string(1, character);
  }
  std::string titles;
  for (const FileLevel& level : read_levels(file, "f")) titles += level.title + "|";
  return titles;
}

std::string error_in(std::string_view file, int number = 1) {
  return refusal([&] { read_level(file, "f", number); });
}

TEST(SokobanReader, ReadsABoardHoweverItIsSpelled) {
  const char* const xml =
      "<?xml version='1.0'?><SokobanLevels><LevelCollection><Level Id='a'><L> ####</L>"
      "<L>## .#</L><L>#@$*#</L><L>#####</L></Level></LevelCollection></SokobanLevels>";
  for (const std::string_view file : {
           " ####\n## .#\n#@$*#\n#####",
           "_####\r\n##_.#\r\n#pbB#\r\n#####\r\n",
           "\xEF\xBB\xBF ####\r## .#\r#@$*#\r#####\r",
           "-4#|2#-.#|#@$*#|5#",
           "-2(2#)|\n##-.#|#@$*#|\n5#|",
           "\t ####  \n\t## .#\n\t#@$*# ; start here\n\t#####\n\n\n",
           "\xC2\xA0####\n##\xC2\xA0.#\n#@$*#\n#####",
           "########\n\n12.\n ####\n## .#\n#@$*#\n#####\n--------\n\n*****\n\nSolution\nuR2l",
           xml,
       }) {
    EXPECT_EQ(board_in(file), tidy) << file;
  }
}

TEST(SokobanReader, KeepsAllTheFloorOfABoardWithNoOuterWall) {
  EXPECT_EQ(board_in("@$."), "@$.\n");
  EXPECT_EQ(board_in(" $ .\n@"), "-$-.\n@---\n");
  EXPECT_EQ(board_in("  ----  \n  -@$.\n  ----"), "----\n-@$.\n----\n");
  EXPECT_EQ(board_in("    \n @  \n    \n $. \n    \n"), "----\n-@--\n----\n-$.-\n----\n");
}

TEST(SokobanReader, FindsTitlesBeforeTheirBoards) {
  EXPECT_EQ(titles_in("; Set\n\n; By: me\n;\n; 1\n\nX\n\n; 2 'Two'\n\nX"), "1|2 'Two'|");
  EXPECT_EQ(titles_in("One\nX\nnote\n\nTwo\nAuthor: me\nX\n\nSolution\nR"), "One|Two|");
  EXPECT_EQ(titles_in(";a\nX\n;b\nX"), "a|b|");
  EXPECT_EQ(titles_in("Level 1\n'Duh'\nX\n\nLevel 2: Up\nX"), "Level 1 'Duh'|Level 2: Up|");
  EXPECT_EQ(titles_in("Title: a\nX\n\nTitle: b\nX"), "a|b|");
  EXPECT_EQ(titles_in("Title: a\n\nX\n\nTitle: b\n\nX\n"), "a|b|");
  EXPECT_EQ(titles_in("# First\nX\n\n#2\nX"), "First|#2|");
}

TEST(SokobanReader, FindsTitlesAfterTheirBoards) {
  EXPECT_EQ(titles_in("Title: Set\n\nX\nTitle: a\nAuthor: me\n\nX\nTITLE: b"), "a|b|");
  EXPECT_EQ(titles_in("1\n\nX\n\nTitle: a\n\n2\n\nX\n\nTitle: b"), "a|b|");
  EXPECT_EQ(titles_in("X\n; a\n\nX\n; b"), "a|b|");
  EXPECT_EQ(titles_in("; My set\n\nX\n\n; 7\n\nX\n\n; 8\n"), "7|8|");
}

TEST(SokobanReader, NumbersLevelsThatHaveNoTitle) {
  EXPECT_EQ(titles_in(":: remark\nX\n\nX\n\nSolution\nR\n\nX"), "Level 1|Level 2|Level 3|");
}

TEST(SokobanReader, ReportsABadLevelWithItsTitleAndLineAndReadsOn) {
  const std::string file =
      "; a\n#-$.#\n\n; b\n#@$.@#\n\n; c\n#@$$.#\n\n; d\n####\n#@x#\n#$.#\n\n; e\n#@.#\n\n"
      "; f\n#@$..#\n";
  EXPECT_EQ(error_in(file, 1), "f:2: level 1 'a' has no player");
  EXPECT_EQ(error_in(file, 2), "f:5: level 2 'b' has 2 players");
  EXPECT_EQ(error_in(file, 3), "f:8: level 3 'c' has more boxes (2) than targets (1)");
  EXPECT_TRUE(error_in(file, 4).starts_with("f:12: level 4 'd' has 'x', which is not a square"));
  EXPECT_EQ(error_in(file, 5), "f:16: level 5 'e' has no box");
  EXPECT_EQ(read_level(file, "f", 6), (Level{"f", "#@$..#\n"}));
  EXPECT_TRUE(error_in("-@$.-\n--o--").starts_with("f:2: level 1 'Level 1' has 'o'"));
  EXPECT_EQ(error_in(file, 7), "f: there is no level 7; choose from 1 to 6");
}

TEST(SokobanReader, GivesLinesInXml) {
  EXPECT_EQ(error_in("<SokobanLevels>\n<LevelCollection>\n<Level Id='A &amp; B'>\n<L>#$.#</L>"
                     "</Level></LevelCollection></SokobanLevels>"),
            "f:4: level 1 'A & B' has no player");
  EXPECT_TRUE(error_in("<?xml version='1.0'?>\n<a>\n</b>").starts_with("f:3: this is not well-"));
}

TEST(SokobanReader, RefusesWhatIsNoLevelOrPastItsLimits) {
  EXPECT_TRUE(error_in("").starts_with("f: no Sokoban level found"));
  EXPECT_TRUE(error_in("Dear TA,\n...\n").starts_with("f: no Sokoban level found"));
  EXPECT_EQ(error_in(std::string("\x7F"
                                 "ELF\0\0\0",
                                 7)),
            "f: this is not a text file");
  EXPECT_EQ(error_in("999(999(999(999#)))@$."), "f:1: level 1 'Level 1' is larger than 100x100");
  EXPECT_EQ(error_in(std::string(most_level_file_bytes + 1, '#')),
            "f: larger than 16 MiB; split the file");
  std::string many;
  for (int i = 0; i < 600; ++i) many += "39000#\n";
  EXPECT_EQ(error_in(many), "f:257: more than 10000000 squares; split the file");
}

TEST(SokobanReader, ReadsPublicCollections) {
  if (public_file("Microban.txt").empty()) GTEST_SKIP() << no_public_files;
  const auto read = [](const char* name) { return read_levels(public_file(name), name); };
  const std::vector<FileLevel> text = read("Microban.txt");
  const std::vector<FileLevel> xml = read("microban.slc");
  ASSERT_EQ(text.size(), 155U);
  ASSERT_EQ(xml.size(), 155U);
  for (std::size_t i = 0; i < text.size(); ++i) {
    EXPECT_EQ(board_text(text[i].puzzle), board_text(xml[i].puzzle)) << i;
    EXPECT_TRUE(text[i].title.starts_with(std::to_string(i + 1))) << text[i].title;
  }
  EXPECT_EQ(read("Microban_II.txt").size(), 135U);
  EXPECT_EQ(read("YASGen.sok").at(1).title, "YASGen 2");
  EXPECT_EQ(read("jsoko_title_test.sok").at(3).title, "#50 (3)");
  EXPECT_EQ(read("jsoko_Parsing.sok").at(6).puzzle.boxes.size(), 6U);
}

}  // namespace
}  // namespace sim::sokoban
