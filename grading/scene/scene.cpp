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
constexpr int smallest_cover = 300;
constexpr std::size_t most_covers = 16;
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

void hide_covered(Scene& scene) {
  std::vector<const Node*> covers;
  const auto is_covered = [&](int x, int y) {
    return std::ranges::any_of(covers, [&](const Node* cover) {
      return x >= cover->x && x < cover->x + cover->width && y >= cover->y &&
             y < cover->y + cover->height;
    });
  };
  for (std::size_t index = scene.nodes.size(); index-- > 0;) {
    Node* const node = &scene.nodes[index];
    if (std::min(node->width, node->height) >= smallest_cover) {
      if (node->look->is_opaque && node->opacity == 100 && covers.size() < most_covers) {
        covers.push_back(node);
      }
    } else if (is_covered(node->x + 2, node->y + 2) &&
               is_covered(node->x + node->width - 3, node->y + node->height - 3)) {
      node->opacity = 0;
    }
  }
}

void hide_all_covered(Scene& scene) {
  struct Cover {
    int left, top, right, bottom, button;
  };
  std::vector<Cover> covers;
  for (std::size_t index = scene.nodes.size(); index-- > 0;) {
    Node& node = scene.nodes[index];
    if (index + 1 < scene.nodes.size() && scene.nodes[index + 1].pane != node.pane) covers.clear();
    const int turned = node.angle == 0 ? 0 : std::max(node.width, node.height) / 2;
    const Cover box{node.x - turned, node.y - turned, node.x + node.width + turned,
                    node.y + node.height + turned, node.button};
    const bool is_button = node.look->role == Look::Role::button;
    const auto hides = [&](const Cover& cover) {
      return cover.left <= box.left && cover.right >= box.right && cover.top <= box.top &&
             cover.bottom >= box.bottom && !(is_button && cover.button != 0);
    };
    node.is_covered = node.opacity > 0 && std::ranges::any_of(covers, hides);
    if (node.is_covered) node.opacity = 0;
    if (node.look->is_opaque && node.opacity == 100 && node.angle == 0) covers.push_back(box);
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
