// Every kind of file that people type gives the same result however an editor has saved it.
#include <gtest/gtest.h>

#include <algorithm>
#include <cctype>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using Files = std::vector<std::pair<std::string, std::string>>;

std::string replaced(std::string_view text, char old, std::string_view with) {
  std::string result;
  for (const char& letter : text) result += letter == old ? with : std::string_view(&letter, 1);
  return result;
}

// Of ASCII.
std::string utf16(std::string_view text, bool big_endian) {
  std::string bytes;
  for (const char letter : text) {
    bytes += big_endian ? std::string{'\0', letter} : std::string{letter, '\0'};
  }
  return bytes;
}

std::string upper_case(std::string text) {
  std::ranges::transform(text, text.begin(), [](char letter) { return std::toupper(letter); });
  return text;
}

Files as_editors_save(const std::string& text) {
  const std::string crlf = replaced(text, '\n', "\r\n");
  return {{"CRLF", crlf},
          {"CR", replaced(text, '\n', "\r")},
          {"BOM", "\xEF\xBB\xBF" + crlf},
          {"UTF-16LE", "\xFF\xFE" + utf16(crlf, false)},
          {"UTF-16BE", "\xFE\xFF" + utf16(text, true)},
          {"UTF-16LE with no BOM", utf16(text, false)},
          {"UTF-16BE with no BOM", utf16(crlf, true)},
          {"trailing blanks", replaced(text, '\n', " \t\n")},
          {"blank lines around", "\n\n" + text + "\n \n"},
          {"no last newline", text.substr(0, text.size() - 1)}};
}

// `command` reads `file`, which is `clean` and then each other form of it.
void expect_the_same(const std::string& command, const std::string& file, const std::string& clean,
                     Files others = {}) {
  const auto outcome_of = [&](const std::string& bytes) {
    const Playgrade playgrade;
    playgrade.folder.write("level", "#@ $.#\n");
    playgrade.folder.write("class/Ann.txt", "moves rr\n");
    playgrade.folder.write("goal.toml",
                           "assignment = 'a'\ngame = 'sokoban'\nlevel = 'level'\n"
                           "checks.won = { within_moves = 2, points = 1 }\n");
    playgrade.folder.write(file, bytes);
    return playgrade.shell(command);
  };
  const Outcome wanted = outcome_of(clean);
  ASSERT_EQ(wanted.status, 0) << wanted;
  std::ranges::copy(as_editors_save(clean), std::back_inserter(others));
  for (const auto& [form, bytes] : others) {
    const Outcome outcome = outcome_of(bytes);
    EXPECT_EQ(outcome.status, 0) << form << '\n' << outcome;
    EXPECT_EQ(outcome.out, wanted.out) << form;
  }
}

std::string playing_level_of(const std::string& game) {
  return "echo 'hold right 1s' | playgrade run " + game + " - --level in --json";
}

const std::string grading = "playgrade grade goal.toml class --shard 1/1 --json";

TEST(Editors, Script) {
  const std::string script =
      "game sokoban\nseed 7\nset tap_ms 20\nlevel\n|#######\n|#@-$-.#\n|#######\n"
      "expect scene == play\ntap right x1 # comment\nrepeat 2\n  hold right 10 ms\n  wait 1.5s\n"
      "end\nexpect moves == 3\nexpect status == won\n";
  expect_the_same("playgrade run sokoban in --json", "in", script,
                  {{"upper case", upper_case(script)},
                   {"tabs", replaced(script, ' ', "\t")},
                   {"no-break spaces", replaced(script, ' ', "\u00A0")}});
}

TEST(Editors, SokobanLevel) {
  const std::string level = "Title: One\n        ####\n#########  #\n#@       $.#\n############\n";
  expect_the_same(playing_level_of("sokoban"), "in", level,
                  {{"tabs", "TITLE:\tOne\n\t####\n#########  #\n#@\t $.#\n############\n"}});
}

TEST(Editors, SokobanXml) {
  expect_the_same(playing_level_of("sokoban"), "in",
                  "<?xml version='1.0'?>\n<SokobanLevels><LevelCollection>\n<Level Id='One'>\n"
                  "<L>######</L>\n<L>#@ $.#</L>\n<L>######</L>\n"
                  "</Level>\n</LevelCollection></SokobanLevels>\n");
}

TEST(Editors, BombermanLevel) {
  const std::string level = "; Yard\n#######\n#@.+K.#\n#.#.#w#\n#..+D.#\n#######\n";
  expect_the_same(playing_level_of("bomberman"), "in", level,
                  {{"indented", '\t' + replaced(level, '\n', "\n\t")}});
}

TEST(Editors, MarioLevel) {
  const std::string level = "; Hill\n....?.o\n.M.......G.\n###########\n";
  expect_the_same(playing_level_of("mario"), "in", level,
                  {{"indented", '\t' + replaced(level, '\n', "\n\t")}});
}

TEST(Editors, Solution) {
  expect_the_same(grading, "class/Ann.txt", "Solution:\nr\nR\n",
                  {{"upper case", "SOLUTION:\nR\nR\n"}});
}

TEST(Editors, Rubric) {
  const auto rubric = [](std::string (*in_case)(std::string)) {
    return in_case("assignment") + " = 'a'\n" + in_case("game = 'sokoban'\nlevel") +
           " = 'level'\n" +
           in_case(
               "[settings]\nlockout_ms = 100\n[checks]\nshort = { within_moves = 9, points = 6 }\n"
               "tidy = { within_seconds = 5, needs = 'short', points = 3.5 }\n"
               "[groups.both]\nall = ['short', 'tidy']\npoints = 1\n"
               "[late]\ndue = '2025-03-09 23:59'\nzone = 'utc'\nof = 'score'\n"
               "steps = [{ within = '6h', percent = 5 }, { percent = 50 }]\n[late.extensions]\n") +
           "Ann = '2h'\n" + in_case("[late.handed_in]\n") + "Ann = '2025-03-10 07:00'\n";
  };
  const std::string clean = rubric([](std::string text) { return text; });
  expect_the_same(grading, "goal.toml", clean,
                  {{"upper case", rubric(upper_case)}, {"tabs", replaced(clean, '=', "\t=\t")}});
}

TEST(Editors, AKeyInTwoLetterCasesIsRefused) {
  const Playgrade playgrade;
  playgrade.folder.write("a.toml", "assignment = 'wheel'\n[checks.builds]\npoints=1\nPoints=2\n");
  const Outcome outcome = playgrade({"grade", "a.toml", "."});
  EXPECT_EQ(outcome.status, 2);
  EXPECT_EQ(outcome.err,
            "playgrade: a.toml:4: 'Points' is given twice, in different letter cases\n");
}

TEST(Editors, Hints) {
  expect_the_same("echo 'moves l' >class/Ann.sol; " + grading, "results/hints/Ann.toml",
                  "# The later one\nfile = 'Ann.txt'\n", {{"upper case", "FILE = 'Ann.txt'\n"}});
}

TEST(Editors, PinFile) {
  // Its last value is wrong, so the complaint shows that all was read, and no chip is opened.
  const std::string pins =
      "chip = 'none'\nserial = 'none'\n[buttons]\nPA0 = 17\n[lines]\nreset = 5\n"
      "[flash]\ntool = 'openocd'\njtag = { tck = 1, tms = 2, tdi = 3, tdo = 17 }\n";
  expect_the_same("playgrade hil doctor --rig ./in 2>&1 | grep -o \"line 17 is already PA0's\"",
                  "in", pins,
                  {{"upper case", upper_case(pins)}, {"tabs", replaced(pins, ' ', "\t")}});
}

TEST(Editors, Roster) {
  const std::string roster = "id,name\nAnn,Ann Lee\nbo,Bo Wu\n";
  expect_the_same(grading + " --roster in", "in", roster,
                  {{"tabs", replaced(roster, ',', "\t")},
                   {"upper case", "ID,NAME\nANN,Ann Lee\nbo,Bo Wu\n"},
                   {"fenced", "```\n" + roster + "```\n"}});
}

}  // namespace
}  // namespace cli
