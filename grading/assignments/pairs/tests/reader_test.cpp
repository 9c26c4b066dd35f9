#include "grading/assignments/pairs/reader.hpp"

#include <gmock/gmock.h>

#include "grading/assignments/pairs/assignment.hpp"
#include "grading/assignments/pairs/table.hpp"
#include "grading/batch/grader.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "grading/hosts/host.hpp"
#include "grading/reading/way_in.hpp"
#include "grading/scene/wire.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"

namespace grading::pairs {
namespace {

using testing::HasSubstr;

const std::string tests_folder = PLAYGRADE_SOURCE_DIR "/grading/assignments/pairs/tests/";

// What the game in qt_game/ shows as it is dealt, and after each of two clicks and a wait.
const std::string recorded = tests_folder + "two_clicks.scenes";

TEST(PairsReader, ReadsRecordedScenesWithNoToolkit) {
  const auto scenes = scene::read_scenes(io::read_file(recorded, 1 << 20));
  const auto reader = make_reader(scenes.at(0));
  std::vector<std::size_t> up;
  for (const scene::Scene& shown : scenes) {
    const Reading now = reader->read(shown, {.ms = 100});
    EXPECT_EQ(now.seen.all("card").size(), 20);
    EXPECT_EQ(now.seen.first("button")->attributes.text("name"), "restart");
    EXPECT_TRUE(now.doubts.empty());
    up.push_back(Table(now.seen).up.size());
  }
  EXPECT_THAT(up, testing::ElementsAre(0, 1, 2, 0));
}

class QtPairs : public testing::Test {
 protected:
  void SetUp() override {
    if (!PLAYGRADE_HAS_QT) GTEST_SKIP() << "built without the probe for Qt 5";
    build_ = prepare(submission_at(tests_folder + "qt_game"), {}).build;
    ASSERT_TRUE(build_.result == Build::Result::built) << build_.message;
  }

  // The checks that are played and do not pass, as "win:review ".
  std::string unpassed(const std::string& variant, const std::string& more_rubric = {}) {
    Build build = build_;
    build.job.environment.push_back("VARIANT=" + variant);
    const Assignment assignment =
        make_assignment(definition(), [&](const Submission&, const BuildSettings&) {
          return Prepared{build, sandboxed(build.job)};
        });
    const Rubric rubric =
        parse_rubric(std::string(assignment.rubric) + more_rubric, "rubric.toml", {&assignment});
    const SubmissionResult result =
        grade_submission(rubric, submission_at(tests_folder + "qt_game"), {},
                         [](std::string_view, std::string_view) { return "kept.replay"; });
    if (std::getenv("VARIANT")) std::fputs((variant + '\n' + listed(result)).c_str(), stdout);
    std::string ids;
    for (const Rule& rule : definition().rules) {
      const Verdict verdict = result.find(rule.check.id)->verdict;
      if (rule.scenario && verdict != Verdict::pass)
        ids += rule.check.id + ':' + std::string(to_text(verdict)) + ' ';
    }
    EXPECT_TRUE(result.find("starts")->verdict == Verdict::pass) << listed(result);
    return ids;
  }

  Build build_;
};

TEST_F(QtPairs, IsGradedUnmodified) {
  for (const char* variant : {"", "title", "message-box", "praise"})
    EXPECT_EQ(unpassed(variant), "") << variant;
  for (const auto& [variant, verdict] : std::vector<std::pair<std::string, std::string>>{
           {"six-across", "grid:fail"},
           {"preview", "face-down:fail"},
           {"four-alike", "pairs:fail"},
           {"match-turns-back", "match:fail"},
           {"one-stays-up", "mismatch:fail two-at-a-time:fail"},
           {"third-card", "two-at-a-time:fail"},
           {"won-early", "win:fail"},
           {"restart-only-when-won", "restart:fail"},
       }) {
    std::string ids = unpassed(variant);
    ASSERT_THAT(ids, HasSubstr(verdict)) << variant;
    EXPECT_THAT(ids.erase(ids.find(verdict), verdict.size()), testing::Not(HasSubstr(":fail")))
        << variant;
  }
}

TEST_F(QtPairs, WhatCannotBeReadIsForReviewAndWordsNeedNotBeKnown) {
  EXPECT_EQ(unpassed("numbered"), "face-down:review ");
  EXPECT_THAT(unpassed("faces-by-style"),
              testing::AllOf(HasSubstr("pairs:review"), testing::Not(HasSubstr(":fail"))));
  EXPECT_EQ(unpassed("german"), "");
  EXPECT_EQ(unpassed("german", "[words]\nwon = 'Gewonnen'\nrestart = ['Neu', 'nochmal']\n"), "");
  EXPECT_THAT([&] { unpassed("", "[words]\nwin = 'Gewonnen'\n"); },
              testing::ThrowsMessage<sim::InputError>(HasSubstr("rubric.toml:")));
}

// $RECORD_SCENES writes the file anew.
TEST_F(QtPairs, ItsScenesComeBackAsTheyWereRecorded) {
  scene::Stage stage = open_in_a_host(build_, scene::Medium::window)(1);
  std::vector<scene::Scene> scenes;
  for (const reading::Opening& opening :
       reading::Way{{}, {sim::Point{50, 50}}, {sim::Point{140, 50}}, {.wait_ms = 1'000}}) {
    opening.perform(stage);
    scenes.push_back(stage.scene());
  }
  const std::vector<scene::Scene> again = scene::read_scenes(scene::write_scenes(scenes));
  ASSERT_EQ(again.size(), scenes.size());
  for (std::size_t index = 0; index < scenes.size(); ++index) {
    EXPECT_TRUE(look_alike(again[index], scenes[index]));
    EXPECT_EQ(again[index].nodes.back().look->pixels, scenes[index].nodes.back().look->pixels);
  }
  if (std::getenv("RECORD_SCENES"))
    io::write_file_atomically(recorded, scene::write_scenes(scenes, false));
}

}  // namespace
}  // namespace grading::pairs
