// From a download as it comes to the grades, through the real program.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>

#include "cli/tests/playgrade.hpp"

namespace cli {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::Pair;

class DownloadedClass : public testing::Test {
 protected:
  DownloadedClass() {
    folder.write("level.xsb", "#####\n#@$.#\n#####\n");
    folder.write("goals.toml",
                 "assignment = 'puzzle'\ngame = 'sokoban'\nlevel = 'level.xsb'\n"
                 "checks.solved = { win = true, points = 100 }\n");
  }

  // The scores that `export` gives with nothing settled, by id.
  std::map<std::string, double> exported_after(const std::string& grade) {
    const Outcome outcome = playgrade.shell(grade + " >&2 && playgrade export results --to json");
    EXPECT_EQ(outcome.status, 0) << outcome;
    const nlohmann::json results = nlohmann::json::parse(outcome.out);
    std::map<std::string, double> scores;
    for (const nlohmann::json& row : results["submissions"]) scores[row["id"]] = row["score"];
    return scores;
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
};

TEST_F(DownloadedClass, SourcesThatCanvasRenamedStillBuild) {
  folder.write("rpg.toml", "assignment = 'rpg'\nchecks.builds = { points = 10 }\n");
  folder.write("in/b_102_61_main-2.cpp", "#include \"hero.hpp\"\nint main() { return life; }\n");
  folder.write("in/b_102_62_hero-1.hpp", "constexpr int life = 0;\n");
  EXPECT_THAT(exported_after("playgrade grade rpg.toml in"), ElementsAre(Pair("102", 10)));
}

TEST_F(DownloadedClass, ALargeVideoAndAStrayLinkCostNobodyAnything) {
  folder.write("in/A_1_assignsubmission_file/run.txt", "R\n");
  folder.write("in/B_2_assignsubmission_file/run.txt", "R\n");
  EXPECT_THAT(exported_after("(cd in/A_*; truncate -s 600M demo.mp4; ln -s loop loop) && "
                             "tar cSf in.tar in && playgrade grade goals.toml in.tar"),
              ElementsAre(Pair("1", 100), Pair("2", 100)));
}

TEST_F(DownloadedClass, NamesThatCouldBeCanvassOrPlainNeedAWordFromTheTa) {
  folder.write("in/lab_1_2021001_a.txt", "R\n");
  folder.write("in/lab_1_2021002_b.txt", "l\n");
  const Outcome refused = playgrade({"grade", "goals.toml", "in"});
  EXPECT_EQ(refused.status, 2);
  EXPECT_THAT(refused.err, HasSubstr("--from plain"));
  EXPECT_THAT(exported_after("playgrade grade goals.toml in --from plain"),
              ElementsAre(Pair("lab_1_2021001_a", 100), Pair("lab_1_2021002_b", 0)));
}

}  // namespace
}  // namespace cli
