#include "sim/core/script.hpp"

#include <gmock/gmock.h>

#include "sim/core/error.hpp"
#include "sim/core/input_log.hpp"
#include "sim/core/lurd.hpp"
#include "sim/core/script_player.hpp"
#include "sim/core/tests/helpers.hpp"

namespace sim {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr KeySet left = key_bit(0);
constexpr KeySet right = key_bit(1);

const GameInfo& toy() {
  static const GameInfo info{
      .name = "toy",
      .rules_version = 2,
      .size = {200, 100},
      .keys = {"left", "right", "up", "down"},
      .takes_clicks = true,
      .takes_text = true,
      .settings = with_tap_settings(
          {{"lives", 3, 1, 9, ""}, choice_setting("pace", {"slow", "fast"}, 0, "")}, 20, 50),
      .fields = {"moves", "alive", "name"},
      .read_level = [](std::string_view, std::string_view, int) { return Level{}; }};
  return info;
}

struct Tape : Playable {
  void advance(const Input& input, Tick ticks) override { log.append(input, ticks); }
  void mark(std::string_view text) override {
    markers.push_back({log.length(), std::string(text)});
  }
  Observation observe() override {
    Observation observation{.tick = log.length(), .status = Status::won};
    observation.fields.set("moves", 12);
    observation.fields.set("alive", true);
    observation.fields.set("name", "Zoë # 李");
    return observation;
  }

  InputLog log;
  std::vector<Marker> markers;
  std::vector<UnmetExpectation> unmet;
};

Tape played(std::string_view text) {
  const Script script = parse_script(text, "a.txt", toy());
  Setup setup = toy().setup();
  apply_header(script.header, setup);
  Tape tape;
  tape.unmet = play_script(script, toy(), setup.settings, tape);
  EXPECT_EQ(tape.log.length(), script_length(script, toy(), setup.settings));
  return tape;
}

std::string error_in(std::string_view text) {
  return refusal([&] { played(text); });
}

InputChange keys_at(Tick tick, KeySet keys) {
  return {tick, {.keys = keys}};
}

TEST(Script, ATapIsHeldForTapMsAndLastsATapPeriod) {
  const Tape tape = played("TAP Right x2 # twice");
  EXPECT_THAT(tape.log.changes(),
              ElementsAre(keys_at(0, right), keys_at(2, 0), keys_at(5, right), keys_at(7, 0)));
  EXPECT_EQ(tape.log.length(), 10);
}

TEST(Script, TimesAreInMillisecondsSecondsOrTicksAndRoundUp) {
  for (const auto& [time, ticks] : std::vector<std::pair<std::string, Tick>>{{"300ms", 30},
                                                                             {"1.5s", 150},
                                                                             {".5 S", 50},
                                                                             {"7 ticks", 7},
                                                                             {"1tick", 1},
                                                                             {"0ms", 0},
                                                                             {"11ms", 2},
                                                                             {"0.0001s", 1},
                                                                             {"010ms", 1}}) {
    EXPECT_EQ(played("wait " + time).log.length(), ticks) << time;
  }
}

TEST(Script, APressedKeyStaysDownThroughOtherCommands) {
  EXPECT_THAT(
      played("press left\nhold right 30ms\nwait 10ms\nrelease left\nwait 10ms").log.changes(),
      ElementsAre(keys_at(0, left | right), keys_at(3, left), keys_at(4, 0)));
}

TEST(Script, APressReleasedAtOnceLastsOneTick) {
  const Tape tape = played("press left\nrelease left\nwait 300ms");
  EXPECT_THAT(tape.log.changes(), ElementsAre(keys_at(0, left), keys_at(1, 0)));
  EXPECT_EQ(tape.log.length(), 30);
}

TEST(Script, TypeSendsOneCharacterEachTapPeriod) {
  EXPECT_THAT(played("type ë 李  # a comment").log.changes(),
              ElementsAre(InputChange{0, {.text = "ë"}}, InputChange{5, {.text = " "}},
                          InputChange{10, {.text = "李"}}));
}

TEST(Script, SendJoinsTheNextTick) {
  EXPECT_THAT(
      played("send click 3 4\nsend text \"a # b\"\nsend data \"\\x00\\n\\\"\"\nhold left 1s")
          .log.changes(),
      ElementsAre(InputChange{0, {left, Point{3, 4}, "a # b", std::string("\0\n\"", 3)}}));
}

TEST(Script, MovesAndRepeatsAreTaps) {
  EXPECT_EQ(played("moves R2(l u)").log,
            played("tap right\nrepeat 2\n repeat 1\n  tap left\n end\n tap up\nend").log);
  EXPECT_EQ(expand_lurd("rrU3l2(ud)"), "rrullludud");
  EXPECT_EQ(expand_lurd("2(r2(d))\n10l"), "rddrddllllllllll");
}

TEST(Script, MarksKeepTheirTextAndTick) {
  EXPECT_THAT(played("click 1 2\nmark before the Door").markers,
              ElementsAre(Marker{5, "before the Door"}));
}

TEST(Script, ExpectationsThatHoldAreSilent) {
  EXPECT_THAT(played("expect moves == 12\nexpect MOVES>=12\nexpect moves < 13\nexpect moves != -1\n"
                     "expect moves <= 12\nexpect moves > 11\nexpect status == Won\n"
                     "expect alive == true\nexpect alive != 0\nexpect name == \"Zoë # 李\"\n"
                     "expect ticks == 0")
                  .unmet,
              testing::IsEmpty());
}

TEST(Script, EachUnmetExpectationIsReportedOnceAndPlayGoesOn) {
  const Tape tape = played("repeat 3\nwait 1s\nexpect moves < 12\nend\nexpect moves != many");
  ASSERT_EQ(tape.unmet.size(), 2);
  EXPECT_EQ(tape.unmet[0].line, 3);
  EXPECT_EQ(tape.unmet[0].tick, 100);
  EXPECT_EQ(tape.unmet[0].message, "expected moves < 12, but it is 12");
  EXPECT_EQ(tape.log.length(), 300);
}

TEST(Script, TheHeaderSetsUpTheRun) {
  const Script script = parse_script(
      "game Toy\nseed 010\nrules 1\nset lives 5\nset pace=fast\nlevel \"A title\"\n|# #\n  |@\n",
      "a.txt", toy());
  sim::Setup setup = toy().setup();
  apply_header(script.header, setup);
  EXPECT_EQ(setup.seed, 10);
  EXPECT_EQ(setup.rules_version, 1);
  EXPECT_EQ(setup.settings["lives"], 5);
  EXPECT_EQ(setup.settings["pace"], 1);
  EXPECT_EQ(setup.level, (Level{"A title", "# #\n@\n"}));
  EXPECT_FALSE(script.header.level_file);
  EXPECT_EQ(parse_script("level my set.xsb:3", "a.txt", toy()).header.level_file, "my set.xsb:3");
}

TEST(Script, MarksAndLineEndsGiveTheSameRun) {
  const InputLog plain = played("tap left\ntype é\n").log;
  using namespace std::string_view_literals;
  for (const std::string_view saved :
       {"\xEF\xBB\xBFtap left\r\ntype é\r\n"sv, "tap\tleft \rtype é"sv}) {
    EXPECT_EQ(played(saved).log, plain) << saved;
  }
}

TEST(Script, MistakesNameTheFileTheLineAndTheCause) {
  for (const auto& [text, message] : std::vector<std::pair<std::string, std::string>>{
           {"\n\ntpa left", "a.txt:3: unknown command 'tpa'"},
           {"tap lft", "a.txt:1: unknown key 'lft' (did you mean left?); choose from left, right"},
           {"tap", "expected a key"},
           {"tap left 3", "expected a count such as x3, not '3'"},
           {"tap left x-1", "expected a count from 0"},
           {"tap left x2 now", "unexpected 'now'"},
           {"wait 300", "expected a unit"},
           {"wait -1s", "expected a time, such as 300ms, 1.5s or 7 ticks, not '-1s'"},
           {"wait 1.2.3s", "expected a time"},
           {"wait 2 min", "unknown unit 'min'"},
           {"wait 1.5 ticks", "whole number"},
           {"click 200 0", "x must be a whole number from 0 to 199, not '200'"},
           {"moves rx", "'x' is not a move"},
           {"moves 2(r", "has no ')'"},
           {"moves r3", "nothing after it"},
           {"wait 1s\nrepeat 2\ntap up", "a.txt:2: repeat has no end"},
           {"end", "end has no repeat"},
           {"tap up\nseed 1", "a.txt:2: seed belongs in the header"},
           {"seed -1", "the seed must be a whole number"},
           {"rules 3", "knows rules 1 to 2 of toy"},
           {"game mario", "this script is for 'mario', not toy"},
           {"set lives 10", "lives must be a whole number from 1 to 9, not '10'"},
           {"set pace brisk", "unknown pace 'brisk'; choose from slow, fast"},
           {"set live 1", "unknown setting 'live' (did you mean lives?)"},
           {"set tap_ms 60", "tap_ms (60) must not be more than tap_period_ms (50)"},
           {"level\nwait 1s", "a.txt:1: expected a file after level"},
           {"expect move == 1", "unknown field 'move' (did you mean moves?)"},
           {"expect moves = 1", "expected one of == != < <= > >= contains lacks after moves"},
           {"expect moves < few", "'few' is not a whole number"},
           {"expect status == win", "unknown status 'win' (did you mean won?)"},
           {"mark \"open", "no closing"},
           {"tap \x1b[2J", "unknown key '\\x1b[2J'"},
           {std::string("\x7f"
                        "ELF\0\0",
                        6),
            "a.txt: this is not a text file"}}) {
    EXPECT_THAT(error_in(text), HasSubstr(message));
  }
}

TEST(Script, WhatIsPastTheLimitsIsRefusedBeforeItRuns) {
  EXPECT_THAT(error_in("wait 999999999s"), HasSubstr("24 hours"));
  EXPECT_THAT(error_in("repeat 100000\nwait 1s\nend"), HasSubstr("a.txt:1: a script may last 24"));
  EXPECT_THAT(error_in("repeat 99999999\nrepeat 99999999\nend\nend"), HasSubstr("commands at the"));
  EXPECT_THAT(error_in("moves 999(999(999r))"), HasSubstr("more than 250000 moves"));
  std::string deep;
  for (int i = 0; i < 40; ++i) deep += "repeat 1\n";
  EXPECT_THAT(error_in(deep), HasSubstr("a.txt:33: repeats nest 32 deep"));
}

TEST(InputLog, PlaysBackAnyStretchAsItWasAppended) {
  const InputLog log = played("hold left 30ms\nclick 1 1\npress up\ntype ab").log;
  InputLog copy;
  for (const auto& [from, to] : {std::pair<Tick, Tick>{0, 4}, {4, 8}, {8, log.length()}}) {
    log.play(from, to, [&](const Input& input, Tick ticks) { copy.append(input, ticks); });
  }
  EXPECT_EQ(copy, log);
  EXPECT_TRUE(log.at(3).click);
  EXPECT_FALSE(log.at(4).click);
}

}  // namespace
}  // namespace sim
