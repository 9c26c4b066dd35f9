#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using nlohmann::json;
using testing::HasSubstr;
using namespace std::string_literals;

const std::string corridor = "########\n#@  $ .#\n#      #\n########\n";

// `rrRR` is the shortest solution.
struct SavedSolutions : testing::Test {
  SavedSolutions() {
    playgrade.folder.write("level.xsb", corridor);
    playgrade.folder.write("goals.toml",
                           "assignment = 'a'\ngame = 'sokoban'\nlevel = 'level.xsb'\n[checks]\n"
                           "solved = { win = true, points = 7 }\n"
                           "short = { within_moves = 4, points = 3 }\n");
  }

  json result_of(const std::string& bytes) const {
    playgrade.folder.write("run.txt", bytes);
    return json::parse(
        playgrade({"check", "goals.toml", "run.txt", "--json"}).out)["submissions"][0];
  }

  Playgrade playgrade;
};

TEST_F(SavedSolutions, AreReadAmongTitlesLevelsAndOtherSolutions) {
  const std::vector<std::pair<std::string, int>> cases{
      {"Homework 2, by Ann\nrrRR\n", 10},
      {"20260042\nrrRR\n", 10},
      {"7\nrrRR\n", 10},
      {"Level 3\n\nrrRR\n\nThank you!\n", 10},
      {"Answer: 2r2R\nMoves: 4\nMoves 4\n", 10},
      {"2(r)\n2R", 10},
      {"rr\n\nRR\n", 10},
      {"Mine\ndu\n\nrr\n\nRR\n", 7},
      {"Mine\ndurr\nRR\n", 7},
      {"#####\n#.$@#\n#####\n\nSolution\nL\n\nSecond\n" + corridor + "\nSolution\nrrRR\n", 10},
      {"Solution/Pushes\ndurrRR\n\nSolution/Moves\nrrRR\n", 10},
      {"\xFF\xFEM\0e\0\r\0\n\0r\0r\0R\0R\0"s, 10},
      {"rrR\n", 0},
      {corridor + "Solution\nrrR\n", 0}};
  for (const auto& [bytes, score] : cases) {
    const json result = result_of(bytes);
    EXPECT_EQ(result["score"], score) << bytes;
    EXPECT_EQ(result["pending"], 0) << bytes;
  }
}

TEST_F(SavedSolutions, ThatCannotBeReadForSureGoToAPersonWithTheCause) {
  const std::vector<std::pair<std::string, std::string>> cases{
      {"{\\rtf1\\ansi\n\\f0 rrRR}", "rich text"},
      {"%PDF-1.7\nrrRR", "a PDF"},
      {"\x89PNG\r\n\x1A\n\0\0"s, "a picture"},
      {"bin\0ary"s, "not a text file"},
      {"Ann Lee\nmoves rrRR\n", "run.txt:1: unknown command 'ann'"},
      {"moves rrRR\nRegards\n", "run.txt:2: unknown command 'regards'"},
      {"right, right, right, right", "run.txt:1:"},
      {"Rudy\nrrRR\n", "run.txt:1: 'y' is not a move"},
      {"1) rrRR", "run.txt:1:"},
      {"r4", "run.txt:1:"},
      {"rr\nand then RR\n", "run.txt:2: 'and then RR' is not moves"},
      {"Solution 1\nl\nSolution 2\nd\n", "none wins"},
      {"# rrRR\n", "in a comment"}};
  for (const auto& [bytes, cause] : cases) {
    const json result = result_of(bytes);
    EXPECT_EQ(result["pending"], 10) << bytes;
    EXPECT_EQ(result["checks"][0]["verdict"], "review") << bytes;
    EXPECT_THAT(result["checks"][0]["message"].get<std::string>(), HasSubstr(cause));
  }
}

TEST_F(SavedSolutions, FailOnlyForTheStudentsOwnError) {
  for (const char* bytes : {"", "tap right\ntpa right\ntap right", "game wheel", "rrxRR"}) {
    EXPECT_EQ(result_of(bytes)["checks"][0]["verdict"], "fail") << bytes;
  }
}

}  // namespace
}  // namespace cli
