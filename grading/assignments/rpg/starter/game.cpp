// A start on the RPG duel. The game takes a line and says what it now shows, so that the keyboard
// and Playgrade can both drive it. docs/students/games/rpg.md lists the scenes, fields and buttons.

#include <iostream>
#include <string>

#include "playgrade.hpp"

class Rpg : public playgrade::Game {
 public:
  void choose(const std::string& line) {
    if (scene_ == "name") {
      name_ = line;
      scene_ = "camp";
    } else if (line == "warrior") {
      scene_ = "name";
    } else if (line == "exit") {
      scene_ = "exited";
    }
  }

  // Playgrade types a button's name, and a newline.
  void step(const playgrade::Input& input) override {
    if (!input.text.empty()) choose(input.text.substr(0, input.text.find('\n')));
  }

  void observe(playgrade::Observation& seen) const override {
    seen.set("scene", scene_).set("name", name_);
    if (scene_ == "title") add_button(seen, 1, "warrior", "type");
    if (scene_ == "title" || scene_ == "camp") add_button(seen, 2, "exit", "command");
  }

  const std::string& scene() const { return scene_; }

 private:
  static void add_button(playgrade::Observation& seen, int id, const char* name, const char* role) {
    seen.add(id, "button", 16, 340 + 40 * id, 400, 36)
        .set("name", name)
        .set("role", role)
        .set("enabled", true);
  }

  std::string scene_ = "title";
  std::string name_;
};

int main() {
  if (playgrade::is_grading()) return playgrade::serve<Rpg>();
  Rpg game;
  for (std::string line; game.scene() != "exited"; game.choose(line)) {
    std::cout << game.scene() << "> ";
    if (!std::getline(std::cin, line)) break;
  }
}
