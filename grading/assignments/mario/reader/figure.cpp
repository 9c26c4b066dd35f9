#include "grading/assignments/mario/reader/figure.hpp"

#include <algorithm>
#include <cstdlib>
#include <tuple>
#include <utility>

namespace grading::mario {
namespace {

constexpr int tallest_figure = 260;
constexpr int longest_blink_ms = 330;

// Most games also stop a walk some way into a wall.
void push_out_of_walls(Box& body, const std::vector<Box>& solids) {
  for (const Box& solid : solids) {
    const int shared = solid.shared_width(body);
    if (shared <= 0 || 3 * shared > body.width || 3 * shared_height(solid, body) <= body.height)
      continue;
    body.x += body.centre_x() < solid.centre_x() ? -shared : shared;
  }
}

}  // namespace

void Footing::put_on_the_ground(Box& body, const std::vector<Box>& solids) {
  const int fallen = body.y - std::exchange(y, body.y);
  const Box* ground = nullptr;
  for (const Box& solid : solids) {
    const int depth = body.bottom() - solid.y;
    const int shared = solid.shared_width(body);
    if (shared <= 0 || 20 * depth > 9 * body.height || depth < (fallen == 0 ? -4 : 0)) continue;
    const bool is_over_it = 5 * shared >= 2 * std::min(body.width, solid.width);
    const bool rests = fallen == 0 || (was_standing && fallen < 0);
    const bool is_shallow = 5 * depth <= body.height;
    if ((is_shallow ? is_over_it || rests : is_over_it && rests && was_standing) &&
        (!ground || shared > ground->shared_width(body))) {
      ground = &solid;
    }
  }
  if (ground) body.y = ground->y - body.height;
  was_standing = ground != nullptr || fallen == 0;
}

// It takes his place and his shape, and has never been seen beside him.
bool Figure::may_be_a_new_frame(const scene::Node& node) const {
  const std::optional<scene::Node>& last = last_ ? last_ : known_->player;
  if (!last || others_.contains(node.look->number)) return false;
  if (frames_.contains(sprite_name(*node.look))) return true;
  const auto is_like = [](int one, int other) {
    return one < 5 * other / 2 && other < 5 * one / 2;
  };
  return unseen_ms_ <= longest_blink_ms && is_like(node.width, last->width) &&
         is_like(node.height, last->height) && std::abs(node.x - last->x) <= longest_stride &&
         std::abs(node.y - last->y) <= longest_stride;
}

const scene::Node* Figure::find(const scene::Scene& screen,
                                const std::vector<std::string_view>& kinds, int ms) {
  const std::optional<scene::Node>& last = last_ ? last_ : known_->player;
  const scene::Node* best = nullptr;
  std::tuple<bool, bool, bool, int> best_rank;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    const scene::Node& node = screen.nodes[index];
    const bool is_named = kinds[index] == "player";
    if ((!is_named && !kinds[index].empty()) || !node.is_art() || node.height > tallest_figure ||
        doubles_.contains(node.id)) {
      continue;
    }
    // What is painted has its id only by a guess.
    const bool is_the_same = last_ && node.id == last_->id && (node.id > 0 || is_named);
    if (!is_the_same && (node.opacity == 0 || (!is_named && !may_be_a_new_frame(node)))) continue;
    const std::tuple rank(node.opacity > 0, is_the_same,
                          is_named || frames_.contains(sprite_name(*node.look)),
                          last ? -std::abs(node.x - last->x) - std::abs(node.y - last->y) : node.y);
    if (!best || rank > best_rank) {
      best = &node;
      best_rank = rank;
    }
  }
  unseen_ms_ = best || !last_ ? 0 : unseen_ms_ + ms;
  if (!best) return nullptr;
  for (std::size_t index = 0; index < kinds.size(); ++index) {
    const scene::Node& node = screen.nodes[index];
    if (&node == best || node.opacity == 0 || !node.is_art()) continue;
    if (kinds[index].empty() && node.look != best->look) others_.insert(node.look->number);
    if (kinds[index] == "player" && !last_ && node.id > 0) doubles_.insert(node.id);
  }
  if (!last_ || last_->look != best->look) frames_.insert(sprite_name(*best->look));
  last_ = *best;
  return best;
}

bool Figure::is_blinking() const {
  return unseen_ms_ > 0 && unseen_ms_ <= longest_blink_ms;
}

Box Figure::body(sim::Point corner, const std::vector<Box>& solids) {
  // Frames of an animation differ a little in size, and that is not growth.
  const int change = std::abs(last_->height - size_.y) * 100;
  if (change > size_.y * (footing_.was_standing ? 12 : 25)) size_ = {last_->width, last_->height};
  Box body{corner.x + last_->x, corner.y + last_->y, size_.x, size_.y};
  footing_.put_on_the_ground(body, solids);
  push_out_of_walls(body, solids);
  return body;
}

}  // namespace grading::mario
