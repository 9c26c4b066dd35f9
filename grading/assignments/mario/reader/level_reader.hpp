#pragma once

#include <map>
#include <set>
#include <vector>

#include "grading/assignments/mario/reader/camera.hpp"
#include "grading/assignments/mario/reader/knowledge.hpp"
#include "grading/assignments/mario/reader/referee.hpp"
#include "sim/games/mario/box.hpp"

namespace grading::mario {

// Turns the scenes of one run into Mario's observations, in the window's own pixels. A sprite of
// no known kind is an entity of the kind `unknown`.
class LevelReader {
 public:
  // The knowledge must outlive it.
  explicit LevelReader(const Knowledge& known) : known_(&known), referee_(known.words) {}

  // `ms` have passed since the scene before.
  Reading read(const scene::Scene& screen, int ms);
  bool accept_exit(sim::Observation& last) { return referee_.accept_exit(last); }
  // After the knowledge has grown.
  void think_again() { kinds_.clear(); }

  sim::Point corner() const { return camera_.corner(); }

 private:
  using Box = sim::mario::Box;

  // What a node was when it was last seen.
  struct Past {
    std::string_view kind;
    int look = 0;
    int y = 0;
    std::optional<int> hidden_at;
    bool is_dead = false;
    bool was_standing = false;
  };

  std::string_view kind_of(const scene::Look& look);
  std::string_view kind_of(const scene::Node& node, const scene::Scene& screen);
  const scene::Node* find_player(const scene::Scene& screen);
  void add_player(const scene::Node& node, const std::vector<Box>& solids, sim::Observation& now);
  void read_counters(const std::vector<Caption>& captions, int hearts);

  const Knowledge* known_;
  std::vector<std::optional<std::string_view>> kinds_;  // By the number of the look.
  std::map<int, Past> pasts_;
  Camera camera_;
  Referee referee_;
  sim::Fields counters_;
  bool counts_hearts_ = false;
  bool hearts_scroll_ = false;
  std::vector<std::string> stale_counters_;  // Shown before, and not now.
  std::optional<scene::Node> player_;
  std::set<int> doubles_;  // Other pictures of Mario, as in a count of lives.
  Past player_past_;
  sim::Point player_size_;
};

}  // namespace grading::mario
