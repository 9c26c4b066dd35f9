#include "grading/assignments/bomberman/reader/pieces.hpp"

#include <algorithm>

#include "sim/core/hasher.hpp"

namespace grading::bomberman {
namespace {

using scene::Look;

constexpr int faintest_piece = 10;

Piece::Size size_for(sim::Point extent, bool is_text) {
  const auto [least, most] = std::minmax(extent.x, extent.y);
  if (most > 170) return Piece::Size::large;
  return most < 33 || (least < 24 && !is_text) ? Piece::Size::small : Piece::Size::usual;
}

}  // namespace

Token Tokens::of(const std::shared_ptr<const Look>& look) {
  const auto [known, is_new] = known_.try_emplace(look.get());
  if (!is_new) return known->second;
  const std::string& name = album_.name_of(look);
  sim::Hasher hash;
  hash.add(look->text.empty() ? name : look->text + reading::ink_of(*look));
  return known->second = static_cast<Token>(hash.value() % 0x1FFF'FFFF) * 4 + 4;
}

Pieces pieces_on(const scene::Scene& scene, const Grid& grid, Tokens& tokens) {
  Pieces pieces;
  pieces.reserve(scene.nodes.size());
  for (const scene::Node& node : scene.nodes) {
    if (node.pane != grid.pane || node.look->role == Look::Role::button) continue;
    if (node.opacity < faintest_piece && !node.is_covered) continue;
    const Spot spot = grid.spot_of(node);
    if (!grid.has(cell_of(spot))) continue;
    const sim::Point extent = grid.extent_of(node);
    const Piece::Size size = size_for(extent, node.look->role == Look::Role::text);
    // A line of mortar and a square bomb may be of one plain colour.
    pieces.push_back(
        {&node, tokens.of(node.look) + static_cast<int>(size), spot, cell_of(spot), extent, size});
  }
  return pieces;
}

Kind Legend::operator[](Token token) const {
  const auto found = kinds_.find(token);
  return found == kinds_.end() ? Kind::unknown : found->second;
}

}  // namespace grading::bomberman
