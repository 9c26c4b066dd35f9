#include <gmock/gmock.h>

#include "grading/assignments/rpg/assignment.hpp"
#include "grading/batch/grader.hpp"
#include "grading/checks/routes.hpp"
#include "grading/checks/tests/harness/harness.hpp"
#include "io/tests/temporary_folder.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"

namespace grading::rpg {
namespace {

using testing::AllOf;
using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;
using testing::ThrowsMessage;

TEST(ConsoleRpg, EachStylePassesAndEachFaultFailsItsOwnCheck) {
  const std::string style = "Style{Menus::numbers}";
  const std::string told = "from.name + from.verb() + to.name";
  const std::string flight = "move == \"flee\" && roll(2) == 0";
  expect_variants_of(
      definition(), PLAYGRADE_SOURCE_DIR "/grading/assignments/rpg/tests/console_game",
      {
          {"one-line", "", style, "Style{Menus::one_line}"},
          {"letters", "", style, "Style{Menus::letters}"},
          {"words", "", style, "Style{Menus::words}"},
          {"sentences", "", style, "Style{Menus::sentences}"},
          {"single-keys", "", style, "Style{Menus::single_keys}"},
          {"fancy", "", style, "Style{Menus::numbers, false, true}"},
          {"chinese", "", style, "Style{Menus::numbers, true, true}"},
          {"seldom-escapes", "", flight, "move == \"flee\" && roll(8) == 0"},

          {"two-types", "types", R"(types.push_back({"archer", "Archer", "弓箭手"});)", ""},
          {"no-name",
           "naming",
           "std::cout << say(\"Enter your name: \", \"请输入名字：\");\n  hero->name = "
           "read_line();",
           "hero->name = \"Hero\";",
           {"addressed", "save-load", "save-own"}},
          {"name-dropped",
           "addressed",
           "hero->name = read_line();",
           "read_line(); hero->name = \"Hero\";",
           {"save-load", "save-own"}},
          {"one-class",
           "unique-types",
           R"(make(choose(say("Choose your class", "请选择职业"), types)))",
           R"((choose("Choose your class", types), make("knight")))",
           {"save-own"}},
          {"no-healing", "healing", "health + amount", "health", {"levels"}},
          {"no-levels", "levels", "xp < 30 * level", "true"},
          {"no-reward", "after-combat", "hero.gain_xp(10);", "", {"levels"}},
          {"harmless-hero",
           "attack",
           "to.take(damage);",
           "if (from.strength == 4) to.take(damage);",
           {"levels", "after-combat", "defend", "flee"}},
          {"harmless-foe",
           "turns",
           "to.take(damage);",
           "if (from.strength > 4) to.take(damage);",
           {"healing"}},
          {"free-attacks", "energy", "hero.pool() -= 6;", "", {"save-own"}},
          {"no-defence", "defend", R"(moves.push_back({"defend", "Defend", "防御"});)", ""},
          {"no-flight", "flee", R"(moves.push_back({"flee", "Flee", "逃跑"});)", ""},
          {"flight-never-works", "flee", flight, "false"},
          {"undying-foe",
           "defeat",
           "foe->health != 0",
           "true",
           {"levels", "after-combat", "loop", "healing"}},
          {"one-duel",
           "loop",
           "hero.gain_xp(10);",
           "std::exit(0);",
           {"levels", "after-combat", "save-load", "save-own", "load-at-start"}},
          {"no-way-out", "exit", "word != \"exit\"", "true"},
          {"xp-not-saved", "save-load", "out << name << '\\n' << level << ' ' << xp",
           "out << name << '\\n' << level << ' ' << 0"},
          {"mana-not-loaded", "save-own", "in >> mana_;", ""},
          {"no-load-at-start", "load-at-start",
           R"(items.insert(items.begin() + 1, {"load", "Load game", "读取存档"});)", ""},
      });
}

// Its words are nobody else's, and it trusts its input.
constexpr std::string_view strange_game = R"(
hero, foe = 50, 30
def pick(*labels):
    for number, label in enumerate(labels):
        print(f"{number + 1}) {label}")
    return int(input())
while input("Password? ") != "swordfish":
    pass
name = input("What is your name? ")
while pick("Sally forth", "Quit") == 1:
    foe = 30
    while foe > 0:
        print(f"{name} HP: {hero}\nWolf HP: {foe}")
        move = pick("Attack", "Hunker down", "Flee")
        if move == 3:
            break
        print(f"{name} lunges." if move == 1 else f"{name} waits.")
        foe -= 10 if move == 1 else 0
)";

class ConsoleSubmission : public testing::Test {
 protected:
  SubmissionResult grade(const sim::Fields& hints = {}) const {
    const Rubric rubric = parse_rubric(
        "assignment = 'rpg'\n[checks]\nbuilds = {}\nstarts = {}\nattack = {}\ndefend = {}\n",
        "rubric.toml", {&assignment()});
    return grade_submission(rubric, submission_at(folder / "ann"), {folder / "ann.toml", hints},
                            [](std::string_view, std::string_view) { return ""; });
  }

  void record(const std::string& file, const std::vector<std::string>& lines) const {
    const auto examiner = assignment().examine(submission_at(folder / "ann"), {});
    RouteRecorder route(program_of(*examiner), 1);
    for (const std::string& line : lines) route.advance({.text = line + '\n'}, 10);
    replays::write_replay(folder / file, route.replay());
  }

  static std::string said(const SubmissionResult& result, std::string_view id) {
    const CheckResult& check = *result.find(id);
    return std::string(to_text(check.verdict)) + ": " + check.message;
  }

  static sim::Fields hints(std::initializer_list<std::pair<const char*, const char*>> values) {
    sim::Fields fields;
    for (const auto& [name, value] : values) fields.set(name, std::string(value));
    return fields;
  }

  io::TemporaryFolder folder;
};

TEST_F(ConsoleSubmission, WhatIsNotReachedIsForReviewUntilHintsShowTheWay) {
  folder.write("ann/main.py", strange_game);
  EXPECT_THAT(said(grade(), "attack"),
              AllOf(StartsWith("review"), HasSubstr("stopped at 'Password?'")));

  const SubmissionResult let_in = grade(hints({{"answers.Password?", "swordfish"}}));
  EXPECT_THAT(said(let_in, "attack"), StartsWith("pass"));
  EXPECT_THAT(said(let_in, "defend"), AllOf(StartsWith("review"), HasSubstr("hunker down")));
  EXPECT_THAT(said(grade(hints({{"answers.password", "swordfish"}, {"words.defend.1", "Hunker"}})),
                   "defend"),
              StartsWith("pass"));
}

TEST_F(ConsoleSubmission, AWrongHintIsRefused) {
  folder.write("ann/main.py", strange_game);
  const auto examine = [&](const char* name, const char* value) {
    return [&, name, value] {
      assignment().examine(submission_at(folder / "ann"),
                           {folder / "ann.toml", hints({{name, value}})});
    };
  };
  EXPECT_THAT(examine("words.defence", "x"),
              ThrowsMessage<sim::InputError>(HasSubstr("ann.toml: unknown meaning")));
  EXPECT_THAT(examine("words.flee", " "),
              ThrowsMessage<sim::InputError>(HasSubstr("must be words")));
  EXPECT_THAT(examine("keys.left", "a"), ThrowsMessage<sim::InputError>(HasSubstr("unknown hint")));
  EXPECT_THAT(examine("route", "ann/main.py"),
              ThrowsMessage<sim::InputError>(HasSubstr("main.py")));
}

TEST_F(ConsoleSubmission, ARouteIsPlayedAgainAndJudged) {
  folder.write("ann/main.py", strange_game);
  record("ta.replay", {"swordfish", "Ann", "1", "1", "1"});
  EXPECT_THAT(said(grade(hints({{"route", "ta.replay"}})), "attack"),
              StartsWith("pass: On the recorded route"));

  // What the route's own file shows counts for nothing.
  record("ann/route.replay", {"swordfish", "Ann", "1", "1", "1"});
  EXPECT_THAT(said(grade(), "attack"), StartsWith("pass: On the recorded route"));
  std::string harmless(strange_game);
  folder.write("ann/main.py", harmless.replace(harmless.find("-= 10"), 5, "-= 0"));
  EXPECT_THAT(said(grade(), "attack"), StartsWith("review"));
}

TEST_F(ConsoleSubmission, ALetterAndTheEndOfInputCostOnlyNotes) {
  folder.write("ann/main.py", R"(
while True:
    print("1) New game\n2) Quit")
    try:
        int(input())
    except ValueError:
        while True:
            print("Try again!" * 100)
    except EOFError:
        __import__("os").abort()
)");
  const SubmissionResult result = grade();
  EXPECT_THAT(said(result, "starts"), StartsWith("pass"));
  EXPECT_THAT(result.find("starts")->notes,
              ElementsAre(AllOf(HasSubstr("letter"), HasSubstr("floods")),
                          AllOf(HasSubstr("Ctrl-D"), HasSubstr("crashes"))));
}

TEST_F(ConsoleSubmission, AProgramThatDoesNotRepeatIsFlagged) {
  folder.write("ann/main.py",
               "print(open('/dev/urandom', 'rb').read(8).hex())\ninput('1) Play 2) Quit')");
  const SubmissionResult result = grade();
  EXPECT_FALSE(result.find("starts")->measured.flag("repeats", true));
  EXPECT_THAT(result.find("starts")->notes, Contains(HasSubstr("does not repeat")));
}

TEST_F(ConsoleSubmission, ACrashFailsOnlyAfterSomethingThatWasOffered) {
  folder.write("ann/main.py", "import os\ninput('1) Play 2) Quit')\nos.abort()");
  EXPECT_THAT(said(grade(), "attack"), AllOf(StartsWith("fail"), HasSubstr("after '1' was typed")));
  folder.write("ann/main.py", "import os\ninput('Speak, friend: ')\nos.abort()");
  EXPECT_THAT(said(grade(), "attack"), StartsWith("review"));
}

}  // namespace
}  // namespace grading::rpg
