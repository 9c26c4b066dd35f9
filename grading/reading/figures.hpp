#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "grading/scene/scene.hpp"

// The numbers in a window, and how one of them is found again.
namespace grading::reading {

struct Figure {
  std::int64_t value = 0;  // Without its cents.
  std::string label;       // The words between the number before and this one, as `spaced` gives.
  std::string unit;        // The words after it, if it is the last.
  bool has_currency = false;
  bool is_bracketed = false;  // As accountants write a debt. The value does not allow for it.
};

// Reads "-$1,500.00", "HK$-20", "1.000,50 €" and "($490)" alike.
std::vector<Figure> figures_in(std::string_view text);

// Whether it is a text, and would be seen if nothing lay over it.
bool is_written(const scene::Node& node);

// All that may say what a number is, as `spaced` gives it: its label, its unit, what the source
// calls it, and for a number that stands alone, the text or picture before it or above it.
std::string description_of(const scene::Scene& scene, const scene::Node& node,
                           const Figure& figure);

// One number that a game keeps up to date, such as a score.
class Readout {
 public:
  // Says whether other words than those seen so far can label the same number.
  using IsApt = std::function<bool(std::string_view label)>;

  // `index` is among the node's figures.
  Readout(const scene::Node& node, std::size_t index);

  // Nothing while it is not shown.
  std::optional<std::int64_t> read(const scene::Scene& scene, const IsApt& is_apt) const;

 private:
  int likeness(const scene::Node& node) const;

  scene::Node model_;
  std::size_t index_;
  Figure first_;
};

}  // namespace grading::reading
