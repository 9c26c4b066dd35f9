#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sim/core/observation.hpp"

// The colours of a wheel, and their names.
namespace grading::wheel {

// The colours met on the way round, at even steps. There is none where nothing is drawn.
using Ring = std::vector<std::optional<sim::Colour>>;

// The sum of the differences in red, green and blue.
int colour_distance(sim::Colour one, sim::Colour other);
// "red", "orange", "grey" and so on.
std::string_view family_of(sim::Colour colour);

class Palette {
 public:
  struct Shade {
    sim::Colour colour = 0;
    // Of several in one family the purest has the family's name, and the next is "red 2".
    std::string name;
  };

  Palette() = default;
  // Lines between sectors are too thin to count.
  explicit Palette(const Ring& ring);

  const std::vector<Shade>& shades() const { return shades_; }
  // Empty if it is none of them.
  std::string name_of(sim::Colour colour) const;
  // Whether the student may mean another of the shades by this name.
  bool has_rival_for(std::string_view name) const;

 private:
  void add(sim::Colour colour);
  void give_names();

  std::vector<Shade> shades_;
};

}  // namespace grading::wheel
