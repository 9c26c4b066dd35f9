#include <gmock/gmock.h>

#include <thread>

#include "grading/assignments/sokoban/checks/winning.hpp"
#include "grading/assignments/sokoban/tests/graded.hpp"
#include "grading/checks/examiner.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/nano/nano.hpp"

namespace grading::sokoban {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::ThrowsMessage;

Hints hints_of(const std::vector<sim::Field>& values, std::string file = "hints/ann.toml") {
  Hints hints{std::move(file)};
  for (const sim::Field& field : values) hints.values.set(field.name, field.value);
  return hints;
}

TEST(SokobanRubric, GivesSixtyForPlayEightyForTheRequiredAndTheRestForTwoExtras) {
  const Rubric rubric = load_rubric("sokoban");
  const auto score_failing = [&](const std::vector<std::string_view>& ids) {
    std::vector<Standing> standings;
    for (const RubricCheck& entry : rubric.checks) {
      const bool fails = std::ranges::count(ids, entry.check.id) > 0;
      standings.push_back(fails ? Standing::failed : Standing::earned);
    }
    return rubric.scheme.score(standings).regular.earned;
  };
  const auto full = score_failing({});
  EXPECT_EQ(score_failing({"welcome", "paradox"}), full);
  EXPECT_EQ(score_failing({"welcome", "paradox", "scoreboard"}), full / 5 * 4);
  EXPECT_EQ(score_failing({"debounce"}), full / 5 * 3);
  EXPECT_EQ(score_failing({"win"}), 0);
}

TEST(SokobanRubric, CanMoveTheLockoutAndMakeANoteStrict) {
  const auto verdict = [](const std::string& name, const std::string& check,
                          const std::string& setting) {
    return grade(rubric_of(check + " = { points = 1, parameters." + setting + " }"),
                 variant(name))[check]
        .verdict;
  };
  EXPECT_EQ(verdict("lockout-200ms", "debounce", "lockout_ms = 200"), Verdict::pass);
  EXPECT_EQ(verdict("lockout-200ms", "debounce", "lockout_ms = 201"), Verdict::fail);
  EXPECT_EQ(verdict("lockout-by-blocking-delay", "debounce", "strict_per_key = 1"), Verdict::fail);
  EXPECT_EQ(verdict("counts-bumps", "move-counter", "strict_bumps = 1"), Verdict::fail);
  EXPECT_EQ(verdict("board-2024-sw1-start", "level-select", "strict_start = 1"), Verdict::fail);
}

TEST(SokobanGrading, RepeatsByteForByteOnAnyThread) {
  const Rubric rubric = load_rubric("sokoban");
  Graded beside;
  std::thread other([&] { beside = grade(rubric, variant("lockout-last-key-only")); });
  const Graded here = grade(rubric, variant("lockout-last-key-only"));
  other.join();
  EXPECT_GE(here.replays.size(), 15);
  EXPECT_TRUE(here == beside);
}

TEST(SokobanGrading, GivesACheckTheSameEvidenceWhicheverOthersRan) {
  const Graded all = grade(load_rubric("sokoban"), variant("reference"));
  const Graded alone = grade(rubric_of("push.points = 1"), variant("reference"));
  EXPECT_EQ(all["push"].message, alone["push"].message);
  EXPECT_TRUE(all["push"].measured == alone["push"].measured);
  EXPECT_EQ(all["push"].tick, alone["push"].tick);
  EXPECT_TRUE(all.replays.at("push") == alone.replays.at("push"));
}

TEST(SokobanGrading, NamesTheFunctionOfACrash) {
  const Graded graded = grade(rubric_of("boots.points = 1"), variant("crash-at-start"));
  EXPECT_THAT(graded["boots"].message,
              AllOf(HasSubstr("illegal instruction"), HasSubstr(" at pc 0x"), HasSubstr(" in ")));
}

TEST(SokobanGrading, FailsBuildsForAFileThatIsNotFirmware) {
  const io::TemporaryFolder folder;
  std::string other_chip = io::read_file(PLAYGRADE_BUILD_DIR "/firmware/sokoban.elf", 1 << 22);
  other_chip[18] = 40;  // The ELF header's number for Arm.
  for (const std::string& bytes : {std::string(), std::string("My report\n"), other_chip}) {
    const Graded graded =
        grade(load_rubric("sokoban"), submission_at(folder.write("ann.elf", bytes)));
    EXPECT_EQ(graded["builds"].verdict, Verdict::fail);
    EXPECT_THAT(graded["builds"].message,
                AllOf(HasSubstr("ann.elf: "), testing::Not(HasSubstr("\n"))));
    EXPECT_EQ(graded["win"].verdict, Verdict::skipped);
    EXPECT_EQ(graded.result.score.regular.pending, 0);
  }
}

TEST(SokobanHints, PickOneOfTwoPrograms) {
  const io::TemporaryFolder folder;
  for (const std::string name : {"reference", "hang-at-start"}) {
    folder.write("ann/" + name + ".elf", io::read_file(variant(name).paths[0], 1 << 22));
  }
  const Rubric rubric = rubric_of("boots.points = 1");
  const Submission ann = submission_at(folder / "ann");
  const Graded unhinted = grade(rubric, ann);
  EXPECT_EQ(unhinted["builds"].verdict, Verdict::review);
  EXPECT_THAT(unhinted["builds"].message, HasSubstr("`image`"));
  EXPECT_EQ(grade(rubric, ann, hints_of({{"image", "reference.elf"}}))["boots"].verdict,
            Verdict::pass);
  EXPECT_EQ(grade(rubric, ann, hints_of({{"image", "hang-at-start.elf"}}))["boots"].verdict,
            Verdict::fail);
}

TEST(SokobanHints, GiveTheWayIntoAGameThatDiscoveryCannotEnter) {
  const io::TemporaryFolder folder;
  folder.write(
      "way.txt",
      "wait 1s\npress left\npress right\nwait 100ms\nrelease left\nrelease right\nwait 1s\n");
  const Rubric rubric = rubric_of("win.points = 1\nlevel-select.points = 1");
  const Graded unhinted =
      grade(rubric, variant("chord-to-start"), hints_of({{"board", "2023-v0"}}));
  EXPECT_THAT(unhinted["movement"].message, HasSubstr("`way_in`"));
  const Graded hinted = grade(rubric, variant("chord-to-start"),
                              hints_of({{"way_in", "way.txt"}}, folder / "ann.toml"));
  EXPECT_EQ(hinted["win"].verdict, Verdict::pass);
  EXPECT_EQ(hinted["level-select"].verdict, Verdict::pass);
}

TEST(SokobanRoutes, LeadIntoAGameThatDiscoveryCannotEnter) {
  const Rubric rubric = rubric_of("win.points = 1");
  const auto examiner = rubric.examine(variant("chord-to-start"), {});
  RouteRecorder route(program_of(*examiner), 1);
  route.advance({}, 1'000);
  route.advance({.keys = route.game().key("left") | route.game().key("right")}, 100);
  route.advance({}, 1'000);
  const io::TemporaryFolder folder;
  replays::write_replay(folder / "route.replay", route.replay());
  const Hints hints =
      hints_of({{"board", "2023-v0"}, {"route", "route.replay"}}, folder / "ann.toml");
  EXPECT_EQ(grade(rubric, variant("chord-to-start"), hints)["win"].verdict, Verdict::pass);
}

TEST(SokobanRooms, AreNotFailedByThePlainRules) {
  const io::TemporaryFolder folder;
  folder.write("way.txt", "wait 1s\ntap down\ntap boot x2\n");
  const Graded graded = grade(load_rubric("sokoban"), variant("reference"),
                              hints_of({{"way_in", "way.txt"}}, folder / "ann.toml"));
  for (const char* id : {"level-select", "box-count", "board", "push", "box-on-target", "win"}) {
    EXPECT_NE(graded[id].verdict, Verdict::fail) << id << ": " << graded[id].message;
  }
  EXPECT_EQ(graded["win"].verdict, Verdict::review);
}

TEST(SokobanRooms, AreShownWithEachLevelAndABoxThatCanBeEntered) {
  const auto slides_of = [](const std::string& name) {
    const Evidence evidence = load_rubric("sokoban").examine(variant(name), {})->gather("paradox");
    std::vector<std::string> labels;
    for (const LabelledReading* slide : evidence.recordings.at(0).readings())
      labels.push_back(slide->label);
    return labels;
  };
  using testing::StartsWith;
  EXPECT_THAT(
      slides_of("no-rooms"),
      testing::ElementsAre(StartsWith("level 1"), StartsWith("level 2"), StartsWith("level 3")));
  EXPECT_THAT(slides_of("reference"), testing::Contains("a box that can be entered"));
}

// The verdict on a push to the right from column 0. Each list has the columns of the player and
// then of all that looks like a box.
Finding::Outcome push_outcome(const std::string& behind, const std::vector<int>& before,
                              const std::vector<int>& after) {
  Recording recording(sim::nano::info(), sim::nano::info().setup());
  for (const auto& [label, columns] :
       {std::pair("before a push", before), std::pair("after a push", after)}) {
    sim::Observation reading;
    reading.fields.set("direction", 1);
    reading.fields.set("behind", behind);
    for (int id = 0; id < std::ssize(columns); ++id) {
      reading.add(id, id == 0 ? "player" : "box", {}, {}).attributes.set("column", columns[id]);
    }
    recording.add_reading(label, reading);
  }
  Evidence evidence{{recording}};
  evidence.facts.set(plain_win_fact, true);
  return rubric_of("push.points = 1").checks.back().check.judge(evidence, {}).outcome;
}

TEST(SokobanPush, IsNotFailedForADigitThatPassesForABox) {
  using enum Finding::Outcome;
  EXPECT_EQ(push_outcome("floor", {0, 1, 21}, {1, 2, 21}), pass);
  EXPECT_EQ(push_outcome("floor", {0, 1, 21}, {1, 3, 21}), fail);
  EXPECT_EQ(push_outcome("floor", {0, 1, 21}, {1, 2, 22}), review);
  EXPECT_EQ(push_outcome("wall", {0, 1}, {1, 2}), fail);
  EXPECT_EQ(push_outcome("wall", {0, 1}, {0}), fail);
  EXPECT_EQ(push_outcome("wall", {0, 1}, {17, 1}), review);
  EXPECT_EQ(push_outcome("wall", {0, 1}, {0, 1, 21}), review);
}

TEST(SokobanHints, ReplaceWhatDiscoveryWouldFind) {
  const Rubric rubric = rubric_of("win.points = 1\nmove-counter.points = 1");
  const auto with = [&](const std::vector<sim::Field>& values) {
    return grade(rubric, variant("reference"), hints_of(values));
  };
  const Graded right = with({{"grid.x", 10},
                             {"grid.y", 10},
                             {"grid.width", 7},
                             {"grid.height", 7},
                             {"keys.left", "left"},
                             {"target.x", 104},
                             {"target.y", 41},
                             {"counter.x", 120},
                             {"counter.y", 0},
                             {"counter.width", 30},
                             {"counter.height", 10}});
  EXPECT_EQ(right["win"].verdict, Verdict::pass);
  EXPECT_EQ(right["move-counter"].verdict, Verdict::pass);

  // A slip of the TA's must not cost the student points.
  EXPECT_EQ(with({{"target.x", 30}, {"target.y", 41}})["win"].verdict, Verdict::review);
  EXPECT_THAT(with({{"board", "2024"}})["movement"].message, HasSubstr("`board`"));
  EXPECT_EQ(with({{"board", "2024"}})["movement"].verdict, Verdict::review);
  EXPECT_THAT(with({{"keys.up", "sw1"}})["movement"].message, HasSubstr("`keys`"));
  EXPECT_EQ(with({{"counter.x", 0},
                  {"counter.y", 60},
                  {"counter.width", 9},
                  {"counter.height", 9}})["move-counter"]
                .verdict,
            Verdict::review);
  EXPECT_EQ(with({{"board", "2023-v0"},
                  {"grid.x", 0},
                  {"grid.y", 0},
                  {"grid.width", 20},
                  {"grid.height", 20}})["movement"]
                .verdict,
            Verdict::review);
}

TEST(SokobanHints, AreRefusedWithTheirFileAndTheCause) {
  const auto refusal = [](const std::vector<sim::Field>& values, const std::string& cause) {
    EXPECT_THAT(
        [&] { load_rubric("sokoban").examine({}, hints_of(values)); },
        ThrowsMessage<sim::InputError>(AllOf(HasSubstr("hints/ann.toml: "), HasSubstr(cause))));
  };
  refusal({{"wayin", "a.txt"}}, "way_in");
  refusal({{"way_in", "missing.txt"}}, "missing.txt");
  refusal({{"board", "2025"}}, "2023-v0");
  refusal({{"keys.up", "jump"}}, "sw1");
  refusal({{"target.x", 160}, {"target.y", 0}}, "target.x must be a whole number from 0 to 159");
  refusal({{"grid.x", 0}, {"grid.y", 0}}, "grid.width");
}

}  // namespace
}  // namespace grading::sokoban
