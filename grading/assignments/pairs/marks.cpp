#include "grading/assignments/pairs/marks.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>

#include "grading/scene/pixels.hpp"

namespace grading::pairs {
namespace {

using scene::Look;
using scene::Node;
using scene::Scene;

constexpr int faintest = 15;

bool is_solid_at(const Node& node, sim::Point point) {
  return node.opacity >= 100 - faintest && scene::pixel_at(node, point) >> 24 == 0xFF;
}

bool are_alike(std::uint32_t colour, std::uint32_t other) {
  return std::ranges::all_of(std::array{0, 8, 16}, [&](int shift) {
    return std::abs(int(colour >> shift & 0xFF) - int(other >> shift & 0xFF)) <= 6;
  });
}

// A card with round corners is not opaque, and still hides what lies under it.
bool hides(const Node& cover, const Node& node) {
  return cover.look->role != Look::Role::text && cover.width + 4 >= node.width &&
         cover.height + 4 >= node.height && is_solid_at(cover, node.middle());
}

// The second of a kind gets another name, so that pips are counted.
void add_detail(Marks& marks, std::string name) {
  while (!marks.insert({Mark::detail, name}).second) name += '+';
}

void add_marks(const Node& node, bool has_own_text, Album& album, Marks& marks) {
  const Look& look = *node.look;
  if (node.is_art()) {
    const std::string& name = album.name_of(node.look);
    marks.insert(look.role == Look::Role::picture ? Mark{Mark::picture, name}
                                                  : Mark{Mark::colour, look.file});
    add_detail(marks, fmt::format("{}@{}", name, node.angle / 1'000));
  } else if (look.role == Look::Role::text) {
    marks.insert({Mark::text, look.text});
    add_detail(marks, look.text + reading::ink_of(look));
  } else {
    if (!look.text.empty() && !has_own_text) marks.insert({Mark::text, look.text});
    // A button with no picture gives its own name there.
    if (look.file.find_first_of("./") != std::string::npos) {
      marks.insert({Mark::picture, look.file});
    }
  }
}

Marks marks_of(const Scene& scene, const std::vector<const Node*>& parts, Album& album) {
  Marks marks;
  for (auto part = parts.begin(); part != parts.end(); ++part) {
    const Node& node = **part;
    const auto is_cover = [&](const Node* other) { return hides(*other, node); };
    const auto is_its_text = [&](const Node* other) {
      return other->button == node.id && other->look->role == Look::Role::text;
    };
    if (!is_noticeable(scene, node) || std::any_of(part + 1, parts.end(), is_cover)) continue;
    add_marks(node, std::ranges::any_of(parts, is_its_text), album, marks);
  }
  return marks;
}

}  // namespace

Marks of_kinds(const Marks& marks, int kinds) {
  Marks some;
  for (const Mark& mark : marks) {
    if ((mark.kind & kinds) != 0) some.insert(some.end(), mark);
  }
  return some;
}

bool is_noticeable(const Scene& scene, const Node& node) {
  if (node.opacity < faintest) return false;
  if (node.look->role != Look::Role::text || node.look->pixels.empty() || node.look->is_opaque) {
    return true;
  }
  for (const Node* under = &node; under-- != scene.nodes.data();) {
    if (under->opacity == 0 || !lies_in(node.middle(), area_of(*under))) continue;
    const std::uint32_t behind = scene::pixel_at(*under, node.middle());
    if (behind >> 24 == 0) continue;
    return under->look->role != Look::Role::shape || !is_solid_at(*under, node.middle()) ||
           !are_alike(behind, reading::most_solid_pixel(*node.look));
  }
  return true;
}

Sights look_at_cards(const Scene& scene, const Board& board, Album& album) {
  std::vector<std::vector<const Node*>> parts(board.size());
  std::vector<bool> is_hidden(board.size());
  for (const Node& node : scene.nodes) {
    if (const std::optional<std::size_t> card = board.card_of(node)) {
      parts[*card].push_back(&node);
      continue;
    }
    if (node.pane != board.pane() || node.look->role == Look::Role::text) continue;
    for (std::size_t card = 0; card < board.size(); ++card) {
      if (!parts[card].empty() && lies_in(board.middle(card), area_of(node)) &&
          node.opacity == 100 && is_solid_at(node, board.middle(card))) {
        is_hidden[card] = true;
      }
    }
  }
  Sights sights(board.size());
  for (std::size_t card = 0; card < board.size(); ++card) {
    if (!is_hidden[card]) sights[card] = marks_of(scene, parts[card], album);
  }
  return sights;
}

}  // namespace grading::pairs
