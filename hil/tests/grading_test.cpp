#include <gmock/gmock.h>

#include <pugixml.hpp>

#include "grading/assignments/assignments.hpp"
#include "grading/batch/batch.hpp"
#include "grading/reports/reports.hpp"
#include "hil/judging/rig_rubric.hpp"
#include "hil/tests/faulty_rig.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"

namespace hil {
namespace {

using namespace std::chrono_literals;
using grading::CheckResult;
using grading::Verdict;
using testing::Contains;
using testing::HasSubstr;

constexpr std::string_view mute = "tests/hil/mute.elf";
constexpr std::string_view short_lockout = "tests/hil/lockout-250ms.elf";

struct Grading : testing::Test {
  io::TemporaryFolder folder;
  FaultyRig faults{true};
  Rig rig = faults.rig();
  GradingOptions options{.means = Means::serial};

  CheckResult grade(std::string_view image, const std::string& check) {
    const grading::Rubric rubric = grading::load_rubric(folder.write(
        "rubric.toml", "assignment = \"sokoban\"\n[checks]\n" + check + " = { points = 1 }\n"));
    Bench bench(rig);
    const grading::Results results =
        check_submission(on_rig(rubric, bench, options), image_path(image), {}, folder / "results");
    EXPECT_EQ(faults.driven, 0);
    return *results.submissions.at(0).find(check);
  }

  // The board runs another program than the emulator does, but still runs the rig's own probe.
  void let_board_run(std::string_view image) {
    faults.runs = [image](const std::string& bytes) {
      return bytes.starts_with(flash_of(reference)) ? flash_of(image) : bytes;
    };
  }
};

MATCHER_P2(Is, verdict, words, "") {
  *result_listener << to_text(arg.verdict) << ": " << arg.message;
  return arg.verdict == verdict && arg.message.find(words) != std::string::npos;
}

struct Lockouts : Grading, testing::WithParamInterface<int> {};

TEST_P(Lockouts, AreMeasuredToWithinTwoMillisecondsForEachButton) {
  const int ms = GetParam();
  const CheckResult result = grade(
      ms == 300 ? std::string(reference) : "tests/hil/lockout-" + std::to_string(ms) + "ms.elf",
      "debounce");
  EXPECT_THAT(result, Is(ms < 290 ? Verdict::fail : Verdict::pass, "On the board"));
  for (const std::string key : {"left", "right", "up", "down", "boot"}) {
    const std::int64_t error = result.measured.number(key + "_error_us", -1);
    EXPECT_LE(std::abs(result.measured.number(key + "_us", -9000) - ms * 1000), error) << key;
    EXPECT_LE(error, 2000);
  }
  const replays::Replay replay = replays::read_replay(folder / ("results/" + *result.replay));
  EXPECT_THAT(replay.markers, Contains(sim::Marker{*result.tick, "trial on the board"}));
}

INSTANTIATE_TEST_SUITE_P(Rig, Lockouts, testing::Values(0, 250, 300, 400));

TEST_F(Grading, TheErrorBarGrowsWithTheTimeThatPressesTake) {
  faults.press_takes = [] { return 900us; };
  const CheckResult result = grade(reference, "debounce");
  EXPECT_THAT(result, Is(Verdict::pass, ""));
  EXPECT_GE(result.measured.number("error_us"), 1900);
  EXPECT_NEAR(result.measured.number("lockout_us"), 300'000, result.measured.number("error_us"));
}

TEST_F(Grading, ALockoutThatAnotherKeyEndsFails) {
  EXPECT_THAT(grade("samples/sokoban/lockout-last-key-only.hex", "debounce"),
              Is(Verdict::fail, "Pressing another key in between"));
}

TEST_F(Grading, TheLockoutIsTheBoardsAndNotTheEmulators) {
  let_board_run(short_lockout);
  const CheckResult result = grade(reference, "debounce");
  EXPECT_THAT(result, Is(Verdict::fail, "250.0 ± 1.0"));
  EXPECT_EQ(result.measured.number("emulator_lockout_ms"), 300);
  EXPECT_THAT(result.notes, Contains(HasSubstr("differs from the emulator")));

  options.means = Means::edges;
  EXPECT_THAT(grade(reference, "debounce"), Is(Verdict::review, "250.0 ± 1.0"));
}

TEST_F(Grading, TheBoardIsGivenWhatTheRubricsOwnCommandBuilt) {
  folder.write("ann/main.c", "#error Only the rubric's command can build this.\n");
  folder.write("ann/made.dat", flash_of(short_lockout));
  std::string flashed;
  faults.runs = [&](const std::string& bytes) { return flashed = bytes; };
  const grading::Rubric rubric = grading::load_rubric(
      folder.write("rubric.toml",
                   "assignment = 'sokoban'\nbuild.command = 'cp made.dat game.bin'\n"
                   "checks.boots.points = 1\n"));
  Bench bench(rig);
  const grading::Results results =
      check_submission(on_rig(rubric, bench, options), folder / "ann", {}, folder / "results");
  const CheckResult& boots = *results.submissions.at(0).find("boots");
  EXPECT_THAT(boots, Is(Verdict::pass, ""));
  EXPECT_EQ(boots.measured.text("on_board"), "followed");
  EXPECT_TRUE(flashed.starts_with(flash_of(short_lockout)));
}

TEST_F(Grading, AFailThatTheBoardDoesNotBearOutIsForAPerson) {
  faults.runs = [](const std::string&) { return flash_of(reference); };
  EXPECT_THAT(grade(short_lockout, "debounce"), Is(Verdict::review, "300.0 ± 1.0"));
}

TEST_F(Grading, FirmwareWithNoLogIsWatchedOnDcIfThatIsWired) {
  options.means.reset();
  rig.analyser = nullptr;
  const CheckResult result = grade(mute, "debounce");
  EXPECT_THAT(result, Is(Verdict::pass, "300.0 ± 1.0"));
  EXPECT_EQ(result.measured.text("observed_by"), "edges");

  rig.has_dc = false;
  EXPECT_THAT(grade(mute, "boots"), Is(Verdict::review, "logs no events"));
}

TEST_F(Grading, FirmwareWithNoLogHasItsLockoutsMeasuredByPixels) {
  options.means = Means::pixels;
  const CheckResult result = grade(mute, "debounce");
  EXPECT_THAT(result, Is(Verdict::pass, "300.0 ± 1.0"));
  EXPECT_EQ(result.measured.text("observed_by"), "pixels");
  for (const std::string key : {"left", "right", "up", "down"}) {
    EXPECT_NEAR(result.measured.number(key + "_us"), 300'000, 1000) << key;
  }
}

TEST_F(Grading, PixelsAloneCanFailALockoutThatTheEmulatorPassed) {
  options.means = Means::pixels;
  let_board_run(short_lockout);
  const CheckResult result = grade(reference, "debounce");
  EXPECT_THAT(result, Is(Verdict::fail, "250.0 ± 1.0"));
  EXPECT_EQ(result.measured.text("observed_by"), "pixels");
}

TEST_F(Grading, AGameThatAlwaysDrawsCannotBeJudgedOnDc) {
  options.means = Means::edges;
  EXPECT_THAT(grade("tests/variants/animated-background.elf", "debounce"),
              Is(Verdict::review, "The rig cannot see this"));
}

TEST_F(Grading, PixelsGoToTheSameJudgeAndIntoTheReplay) {
  options.means = Means::pixels;
  const CheckResult result = grade(mute, "sprite");
  EXPECT_THAT(result, Is(Verdict::pass, "The player is an image"));
  const replays::Replay replay = replays::read_replay(folder / ("results/" + *result.replay));
  // Only the emulator counts instructions, and only a rig has the log's fields.
  EXPECT_TRUE(replay.observations.at(500).fields.find("triggers"));
  EXPECT_TRUE(replay.observations.at(500).picture);

  let_board_run("tests/variants/player-plain-block.elf");
  EXPECT_THAT(grade(reference, "sprite"), Is(Verdict::review, "pixels of its screen"));
}

struct EachMeans : Grading, testing::WithParamInterface<Means> {
  void SetUp() override { options.means = GetParam(); }
};

TEST_P(EachMeans, AMissedPressIsMadeAgain) {
  int presses = 0;
  faults.wires = [&](PinSet pins) { return pins != 0 && ++presses == 4 ? 0 : pins; };
  const CheckResult result = grade(reference, "movement");
  EXPECT_THAT(result, Is(Verdict::pass, ""));
  EXPECT_THAT(result.notes, Contains(HasSubstr("made again: 1.")));
}

TEST_P(EachMeans, ABoardThatDiffersFailsNothing) {
  let_board_run("samples/sokoban/hang-at-start.elf");
  const CheckResult boots = grade(reference, GetParam() == Means::edges ? "movement" : "boots");
  EXPECT_THAT(boots, Is(Verdict::review, "The board differs: "));
}

INSTANTIATE_TEST_SUITE_P(Rig, EachMeans,
                         testing::Values(Means::serial, Means::edges, Means::pixels),
                         [](const auto& test) { return std::string(to_text(test.param)); });

TEST_F(Grading, TheRigsOwnFaultsAreErrorsEvenForFaultyFirmware) {
  faults.wires = [](PinSet pins) { return pins & ~pa2; };
  EXPECT_THAT(grade(short_lockout, "debounce"), Is(Verdict::error, "PA2 reaches nothing"));

  faults.wires = [](PinSet pins) { return pins; };
  faults.press_takes = [] { return 10ms; };
  EXPECT_THAT(grade(short_lockout, "debounce"), Is(Verdict::error, "ms late"));

  faults.press_takes = [] { return 0ms; };
  rig.wired = all_pins & ~pa0;
  EXPECT_THAT(grade(short_lockout, "debounce"), Is(Verdict::error, "wire PA0"));
}

TEST_F(Grading, ABoardUnpluggedDuringTheTrialsIsAnError) {
  // In the first key's trials, and in the last's.
  for (const Time after : {12s, 42s}) {
    faults.unplugged_at = rig.clock->now() + after;
    EXPECT_THAT(grade(short_lockout, "debounce"), Is(Verdict::error, "finds no board"));
  }
}

TEST(Junit, CountsEachVerdictAndKeepsAnyTextAsText) {
  grading::SubmissionResult result{.id = "a<b>&\x01\xFF"};
  for (const Verdict verdict :
       {Verdict::pass, Verdict::fail, Verdict::review, Verdict::skipped, Verdict::error}) {
    result.checks.push_back(
        {.id = std::string(to_text(verdict)), .verdict = verdict, .message = "\"]]>\x1b"});
  }
  const std::string xml = grading::as_junit({"sokoban", {result, result}});
  EXPECT_EQ(xml.find_first_of("\x01\x1b\xFF"), std::string::npos);
  pugi::xml_document document;
  ASSERT_TRUE(document.load_string(xml.c_str()));
  const auto at = [&](const char* path) {
    return pugi::xpath_query(path).evaluate_string(document);
  };
  EXPECT_EQ(at("concat(/*/@tests, ' ', /*/@failures, ' ', /*/@errors, ' ', /*/@skipped)"),
            "10 2 2 4");
  EXPECT_THAT(at("//testsuite/@name"), testing::StartsWith("a<b>&"));
  EXPECT_THAT(at("//testcase[@name='fail']/failure/@message"), testing::StartsWith("\"]]>"));
  EXPECT_THAT(at("//testcase[@name='review']/skipped/@message"), testing::StartsWith("For review"));
  EXPECT_EQ(at("count(//testcase[@name='pass']/*[name() != 'system-out'])"), "0");
}

}  // namespace
}  // namespace hil
