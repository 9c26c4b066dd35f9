// A console duel as a student might write it, for the keyboard alone.

#include <fstream>
#include <memory>

#include "fighters.hpp"

using Fighter = std::unique_ptr<Character>;
using std::to_string;

Fighter make(Say type) {
  if (type == Say::knight) return std::make_unique<Knight>();
  if (type == Say::witch) return std::make_unique<Witch>();
  return std::make_unique<Archer>();
}

std::string health_of(const Character& one) {
  return say(Say::health) + to_string(one.health) + '/' + to_string(one.max_health());
}

std::string pool_of(Character& one) {
  return "  " + one.pool_name() + ": " + to_string(one.pool());
}

void show_sheet(Character& hero) {
  tell("--- " + hero.name + " ---");
  tell(say(Say::level) + to_string(hero.level) + "  " + say(Say::xp) + to_string(hero.xp));
  tell(health_of(hero) + pool_of(hero));
  tell(say(Say::strength) + to_string(hero.strength));
  if (style().quirk != Quirk::sheet_trains || hero.xp == 0) return;
  tell(say(Say::train));
  if (read_line() == "y") ++hero.strength;
}

void strike(Character& from, Character& to, int extra) {
  const int damage = from.strength + extra + roll(4);
  const std::string told = from.name + from.verb() + to.name;
  tell(told + say(Say::amount) + to_string(damage) + say(Say::damage));
  to.take(damage);
}

void use_special(Character& hero, Character& foe) {
  if (hero.pool() < 6) return tell(say(Say::tired) + hero.pool_name());
  hero.pool() -= 6;
  strike(hero, foe, 5);
}

// Whether the hero is still there.
bool take_turn(Character& hero, Character& foe) {
  tell(hero.name + ' ' + health_of(hero) + pool_of(hero));
  tell(foe.name + ' ' + health_of(foe));
  Items moves{Say::attack, hero.special()};
  moves.push_back(Say::defend);
  moves.push_back(Say::flee);
  const Say move = choose(Say::your_move, moves);
  if (move == Say::flee && roll(2) == 0) {
    tell(hero.name + say(Say::away));
    return false;
  }
  if (move == Say::flee) {
    tell(hero.name + say(Say::not_away));
  } else if (move == Say::defend) {
    tell(hero.name + say(Say::firm));
  } else if (move == Say::attack) {
    strike(hero, foe, 0);
  } else {
    use_special(hero, foe);
  }
  if (foe.health > 0) strike(foe, hero, move == Say::defend ? -3 : 0);
  next_page();
  return true;
}

void duel(Character& hero) {
  if (style().quirk == Quirk::walks_to_duels) walk_the_maze();
  const Fighter foe = make(roll(2) == 0 ? Say::knight : Say::archer);
  foe->name = say(roll(2) == 0 ? Say::bandit : Say::ogre);
  foe->strength = 4;
  foe->health = 45;
  const auto is_standing = [](const Character& one) { return one.health > 0; };
  while (is_standing(hero) && foe->health != 0) {
    if (!take_turn(hero, *foe)) return;
  }
  if (hero.health > 0) {
    const bool is_drawn = style().quirk == Quirk::picture_for_a_win;
    tell(is_drawn ? " \\o/\n  |\n / \\" : hero.name + say(Say::beats) + foe->name + '!');
    hero.gain_xp(10);
  } else {
    tell(hero.name + say(Say::fallen));
    hero.health = 10;
  }
}

std::string ask_for_file() {
  std::cout << say(Say::file);
  return read_line() + ".sav";
}

void save(const Character& hero) {
  std::ofstream file(ask_for_file());
  file << static_cast<int>(hero.type()) << '\n';
  hero.save(file);
  tell(say(Say::saved));
}

void load(Fighter& hero) {
  std::ifstream file(ask_for_file());
  std::string type;
  if (!std::getline(file, type)) return tell(say(Say::no_file));
  hero = make(static_cast<Say>(std::stoi(type)));
  hero->load(file);
  tell(say(Say::welcome) + hero->name + '.');
}

std::string ask_for_name() {
  std::cout << say(Say::your_name);
  std::string name = read_line();
  if (style().quirk != Quirk::confirms_name) return name;
  tell(name + say(Say::is_it_so));
  return read_line() == "y" ? name : ask_for_name();
}

Fighter create() {
  Items types{Say::knight, Say::witch};
  types.push_back(Say::archer);
  Fighter hero = make(choose(Say::which_class, types));
  hero->name = ask_for_name();
  return hero;
}

void camp(Fighter& hero) {
  for (Say word = Say::title; word != Say::exit;) {
    Items items{Say::duel, Say::rest, Say::status, Say::load, Say::exit};
    items.insert(items.begin() + 3, Say::save);
    if (style().quirk == Quirk::quest_comes_first) items.insert(items.begin(), Say::quest);
    if (style().quirk == Quirk::one_menu) items.insert(items.begin() + 1, Say::new_game);
    word = choose(Say::what_next, items);
    if (word == Say::new_game) hero = create();
    if (!hero && word != Say::load) continue;
    if (word == Say::duel) duel(*hero);
    if (word == Say::rest) hero->heal(60);
    if (word == Say::rest) hero->pool() += 12;
    if (word == Say::status) show_sheet(*hero);
    if (word == Say::save) save(*hero);
    if (word == Say::save && style().quirk == Quirk::sheet_trains) return;
    if (word == Say::load) load(hero);
    next_page();
  }
}

int main() {
  tell(say(Say::title));
  Fighter hero;
  while (!hero && style().quirk != Quirk::one_menu) {
    Items items{Say::new_game, Say::exit};
    items.insert(items.begin() + 1, Say::load);
    const Say word = choose(Say::main_menu, items);
    if (word == Say::exit) return 0;
    if (word == Say::load) load(hero);
    if (word == Say::new_game) hero = create();
  }
  camp(hero);
}
