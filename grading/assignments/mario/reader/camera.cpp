#include "grading/assignments/mario/reader/camera.hpp"

#include <algorithm>
#include <cstdlib>
#include <optional>

namespace grading::mario {
namespace {

constexpr int farthest_corner = 100'000;

bool is_about(sim::Point one, sim::Point other) {
  return std::abs(one.x - other.x) <= 1 && std::abs(one.y - other.y) <= 1;
}

using Votes = std::map<std::pair<int, int>, int>;

// Of equals, the one that changes least.
std::optional<sim::Point> winner(const Votes& votes, int least, sim::Point before) {
  const auto best = std::ranges::max_element(votes, {}, [&](const auto& vote) {
    const auto [x, y] = vote.first;
    return std::pair(vote.second, -std::abs(x - before.x) - std::abs(y - before.y));
  });
  if (best == votes.end() || best->second < least) return std::nullopt;
  return sim::Point{best->first.first, best->first.second};
}

}  // namespace

void Camera::follow(const scene::Scene& screen, const std::vector<Landmark>& landmarks,
                    const scene::Node* player, bool is_over) {
  if (start_.empty()) {
    for (const auto& [node, is_floor] : landmarks) start_.push_back({{node->x, node->y}, is_floor});
    scroll_x_ = screen.scroll_x;
    first_player_x_ = player ? player->x : 0;
  }
  Votes by_all, by_bricks;
  for (const auto& [node, is_floor] : landmarks) {
    const auto known = places_.find(node->id);
    if (known == places_.end()) continue;
    const std::pair corner(known->second.x - node->x, known->second.y - node->y);
    ++by_all[corner];
    // Some games leave the floor where it is, and slide the rest over it.
    if (!is_floor) ++by_bricks[corner];
  }
  std::optional<sim::Point> found = winner(by_all, 1, corner_);
  if (const auto by_rest = winner(by_bricks, 2, corner_); by_rest && by_rest->y == found->y)
    found = by_rest;
  const sim::Point before = corner_;
  corner_ = found.value_or(corner_ + sim::Point{screen.scroll_x - scroll_x_, 0});
  const bool is_back = player && std::abs(player->x - first_player_x_) < 10 &&
                       (is_over || std::abs(player->x - player_.x) > 100);
  if (std::abs(corner_.x) > 20 && shows_the_start(landmarks, is_back)) {
    corner_ = {};
    places_.clear();
  } else if (const int pages = pages_turned(screen, player); pages != 0 && corner_ == before) {
    corner_.x += pages * screen.size.x;
    places_.clear();
  }
  corner_ = {std::clamp(corner_.x, -farthest_corner, farthest_corner),
             std::clamp(corner_.y, -farthest_corner, farthest_corner)};
  for (const Landmark& landmark : landmarks) {
    const sim::Point place = place_of(*landmark.node);
    // A brick that bounces comes back, so only a move sideways is for good.
    const auto [known, is_new] = places_.emplace(landmark.node->id, place);
    if (!is_new && std::abs(known->second.x - place.x) > 1) known->second = place;
  }
  scroll_x_ = screen.scroll_x;
  if (player) player_ = *player;
}

sim::Point Camera::place_of(const scene::Node& node) const {
  const sim::Point place = corner_ + sim::Point{node.x, node.y};
  const auto known = places_.find(node.id);
  return known != places_.end() && is_about(known->second, place) ? known->second : place;
}

// As after a restart that has made every brick anew.
bool Camera::shows_the_start(const std::vector<Landmark>& landmarks, bool is_likely) const {
  int bricks = 0;
  int missing = 0;
  for (const auto& entry : start_) {
    const bool is_there = std::ranges::any_of(landmarks, [&](const Landmark& landmark) {
      return is_about({landmark.node->x, landmark.node->y}, entry.first);
    });
    if (!is_there && entry.second) return false;
    bricks += !entry.second;
    missing += !is_there;
  }
  if (is_likely) return !start_.empty() && 2 * missing <= bricks;
  // A long row of bricks looks the same a tile further on.
  return bricks >= 2 && missing == 0 && std::abs(corner_.x) > 100;
}

// He leaves by one edge and comes in at the other, at the same height.
int Camera::pages_turned(const scene::Scene& screen, const scene::Node* player) const {
  if (!player || !player_.look || std::abs(player->y - player_.y) > 2 * player->height) return 0;
  const int leap = player_.x - player->x;
  return 5 * std::abs(leap) < 4 * screen.size.x ? 0 : leap > 0 ? 1 : -1;
}

}  // namespace grading::mario
