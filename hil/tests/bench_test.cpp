#include <gmock/gmock.h>

#include "grading/checks/recorded_subject.hpp"
#include "hil/core/board_program.hpp"
#include "hil/core/script_run.hpp"
#include "hil/probe/self_test.hpp"
#include "hil/tests/faulty_rig.hpp"
#include "sim/core/error.hpp"

namespace hil {
namespace {

using namespace std::chrono_literals;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

constexpr std::string_view into_the_game = "wait 1s\ntap boot x2\n";

struct OnBench : testing::Test {
  FaultyRig faults;
  Bench bench{faults.rig()};

  ScriptRun play(const std::string& text, Means means = Means::serial, bool bounce = false) {
    const sim::Script script = sim::parse_script(text, "a.txt", board_game());
    require_playable(script, board_game().setup(), bench.rig(), means);
    bench.install(flash_of(reference));
    return run_script(bench, script, board_game().setup(), means, bounce);
  }
};

TEST(EventLog, TakesEventsHoweverTheyAreCutAndWhateverSurroundsThem) {
  const std::string sent = "\xFF?0 boot sokoban\r\nfps 30\n12 debug\n1500\tKEY  Left\n" +
                           std::string(500, '7') + " key up\n1500 move x=8 moves=1 wins=9\r9 key";
  for (const std::size_t piece : {1U, 7U, 1000U}) {
    EventLog log;
    for (std::size_t at = 0; at < sent.size(); at += piece) log.feed(sent.substr(at, piece));
    EXPECT_THAT(log.events(), ElementsAre("boot sokoban", "key left", "move x=8 moves=1 wins=9"));
    EXPECT_EQ(log.fields().number("x"), 8);
    EXPECT_EQ(log.fields().number("wins"), 0);
    EXPECT_EQ(log.triggers("left", 0), 1);
    EXPECT_EQ(log.triggers("left", 2), 0);
  }
}

TEST_F(OnBench, PlaysAScriptAndChecksItsExpectations) {
  const ScriptRun run =
      play(std::string(into_the_game) + "tap right\nexpect moves == 1\nexpect scene == select\n");
  ASSERT_EQ(run.unmet.size(), 1);
  EXPECT_EQ(run.unmet[0].message, "expected scene == select, but it is play");
  EXPECT_EQ(run.end.tick, 3100);
}

TEST_F(OnBench, RefusesToExpectWhatItCannotSee) {
  EXPECT_THAT([&] { play("repeat 2\nexpect drawings > 0\nend"); },
              ThrowsMessage<sim::InputError>("a.txt:2: seeing drawings takes --observe edges"));
  EXPECT_THAT([&] { play("expect red moved"); },
              ThrowsMessage<sim::InputError>(
                  "a.txt:1: a rig sees only fields, so it cannot tell whether red moved"));
  EXPECT_THROW(play("expect fault == \"\""), sim::InputError);
}

TEST_F(OnBench, SlowPressesDoNotPushLaterOnesBack) {
  faults.press_takes = [] { return 900us; };
  const Timeline timeline = play("tap left x20").timeline;
  ASSERT_EQ(timeline.presses.size(), 40);
  EXPECT_EQ(timeline.presses[38].earliest - timeline.resets[0].to, 19 * 700ms);
  EXPECT_EQ(timeline.worst_lateness, 900us);
}

TEST_F(OnBench, BounceIsBriefAndEndsAsTheScriptSays) {
  const ScriptRun run = play("wait 1s\ntap sw1 x50", Means::serial, true);
  EXPECT_GT(run.timeline.presses.size(), 250);
  for (const Timeline::Press& press : run.timeline.presses) {
    const Time into_tap = (press.earliest - run.timeline.resets[0].to - 1s) % 700ms;
    EXPECT_LE(into_tap >= 250ms ? into_tap - 250ms : into_tap, 6200us);
  }
  EXPECT_EQ(run.timeline.presses.back().pins, 0);
  EXPECT_EQ(play(std::string(into_the_game), Means::serial, true).end.fields.number("triggers"), 2);
}

TEST_F(OnBench, OneLatePressStartsTheRunAgainAndManyAreAnError) {
  int presses = 0;
  faults.press_takes = [&] { return ++presses == 3 ? 5ms : 0ms; };
  EXPECT_EQ(play(std::string(into_the_game)).end.fields.text("scene"), "play");
  EXPECT_EQ(bench.runs(), 2);

  faults.press_takes = [] { return 3ms; };
  EXPECT_THAT([&] { play("hold left 1s"); }, ThrowsMessage<RigError>(HasSubstr("3.0 ms late")));
  EXPECT_EQ(faults.driven, 0);
}

TEST_F(OnBench, AFullEdgeQueueIsAnErrorOnlyIfItCouldHideADrawing) {
  faults.on_edges = [](Edges& edges) { edges.overflowed = !edges.times.empty(); };
  const std::string step = std::string(into_the_game) + "tap right\n";
  EXPECT_EQ(play(step, Means::edges).end.fields.number("drawings") + 1,
            play(step + "tap left\n", Means::edges).end.fields.number("drawings"));

  faults.on_edges = [&](Edges& edges) {
    edges.overflowed = true;
    faults.stall(30ms);
  };
  EXPECT_THAT([&] { play("wait 1s", Means::edges); },
              ThrowsMessage<RigError>(HasSubstr("edges on DC were lost")));
}

TEST_F(OnBench, LetsGoOfAKeyThatTheScriptLeavesDown) {
  play("press left\nwait 10ms");
  EXPECT_EQ(faults.driven, 0);
}

TEST_F(OnBench, AnUnmetExpectationOfAnUnpluggedBoardIsAnError) {
  faults.unplugged_at = 500ms;
  EXPECT_THROW(play(std::string(into_the_game) + "expect scene == play"), RigError);
}

TEST_F(OnBench, FlashThatReadsBackWronglyIsAnError) {
  faults.on_read = [](std::string& bytes) { bytes[0x400] ^= 1; };
  EXPECT_THAT([&] { bench.install(flash_of(reference)); },
              ThrowsMessage<RigError>(HasSubstr("wrongly at 0x08000400")));
}

TEST_F(OnBench, AForkGoesOnFromItsMomentAndSoDoesTheOriginal) {
  bench.install(flash_of(reference));
  grading::RecordedSubject recorded(BoardProgram(bench, Means::serial, false),
                                    board_game().setup());
  const auto tap = [](grading::RecordedSubject& on, std::string_view key) {
    on.wait(700);
    on.hold(board_game().key(key), 100);
  };
  tap(recorded, "boot");
  grading::RecordedSubject fork = recorded;
  tap(fork, "boot");
  tap(recorded, "left");
  EXPECT_EQ(fork.now().fields.text("scene"), "play");
  EXPECT_EQ(recorded.now().fields.text("scene"), "select");
  EXPECT_EQ(recorded.now().fields.number("triggers"), 2);
}

TEST_F(OnBench, TheSelfTestNamesTheWire) {
  const auto says = [&](const char* words) {
    EXPECT_THAT([&] { test_wiring(bench, Means::edges); },
                ThrowsMessage<RigError>(HasSubstr(words)));
  };
  test_wiring(bench, Means::edges);
  faults.on_edges = [](Edges& edges) { edges = {}; };
  says("no edge comes on DC");
  faults.wires = [](PinSet pins) { return pins & ~pa0; };
  says("the wire for PA0 reaches nothing");
  faults.wires = [](PinSet pins) { return pins == pa0 ? pa0 | pa2 : pins; };
  says("the wire for PA0 reaches PA0 and PA2");
  faults.wires = [](PinSet pins) { return pins | pa2; };
  says("with nothing pressed, PA2 reads high");
  faults.unplugged_at = 0s;
  says("sends nothing after a reset");
}

TEST(Vcd, HoldsEveryChangeInOrderAndKeepsFirmwareTextInItsComment) {
  const std::string vcd = as_vcd({.presses = {{3ms, 3002us, pa0}, {5ms, 5ms, 0}},
                                  .resets = {{1ms, 2ms}},
                                  .events = {{4ms, "key $end"}}});
  EXPECT_THAT(vcd, HasSubstr("$var wire 1 a PA0 $end"));
  EXPECT_THAT(vcd, testing::EndsWith("#1\n1k\n#1001\n0k\n#2002\n1a\n#3001\n$comment key ?end $end\n"
                                     "1m\n#3501\n0m\n#4001\n0a\n#4002\n"));
}

}  // namespace
}  // namespace hil
