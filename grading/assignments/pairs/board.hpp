#pragma once

#include <optional>
#include <vector>

#include "grading/scene/scene.hpp"
#include "sim/core/buttons.hpp"

namespace grading::pairs {

// Where the cards lie in a window.
class Board {
 public:
  Board() = default;
  // The things of one size that take the most room. It has no cards if there are too few.
  explicit Board(const scene::Scene& scene);

  // Moves with the cards, as when a line of text appears above them.
  void follow(const scene::Scene& scene);

  // Row by row.
  const std::vector<sim::Area>& places() const { return places_; }
  std::size_t size() const { return places_.size(); }
  sim::Point middle(std::size_t card) const;
  int pane() const { return pane_; }
  // The card that the node is a part of.
  std::optional<std::size_t> card_of(const scene::Node& node) const;
  std::optional<std::size_t> card_at(sim::Point point) const;

 private:
  void lay_out(std::vector<const scene::Node*> cards);

  std::vector<sim::Area> places_;
  sim::Point pitch_;  // From one card to the next. A face may be larger than the back, up to this.
  int pane_ = 0;
};

inline sim::Area area_of(const scene::Node& node) {
  return {{node.x, node.y}, {node.width, node.height}};
}

inline bool lies_in(sim::Point point, const sim::Area& area) {
  return area.clicked({.click = point});
}

}  // namespace grading::pairs
