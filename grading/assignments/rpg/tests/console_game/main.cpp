// A console duel as a student might write it, for the keyboard alone.

#include <fstream>
#include <memory>

#include "fighters.hpp"

using Fighter = std::unique_ptr<Character>;
using Items = std::vector<Item>;
using std::to_string;

Fighter make(const std::string& type) {
  if (type == "knight") return std::make_unique<Knight>();
  if (type == "witch") return std::make_unique<Witch>();
  return std::make_unique<Archer>();
}

std::string health_of(const Character& one) {
  return say("HP: ", "生命：") + to_string(one.health) + '/' + to_string(one.max_health());
}

void show_sheet(Character& hero) {
  tell("--- " + hero.name + " ---");
  tell(say("Level: ", "等级：") + to_string(hero.level) + say("  XP: ", "  经验：") +
       to_string(hero.xp));
  tell(health_of(hero) + "  " + hero.pool_name() + ": " + to_string(hero.pool()));
  tell(say("Strength: ", "力量：") + to_string(hero.strength));
}

void strike(Character& from, Character& to, int extra) {
  const int damage = from.strength + extra + roll(4);
  const std::string told = from.name + from.verb() + to.name;
  tell(told + say(" for ", "，造成") + to_string(damage) + say(" damage.", "点伤害。"));
  to.take(damage);
}

void use_special(Character& hero, Character& foe) {
  if (hero.pool() < 6) return tell(say("Not enough ", "不足：") + hero.pool_name());
  hero.pool() -= 6;
  strike(hero, foe, 5);
}

// Whether the hero is still there.
bool take_turn(Character& hero, Character& foe) {
  tell(hero.name + ' ' + health_of(hero) + "  " + hero.pool_name() + ": " + to_string(hero.pool()));
  tell(foe.name + ' ' + health_of(foe));
  Items moves{{"attack", "Attack", "攻击"}, hero.special()};
  moves.push_back({"defend", "Defend", "防御"});
  moves.push_back({"flee", "Flee", "逃跑"});
  const std::string move = choose(say("Your move", "请选择行动"), moves);
  if (move == "flee" && roll(2) == 0) {
    tell(hero.name + say(" ran away.", "逃走了。"));
    return false;
  }
  if (move == "flee") {
    tell(hero.name + say(" could not get away.", "逃跑失败。"));
  } else if (move == "defend") {
    tell(hero.name + say(" stands firm.", "摆好了架势。"));
  } else if (move == "attack") {
    strike(hero, foe, 0);
  } else {
    use_special(hero, foe);
  }
  if (foe.health > 0) strike(foe, hero, move == "defend" ? -4 : 0);
  next_page();
  return true;
}

void duel(Character& hero) {
  const Fighter foe = make(roll(2) == 0 ? "knight" : "archer");
  foe->name = roll(2) == 0 ? say("Bandit", "山贼") : say("Ogre", "食人魔");
  foe->strength = 4;
  foe->health = 45;
  while (hero.health > 0 && foe->health != 0) {
    if (!take_turn(hero, *foe)) return;
  }
  if (hero.health > 0) {
    tell(hero.name + say(" has defeated ", "击败了") + foe->name + '!');
    hero.gain_xp(10);
  } else {
    tell(hero.name + say(" was defeated.", "被击败了。"));
    hero.health = 10;
  }
}

std::string ask_for_file() {
  std::cout << say("File name: ", "请输入文件名：");
  return read_line() + ".sav";
}

void save(const Character& hero) {
  std::ofstream file(ask_for_file());
  file << hero.type() << '\n';
  hero.save(file);
  tell(say("Saved.", "已保存。"));
}

void load(Fighter& hero) {
  std::ifstream file(ask_for_file());
  std::string type;
  if (!std::getline(file, type)) return tell(say("File not found.", "文件不存在。"));
  hero = make(type);
  hero->load(file);
  tell(say("Welcome back, ", "欢迎回来，") + hero->name + '.');
}

Fighter create() {
  Items types{{"knight", "Knight", "骑士"}, {"witch", "Witch", "法师"}};
  types.push_back({"archer", "Archer", "弓箭手"});
  Fighter hero = make(choose(say("Choose your class", "请选择职业"), types));
  std::cout << say("Enter your name: ", "请输入名字：");
  hero->name = read_line();
  return hero;
}

void camp(Fighter& hero) {
  for (std::string word; word != "exit";) {
    Items items{{"duel", "Find a duel", "开始决斗"}, {"rest", "Rest", "休息"},
                {"status", "Status", "查看状态"},    {"save", "Save", "保存"},
                {"load", "Load", "读取存档"},        {"exit", "Exit", "退出"}};
    word = choose(say("What next?", "接下来做什么？"), items);
    if (word == "duel") duel(*hero);
    if (word == "rest") hero->heal(60);
    if (word == "rest") hero->pool() += 12;
    if (word == "status") show_sheet(*hero);
    if (word == "save") save(*hero);
    if (word == "load") load(hero);
    next_page();
  }
}

int main() {
  tell(say("=== THE OLD ARENA ===", "=== 古老竞技场 ==="));
  Fighter hero;
  while (!hero) {
    Items items{{"new", "New game", "新游戏"}, {"exit", "Exit", "退出"}};
    items.insert(items.begin() + 1, {"load", "Load game", "读取存档"});
    const std::string word = choose(say("Main menu", "主菜单"), items);
    if (word == "exit") return 0;
    if (word == "load") load(hero);
    if (word == "new") hero = create();
  }
  camp(hero);
}
