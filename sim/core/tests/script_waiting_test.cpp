#include <gmock/gmock.h>

#include "sim/core/buttons.hpp"
#include "sim/core/error.hpp"
#include "sim/core/input_log.hpp"
#include "sim/core/script_player.hpp"

namespace sim {
namespace {

const GameInfo& lamp_game() {
  static const GameInfo info{.name = "lamp",
                             .size = {200, 100},
                             .keys = {"left", "enter"},
                             .takes_clicks = true,
                             .takes_text = true,
                             .settings = with_tap_settings({}, 20, 50),
                             .fields = {"lit"}};
  return info;
}

// It lights, and shows a button, after one second.
struct Lamp : Playable {
  void advance(const Input& input, Tick ticks) override { log.append(input, ticks); }
  void mark(std::string_view /*text*/) override {}
  Observation observe() override {
    const bool is_lit = log.length() >= 100;
    Observation seen{.tick = log.length()};
    seen.text = is_lit ? "Lamp: ON" : "Lamp: off";
    seen.fields.set("lit", is_lit);
    if (is_lit) Button{1, "off", {{10, 20}, {40, 20}}}.add_to(seen, "Switch off");
    return seen;
  }

  explicit Lamp(std::string_view text) {
    unmet = play_script(parse_script(text, "a.txt", lamp_game()), lamp_game(),
                        lamp_game().setup().settings, *this);
  }

  InputLog log;
  std::vector<UnmetExpectation> unmet;
};

TEST(ScriptWaiting, AwaitTakesOnlyAsLongAsItMust) {
  const Lamp lamp("await text contains \"lamp: on\" within 1.5s");
  EXPECT_TRUE(lamp.unmet.empty());
  EXPECT_EQ(lamp.log.length(), 100);
}

TEST(ScriptWaiting, AnAwaitThatRunsOutSaysWhatWasSeen) {
  const Lamp lamp("await text contains ON within 900ms");
  ASSERT_EQ(lamp.unmet.size(), 1);
  EXPECT_EQ(lamp.unmet[0].message, R"(expected text contains "ON", but it is "Lamp: off")");
  EXPECT_EQ(lamp.unmet[0].tick, 90);
  EXPECT_FALSE(lamp.unmet[0].is_unknown);
}

TEST(ScriptWaiting, ALastingExpectFailsWhenItStopsHolding) {
  EXPECT_TRUE(Lamp("expect lit == false for 900ms").unmet.empty());
  EXPECT_EQ(Lamp("expect lit == false for 3s").unmet.at(0).tick, 100);
}

TEST(ScriptWaiting, AClickWaitsForItsLabel) {
  const Lamp lamp("click \"switch OFF\"");
  EXPECT_TRUE(lamp.unmet.empty());
  EXPECT_EQ(lamp.log.at(100).click, (Point{30, 30}));
}

TEST(ScriptWaiting, NothingIsJudgedAfterALabelThatIsNotThere) {
  const Lamp lamp("click \"Start\"\nexpect lit == false");
  ASSERT_EQ(lamp.unmet.size(), 1);
  EXPECT_TRUE(lamp.unmet[0].is_unknown);
}

TEST(ScriptWaiting, EnterTypesALine) {
  const Lamp lamp("enter é1");
  EXPECT_EQ(lamp.log.at(0).text + lamp.log.at(5).text, "é1");
  EXPECT_EQ(lamp.log.at(10).keys, lamp_game().key("enter"));
}

TEST(ScriptWaiting, ConditionsAreReadHoweverTheyAreWorded) {
  for (const auto& [line, meaning] : std::vector<std::pair<std::string, std::string>>{
           {"expect number after “Score” >= 10", R"(number "Score" >= 10)"},
           {"expect \"Score\" == 0", R"(number "Score" == 0)"},
           {"expect count of RED shapes == 2", "count red shapes == 2"},
           {"await yellow moves left within 2s # a note", "yellow moved left"},
           {"expect blue stays still for 1s", "blue still"},
           {"await button 'Again' appears", R"(button "Again" appeared)"},
           {"expect text not contains \"within 2s\"", R"(text lacks "within 2s")"}}) {
    const Script script = parse_script(line, "a.txt", lamp_game());
    EXPECT_EQ(std::get<Script::Expect>(script.commands.at(0).action).written(), meaning);
  }
}

TEST(ScriptWaiting, AWrongConditionIsRefusedWithItsLine) {
  for (const char* line :
       {"await lit == true within", "await lit == true for 1s", "expect red moved for 1s",
        "expect count red == many", "expect text contains \"\"", "expect red shape", "click \"\"",
        "await lit == true within 25000000s"}) {
    EXPECT_THAT([&] { Lamp{line}; },
                testing::ThrowsMessage<InputError>(testing::StartsWith("a.txt:1: ")))
        << line;
  }
}

TEST(FindText, GoesByWordsAndWholeNumbers) {
  for (const char* text : {"Score: 10", "SCORE:10", "score :\n 10."}) {
    EXPECT_TRUE(find_text(text, "Score: 10")) << text;
  }
  EXPECT_EQ(find_text("得分 Score：１０!", "score:\u00A010"), std::pair(7UL, 21UL));
  EXPECT_TRUE(find_text("ИГРА: It's É", "игра: it’s é"));
  EXPECT_FALSE(find_text("Score: 100", "Score: 10"));
  EXPECT_FALSE(find_text("110", "10"));
  EXPECT_FALSE(find_text("1 0", "10"));
  EXPECT_FALSE(find_text("|# #|", "|##|"));
}

}  // namespace
}  // namespace sim
