#include "grading/hosts/wpf/identities.hpp"

#include <algorithm>
#include <map>
#include <tuple>
#include <unordered_set>

namespace grading::wpf {
namespace {

using scene::Node;
using scene::Scene;

// Many games make their elements anew for each frame. A new node is then the one that has gone
// from its place, or from near it.
void inherit_ids(const Scene& before, Scene& now, int& last_id) {
  std::unordered_set<int> kept;
  for (const Node& node : now.nodes) kept.insert(node.id);
  const auto place_of = [](const Node& node) {
    return std::tuple(node.look.get(), node.x, node.y);
  };
  std::multimap<std::tuple<const scene::Look*, int, int>, const Node*> gone;
  for (const Node& node : before.nodes) {
    if (!kept.contains(node.id)) gone.emplace(place_of(node), &node);
  }
  const bool is_all_new = 2 * gone.size() > before.nodes.size();
  for (Node& node : now.nodes) {
    const auto same = node.id == 0 ? gone.lower_bound(place_of(node)) : gone.end();
    if (same == gone.end() || same->first != place_of(node)) continue;
    node.id = same->second->id;
    kept.insert(node.id);
    gone.erase(same);
  }
  // track_nodes follows only those whose ids are negative.
  Scene rest;
  for (const Node& node : before.nodes) {
    if (!kept.contains(node.id)) rest.nodes.emplace_back(node).id = -node.id;
  }
  int last = -last_id;
  scene::track_nodes(rest, now, last, is_all_new);
  last_id = -last;
  for (Node& node : now.nodes) node.id = std::abs(node.id);
}

}  // namespace

void Identities::align(const Scene& raw, const Scene& known) {
  const std::size_t before = by_probes_.size();
  by_probes_.clear();
  by_probes_.reserve(before);
  for (std::size_t index = 0; index < raw.nodes.size(); ++index) {
    if (raw.nodes[index].id != 0) by_probes_[raw.nodes[index].id] = known.nodes[index].id;
  }
}

Scene Identities::follow(const Scene& raw, const Scene& before, int& last_id) {
  const auto own = [&](int id) {
    const auto found = by_probes_.find(id);
    return found == by_probes_.end() ? 0 : found->second;
  };
  Scene now = raw;
  for (Node& node : now.nodes) node.id = own(node.id);
  const bool has_new = std::ranges::count(now.nodes, 0, &Node::id) > 0;
  if (has_new) inherit_ids(before, now, last_id);
  if (has_new || now.nodes.size() != before.nodes.size()) align(raw, now);
  for (Node& node : now.nodes) node.button = own(node.button);
  return now;
}

}  // namespace grading::wpf
