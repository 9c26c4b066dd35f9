#include <gmock/gmock.h>

#include "grading/builds/build.hpp"
#include "grading/hosts/console/terminal.hpp"
#include "grading/hosts/host.hpp"
#include "grading/intake/intake.hpp"
#include "grading/reading/terminal_reader.hpp"
#include "io/tests/temporary_folder.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/rpg.hpp"

namespace grading::console {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

std::vector<std::string> rows_of(const scene::Scene& page) {
  std::vector<std::string> rows;
  rows.reserve(page.nodes.size());
  for (const scene::Node& row : page.nodes) rows.push_back(row.look->text);
  return rows;
}

std::vector<std::string> rows_after(std::string_view bytes) {
  Terminal terminal;
  terminal.print(bytes);
  return rows_of(terminal.page());
}

TEST(Terminal, ObeysTheCursor) {
  EXPECT_THAT(rows_after("\033[1;31mred\033[0m\r\nab\bc\tx"), ElementsAre("red", "ac      x"));
  EXPECT_THAT(rows_after("loading\r\033[Kdone\033]0;title\a"), ElementsAre("done"));
  EXPECT_THAT(rows_after("\033[2;3Hb\033[Aa"), ElementsAre("   a", "  b"));
}

TEST(Terminal, KeepsWhatWasClearedOnlyUntilTheNextInput) {
  Terminal terminal;
  terminal.print("a blow\n\033[H\033[2J> ");
  EXPECT_THAT(rows_of(terminal.page()), ElementsAre("a blow", "> "));
  terminal.enter("1");
  terminal.print("next");
  EXPECT_THAT(rows_of(terminal.page()), ElementsAre("> 1", "next"));
  EXPECT_EQ(terminal.page().first_new, 1);
}

TEST(Terminal, HasNothingNewAfterErasingFromAboveTheLastInput) {
  Terminal terminal;
  terminal.print("a\nb\nc\n> ");
  terminal.enter("1");
  terminal.print("\033[3A\033[J");
  EXPECT_THAT(rows_of(terminal.page()), ElementsAre("a", ""));
  EXPECT_EQ(terminal.page().first_new, 2);
}

TEST(Terminal, ShowsWhichRowIsHighlighted) {
  Terminal terminal;
  terminal.print("\033[7mFight\033[0m\nFlee");
  EXPECT_FALSE(terminal.page().nodes.at(0).look->pixels.empty());
  EXPECT_TRUE(terminal.page().nodes.at(1).look->pixels.empty());
}

TEST(Terminal, ReadsTheCodePagesOfWindows) {
  EXPECT_THAT(rows_after("\xb9\xa5\xbb\xf7"), ElementsAre("攻击"));
  EXPECT_THAT(rows_after("\xa7\xf0\xc0\xbb"), ElementsAre("攻擊"));
  EXPECT_THAT(rows_after("\xc9\xcd\xbb"), ElementsAre("╔═╗"));
}

constexpr std::string_view source = R"(
#include <conio.h>
#include <windows.h>
int main() {
  char line[99];
  int count = 0;
  system("cls");
  while (scanf("%98s", line) == 1) {
    unsigned bits = 0;
    getentropy(&bits, sizeof bits);
    if (line[0] == 't') printf("%ld %u\n", (long)time(0), bits);
    if (line[0] == 's') Sleep(3600000), puts("awake");
    if (line[0] == 'w') fclose(fopen("save.txt", "w"));
    if (line[0] == 'r') puts(fopen("save.txt", "r") ? "found" : "absent");
    if (line[0] == 'n') printf("count %d\n", ++count);
    if (line[0] == 'k') { while (!kbhit()) Sleep(10); printf("key %c\n", getch()); }
    if (line[0] == 'c') abort();
  }
  return 3;
}
)";

struct FileLister final : reading::TerminalReader {
  FileLister() : TerminalReader(0) {}
  std::unique_ptr<Reader> fork() const override { return std::make_unique<FileLister>(*this); }
  Reading read_page(const scene::Scene& page, const scene::Event& /*cause*/) override {
    Reading now;
    for (const scene::FileUse& file : page.files) now.seen.fields.set(file.path, true);
    return now;
  }
  bool invites(std::string_view typed) const override { return typed != "crash"; }
};

TEST(ConsoleProgram, RunsOnItsOwnClockAndKeepsItsFiles) {
  const io::TemporaryFolder folder;
  folder.write("ann/main.c", "#include <unistd.h>" + std::string(source));
  const Build build = build_submission(submission_at(folder / "ann"), {});
  ASSERT_TRUE(build.result == Build::Result::built) << build.message;
  const sim::GameInfo& game = sim::rpg::info();
  const auto program =
      read_program(game, 50, scene::Medium::terminal,
                   open_in_a_host(build, scene::Medium::terminal), std::make_unique<FileLister>());
  const auto after = [&](const std::string& text, std::uint64_t seed = 1) {
    std::unique_ptr<Subject> subject = program->start(game.setup(seed));
    subject->advance({.text = text}, 1);
    return subject;
  };

  const std::unique_ptr<Subject> timed = after("t\nt\n");
  const std::string text = timed->observe().text;
  EXPECT_EQ(timed->fork()->observe(), timed->observe());
  EXPECT_NE(after("t\nt\n", 2)->observe().text, text);
  EXPECT_NE(sim::split_lines(text).at(1).substr(0, 10), sim::split_lines(text).at(3).substr(0, 10));
  EXPECT_EQ(after("s\n")->observe().text, "s\nawake\n");
  EXPECT_THAT(after("k\nx\n")->observe().text, HasSubstr("key x"));

  EXPECT_EQ(after("c\n")->observe().fields.text("fault"), "crashed");
  EXPECT_EQ(after("crash\n")->observe().fields.text("fault"), "off-menu");

  const std::unique_ptr<Subject> saved = after("w\n");
  EXPECT_TRUE(saved->observe().fields.flag("save.txt"));
  saved->advance({.data = std::string(end_of_input)}, 1);
  EXPECT_EQ(saved->observe().fields.text("fault"), "exited");
  saved->advance({.data = std::string(restart)}, 1);
  EXPECT_FALSE(saved->observe().fields.find("fault"));
  saved->advance({.text = "r\n"}, 1);
  EXPECT_THAT(saved->observe().text, HasSubstr("found"));
  EXPECT_THAT(after("r\n")->observe().text, HasSubstr("absent"));

  // What one fork does, to its variables or to its files, no other sees.
  EXPECT_THAT(after("n\nn\nw\nn\n")->observe().text, HasSubstr("count 3"));
  EXPECT_THAT(after("n\nr\nn\n")->observe().text, HasSubstr("absent\nn\ncount 2"));
  EXPECT_THAT(after("n\nn\nw\nr\n")->observe().text, HasSubstr("found"));
  EXPECT_THAT(after("n\nn\nr\n")->observe().text, HasSubstr("absent"));
  EXPECT_EQ(after("n\nc\n")->observe().fields.text("fault"), "crashed");
  EXPECT_THAT(after("n\ns\nn\n")->observe().text, HasSubstr("count 2"));
}

}  // namespace
}  // namespace grading::console
