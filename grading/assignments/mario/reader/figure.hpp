#pragma once

#include <set>

#include "grading/assignments/mario/geometry.hpp"
#include "grading/assignments/mario/reader/knowledge.hpp"

namespace grading::mario {

// In the window.
inline Box outline_of(const scene::Node& node) {
  return {node.x, node.y, node.width, node.height};
}

// Of what walks, from one scene to the next.
struct Footing {
  int y = 0;
  bool was_standing = false;

  // Most games stop a fall wherever it happens to be, some way into the ground.
  void put_on_the_ground(Box& body, const std::vector<Box>& solids);
};

// Follows Mario from scene to scene, whatever his frames are called and while he blinks.
class Figure {
 public:
  explicit Figure(const Knowledge& known) : known_(&known) {}

  // `kinds` has what the name of each node says. Gives his node, or null if he is not drawn.
  const scene::Node* find(const scene::Scene& screen, const std::vector<std::string_view>& kinds,
                          int ms);
  // As he was last drawn.
  const std::optional<scene::Node>& last() const { return last_; }
  // He is not drawn, and has not been gone for longer than a blink.
  bool is_blinking() const;
  // In the level.
  Box body(sim::Point corner, const std::vector<Box>& solids);

 private:
  bool may_be_a_new_frame(const scene::Node& node) const;

  const Knowledge* known_;
  std::optional<scene::Node> last_;
  std::set<int> doubles_;         // Other pictures of Mario, as in a count of lives.
  std::set<std::string> frames_;  // The names that he has had.
  std::set<int> others_;          // The numbers of looks that were seen beside him.
  int unseen_ms_ = 0;
  sim::Point size_;
  Footing footing_;
};

}  // namespace grading::mario
