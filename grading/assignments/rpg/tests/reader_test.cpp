#include <gtest/gtest.h>

#include "grading/assignments/rpg/reader/account.hpp"
#include "grading/hosts/console/terminal.hpp"
#include "sim/core/rng.hpp"

namespace grading::rpg {
namespace {

const Words& known_words() {
  static const Words words;
  return words;
}

std::vector<Line> lines_on(const std::string& printed) {
  console::Terminal terminal;
  terminal.print(printed);
  return new_lines(terminal.page());
}

// Each key with the meaning of its label, or else the label.
std::string menu_on(const std::string& printed) {
  std::string menu;
  for (const Option& option : find_menu(lines_on(printed), known_words()).options) {
    const std::string_view meaning = known_words().meaning_of(option.label);
    menu += (menu.empty() ? "" : " ") + option.key + '=';
    menu += meaning.empty() ? option.label : meaning == "start" ? "new" : meaning;
  }
  return menu;
}

Account account_of(const std::string& printed, const Cast& cast = {"wizard"}) {
  return read_account(lines_on(printed), known_words(), cast);
}

// "hero's/foe's", with ? for one that is not read.
std::string healths_on(const std::string& printed, const Cast& cast = {"wizard"}) {
  const Account account = account_of(printed, cast);
  const auto text = [&](Side side) {
    const Figure* health = account.last(side, Stat::health);
    return health ? std::to_string(health->value) : "?";
  };
  return text(Side::hero) + '/' + text(Side::foe);
}

TEST(ConsoleReader, ReadsMenusOfManyLayouts) {
  for (const char* page : {
           "1. New Game\n2. Load Game\n3. Quit\nChoice: ",
           "| [1] Create a character |\n| [2] Load a save        |\n| [3] Exit               |\n",
           "Choose: 1) new 2) load 3) quit > ",
           "(1) Start   (2) Resume   (3) Leave",
           "1 - Play\n    Begin a new tale.\n2 - Resume\n    From 1 of 3 slots.\n3 - Exit\n",
           "1 New\n2 Load\n3 Exit\n",
           "New game (1), load (2) or quit (3)? ",
           "Press 1 to play, 2 to load or 3 to quit.",
           "Enter 1 for a new game\nEnter 2 to load\nEnter 3 exit\n",
           "Choice 1: New\nChoice 2: Load\nChoice 3: Quit\nWhich? ",
           "Rules:\n1. Win.\n2. Do not lose.\n3. Smile.\n4. Rest.\n\n1) New\n2) Load\n3) Quit\n",
           "\033[32m1\033[0m. \033[1mNew\033[0m\n2. Load\n3. Quit without saving\n",
           "１．开始游戏　２．读取存档　３．退出游戏\n请选择：",
           "【1】創建角色\n【2】載入\n【3】離開\n",
           "1.\xbf\xaa\xca\xbc 2.\xb6\xc1\xc8\xa1\xb4\xe6\xb5\xb5 3.\xcd\xcb\xb3\xf6",
           "按1开始，按2读档，按3退出",
           "1. Новая игра\n2. Загрузить\n3. Выход\n",
       }) {
    EXPECT_EQ(menu_on(page), "1=new 2=load 3=exit") << page;
  }
  EXPECT_EQ(menu_on("[N]ew, [L]oad or [Q]uit?"), "N=new L=load Q=exit");
  EXPECT_EQ(menu_on("a) New game\nb) Load\nq) Quit\n"), "a=new b=load q=exit");
  EXPECT_EQ(menu_on("Do you want new, load or quit? "), "new=new load=load quit=exit");
  EXPECT_EQ(menu_on("Load a saved game? (y/n) "), "y=yes n=no");
  EXPECT_EQ(menu_on("Owl - wise\nFox - sly\nWill you rest? (y/n) "), "y=rest n=no");
  EXPECT_EQ(menu_on("1. Mage     3. Thief\n2. Bard     0. Exit\n"), "1=type 3=type 2=type 0=exit");
  EXPECT_EQ(menu_on("Pick a class:\n- Owl\n- Fox\n- Bear\n"), "Owl=owl Fox=fox Bear=bear");
}

TEST(ConsoleReader, GivesEachHealthToItsFighter) {
  for (const char* page : {
           "Zorba HP: 40 | Goblin HP: 7",
           "Goblin HP: 7\nZorba HP: 40",
           "Your health: 40/50\nYour opponent's health: 7/30",
           "Zorba has 40 HP left. The Goblin has 7 HP left.",
           "Name: Zorba\nClass: Wizard\nHealth: 40\n\nName: Goblin\nHealth: 7",
           "== Zorba ==\nHP [####--] 40/50\n== Goblin ==\nHP [#-----] 7/30",
           "Zorba (Wizard, Lv.2) HP 40/50 MP 9/9\nGoblin (Rogue, Lv.1) HP 7/30",
           "Zorba: 40 HP    Goblin: 7 HP",
           "Zorba hits for 9 damage.\nEnemy HP: 16 -> 7\nYou lose 3 HP.\nPlayer HP: 40",
           "Player 1 HP: 40\nPlayer 2 HP: 7",
           "Zorba   vs   Imp\nHP: 40    HP: 7",
           "Imp          Zorba\nHP: 7        HP: 40",
           "Health: 7\nZorba\nHealth: 40",
           "| NAME | TYPE | LV | HP |\n| Zorba | Wizard | 1 | 40/50 |\n| Imp | Rogue | 2 | 7/30 |",
           "        Zorba    Imp\nHP      40       7\nMana    3        5",
           "Imp HP: 7\nWizard HP: 40",
           "Name:   Imp\nHealth:   7\nName:   Zorba\nClass:   Wizard\nHealth:   40",
           "Zorba的生命值：40\n哥布林剩余7点生命",
           "Vida de Zorba: 40\nVida del Orco: 7",
       }) {
    EXPECT_EQ(healths_on(page), "40/7") << page;
  }
  for (const char* page :
       {"Zorba heals 20 HP.", "Zorba's health fell by 5. The potion gives +20 HP.",
        "1) Potion, for 20 HP"}) {
    EXPECT_EQ(healths_on(page), "?/?") << page;
  }
}

TEST(ConsoleReader, TakesAWordForHealthThatWasLearnt) {
  EXPECT_EQ(healths_on("Zorba kunto: 40\nPeikko kunto: 7"), "?/?");
  EXPECT_EQ(healths_on("Zorba kunto: 40\nPeikko kunto: 7", {.health_word = "kunto"}), "40/7");
  EXPECT_EQ(healths_on("Zorba [###-] 40/50\nImp [#---] 7/30", {.health_word = ""}), "40/7");
}

TEST(ConsoleReader, TellsWhoHasWon) {
  for (const char* line :
       {"You win!", "Zorba has defeated the Goblin!", "The Goblin has been slain.",
        "Goblin was killed by Zorba", "*** VICTORY ***", "Zorba wins", "哥布林被击败了",
        "哥布林被Zorba打败了"}) {
    EXPECT_TRUE(account_of(line).winner == Side::hero) << line;
  }
  for (const char* line :
       {"You died.", "Zorba has been defeated by the enemy", "The Goblin defeated Zorba.",
        "Goblin wins!", "Zorba sinks defeated in the mud.", "GAME OVER", "You lose!",
        "哥布林击败了Zorba", "Zorba被哥布林打败了"}) {
    EXPECT_TRUE(account_of(line).winner == Side::foe) << line;
  }
  for (const char* line : {"You lose 5 HP.", "The Goblin is almost dead!", "Zorba wins: 3"}) {
    EXPECT_TRUE(account_of(line).winner == Side::unknown) << line;
  }
}

TEST(ConsoleReader, AFigureAfterAMessageIsOfTheOneWhoActs) {
  const Account account = account_of(
      "Zorba casts frost! (mana 30)\nImp casts sparks! (mana 9)\nZorba HP: 40   Imp HP: 7");
  for (const auto& [side, mana] : {std::pair{Side::hero, 30}, {Side::foe, 9}}) {
    ASSERT_TRUE(account.last(side, Stat::energy)) << mana;
    EXPECT_EQ(account.last(side, Stat::energy)->value, mana);
  }
}

TEST(ConsoleReader, ReadsHealthAndLevelsInProse) {
  EXPECT_EQ(healths_on("Zorba has 20 of 60 health.\nImp has 7 of 30 health."), "20/7");
  EXPECT_EQ(healths_on("Zorba loses 5 of 60 health."), "?/?");
  EXPECT_TRUE(account_of("Bards sing of Zorba, who has reached level 2!").tells_of_a_new_level);
  EXPECT_FALSE(account_of("The imp that bit Zorba has reached level 2!").tells_of_a_new_level);
}

TEST(ConsoleReader, TakesAnyBytes) {
  const std::vector<std::string> pieces{
      "1",        "2",    ") ",     "(",      "[",
      "] [",      "\n",   " ",      ":",      "/",
      "-",        "'",    "HP",     "Zorba ", " has ",
      "名字",     "\xff", "\033[",  "H",      "J",
      "\r",       "flee", "enter ", " to ",   "99999999999999999999",
      "defeated", "name", "?",      "a",      ".",
      "|",        "->",   "level",  " or ",   "\t",
      "\b",       " vs ", "your ",  "damage", "]"};
  sim::Rng rng(1);
  for (int page = 0; page < 1500; ++page) {
    std::string printed;
    for (int count = rng.below(30); count > 0; --count)
      printed += pieces[rng.below(std::ssize(pieces))];
    const std::vector<Line> lines = lines_on(printed);
    const Menu menu = find_menu(lines, known_words());
    ASSERT_TRUE(menu.first <= menu.end && menu.end <= lines.size()) << printed;
    for (const Figure& figure : account_of(printed, {.health_word = ""}).figures)
      ASSERT_LT(figure.line, lines.size()) << printed;
  }
}

}  // namespace
}  // namespace grading::rpg
