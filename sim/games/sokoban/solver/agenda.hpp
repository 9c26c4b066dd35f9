#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

namespace sim::sokoban {

// What a search has yet to try: the lowest priority first, and of those the latest.
class Agenda {
 public:
  static constexpr int expand = -1;

  struct Task {
    int node = 0;
    std::int16_t goal = 0;       // Whose box to move.
    std::int16_t side = expand;  // The side of the box that the player is on.
  };

  bool empty() const { return size_ == 0; }
  int size() const { return size_; }
  std::size_t bytes() const { return links_.size() * sizeof(Link) + heads_.size() * sizeof(int); }

  // The agenda must not be empty.
  int lowest_priority() const { return lowest_; }

  void add(int priority, Task task) {
    if (priority >= static_cast<int>(heads_.size())) heads_.resize(priority + 64, none);
    int link = unused_;
    if (link == none) {
      link = static_cast<int>(links_.size());
      links_.emplace_back();
    } else {
      unused_ = links_[link].next;
    }
    links_[link] = {task, heads_[priority]};
    heads_[priority] = link;
    lowest_ = size_++ == 0 ? priority : std::min(lowest_, priority);
  }

  Task take() {
    const int link = heads_[lowest_];
    heads_[lowest_] = links_[link].next;
    links_[link].next = unused_;
    unused_ = link;
    if (--size_ > 0) {
      while (heads_[lowest_] == none) ++lowest_;
    }
    return links_[link].task;
  }

 private:
  static constexpr int none = -1;

  struct Link {
    Task task;
    int next = none;
  };

  std::vector<int> heads_;  // A list for each priority.
  std::vector<Link> links_;
  int unused_ = none;
  int lowest_ = 0;
  int size_ = 0;
};

}  // namespace sim::sokoban
