#include "sim/games/sokoban/solver/half_search.hpp"

#include <algorithm>
#include <cstdlib>

namespace sim::sokoban {

HalfSearch::HalfSearch(const Maze& maze, const Distances& distances, Way way, Weights weights,
                       Positions& positions)
    : maze_(maze),
      distances_(distances),
      way_(way),
      weights_(weights),
      positions_(positions),
      matcher_(distances),
      pruner_(maze, distances),
      boxes_(maze.cell_count),
      open_(maze.cell_count),
      reach_(maze.cell_count),
      trial_(distances.goals()) {}

int HalfSearch::add_root(const std::vector<int>& boxes, int player) {
  boxes_.clear();
  std::vector<int> places;
  for (const int box : boxes) {
    boxes_.add(box);
    places.push_back(maze_.place_seen_from(box, player));
  }
  const auto is_frozen = [&](int box) { return pruner_.is_fatally_frozen(boxes_, box); };
  if (way_ == Way::forwards && std::any_of(boxes.begin(), boxes.end(), is_frozen)) return none;
  const int needed = matcher_.pair_all(trial_, places);
  if (needed == Distances::never) return none;
  int position = positions_.find(boxes_, player);
  if (position == Positions::none) position = add_position(player);
  const int root =
      add_node({.position = position, .needed = needed, .box = static_cast<std::int16_t>(player)});
  agenda_.add(priority(0, needed), {.node = root});
  return root;
}

int HalfSearch::advance() {
  const int due = agenda_.lowest_priority();
  const Agenda::Task task = agenda_.take();
  if (task.side == Agenda::expand) {
    if (node_at_[nodes_[task.node].position] == task.node) expand(task.node);
    return none;
  }
  const int child = try_move(task);
  if (child == none) return none;
  const int actual = priority(nodes_[child].made, nodes_[child].needed);
  if (actual > due) {
    agenda_.add(actual, {.node = child});
  } else {
    expand(child);
  }
  return child;
}

int HalfSearch::try_move(Agenda::Task task) {
  const Node parent = nodes_[task.node];
  const std::span<const Pairing> before = pairings(task.node);
  const int from = Maze::cell_of(before[task.goal].place);
  const int towards_player = maze_.offsets[task.side];
  const int to = way_ == Way::forwards ? from - towards_player : from + towards_player;
  const int player = to + towards_player;
  load(boxes_, positions_.boxes(parent.position));
  boxes_.remove(from);
  boxes_.add(to);

  int position = positions_.find(boxes_, player);
  if (position != Positions::none) {
    // A search that does not promise the fewest pushes gains nothing by going over old ground.
    const int known = node_at(position);
    if (known != none && (!weights_.is_exact() || nodes_[known].made <= parent.made + 1))
      return none;
  }
  if (way_ == Way::forwards && pruner_.is_fatally_frozen(boxes_, to)) return none;
  std::copy(before.begin(), before.end(), trial_.begin());
  const int needed = matcher_.move_box(trial_, task.goal, maze_.place(to, task.side));
  if (needed == Distances::never) return none;
  if (position == Positions::none) position = add_position(player);
  return add_node(
      {position, task.node, parent.made + 1, needed, static_cast<std::int16_t>(to), task.side});
}

int HalfSearch::add_position(int player) {
  for (int i = 0; i < open_.size(); ++i) {
    open_.words()[i] = maze_.walkable.words()[i] & ~boxes_.words()[i];
  }
  reach_.flood(player, open_, maze_.stride);
  return positions_.add(boxes_, reach_);
}

int HalfSearch::add_node(const Node& node) {
  if (node.position >= static_cast<int>(node_at_.size())) {
    node_at_.resize(2 * node.position + 256, none);
  }
  node_at_[node.position] = node_count();
  nodes_.push_back(node);
  pairings_.insert(pairings_.end(), trial_.begin(), trial_.end());
  return node_count() - 1;
}

void HalfSearch::expand(int index) {
  const Node& node = nodes_[index];
  load(boxes_, positions_.boxes(node.position));
  load(reach_, positions_.reach(node.position));
  const bool pushing = way_ == Way::forwards;
  const CellSet* urgent = pushing ? pruner_.urgent_boxes(boxes_, reach_) : nullptr;
  const std::span<const Pairing> paired = pairings(index);
  candidates_.clear();
  for (int goal = 0; goal < distances_.goals(); ++goal) {
    if (paired[goal].place == distances_.spare_box_place()) continue;
    const int box = Maze::cell_of(paired[goal].place);
    if (!maze_.walkable.has(box) || (urgent != nullptr && !urgent->has(box))) continue;
    for (int side = 0; side < directions; ++side) {
      const int beside = box + maze_.offsets[side];
      if (!reach_.has(beside)) continue;
      const int to = pushing ? box - maze_.offsets[side] : beside;
      const int must_be_free = pushing ? to : beside + maze_.offsets[side];
      if (!maze_.floor.has(must_be_free) || boxes_.has(must_be_free)) continue;
      const int place = maze_.place(to, side);
      if (distances_.is_dead(place)) continue;
      const int change = std::max(matcher_.least_change(paired, goal, place), -1);
      candidates_.push_back(
          {walk_estimate(node, beside),
           priority(node.made + 1, std::max(node.needed + change, 0)),
           {index, static_cast<std::int16_t>(goal), static_cast<std::int16_t>(side)}});
    }
  }
  // Of equally good pushes the nearest goes on the agenda last, and so is tried first.
  const auto rank = [](const Candidate& one) {
    return one.walk << 12 | one.task.goal << 2 | one.task.side;
  };
  std::sort(candidates_.begin(), candidates_.end(),
            [&](const Candidate& one, const Candidate& other) { return rank(one) > rank(other); });
  for (const Candidate& candidate : candidates_) agenda_.add(candidate.priority, candidate.task);
}

int HalfSearch::walk_estimate(const Node& from, int cell) const {
  const Point apart = maze_.points[from.box] - maze_.points[cell];
  const Point walk = from.parent == none ? apart : apart + steps[from.side];
  return std::abs(walk.x) + std::abs(walk.y);
}

std::vector<Push> HalfSearch::trail(int index) const {
  std::vector<Push> pushes;
  for (; nodes_[index].parent != none; index = nodes_[index].parent) {
    const Node& node = nodes_[index];
    const int box = way_ == Way::forwards ? node.box + maze_.offsets[node.side] : node.box;
    pushes.push_back({box, opposite(node.side)});
  }
  return pushes;
}

std::size_t HalfSearch::bytes() const {
  return agenda_.bytes() + nodes_.size() * sizeof(Node) + pairings_.size() * sizeof(Pairing) +
         node_at_.size() * sizeof(int);
}

void HalfSearch::load(CellSet& set, const CellSet::Word* words) const {
  for (int i = 0; i < set.size(); ++i) set.words()[i] = words[i];
}

std::span<Pairing> HalfSearch::pairings(int index) {
  return std::span(pairings_).subspan(index * trial_.size(), trial_.size());
}

}  // namespace sim::sokoban
