#pragma once

#include <set>
#include <string>

#include "grading/assignments/bomberman/reader/watcher.hpp"

namespace grading::bomberman {

// Sees how a stage ends. It has ended when the window says so, or the board goes, or the game stops
// taking keys. What the player had just touched says which way, so it needs no known words.
class Ending {
 public:
  // `held` is the arrow key's way, or (0, 0).
  void follow(const scene::Scene& scene, const Watcher& watcher, const reading::Words& words,
              Point held, int ms);
  // The window has closed. Says whether the game gave it cause.
  bool accepts_close();

  sim::Status status() const { return status_; }

 private:
  // What the texts that are new in a scene say.
  struct News {
    bool is_any = false;
    bool says_cleared = false;
    bool says_killed = false;
    bool says_over = false;
    bool has_fewer_lives = false;
  };

  News news_in(const scene::Scene& scene, const reading::Words& words);
  void follow_player(const Watcher& watcher, Point held, int ms);
  void end_by_last_touch();

  static constexpr int never_ms = 1 << 20;

  sim::Status status_ = sim::Status::playing;
  int ended_ms_ = 0;
  bool has_new_stage_ = false;
  std::set<std::string> texts_;  // Of the scene before.
  bool has_seen_texts_ = false;
  std::optional<Spot> player_;
  int since_danger_ms_ = never_ms;
  int since_item_ms_ = never_ms;
  int since_news_ms_ = never_ms;
  int since_key_ms_ = never_ms;
  int ignored_ms_ = 0;  // For how long an arrow key has been held to no effect.
  int hidden_ms_ = 0;
  bool was_moved_ = false;  // By no key.
  bool is_touching_ = false;
};

}  // namespace grading::bomberman
