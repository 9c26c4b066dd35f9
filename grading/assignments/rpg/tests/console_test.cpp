#include <gmock/gmock.h>

#include "grading/assignments/assignments.hpp"
#include "grading/assignments/rpg/assignment.hpp"
#include "grading/assignments/rpg/explorer/spots.hpp"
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
using testing::Not;
using testing::StartsWith;
using testing::ThrowsMessage;

void expect_console_variants(const std::vector<Variant>& variants) {
  expect_variants_of(definition(),
                     PLAYGRADE_SOURCE_DIR "/grading/assignments/rpg/tests/console_game", variants);
}

TEST(ConsoleRpg, EachStylePassesAndEachFaultFailsItsOwnCheck) {
  const auto style = [](const char* name, const std::string& fields) {
    return Variant{name, "", "Style{Menus::numbers}", "Style{Menus::" + fields + '}'};
  };
  const std::string flight = "move == Say::flee && roll(2) == 0";
  expect_console_variants({
      style("one-line", "one_line, Quirk::one_menu"),
      style("letters", "letters"),
      style("words", "words, Quirk::quest_comes_first"),
      style("sentences", "sentences, Quirk::confirms_name"),
      style("single-keys", "single_keys, Quirk::fancy"),
      style("option-before-the-number", "options, Quirk::picture_for_a_win"),
      style("line-with-a-slip", "slip, Quirk::sheet_trains"),
      style("cursor", "cursor"),
      style("maze", "numbers, Quirk::walks_to_duels"),
      style("chinese", "numbers, Quirk::fancy, Language::chinese"),
      style("no-known-word", "numbers, Quirk::none, Language::esperanto"),
      {"seldom-escapes", "", flight, "move == Say::flee && roll(8) == 0"},
      {"energy-by-another-name", "", "one.pool_name()",
       R"(std::string(one.type() == Say::witch ? "Skill Points" : "Grit"))"},

      {"two-types", "types", "types.push_back(Say::archer);", ""},
      {"no-name",
       "naming",
       "hero->name = ask_for_name();",
       R"(hero->name = "Hero";)",
       {"addressed"}},
      {"name-dropped", "addressed", "hero->name = ask_for_name();",
       R"(ask_for_name(); hero->name = "Hero";)"},
      {"one-class",
       "unique-types",
       "make(choose(Say::which_class, types))",
       "(choose(Say::which_class, types), make(Say::knight))",
       {"save-own"}},
      {"no-healing", "healing", "health + amount", "health"},
      {"no-levels", "levels", "xp < 30 * level", "true"},
      {"no-reward", "after-combat", "hero.gain_xp(10);", "", {"levels"}},
      {"harmless-hero",
       "attack",
       "to.take(damage);",
       "if (from.strength == 4) to.take(damage);",
       {"levels", "after-combat", "unique-types", "energy", "loop", "save-load"}},
      {"harmless-foe",
       "turns",
       "to.take(damage);",
       "if (from.strength > 4) to.take(damage);",
       {"healing"}},
      {"free-attacks", "energy", "hero.pool() -= 6;", ""},
      {"no-defence", "defend", "moves.push_back(Say::defend);", ""},
      {"no-flight", "flee", "moves.push_back(Say::flee);", ""},
      {"flight-never-works", "flee", flight, "false"},
      {"undying-foe", "defeat", "foe->health != 0", "true", {"levels", "after-combat", "loop"}},
      {"one-duel", "loop", "hero.gain_xp(10);", "std::exit(0);", {"levels", "after-combat"}},
      {"no-way-out", "exit", "word != Say::exit", "true"},
      {"no-way-to-save",
       "save-load",
       "items.insert(items.begin() + 3, Say::save);",
       "",
       {"save-own"}},
      {"xp-not-saved", "save-load", "out << name << '\\n' << level << ' ' << xp",
       "out << name << '\\n' << level << ' ' << 0"},
      {"type-not-loaded",
       "save-own",
       "static_cast<Say>(std::stoi(type))",
       "Say::knight",
       {"save-load"}},
      {"undying-hero", "defeat", "is_standing(hero)", "true"},
      {"mana-not-loaded", "save-own", "in >> mana_;", ""},
      {"load-in-play-discarded",
       "save-load",
       "if (word == Say::load) load(hero);\n    next_page();",
       "if (word == Say::load) { Fighter lost; load(lost); if (lost) show_sheet(*lost); } "
       "next_page();",
       {"save-own"}},
      {"no-load-at-start", "load-at-start", "items.insert(items.begin() + 1, Say::load);", ""},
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
  SubmissionResult grade(const sim::Fields& hints = {}, const std::string& more_checks = "") const {
    const Rubric rubric = parse_rubric(
        "assignment = 'rpg'\n[checks]\nbuilds = {}\nstarts = {}\nattack = {}\ndefend = {}\n" +
            more_checks,
        "rubric.toml", {&find_assignment("rpg")});
    return grade_submission(rubric, submission_at(folder / "ann"), {folder / "ann.toml", hints},
                            [](std::string_view, std::string_view) { return ""; });
  }

  void record(const std::string& file, const std::vector<std::string>& lines) const {
    const auto examiner = find_assignment("rpg").examine(submission_at(folder / "ann"), {});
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

TEST_F(ConsoleSubmission, OneThatMentionsPlaygradeAndNeverGreetsIsExplored) {
  folder.write("ann/main.py", "# For Playgrade" + std::string(strange_game));
  EXPECT_THAT(said(grade(hints({{"answers.password", "swordfish"}})), "attack"),
              StartsWith("pass"));
}

TEST_F(ConsoleSubmission, AWrongHintIsRefused) {
  folder.write("ann/main.py", strange_game);
  const auto examine = [&](const char* name, const char* value) {
    return [&, name, value] {
      find_assignment("rpg").examine(submission_at(folder / "ann"),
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

TEST_F(ConsoleSubmission, ARouteTeachesWhatToType) {
  folder.write("ann/main.py", strange_game);
  record("ta.replay", {"swordfish", "Ann", "1", "1", "1"});
  EXPECT_THAT(said(grade(hints({{"route", "ta.replay"}})), "attack"), StartsWith("pass"));

  // What the route's own file shows counts for nothing.
  record("ann/route.replay", {"swordfish", "Ann", "1", "1", "1"});
  EXPECT_THAT(said(grade(), "attack"), StartsWith("pass"));
  std::string harmless(strange_game);
  folder.write("ann/main.py", harmless.replace(harmless.find("-= 10"), 5, "-= 0"));
  EXPECT_THAT(said(grade(), "attack"), Not(StartsWith("pass")));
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

TEST_F(ConsoleSubmission, EndlessMenusEndWithinTheBudget) {
  folder.write("ann/main.c", io::read_file(PLAYGRADE_SOURCE_DIR
                                           "/grading/assignments/rpg/tests/endless_menus/main.c",
                                           1 << 12));
  const SubmissionResult result = grade();
  EXPECT_THAT(said(result, "attack"), StartsWith("review: No duel was found"));
  EXPECT_LE(result.find("attack")->measured.number("steps", most_steps + 1), most_steps);
}

// It has no way to flee, and refuses a potion to a hero who is not hurt.
constexpr std::string_view game_with_potions = R"(
#include <stdio.h>
int hp = 90, xp = 0, potions = 3, gold = 5;
char name[40];
int pick(const char* menu) { int choice = 0; puts(menu); scanf("%d", &choice); return choice; }
void save(FILE* file) { fprintf(file, "%s %d %d %d %d", name, hp, xp, KEPT); fclose(file); }
void load(FILE* file) {
  int spare = 0;
  if (file) fscanf(file, "%s %d %d %d %d", name, &hp, &xp, READ);
}
void duel() {
  for (int foe = 40; foe > 0; hp -= 2) {
    printf("%s HP: %d\nWolf HP: %d\n", name, hp, foe);
    if (pick("1) Attack\n2) Potion") == 1) foe -= 10, printf("%s deals 10 damage.\n", name);
    else if (potions > 0 && hp < 90) --potions, hp += 4;
  }
  puts("You win!");
  xp += 10;
  if (xp > 9000) gold += 1;
}
int main() {
  if (pick("1) New game\n2) Load") == 2) load(fopen("save.txt", "r"));
  if (!name[0]) puts("What is your name?"), scanf("%39s", name);
  for (int choice; (choice = pick("1) Duel\n2) Status\n3) Save\n4) Quit")) != 4;) {
    if (choice == 1) duel();
    if (choice == 2)
      printf("%s\nHP: %d\nXP: %d\nPotions: %d\nGold: %d\n", name, hp, xp, potions, gold);
    if (choice == 3) save(fopen("save.txt", "w"));
  }
}
)";

TEST_F(ConsoleSubmission, AValueThatNeverChangedDoesNotShowThatItIsSaved) {
  const auto saving = [&](const std::string& kept, const std::string& read) {
    std::string game(game_with_potions);
    game.replace(game.find("KEPT"), 4, kept);
    folder.write("ann/main.cpp", game.replace(game.find("READ"), 4, read));
    return said(grade({}, "save-load = {}\n"), "save-load");
  };
  EXPECT_THAT(saving("potions, gold", "&potions, &gold"),
              AllOf(StartsWith("pass"), HasSubstr("potions, xp. Not tested"), HasSubstr("gold")));
  EXPECT_THAT(saving("0, gold", "&spare, &gold"), StartsWith("fail: 'potions' was saved as"));
  EXPECT_THAT(saving("potions, 0", "&potions, &spare"),
              AllOf(StartsWith("review"), HasSubstr("the source changes 'gold'")));
}

// Its hero fights on with no health, which fails `defeat` where the fight can be read.
constexpr std::string_view game_with_a_pack = R"(
name = input("What is your name? ")
while input("1) Duel\n2) Quit\n") == "1":
    hero, foes = 90, dict(list({"Wolf": 40, "Bear": 30}.items())[:count])
    while foes:
        print(f"{name} HP: {hero}")
        for foe in list(foes)[:1] if asks else foes:
            print(f"{foe} HP: {foes[foe]}")
        if input("1) Attack\n2) Taunt\n") == "1":
            foe = next(iter(foes))
            if asks:
                for number, one in enumerate(foes):
                    print(f"{number + 1}) {one}")
                foe = list(foes)[-1] if input("Choose a target: ") == "2" else foe
            print(f"{name} hits the {foe} for 10 damage.")
            foes[foe] -= 10
            foes = {one: health for one, health in foes.items() if health > 0}
        print(f"{name} takes 3 damage.")
        hero -= 3
    print("You win!")
)";

TEST_F(ConsoleSubmission, AFightWithSeveralOpponentsFailsNothingThatRestsOnIt) {
  const auto defeat = [&](const std::string& settings) {
    folder.write("ann/main.py", settings + std::string(game_with_a_pack));
    return said(grade({}, "defeat = {}\n"), "defeat");
  };
  EXPECT_THAT(defeat("count, asks = 1, False"), StartsWith("fail"));
  for (const char* pack : {"count, asks = 2, False", "count, asks = 2, True"})
    EXPECT_THAT(defeat(pack), AllOf(StartsWith("review"), HasSubstr("several opponents"))) << pack;
}

TEST_F(ConsoleSubmission, PlacesThatShareAMenuAreToldApartByTheirHeadings) {
  folder.write("ann/main.py", R"(
def pick(*labels):
    for number, label in enumerate(labels):
        print(f"{number + 1}) {label}")
    return int(input("Your choice: ")) - 1
places, at = ["Village", "Bridge", "Mill", "Ford", "Forest"], 0
pick("Warrior", "Wizard", "Archer")
name = input("What is your name? ")
while True:
    print(f"== {places[at]} ==")
    choice = pick("Move", "Duel" if at == 4 else "Talk", "Status")
    if choice == 0:
        roads = [to for to in (at - 1, at + 1) if 0 <= to < 5] + [at]
        at = roads[pick(*[places[to] for to in roads])]
    foe = 30 if (choice, at) == (1, 4) else 0
    while foe > 0:
        print(f"{name} HP: 50\nWolf HP: {foe}")
        foe -= 10 if pick("Attack", "Defend") == 0 else 0
)");
  EXPECT_THAT(said(grade(), "attack"), StartsWith("pass"));
}

TEST_F(ConsoleSubmission, AReplayHasNoneOfTheDeadEnds) {
  folder.write("ann/main.py", strange_game);
  const auto examiner = find_assignment("rpg").examine(
      submission_at(folder / "ann"),
      {folder / "ann.toml", hints({{"answers.password", "swordfish"}})});
  const sim::InputLog inputs = examiner->gather("flee").recordings.at(0).inputs();
  std::string typed;
  for (const sim::InputChange& change : inputs.changes()) typed += change.input.text;
  EXPECT_EQ(typed, "swordfish\nZorba\n1\n3\n");
}

}  // namespace
}  // namespace grading::rpg
