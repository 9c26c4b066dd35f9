#pragma once

#include "grading/assignments/geometry/reader/layout.hpp"

namespace grading::geometry {

// Follows one round on the screen: its count, how it ends, and what is shown then.
class Progress {
 public:
  void let_pass(int ms) { now_ms_ += ms; }
  void note_quit_key() { last_cause_ms_[Status::quit] = now_ms_; }

  // Sets the status and the fields. The reading has the round's things and its `scene` already.
  void read(const Part& part, const Menu& menu, const Scene& scene, bool leaves,
            const reading::Words& words, Reading& reading);

 private:
  void note_causes(const Part& part, const View& view);
  Status meaning_of(const Node& text, const Part& part, const reading::Words& words) const;
  void read_silent_ending(const Part& part, Reading& reading);
  void read_dimming(const Part& part, const Scene& scene, bool has_world, Reading& reading) const;

  int now_ms_ = 0;
  // When the player last did what should end a round in that way.
  std::map<Status, int> last_cause_ms_;
  std::vector<Thing> pickups_;
  Status status_ = Status::playing;
  int count_ = 0;
  // As the round last was in play. See `lighting_of`.
  std::array<int, 3> usual_lighting_{};
};

}  // namespace grading::geometry
