#include "grading/assignments/pairs/board.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <set>
#include <tuple>

namespace grading::pairs {
namespace {

using scene::Node;
using Family = std::vector<const Node*>;

constexpr int smallest_card = 8;
constexpr std::size_t fewest_cards = 6;
constexpr std::size_t more_than_a_menu = 10;
constexpr std::size_t most_cards_read = 200;
constexpr std::size_t most_sizes_tried = 60;

// Cards that were placed by hand in a designer differ a little.
bool is_about(int length, int model) {
  return std::abs(length - model) <= 2 + model / 8;
}

// Those of about one size, none on top of another.
Family family_of(const scene::Scene& scene, sim::Point size, int pane) {
  Family family;
  for (const Node& node : scene.nodes) {
    const auto is_under = [&](const Node* one) { return lies_in(node.middle(), area_of(*one)); };
    if (is_about(node.width, size.x) && is_about(node.height, size.y) && node.pane == pane &&
        scene.has_in_sight(node) && family.size() < most_cards_read &&
        std::ranges::none_of(family, is_under)) {
      family.push_back(&node);
    }
  }
  return family;
}

// The middles of the rows, or of the columns.
std::vector<int> lines_of(const Family& family, int sim::Point::*axis) {
  std::set<int> middles;
  for (const Node* node : family) middles.insert(node->middle().*axis);
  std::vector<int> lines;
  for (const int middle : middles) {
    const int length = area_of(*family[0]).size.*axis;
    if (lines.empty() || middle - lines.back() > length / 2) lines.push_back(middle);
  }
  return lines;
}

bool fills_a_grid(const Family& family) {
  return lines_of(family, &sim::Point::x).size() * lines_of(family, &sim::Point::y).size() ==
         family.size();
}

// A button such as Restart, or a score, may have a cell of the cards' own grid.
Family without_strangers(const Family& family) {
  std::map<std::string, Family> by_look;
  for (const Node* node : family) by_look[node->look->file + node->look->text].push_back(node);
  for (const auto& [look, alike] : by_look) {
    if (2 * alike.size() > family.size() && !fills_a_grid(family) && fills_a_grid(alike)) {
      return alike;
    }
  }
  return family;
}

int pitch_of(const std::vector<int>& lines, int length) {
  int pitch = lines.size() < 2 ? length : lines.back() - lines.front();
  for (std::size_t index = 1; index < lines.size(); ++index) {
    pitch = std::min(pitch, lines[index] - lines[index - 1]);
  }
  return std::max(pitch, length);
}

}  // namespace

Board::Board(const scene::Scene& scene) {
  Family best;
  std::pair<bool, std::int64_t> best_worth;
  std::set<std::tuple<int, int, int>> tried;
  for (const Node& model : scene.nodes) {
    if (std::min(model.width, model.height) < smallest_card || !scene.has_in_sight(model)) continue;
    if (tried.size() == most_sizes_tried) break;
    if (!tried.emplace(model.width, model.height, model.pane).second) continue;
    Family family = family_of(scene, {model.width, model.height}, model.pane);
    std::pair<bool, std::int64_t> worth{family.size() >= more_than_a_menu, 0};
    for (const Node* node : family) worth.second += std::int64_t{node->width} * node->height;
    if (family.size() < fewest_cards || worth <= best_worth) continue;
    best = std::move(family);
    best_worth = worth;
  }
  if (!best.empty()) lay_out(without_strangers(best));
}

void Board::follow(const scene::Scene& scene) {
  if (places_.empty()) return;
  const Family family = family_of(scene, places_[0].size, pane_);
  if (family.size() != size()) return;
  Board moved = *this;
  moved.lay_out(family);
  for (std::size_t card = 0; card < size(); ++card) {
    const sim::Point shift = moved.middle(card) - middle(card);
    if (std::abs(shift.x) > pitch_.x || std::abs(shift.y) > pitch_.y) return;
  }
  // Cards that are still flying in or turning lie less evenly than those that were found.
  if (is_about(moved.pitch_.x, pitch_.x) && is_about(moved.pitch_.y, pitch_.y)) {
    for (std::size_t card = 0; card < size(); ++card) {
      places_[card].corner = places_[card].corner + moved.middle(card) - middle(card);
    }
  }
}

sim::Point Board::middle(std::size_t card) const {
  const sim::Area& place = places_[card];
  return place.corner + sim::Point{place.size.x / 2, place.size.y / 2};
}

std::optional<std::size_t> Board::card_of(const Node& node) const {
  if (node.pane != pane_) return std::nullopt;
  // A long word may be cut off by its button, and is the card's all the same.
  const bool is_cut = node.button != 0 && node.look->role == scene::Look::Role::text;
  if (is_cut) return card_at(node.middle());
  for (std::size_t card = 0; card < size(); ++card) {
    const sim::Point shift = node.middle() - middle(card);
    if (2 * std::abs(shift.x) + node.width <= pitch_.x * 6 / 5 + 2 &&
        2 * std::abs(shift.y) + node.height <= pitch_.y * 6 / 5 + 2) {
      return card;
    }
  }
  return std::nullopt;
}

std::optional<std::size_t> Board::card_at(sim::Point point) const {
  for (std::size_t card = 0; card < size(); ++card) {
    if (lies_in(point, places_[card])) return card;
  }
  return std::nullopt;
}

void Board::lay_out(Family cards) {
  const std::vector<int> rows = lines_of(cards, &sim::Point::y);
  pitch_ = {pitch_of(lines_of(cards, &sim::Point::x), cards[0]->width),
            pitch_of(rows, cards[0]->height)};
  pane_ = cards[0]->pane;
  std::ranges::stable_sort(cards, {}, [&](const Node* node) {
    return std::pair(std::ranges::upper_bound(rows, node->middle().y), node->middle().x);
  });
  places_.clear();
  for (const Node* node : cards) places_.push_back(area_of(*node));
}

}  // namespace grading::pairs
