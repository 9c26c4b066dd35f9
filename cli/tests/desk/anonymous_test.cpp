// What --anonymous hides of a name, and what it leaves readable.
#include <httplib.h>

#include <filesystem>

#include "cli/tests/desk/desk_fixture.hpp"
#include "grading/desk/disguise.hpp"

namespace cli {
namespace {

using grading::desk::Disguise;
using testing::MatchesRegex;

const std::string coded = "▒▒▒[0-9A-Z]{5}";

void expect_hidden(const Disguise& disguise, const std::vector<std::string>& names) {
  for (const std::string& name : names) {
    EXPECT_EQ(disguise.text("// " + name + "\n"), "// ▒▒▒\n") << name;
  }
}

TEST(Anonymous, ANameIsHiddenHoweverItsWordsAreJoined) {
  const std::string code = "channel.sleep(announce, fleet); // caf\xE9 4101\r\n";
  for (const Disguise& disguise :
       {Disguise("Ann Lee", {}), Disguise("ann_lee", {}), Disguise("LeeAnn", {}),
        Disguise("annlee2", {}), Disguise("4101", {.name = "leeann"}),
        Disguise("4101", {.name = "Lee, Ann"}),
        Disguise("4101", {.aliases = {"ann.lee@example.edu"}})}) {
    expect_hidden(disguise,
                  {"Ann Lee", "Lee, Ann", "ann_lee", "AnnLee", "ANN-LEE", "annlee", "Ann"});
    EXPECT_EQ(disguise.text("class LeeGame; Ann\nLee"), "class ▒▒▒Game; ▒▒▒\n▒▒▒");
    EXPECT_EQ(disguise.text(code), code);
    EXPECT_EQ(disguise.file_name("channel/sleep.c"), "channel/sleep.c");
    EXPECT_THAT(disguise.file_name("AnnLee_report.md"), MatchesRegex(coded + "_report\\.md"));
    EXPECT_THAT(disguise.file_name("lee/main.c"), MatchesRegex(coded + "/main\\.c"));
  }
  expect_hidden({"7", {.name = "garcialopezmaria"}}, {"María García López"});
  expect_hidden({"7", {.name = "libo"}}, {"Bo Li", "BoLi"});
  expect_hidden({"7", {.name = "Pat O'Neil"}}, {"ONeil", "Pat O’Neil"});
}

TEST(Anonymous, CaseAndAccentsMakeNoDifference) {
  for (const char* name : {"José Núñez", "Jose Nunez", "Jose\u0301 Nu\u0301n\u0303ez"}) {
    expect_hidden({"58", {.name = name}},
                  {"JOSÉ NÚÑEZ", "Jose Nunez", "Nunez_Jose", "Jose\u0301", "jnunez"});
  }
  expect_hidden({"1", {.name = "Łukasz Weiß"}}, {"Lukasz WEISS"});
  expect_hidden({"1", {.name = "Иван Петров"}}, {"ПЕТРОВ иван"});
  EXPECT_EQ(Disguise("1", {.name = "王小明"}).text("作者王小明的, 小明 王。小心"),
            "作者▒▒▒的, ▒▒▒。小心");
}

TEST(Anonymous, NumbersShortNamesAndExtensionsLeaveTheWorkReadable) {
  const Disguise disguise("12345", {.name = "Md To"});
  EXPECT_EQ(disguise.text("12345 {1,2,3,4,5} toString total"), "▒▒▒ {1,2,3,4,5} toString total");
  EXPECT_EQ(disguise.file_name("report.md"), "report.md");
  EXPECT_THAT(Disguise("Ann Lee", {}).file_name("annreport.lee"),
              MatchesRegex("▒▒▒report\\." + coded));
}

TEST_F(Desk, FilesWhoseNamesBlankAlikeEachOpenAndTakeTheirOwnComments) {
  std::filesystem::remove_all(folder / "in");
  folder.write("in/Ann Lee/run.txt", "rRR");
  folder.write("in/Ann Lee/ann.cpp", "int first;  // Lee, Ann\n");
  folder.write("in/Ann Lee/lee.cpp", "int second;\n");
  grade();
  const ServedDesk desk(playgrade, {"--anonymous", "--by", "kim"});
  httplib::Client client(desk.origin);
  const std::string key = grading::desk::pseudonym(
      grading::Gradebook::open(folder / "results").assignment(), "Ann Lee", {});
  const auto get = [&](const std::string& what, const std::string& file) {
    const httplib::Params asked{{"student", key}, {"file", file}};
    return client.Get(desk.secret + "api/" + what, asked, httplib::Headers())->body;
  };
  const Disguise disguise("Ann Lee", {});
  const std::string first = disguise.file_name("ann.cpp");
  const std::string second = disguise.file_name("lee.cpp");
  EXPECT_THAT(get("files", ""), AllOf(HasSubstr(first), HasSubstr(second)));
  EXPECT_EQ(get("text", first), R"("int first;  // ▒▒▒\n")");
  EXPECT_EQ(get("text", second), R"("int second;\n")");

  DeskPage page(desk.address);
  page.wait_for(".code", "int ");
  for (const auto& [shown, word] : {std::pair(first, "first"), {second, "second"}}) {
    page.wait_until("[...document.querySelectorAll('button')].some(b => b.textContent.includes('" +
                    shown + "') && !b.click())");
    page.wait_for(".code", word);
    page.type(std::string(";") + word + "\n");
    page.wait_until_idle();
  }
  const grading::SubmissionResult marked = result("Ann Lee");
  std::vector<std::string> files;
  files.reserve(marked.line_comments.size());
  for (const auto& comment : marked.line_comments) files.push_back(comment.file);
  EXPECT_THAT(files, testing::UnorderedElementsAre("ann.cpp", "lee.cpp"));
}

TEST_F(Desk, AReportStillShowsPicturesThatAreNamedForTheirStudent) {
  std::filesystem::remove_all(folder / "in");
  folder.write("in/Ann Lee/run.txt", "rRR");
  folder.write("in/Ann Lee/AnnLee_report.md", "![](lee/ann.svg) ![](Ann%20Lee%201.svg) By Ann\n");
  for (const auto& [name, width] : {std::pair("lee/ann", "11"), {"Ann Lee 1", "22"}}) {
    folder.write(
        std::string("in/Ann Lee/") + name + ".svg",
        std::string("<svg xmlns='http://www.w3.org/2000/svg' height='9' width='") + width + "'/>");
  }
  grade();
  const ServedDesk desk(playgrade, {"--anonymous", "--check", "report"});
  DeskPage page(desk.address);
  page.wait_for(".prose", "By ▒▒▒");
  page.wait_until(
      "[...document.querySelectorAll('.prose img')].map(i => i.naturalWidth).join() == '11,22'");
}

TEST_F(Desk, TheReasonForAnAdjustmentIsLabelledOnTheStudentsPage) {
  grade();
  grading::Gradebook::open(folder / "results")
      .set_marks({{"ann", "=total", grading::Mark{.points = -200, .note = "no name"}},
                  {"bo", "=total", grading::Mark{.points = -200}}});
  playgrade.shell(
      "playgrade export results --to feedback -o pages.zip --allow-pending && unzip pages.zip");
  EXPECT_THAT(folder.read("ann.html"),
              HasSubstr("includes it. <b>Reason:</b> <span class=\"text\">no name</span>"));
  EXPECT_THAT(folder.read("bo.html"), HasSubstr("includes it.</p>"));
}

}  // namespace
}  // namespace cli
