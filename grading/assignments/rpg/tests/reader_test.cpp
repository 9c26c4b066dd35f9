#include "grading/assignments/rpg/reader/reader.hpp"

#include <fmt/core.h>
#include <gmock/gmock.h>

#include "grading/assignments/rpg/steps.hpp"
#include "grading/hosts/console/terminal.hpp"
#include "sim/core/rng.hpp"

namespace grading::rpg {
namespace {

constexpr std::string_view duel_menu = "1) Attack\n2) Defend\n3) Flee\n";

class Conversation {
 public:
  Conversation& then(const std::string& typed, const std::string& printed) {
    if (has_started_) terminal_.enter(typed);
    terminal_.print(printed);
    using Kind = scene::Event::Kind;
    scene::Scene page = terminal_.page();
    seen =
        reader_
            ->read(page, {{{std::exchange(has_started_, true) ? Kind::line : Kind::start, typed}}})
            .seen;
    return *this;
  }

  // "title: 1=new 2=load"
  std::string menu() const {
    std::string text = std::string(scene_of(seen)) + ':';
    for (const sim::Entity* button : buttons_of(seen)) {
      const std::string_view role = button->attributes.text("role");
      text += fmt::format(" {}={}", key_of(*button), role == "command" ? name_of(*button) : role);
    }
    return text;
  }

  sim::Observation seen;

 private:
  std::unique_ptr<Reader> reader_ = make_reader();
  console::Terminal terminal_;
  bool has_started_ = false;
};

std::string first_menu(const std::string& page) {
  return Conversation().then("", page).menu();
}

sim::Fields after_an_attack(const std::string& page) {
  Conversation game;
  game.then("", "Name? ")
      .then("Ann", "1) Wizard 2) Knight 3) Rogue")
      .then("1", std::string(duel_menu));
  return game.then("1", page + '\n' + std::string(duel_menu)).seen.fields;
}

// "hero's/opponent's", with ? for one that is not read.
std::string healths(const std::string& page) {
  const sim::Fields fields = after_an_attack(page);
  const auto text = [&](const char* name) {
    return fields.find(name) ? sim::to_text(*fields.find(name)) : "?";
  };
  return text("health") + '/' + text("opponent_health");
}

TEST(ConsoleReader, ReadsMenusOfManyLayouts) {
  for (const char* page : {
           "1. New Game\n2. Load Game\n3. Quit\nChoice: ",
           "| [1] Create a character |\n| [2] Load a save        |\n| [3] Exit               |\n",
           "Choose: 1) new 2) load 3) quit > ",
           "(1) Start   (2) Continue   (3) Leave",
           "1 - Play\n    Begin a new tale.\n2 - Resume\n    From 1 of 3 slots.\n3 - Exit\n",
           "1 New\n2 Load\n3 Exit\n",
           "New game (1), load (2) or quit (3)? ",
           "Press 1 to play, 2 to load or 3 to quit.",
           "Enter 1 for a new game\nEnter 2 to load\nEnter 3 to exit\n",
           "Rules:\n1. Win.\n2. Do not lose.\n3. Smile.\n4. Rest.\n\n1) New\n2) Load\n3) Quit\n",
           "\033[32m1\033[0m. \033[1mNew\033[0m\n2. Load\n3. Quit without saving\n",
           "１．开始游戏　２．读取存档　３．退出游戏\n请选择：",
           "【1】創建角色\n【2】載入\n【3】離開\n",
           "1.\xbf\xaa\xca\xbc 2.\xb6\xc1\xc8\xa1\xb4\xe6\xb5\xb5 3.\xcd\xcb\xb3\xf6",
           "按1开始，按2读档，按3退出",
       }) {
    EXPECT_EQ(first_menu(page), "title: 1=new 2=load 3=exit") << page;
  }
  EXPECT_EQ(first_menu("[N]ew, [L]oad or [Q]uit?"), "title: N=new L=load Q=exit");
  EXPECT_EQ(first_menu("a) New game\nb) Load\nq) Quit\n"), "title: a=new b=load q=exit");
  EXPECT_EQ(first_menu("Do you want new, load or quit? "), "title: new=new load=load quit=exit");
  EXPECT_EQ(first_menu("Load a saved game? (y/n) "), "title: y=load n=new");
  EXPECT_EQ(first_menu("1. Mage     3. Thief\n2. Bard     0. Exit\n"),
            "title: 1=type 3=type 2=type 0=exit");
  EXPECT_EQ(first_menu("Pick a class:\n- Owl\n- Fox\n- Bear\n"),
            "title: Owl=type Fox=type Bear=type");
  EXPECT_EQ(first_menu("1. Fight.\n2. Win.\nPress any key"), "question: =option");
  EXPECT_EQ(first_menu("Pick a race for your character:\n1) Elf\n2) Orc\n"),
            "question: 1=option 2=option");
}

TEST(ConsoleReader, GivesEachNumberToItsFighterOrToNobody) {
  for (const char* page : {
           "Ann HP: 40 | Goblin HP: 7",
           "Your health: 40/50\nYour opponent's health: 7/30",
           "Ann has 40 HP left. The Goblin has 7 HP left.",
           "Name: Ann\nClass: Wizard\nHealth: 40\n\nName: Goblin\nHealth: 7",
           "== Ann ==\nHP [####--] 40/50\n== Goblin ==\nHP [#-----] 7/30",
           "Ann (Wizard, Lv.2) HP 40/50 MP 9/9\nGoblin (Rogue, Lv.1) HP 7/30",
           "Ann: 40 HP    Goblin: 7 HP",
           "Ann hits for 9 damage.\nEnemy HP: 16 -> 7\nYou lose 3 HP.\nPlayer HP: 40",
           "Player 1 HP: 40\nPlayer 2 HP: 7",
           "Ann的生命值：40\n哥布林剩余7点生命",
       }) {
    EXPECT_EQ(healths(page), "40/7") << page;
  }
  for (const char* page : {
           "Ann strikes the Goblin!\nHealth: 7",
           "Wizard HP: 7",
           "Ann   vs   Enemy\nHP: 40    HP: 7",
           "Ann heals 20 HP.",
           "Ann's health fell by 5. The potion gives +20 HP.",
       }) {
    EXPECT_EQ(healths(page), "?/?") << page;
  }
}

TEST(ConsoleReader, TellsWhoHasWon) {
  const auto outcome = [](const char* line) {
    return std::string(after_an_attack(line).text("outcome"));
  };
  for (const char* line :
       {"You win!", "Ann has defeated the Goblin!", "The Goblin has been slain.",
        "Goblin was killed by Ann", "*** VICTORY ***", "Ann wins", "哥布林被击败了"}) {
    EXPECT_EQ(outcome(line), "won") << line;
  }
  for (const char* line :
       {"You died.", "Ann has been defeated by the enemy", "The Goblin defeated Ann.",
        "Goblin wins!", "GAME OVER", "You lose!", "哥布林击败了Ann"}) {
    EXPECT_EQ(outcome(line), "lost") << line;
  }
  for (const char* line : {"You lose 5 HP.", "The Goblin is almost dead!", "Ann wins: 3"}) {
    EXPECT_EQ(outcome(line), "none") << line;
  }
}

TEST(ConsoleReader, ANumberLastsOnlyUntilTheNextChoice) {
  Conversation game;
  game.then("", "Name? ").then("Ann", "Ann HP: 40\n" + std::string(duel_menu));
  EXPECT_EQ(game.then("1", "1) Sword\n2) Axe\n3) Back\n").menu(),
            "question: 1=attack 2=attack 3=option");
  EXPECT_FALSE(game.seen.fields.find("health"));
  game.then("2", "Ann HP: 35\nPress Enter").then("", std::string(duel_menu));
  EXPECT_EQ(game.seen.fields.number("health"), 35);
}

TEST(ConsoleReader, IsUnsureOfAMenuWhoseKeyIsIgnored) {
  Conversation game;
  game.then("", "1) Play\n2) Quit\nPassword? ");
  EXPECT_FALSE(game.seen.fields.find("guesses"));
  EXPECT_TRUE(game.then("2", "Password? ").seen.fields.find("guesses"));
}

TEST(ConsoleReader, TakesAnyBytes) {
  const std::vector<std::string> pieces{
      "1",        "2",    ") ",     "(",    "[",
      "] [",      "\n",   " ",      ":",    "/",
      "-",        "'",    "HP",     "Ann ", " has ",
      "名字",     "\xff", "\033[",  "H",    "J",
      "\r",       "flee", "enter ", " to ", "99999999999999999999",
      "defeated", "name", "?",      "a",    ".",
      "|",        "->",   "level",  " or ", "\t",
      "\b"};
  sim::Rng rng(1);
  Conversation game;
  for (int page = 0; page < 1500; ++page) {
    std::string printed;
    for (int count = rng.below(30); count > 0; --count)
      printed += pieces[rng.below(std::ssize(pieces))];
    if (page % 3 == 0) printed += '\n' + std::string(duel_menu);
    ASSERT_NO_THROW(game.then(std::to_string(page % 4), printed)) << printed;
    ASSERT_TRUE(scene_of(game.seen) != "question" || !buttons_of(game.seen).empty()) << printed;
  }
}

}  // namespace
}  // namespace grading::rpg
