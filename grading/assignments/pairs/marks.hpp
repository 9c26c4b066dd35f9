#pragma once

#include <map>
#include <set>
#include <string>
#include <vector>

#include "grading/assignments/pairs/board.hpp"
#include "grading/reading/album.hpp"

// What can be seen on a card.
namespace grading::pairs {

using reading::Album;

struct Mark {
  // A `detail` is a shape's outline and angle, or a text's ink.
  enum Kind { text = 1, picture = 2, colour = 4, detail = 8 };

  Kind kind = text;
  std::string name;

  // NOLINTNEXTLINE(modernize-use-nullptr): it takes the 0 in the comparison for a pointer.
  auto operator<=>(const Mark&) const = default;
};
using Marks = std::set<Mark>;

constexpr int writing = Mark::text | Mark::picture;
constexpr int all_but_detail = writing | Mark::colour;

Marks of_kinds(const Marks& marks, int kinds);

// Whether a player would notice the node: it is solid enough, and no text in the colour behind it.
bool is_noticeable(const scene::Scene& scene, const scene::Node& node);

// For each card, or nothing for one that lies behind something larger.
using Sights = std::vector<std::optional<Marks>>;
Sights look_at_cards(const scene::Scene& scene, const Board& board, Album& album);

}  // namespace grading::pairs
