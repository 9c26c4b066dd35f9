// A start on Mario. Keep the rules in a class like this one, which needs no window, and let your
// Qt code draw it and feed it keys. docs/students/games/mario.md lists what Playgrade looks for.

#include <cstdio>

#include "playgrade.hpp"

class Mario : public playgrade::Game {
 public:
  // Called every 10 ms.
  void step(const playgrade::Input& input) override {
    if (input.held("a") && x_ > 0) x_ -= 3;
    if (input.held("d")) x_ += 3;
  }

  // Places are in the level, not in the view. Give each thing an id that it keeps.
  void observe(playgrade::Observation& seen) const override {
    seen.status = playgrade::Status::playing;
    seen.set("coins", 0).set("hp", 3).set("big", false).set("bullets", 0).set("camera_x", 0);
    seen.add(1, "player", x_, 518, 50, 52);
    for (int column = 0; column < 28; ++column) {
      seen.add(100 + column, "floor_brick", column * 50, 570, 50, 50);
    }
  }

 private:
  int x_ = 200;
};

int main() {
  // Once your game builds its map from playgrade::level(), say serve<Mario>({"level"}): every rule
  // is then tried on a map made for it, and fewer are left for a person to check.
  if (playgrade::is_grading()) return playgrade::serve<Mario>();
  std::puts("Open your window here.");
}
