#include <fstream>
#include <memory>
#include <vector>

#include "characters.hpp"
#include "playgrade.hpp"

using Fighter = std::unique_ptr<Character>;
using Words = std::vector<std::string>;

Fighter make(const std::string& type) {
  if (type == "knight") return Fighter(new Knight);
  if (type == "witch") return Fighter(new Witch);
  return Fighter(type == "archer" ? new Archer : nullptr);
}

class Arena : public playgrade::Game {
 public:
  Words menu() const {
    if (scene == "title") return {"knight", "witch", "archer", "load", "exit"};
    if (scene == "camp") return {"duel", "rest", "item", "save", "load", "new", "exit"};
    if (scene == "result") return {"continue"};
    if (scene != "duel") return {};
    Words words = {"strike", "defend", "flee"};
    if (hero->energy >= 4) words.push_back(hero->special());
    if (hero->potions > 0) words.push_back("item");
    return words;
  }

  void choose(const std::string& word) {
    const Words words = menu();
    told += static_cast<int>(log.size());
    log.clear();
    if (scene == "name") {
      hero->name = word;
      scene = "camp";
    } else if (scene == "file") {
      load(word);
    } else if (std::count(words.begin(), words.end(), word) == 0) {
      log.push_back("That is not on the menu.");
    } else if (scene == "duel") {
      take_turns(word);
    } else {
      obey(word);
    }
  }

  void step(const playgrade::Input& input) override {
    if (!input.text.empty()) choose(input.text.substr(0, input.text.find('\n')));
  }

  void observe(playgrade::Observation& seen) const override {
    seen.set("scene", scene).set("outcome", outcome);
    if (hero) {
      show(seen, "", *hero);
      seen.set("xp", hero->xp).set("potions", hero->potions);
      seen.add(1, "player", 160, 90, 140, 170)
          .set("might", hero->might)
          .set(hero->gift_name(), hero->gift());
    }
    if (foe) show(seen, "opponent_", *foe);
    int id = 10;
    for (const std::string& word : menu()) {
      const bool is_special = hero && word == hero->special();
      const bool is_type = word == "knight" || word == "witch" || word == "archer";
      seen.add(id, "button", 16, 30 * id + 40, 400, 28)
          .set("name", word)
          .set("enabled", true)
          .set("role", is_type                          ? "type"
                       : is_special || word == "strike" ? "attack"
                                                        : "command")
          .set("power", is_special ? 2 : 1);
      ++id;
    }
    id = 100 + told;
    for (const std::string& text : log) seen.add(id++, "message", 0, 0, 0, 0).set("text", text);
  }

  std::string scene = "title";
  Words log;

 private:
  static void show(playgrade::Observation& seen, const std::string& side, const Character& one) {
    seen.set(side + "name", one.name).set(side + "type", one.type()).set(side + "level", one.level);
    seen.set(side + "health", one.health).set(side + "max_health", one.max_health());
    seen.set(side + "energy", one.energy).set(side + "max_energy", 12);
  }

  void obey(const std::string& word) {
    if (word == "duel") {
      foe = make(Words{"knight", "witch", "archer"}[std::rand() % 3]);
      foe->name = "the Stranger";
      foe->might -= 4;
      outcome = "none";
      scene = "duel";
    } else if (word == "continue") {
      hero->after_combat(outcome == "won");
      foe.reset();
      scene = "camp";
    } else if (word == "rest" || word == "item") {
      hero->heal(word == "rest" ? 100 : 30);
    } else if (word == "save") {
      std::ofstream file(hero->name + ".sav");
      file << hero->type() << '\n';
      hero->save(file);
      log.push_back(hero->name + (file.flush() ? " is saved." : " could not be saved."));
    } else if (word == "load" || word == "new" || word == "exit") {
      scene = word == "load" ? "file" : word == "new" ? "title" : "exited";
    } else {
      hero = make(word);
      scene = "name";
    }
  }

  void load(const std::string& name) {
    std::ifstream file(name + ".sav");
    std::string type;
    std::getline(file, type);
    Fighter saved = make(type);
    if (saved) saved->load(file);
    if (saved && file) hero = std::move(saved);
    log.push_back(name + (file ? " is back." : " has no save."));
    scene = hero ? "camp" : "title";
  }

  void attack(Character& from, Character& to, bool is_special) {
    const int extra = is_special ? 3 + std::min(from.gift()++, 4) : 0;
    const int damage = from.might + from.level + extra + std::rand() % 4;
    if (is_special) from.energy -= 4;
    to.take(damage);
    log.push_back(from.name + ' ' + from.verb(is_special) + ' ' + to.name + '.');
  }

  void take_turns(const std::string& word) {
    hero->guarding = word == "defend";
    if (word == "flee" && std::rand() % 2 == 0) return finish("fled");
    if (word == "item") {
      --hero->potions;
      hero->heal(30);
    } else if (word != "defend" && word != "flee") {
      attack(*hero, *foe, word != "strike");
    }
    if (foe->health == 0) return finish("won");
    attack(*foe, *hero, foe->energy >= 4 && std::rand() % 3 == 0);
    if (hero->health == 0) finish("lost");
  }

  void finish(const std::string& how) {
    outcome = how;
    scene = "result";
  }

  Fighter hero, foe;
  std::string outcome = "none";
  int told = 0;
};

int main() {
  if (playgrade::is_grading()) return playgrade::serve<Arena>({}, true);
  Arena arena;
  for (std::string line; arena.scene != "exited"; arena.choose(line)) {
    for (const std::string& text : arena.log) std::cout << text << '\n';
    for (const std::string& word : arena.menu()) std::cout << '[' << word << "] ";
    std::cout << arena.scene << "> ";
    if (!std::getline(std::cin, line)) break;
  }
}
