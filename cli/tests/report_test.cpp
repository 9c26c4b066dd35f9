// The report in a real browser.
#include <gmock/gmock.h>

#include "cli/tests/browser.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

constexpr const char* odd_name = "<img src=x onerror=alert(1)> 50% #é?";

// Loads every picture, even those that wait to be scrolled to, and counts them.
constexpr const char* load_pictures = R"(Promise.all([...document.images].map(image => {
  image.loading = 'eager';
  return image.decode();
})).then(all => String(all.length)))";
// A line for each: the path that it names, then any fragment.
constexpr const char* list_links = R"([...document.links].map(
  link => link.protocol + decodeURIComponent(link.pathname) + '\t' + link.hash.slice(1)).join('\n'))";

class GradedClass : public testing::Test {
 protected:
  GradedClass() {
    folder.write("level.xsb", "#######\n#@ $ .#\n#     #\n#######\n");
    folder.write("r.toml", R"(assignment = 'puzzle'
      game = 'sokoban'
      level = 'level.xsb'
      [checks]
      style = { manual = 'It is <tidy>.', points = 10 }
      solved = { win = true, points = 9 }
      short = { within_moves = 3, points = 81 })");
    folder.write("in/ann.txt", "rRR");
    folder.write("in/bo.txt", "rduRR");
    folder.write(std::string("in/") + odd_name + ".txt", "r");
    graded = playgrade({"grade", "r.toml", "in"});
  }

  // Every link must stay inside `root`, and lead to a file that has its fragment.
  void expect_sound_links(Browser& browser, const std::string& root) const {
    const std::string links = browser.evaluate(list_links);
    EXPECT_NE(links, "");
    for (const std::string_view line : sim::split_lines(links)) {
      ASSERT_THAT(line, testing::AllOf(StartsWith("file:" + root), Not(HasSubstr("/../"))));
      const std::size_t tab = line.find('\t');
      const std::string bytes = io::read_file(std::string(line.substr(5, tab - 5)), 1 << 24);
      if (tab + 1 == line.size()) continue;
      EXPECT_THAT(bytes, HasSubstr("id=\"" + std::string(line.substr(tab + 1)) + '"'));
    }
  }

  Playgrade playgrade;
  const io::TemporaryFolder& folder = playgrade.folder;
  Outcome graded;
};

TEST_F(GradedClass, InChromiumTheReportHasNoErrorNoBrokenLinkAndNoNetworkRequest) {
  EXPECT_THAT(graded.err, HasSubstr("the report to open is results/report/index.html"));
  Browser browser;
  browser.open("file://" + (folder / "results/report/index.html"));
  expect_sound_links(browser, folder / "results/report/");
  const std::string names =
      "[...document.querySelectorAll('tbody tr:not([hidden]) th a')].map(a => a.text).join()";
  const std::string by_score = "document.querySelectorAll('thead button')[1].click();";
  EXPECT_EQ(browser.evaluate(by_score + names), std::string(odd_name) + ",bo,ann");
  EXPECT_EQ(browser.evaluate(by_score + names), std::string("ann,bo,") + odd_name);
  const std::string pages =
      browser.evaluate("[...document.querySelectorAll('tbody th a')].map(a => a.href).join('\\n')");
  EXPECT_EQ(
      browser.evaluate("filter.value = 'AN'; filter.dispatchEvent(new Event('input'));" + names),
      "ann");

  for (const std::string_view url : sim::split_lines(pages)) {
    browser.open(std::string(url));
    EXPECT_EQ(browser.evaluate(load_pictures), "3") << url;
    expect_sound_links(browser,
                       browser.evaluate("decodeURIComponent(new URL('.', location).pathname)"));
  }
  EXPECT_EQ(browser.evaluate("document.querySelector('h1').textContent"), odd_name);
  EXPECT_THAT(browser.complaints, testing::IsEmpty());
  EXPECT_THAT(browser.requests, testing::Contains(testing::EndsWith(".webp")));
  EXPECT_THAT(browser.requests, testing::Each(StartsWith("file://" + folder.path())));

  // The browser does hear of such faults.
  browser.open("file://" + folder.write("faulty.html", "<img src=none><script>none()</script>"));
  browser.evaluate("''");
  EXPECT_GE(browser.complaints.size(), 2);
}

// Geometry has the most checks, 41.
TEST_F(GradedClass, InChromiumFortyOneChecksFitALaptopsScreen) {
  std::string rubric = "assignment = 'wide'\ngame = 'sokoban'\nlevel = 'level.xsb'\n[checks]\n";
  for (int i = 0; i < 40; ++i)
    rubric += "check-" + std::to_string(i) + " = { manual = 'So.', points = 1 }\n";
  folder.write("wide.toml", rubric);
  playgrade({"grade", "wide.toml", "in", "-o", "wide"});
  Browser browser;
  browser.open("file://" + (folder / "wide/report/index.html"));
  // Nothing cuts the table off, and it is no wider than 1280 pixels less a scroll bar.
  EXPECT_EQ(browser.evaluate(R"([
    document.querySelectorAll('.upright').length,
    getComputedStyle(document.querySelector('.sheet')).overflowX,
    document.documentElement.scrollWidth <= 1265].join())"),
            "41,visible,true");
}

TEST_F(GradedClass, OnlyWhatFailedGetsAClipAndMarkKeepsThePagesUpToDate) {
  const auto clips_of = [&](const std::string& name) {
    return playgrade.shell("grep -l ANIM results/report/students/" + name + "/*.webp | wc -l").out;
  };
  EXPECT_EQ(clips_of("ann"), "0\n");
  EXPECT_EQ(clips_of("bo"), "1\n");
  playgrade({"mark", "results", "ann", "style", "pass", "--note", "Very neat."});
  EXPECT_THAT(folder.read("results/report/students/ann/index.html"), HasSubstr("Very neat."));
  EXPECT_THAT(folder.read("results/report/index.html"), HasSubstr("style: 2 review"));
}

TEST_F(GradedClass, TheReportNeedsNoViewer) {
  const Outcome outcome = playgrade.shell(
      "cp \"$(command -v playgrade)\" . && PATH=/nowhere ./playgrade grade r.toml in -o bare");
  EXPECT_EQ(outcome.status, 0) << outcome;
  EXPECT_THAT(folder.read("bare/report/students/bo/index.html"),
              testing::AllOf(HasSubstr("href=\"short.replay\""), Not(HasSubstr("<img"))));
}

}  // namespace
}  // namespace cli
