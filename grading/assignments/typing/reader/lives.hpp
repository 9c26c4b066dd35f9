#pragma once

#include <functional>
#include <optional>
#include <set>
#include <vector>

#include "grading/reading/words.hpp"
#include "grading/scene/scene.hpp"

// Finds the lives by what goes down when a word lands.
namespace grading::typing {

// A number, a row of symbols or of icons, or the length of a bar.
struct Gauge {
  // Nothing while it is not shown.
  std::function<std::optional<int>(const scene::Scene&)> read;
  bool is_labelled = false;  // As lives.
  bool is_bar = false;
  int fewest = 1;  // With less at the start, it is no gauge of lives.
  int unit = 1;    // What one life is worth on it.

  std::optional<int> lives_on(const scene::Scene& scene) const;
};

// Watches every gauge in a game in which nothing is typed.
class GaugeWatch {
 public:
  // `ignored` has the ids of the words' nodes.
  GaugeWatch(const scene::Scene& first, const std::set<int>& ignored, const reading::Words& words);

  // `depth` is how far any word has fallen so far.
  void look(const scene::Scene& scene, int depth);
  bool is_certain() const;

  std::optional<Gauge> lives() const;
  // Whether the first landing changed anything that was watched.
  bool has_seen_any_change() const;

 private:
  struct Watched {
    Gauge gauge;
    int start = 0;
    std::optional<int> next;  // Its first other value, and the depth at that time.
    int depth = 0;
  };

  bool changed_at_landing(const Watched& one) const;

  std::vector<Watched> watched_;
  int depth_ = 0;
};

}  // namespace grading::typing
