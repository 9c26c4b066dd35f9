#pragma once

#include "grading/assignments/mario/sprites.hpp"

namespace grading::mario {

// The score, the HP and the bullets, from texts and hearts. Each keeps its last value.
class Counters {
 public:
  explicit Counters(const Words& words) : words_(&words) {}

  // `hearts` are the pictures that stand for 1 HP each.
  void read(const scene::Scene& screen, const std::vector<Caption>& captions,
            const std::vector<const scene::Node*>& hearts);

  const sim::Fields& fields() const { return fields_; }
  // Those that were shown before, and are not now.
  const std::vector<std::string>& stale() const { return stale_; }

 private:
  void add_text(const std::string& text, sim::Fields& found, int& hearts);

  const Words* words_;
  sim::Fields fields_;
  std::vector<std::string> stale_;
  bool counts_hearts_ = false;
  bool hearts_scroll_ = false;
};

}  // namespace grading::mario
