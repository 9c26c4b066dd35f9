#pragma once

#include <map>
#include <set>
#include <unordered_map>

#include "grading/assignments/mario/reader/figure.hpp"

namespace grading::mario {

// What each node of one run is, by its name and by what it has been seen to do.
class Things {
 public:
  explicit Things(const Knowledge& known) : known_(&known) {}

  // By the name alone; empty if that tells nothing.
  std::string_view named(const scene::Look& look);
  // `unknown` if nothing tells.
  std::string_view kind_of(const scene::Node& node, const scene::Scene& screen,
                           const std::optional<scene::Node>& mario);
  // The entity that a node makes at that place in the level; empty while it lies hidden in a brick.
  std::optional<sim::Entity> entity_of(const scene::Node& node, std::string_view kind, Box place,
                                       const std::vector<Box>& solids, const Box& mario);

  // `ms` after the scene before.
  void note_the_mouse(bool has_clicked, int ms);

 private:
  // What a node was when it was last seen.
  struct Past {
    std::string_view kind;
    int look = 0;
    std::optional<sim::Point> place;
    int moves = 0;  // How often it has moved with Mario far from it.
    std::optional<int> hidden_at;
    bool is_dead = false;
    Footing footing;
  };

  std::string_view after_a_change(const scene::Look& look, std::string_view was);
  bool has_just_been_fired(const scene::Node& node, const std::optional<scene::Node>& mario) const;
  std::string_view by_its_shape(const scene::Node& node, const scene::Scene& screen) const;

  const Knowledge* known_;
  std::unordered_map<int, std::string_view> by_number_;  // Of the look.
  std::unordered_map<int, Past> pasts_;
  std::set<int> walkers_;  // The numbers of looks that were taken for bricks.
  int watches_for_a_shot_ms_ = 0;
  bool has_met_a_flower_ = false;
};

}  // namespace grading::mario
