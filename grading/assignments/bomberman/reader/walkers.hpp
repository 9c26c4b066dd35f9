#pragma once

#include <vector>

#include "grading/assignments/bomberman/reader/grid.hpp"

namespace grading::bomberman {

struct Walker {
  Spot spot;
  int look = 0;
  int node = 0;  // Its id in the scene, which many games do not keep from one frame to the next.

  int id = 0;
  sim::Point cell;
  sim::Point facing;  // Of its last step from cell to cell.
  sim::Point drift;   // Of its last move, however small.
  int unseen_ms = 0;
};

// Follows the mobs from one scene to the next.
class Walkers {
 public:
  // Of those seen, only the spot, the look and the node matter. Says whether any has moved.
  bool follow(const std::vector<Walker>& seen, int ms);
  void forget() { all_.clear(); }

  const std::vector<Walker>& all() const { return all_; }
  bool has_near(Spot spot, int reach) const;

 private:
  std::vector<Walker> all_;
  int last_id_ = 0;
};

}  // namespace grading::bomberman
