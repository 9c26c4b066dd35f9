#pragma once

#include <map>
#include <vector>

#include "grading/scene/scene.hpp"

namespace grading::mario {

// Where the window is in the level. It goes by the bricks, which stay where they are in the level
// whether a game moves its view, moves all that is in it, or turns from page to page.
class Camera {
 public:
  struct Landmark {
    const scene::Node* node;
    bool is_floor;
  };

  // Once a game `is_over`, less is needed to take the scene for the start of a new one.
  void follow(const scene::Scene& screen, const std::vector<Landmark>& landmarks,
              const scene::Node* player, bool is_over);

  sim::Point corner() const { return corner_; }
  // In the level, and steady where rounding would make it tremble.
  sim::Point place_of(const scene::Node& node) const;

 private:
  bool shows_the_start(const std::vector<Landmark>& landmarks, bool is_likely) const;
  int pages_turned(const scene::Scene& screen, const scene::Node* player) const;

  sim::Point corner_;
  int scroll_x_ = 0;
  std::map<int, sim::Point> places_;  // Of each landmark that has been seen, by its id.
  std::vector<std::pair<sim::Point, bool>> start_;
  scene::Node player_;
  int first_player_x_ = 0;
};

}  // namespace grading::mario
