#pragma once

#include <algorithm>
#include <array>
#include <map>
#include <tuple>
#include <unordered_map>

#include "grading/assignments/mario/player/pilot.hpp"

namespace grading::mario {

constexpr int longest_hop = 600;
// Moves aim at multiples of it, which keeps the standing places few.
constexpr int grid = 25;
// In looks, for a foothold that he may miss.
constexpr int risk_cost = 25;

// What only some games allow.
enum class Trick {
  none,
  scramble,  // He is set on top of whatever he touches as he falls.
  toehold,   // He stands on the last few pixels of a brick.
};

// A move from a standing place, and what comes of it.
struct Hop {
  Move move;
  Box end;
  int cost = 0;  // In looks, with more for a risk.
  std::vector<sim::Point> path;
  Box bounds;  // Of Mario on the whole path.
  Trick trick = Trick::none;

  bool touches(const Box& thing) const;
};

Hop hop_along(const Move& move, std::vector<sim::Point> path, const Box& end);

// Standing places that are this near each other are taken for one.
using Spot = std::int64_t;
Spot spot_of(const Box& mario);

// The solids that have been seen, and a guess at where each move leads among them. The guess only
// says what to try first: what the real game does with a move takes its place.
class Terrain {
 public:
  // Says whether a brick that was known has gone.
  bool update(const Pilot& pilot);

  // A `generous` guess allows for games that are kinder than their boxes.
  const std::vector<Hop>& guessed_hops(const Box& from, const Gait& gait, bool generous);
  const std::vector<Hop>& known_hops(const Box& from) { return known_[spot_of(from)]; }
  // More than its cost, for having been tried in vain from near there. Empty if it is of no use.
  std::optional<int> distrust_of(const Box& from, const Hop& guess) const;
  // `real` is empty if it ended badly.
  void learn(const Box& from, const Hop& guess, std::optional<Hop> real);
  // He fell off from there when he should have jumped.
  void learn_a_slip(const Box& from) { slippery_.insert(spot_of(from)); }

  struct Solid {
    Box box;
    bool is_breakable = false;
  };

  // One that is wide may be visited more than once.
  template <class Visit>
  void for_each_in(const Box& area, Visit visit) const {
    const int last = std::min(column_of(area.right()), static_cast<int>(columns_.size()) - 1);
    for (int column = column_of(area.x); column <= last; ++column) {
      for (const Solid& solid : columns_[column]) {
        if (solid.box.overlaps(area)) visit(solid);
      }
    }
  }
  bool has_solid_in(const Box& area) const;
  // The top of the first solid that the area meets from above.
  std::optional<int> ground_in(const Box& area) const;
  // The top of the lowest solid.
  int depth() const { return depth_; }
  // Some games let him walk on air until he jumps.
  bool bears_him_on_air() const { return has_walked_on_air_ && !has_dropped_; }
  // The edge of the view may be a wall: at the map's ends, or wherever the view never moves back.
  void learn_the_edges(const Pilot& before, const Hop& guess, const Pilot& after);
  // The least and the greatest x that he may get to from there.
  std::pair<int, int> edges_for(const Pilot& pilot) const;

 private:
  struct Guesses {
    int x = 0;
    std::shared_ptr<const std::vector<Hop>> hops;  // Shared, as each errand copies the terrain.
  };
  using Way = std::tuple<int, int, int, int, int>;

  static int column_of(int x) { return std::clamp((x + 2'048) / 64, 0, 2'000); }
  static Way way_of(const Box& from, const Box& to);
  void index();
  void learn_the_physics(const Box& from, const Hop& guess, const std::optional<Hop>& real,
                         bool was_right);

  std::vector<Solid> solids_;
  std::vector<std::vector<Solid>> columns_;
  std::vector<Box> hollow_;  // They look solid, and Mario has been right inside them.
  int seen_right_ = 0;
  int depth_ = 0;
  bool has_walked_on_air_ = false;
  bool has_dropped_ = false;
  bool is_one_way_ = false;
  int left_end_ = -farthest;
  int right_end_ = farthest;
  // How many more times it has failed than its successes make up for.
  std::map<Trick, int> letdowns_;
  std::array<std::unordered_map<Spot, Guesses>, 2> guessed_;  // The generous ones second.
  std::unordered_map<Spot, std::vector<Hop>> known_;
  std::set<std::pair<Spot, Move>> tried_;
  std::map<Way, int> failures_;
  std::set<Spot> slippery_;
  // How often a jump that was meant to end right there has not. A plan may hang on the very spot.
  std::unordered_map<Spot, int> misses_;
};

}  // namespace grading::mario
