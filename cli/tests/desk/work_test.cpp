// What is shown beside an item, and the hints and routes that are given there.
#include <filesystem>

#include "cli/tests/desk/desk_fixture.hpp"
#include "grading/desk/hint_text.hpp"

namespace cli {
namespace {

constexpr const char* page_is_drawn = "document.querySelector('.pages img')?.naturalWidth > 0";

TEST_F(Desk, TheRightDocumentIsOpenWhateverItsFormat) {
  folder.write("Final report.txt", "Boxes are pushed, never pulled.\n");
  const Outcome made = playgrade.shell(
      "for to in pdf:ann docx:bo doc:cy; do soffice --headless --convert-to ${to%:*} "
      "--outdir in/${to#*:} 'Final report.txt' || exit; done; "
      "echo plan > 'in/ann/A preliminary report.pdf' && cd in && tar czf cy.tar.gz cy && rm -r cy");
  ASSERT_EQ(made.status, 0) << made;
  grade();
  const ServedDesk desk(playgrade, {"--check", "report"});
  DeskPage page(desk.address);
  for (const char* format : {"pdf", "docx", "doc"}) {
    page.wait_until(page_is_drawn);
    EXPECT_EQ(page.text(".files [aria-current=true]"), std::string("Final report.") + format);
    EXPECT_THAT(page.evaluate("document.querySelector('.pages img').alt"),
                HasSubstr("never pulled"));
    page.press("s");
  }
  page.press("Enter");
  page.wait_until(page_is_drawn);
  page.press("d");
  page.wait_for(".notice", "could not be converted");
  EXPECT_EQ(page.text(".download"), "Download A preliminary report.pdf");
}

TEST_F(Desk, AReplayPlaysUpToItsVerdictAndADamagedOneBarsNothing) {
  grade();
  folder.write("results/replays/bo/solved.replay", "damaged");
  const ServedDesk desk(playgrade, {"--all", "--check", "solved", "--by", "kim"});
  DeskPage page(desk.address);
  page.wait_for(".pg-names", "right");
  page.wait_for(".pg-controls", "Play");
  page.press("Home");
  EXPECT_THAT(page.text(".pg-clock"), testing::StartsWith("0:00.00"));
  page.press("s");
  page.wait_for(".notice", "missing or damaged");
  page.press("f");
  EXPECT_EQ(mark("bo", "solved"), "fail by kim: ");
}

TEST_F(Desk, TheReplayThatIsDrawnAheadIsTheOneThatWillBeShown) {
  write_puzzle_rubric(folder,
                      "brief = { within_moves = 3, points = 1 }\n"
                      "looks = { manual = 'It looks good.', points = 1 }\n");
  grade();
  const ServedDesk desk(playgrade, {"--check", "looks"});
  DeskPage page(desk.address);
  const std::string film_of_bo =
      "performance.getEntriesByType('resource').find(one => /film.*=bo/.test(one.name))?.name";
  page.wait_until(film_of_bo);
  EXPECT_EQ(page.text(".files [aria-current=true]"), "builds");
  EXPECT_THAT(page.evaluate(film_of_bo), testing::EndsWith("check=builds"));
}

TEST_F(Desk, WorkThatHasChangedSinceItWasGradedSaysSo) {
  grade();
  folder.write("in/ann/main.c", "int other;\n");
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address);
  page.wait_for(".banner", "changed since they were graded");
}

TEST_F(Desk, AClickOnThePictureGivesAHintAndRegradesThatStudent) {
  std::filesystem::remove_all(folder / "in");
  folder.write("r.toml", "assignment = 'sokoban'\n[checks]\nboots.points = 1\n");
  folder.write("results/hints/ann.toml", "\xEF\xBB\xBF# Seen on the bench\r\n");
  playgrade.shell("mkdir in && for id in ann bo; do cp " PLAYGRADE_BUILD_DIR
                  "/firmware/sokoban.elf in/$id.elf; done");
  grade();
  const std::string before = result("ann").hints;
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address + "#check=boots&student=ann");
  page.press("h 1");
  page.wait_for(".prompt", "one corner");
  page.click(".pg-game", 10.5 / 160, 20.5 / 80);
  page.click(".pg-game", 17.5 / 160, 27.5 / 80);
  page.wait_for("#toast", "Graded ann again");
  const std::string hints =
      "grid = { x = 10, y = 20, width = 8, height = 8 }\n# Seen on the bench\n";
  EXPECT_EQ(folder.read("results/hints/ann.toml"), hints);
  EXPECT_NE(result("ann").hints, before);

  page.press("h 5");
  page.wait_for("dialog", "Store");
  page.type("bord = 1\n");
  page.tab_to_and_press("Store");
  EXPECT_THAT(page.text("dialog .trouble"), HasSubstr("did you mean board"));
  EXPECT_EQ(folder.read("results/hints/ann.toml"), hints);
}

// A script stands in for the window, and plays two lines in the terminal.
TEST_F(Desk, AGameThatIsPlayedLiveIsKeptAsARoute) {
  std::filesystem::remove_all(folder / "in");
  folder.write("r.toml", "assignment = 'rpg'\n[checks]\nstarts.points = 1\n");
  folder.write("in/ann/main.c",
               "#include <stdio.h>\nint main() { while (puts(\"1. Fight\\n2. Exit\\n>\"), "
               "getchar() > 0) {} }\n");
  folder.write("bin/playgrade-view",
               "#!/bin/sh\n[ $1 = play ] || exit 3\nprintf '1\\n1\\n' | \"${0%-view}\" \"$@\"\n");
  playgrade.shell("chmod +x bin/playgrade-view && cp \"$(command -v playgrade)\" bin");
  grade();
  const ServedDesk desk(playgrade, {}, folder / "bin/playgrade");
  DeskPage page(desk.address + "#check=starts&student=ann");
  page.press("l");
  page.wait_for("#toast", "Graded ann again");
  EXPECT_THAT(folder.read("results/hints/ann.toml"),
              testing::MatchesRegex("route = \\[\"route-.{8}\\.replay\"\\]\n"));
  EXPECT_THAT(result("ann").holdups(), Not(testing::Contains(HasSubstr("hint"))));
}

TEST_F(Desk, APairThatSharesCodeIsShownSideBySide) {
  playgrade.shell("cp " PLAYGRADE_SOURCE_DIR
                  "/grading/similar/tests/duels/original.txt in/ann/own.cpp && "
                  "(echo; echo; sed s/hero/other/g in/ann/own.cpp) > in/cy/copy.cpp && "
                  "cp " PLAYGRADE_SOURCE_DIR
                  "/grading/similar/tests/duels/independent.txt in/bo/other.cpp");
  grade();
  const ServedDesk desk(playgrade);
  DeskPage page(desk.address);
  page.press("e");
  page.wait_for(".side:last-child .matched", "other.alive");
  page.wait_for(".side:first-child .matched", "hero.alive");
  EXPECT_EQ(page.text(".pairs [aria-current=true] span"), "ann and cy");
  page.press("Escape");
  EXPECT_EQ(page.title(), "style: ann, 6 left");
}

TEST(HintText, OneHintIsSetAndAllElseIsKept) {
  using grading::desk::with_hint;
  EXPECT_EQ(with_hint("route = [\n  'a', # first\n]\nboard = 1", "", "route", "2"),
            "route = 2\nboard = 1\n");
  EXPECT_EQ(with_hint("[start]\nx = 1\n[words]\nstart = 'go'\n", "", "start", "3"),
            "start = 3\n[words]\nstart = 'go'\n");
  EXPECT_EQ(with_hint("[words]\r\nflee = 'a'\r\nrest = 'b'\r\n", "words", "flee", "'c'"),
            "[words]\nflee = 'c'\nrest = 'b'\n");
  EXPECT_EQ(with_hint("", "answers", "Who \"goes\"?", "'me'"),
            "answers.\"Who \\\"goes\\\"?\" = 'me'\n");
}

}  // namespace
}  // namespace cli
