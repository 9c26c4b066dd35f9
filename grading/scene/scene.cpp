#include "grading/scene/scene.hpp"

#include <algorithm>
#include <cctype>
#include <cstdlib>
#include <map>
#include <tuple>

namespace grading::scene {
namespace {

constexpr int longest_stride = 60;
constexpr int longest_shift = 150;
constexpr int smallest_backdrop = 300;
constexpr std::size_t most_followed = 600;

// How far most of them have moved sideways. Tiles repeat, so a step of a whole tile shows only in
// the few things that do not; and near the window's edges, where tiles come and go, nothing counts.
int common_shift(const std::vector<const Node*>& before, const std::vector<Node*>& now, int width) {
  const auto row_of = [](const Node* node) { return std::pair(node->look.get(), node->y); };
  std::vector<const Node*> by_row = before;
  std::ranges::sort(by_row, {}, row_of);
  std::map<int, int> votes;
  for (const Node* node : now) {
    const bool is_backdrop = node->width > width / 2;
    if (!is_backdrop && (node->x < longest_shift || node->x > width - longest_shift)) continue;
    for (auto old = std::ranges::lower_bound(by_row, row_of(node), {}, row_of);
         old != by_row.end() && row_of(*old) == row_of(node); ++old) {
      const int shift = node->x - (*old)->x;
      // A backdrop that stays in place says nothing, and one that moves is a sure sign.
      const int weight = !is_backdrop ? 1 : shift != 0 ? 3 : 0;
      if (std::abs(shift) <= longest_shift && node->is_art()) votes[shift] += weight;
    }
  }
  const auto best = std::ranges::max_element(
      votes, {}, [](const auto& vote) { return std::pair(vote.second, -std::abs(vote.first)); });
  return best == votes.end() ? 0 : best->first;
}

enum class Likeness { look, frames, role };

// As toxic1.png and toxic2.png are.
bool are_frames_of_one(const Look& one, const Look& other) {
  return one.file.find('#') == std::string::npos &&
         std::ranges::equal(one.file, other.file, [](char left, char right) {
           return left == right || (std::isdigit(left & 0xFF) && std::isdigit(right & 0xFF));
         });
}

bool are_alike(const Look& one, const Look& other, Likeness likeness) {
  if (likeness == Likeness::look) return &one == &other;
  return one.role == other.role && (likeness == Likeness::role || are_frames_of_one(one, other));
}

}  // namespace

std::string Look::name() const {
  const bool has_own_class = !type.empty() && !has_stock_type;
  const bool goes_by_class = file.empty() || (file.starts_with('#') && has_own_class);
  return goes_by_class ? type : file.substr(file.find_last_of("/\\") + 1);
}

bool Scene::shows(const Node& node) const {
  return node.opacity > 0 && node.x < size.x && node.x + node.width > 0 && node.y < size.y &&
         node.y + node.height > 0;
}

const Node* Scene::find(int id) const {
  const auto found = std::ranges::find(nodes, id, &Node::id);
  return found == nodes.end() ? nullptr : &*found;
}

bool Scene::has_in_sight(const Node& node) const {
  const sim::Point middle = node.middle();
  return node.opacity > 0 && middle.x >= 0 && middle.y >= 0 && middle.x < size.x &&
         middle.y < size.y;
}

bool look_alike(const Scene& one, const Scene& other) {
  const auto outline = [](const Node& node) {
    return std::tie(node.look->file, node.look->text, node.x, node.y, node.width, node.height,
                    node.opacity);
  };
  return one.size == other.size && std::ranges::equal(one.nodes, other.nodes, {}, outline, outline);
}

void hide_covered(Scene& scene, Covers which) {
  struct Box {
    int left, top, right, bottom, button;
  };
  std::vector<Box> covers;
  for (std::size_t index = scene.nodes.size(); index-- > 0;) {
    Node& node = scene.nodes[index];
    if (index + 1 < scene.nodes.size() && scene.nodes[index + 1].pane != node.pane) covers.clear();
    const int turned = node.angle == 0 ? 0 : std::max(node.width, node.height) / 2;
    const Box box{node.x - turned, node.y - turned, node.x + node.width + turned,
                  node.y + node.height + turned, node.button};
    const auto is_hidden = [&](const Box& part) {
      return std::ranges::any_of(covers, [&](const Box& cover) {
        return cover.left <= part.left && cover.right >= part.right && cover.top <= part.top &&
               cover.bottom >= part.bottom &&
               !(node.look->role == Look::Role::button && cover.button != 0);
      });
    };
    const auto is_hidden_at = [&](int x, int y) { return is_hidden({x, y, x + 1, y + 1}); };
    const bool may_cover =
        which == Covers::any || std::min(node.width, node.height) >= smallest_backdrop;
    const bool is_behind = which == Covers::any
                               ? is_hidden(box)
                               : !may_cover && is_hidden_at(box.left + 2, box.top + 2) &&
                                     is_hidden_at(box.right - 3, box.bottom - 3);
    node.is_covered |= which == Covers::any && is_behind && node.opacity > 0;
    if (is_behind) node.opacity = 0;
    if (may_cover && node.look->is_opaque && node.opacity == 100 && node.angle == 0)
      covers.push_back(box);
  }
}

void track_nodes(const Scene& before, Scene& now, int& last_id, bool may_change_look) {
  std::vector<const Node*> old;
  std::vector<Node*> nameless;
  for (const Node& node : before.nodes) {
    if (node.id < 0 && old.size() < most_followed) old.push_back(&node);
  }
  for (Node& node : now.nodes) {
    if (node.id == 0) nameless.push_back(&node);
  }
  const int shift = common_shift(old, nameless, now.size.x);
  // The surest first: scenery, then what walks, then what has changed its picture, and last what
  // has done both.
  for (const auto& [reach, likeness] : {std::pair(1, Likeness::look),
                                        {longest_stride / 2, Likeness::look},
                                        {1, Likeness::role},
                                        {longest_stride, Likeness::frames},
                                        {longest_stride, Likeness::role}}) {
    for (Node* node : nameless) {
      if (node->id != 0 || !(likeness == Likeness::look || may_change_look)) continue;
      const auto distance = [&, least = likeness](const Node* one) {
        if (!are_alike(*one->look, *node->look, least)) return 1 << 30;
        const int across = node->x - one->x;
        return std::min(std::abs(across - shift), std::abs(across) + 2) +
               std::abs(node->y + node->height - one->y - one->height) +
               std::abs(node->width - one->width);
      };
      // Most come in the same order as before.
      const auto nearest = !old.empty() && distance(old.front()) == 0
                               ? old.begin()
                               : std::ranges::min_element(old, {}, distance);
      if (nearest == old.end() || distance(*nearest) > reach) continue;
      node->id = (*nearest)->id;
      old.erase(nearest);
    }
  }
  for (Node* node : nameless) {
    if (node->id == 0) node->id = --last_id;
  }
}

}  // namespace grading::scene
