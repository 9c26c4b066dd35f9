#pragma once

#include "grading/assignments/mario/player/search.hpp"

namespace grading::mario {

// What to do at something that stays where it is. It says whether the errand is done.
using Deed = std::function<bool(Pilot& pilot, const sim::Entity& thing)>;
// Whether a thing is of interest, as it is seen there.
using Wanted = std::function<bool(const sim::Observation& seen, const sim::Entity& thing)>;

enum class Stance { beneath, beside, to_the_left, to_the_right, on_top };

// A target for his feet.
Box ground_about(int x, int ground, int reach);
// For Goal::is_spoilt.
bool is_wounded(const Pilot& before, const Pilot& after);

// Mario, and a thing that is in his sight.
struct Meeting {
  Pilot pilot;
  int id = 0;
};

// Knows one map, staged or a student's own, and gets Mario to what is on it. Nothing is promised:
// each call says whether it got there, and all give up when the time allowed is spent. What a copy
// learns is its own.
class Explorer {
 public:
  // With no level it is the program's own map. The lab must outlive it. Unless it is `measured`
  // already, it finds out how Mario handles.
  Explorer(Lab& lab, std::string level, const Handling* measured = nullptr);

  Pilot start(std::uint64_t seed = 1) const;
  // In the game's time, on all forks together.
  void allow_seconds(int seconds);
  bool has_time() const { return handling_->looks_spent < deadline_; }
  Handling& handling() const { return *handling_; }

  // Heads for the end of the map, short of touching the flag. It stops where he gets no further in
  // that time.
  void sweep(int patience_seconds);
  // Sweeps towards the end of the map from that pilot's game alone, not from the whole trail.
  void sweep_from(Pilot pilot, int patience_seconds);
  // Mario has been as far as there is any way to go.
  bool has_swept_all() const { return has_swept_all_; }
  // The sweep has come as near to the pole as it is meant to.
  bool is_at_the_pole() const;
  // Where the sweep has been, from the start on.
  const Checkpoints& trail() const { return trail_; }
  const Pilot& furthest() const;
  // Each thing as the sweep first saw it. One that walks may be there several times.
  const std::vector<sim::Entity>& sighted() const { return sighted_; }
  // From left to right.
  std::vector<Box> sightings(std::string_view kind) const;
  // The pole, or else the flag.
  std::optional<Box> pole() const;
  const Terrain& terrain() const { return terrain_; }
  // The last time that the program broke down on the way to something, if it did.
  const std::optional<Fault>& fault() const { return fault_; }

  // Adds the checkpoints that it makes to `from`.
  std::optional<Pilot> reach(Checkpoints& from, const Goal& goal);
  // Goes to one of those things of the kind after another, the handiest first, until the deed is
  // done or it has been to `most`. The deed may change `from`.
  bool visit(Checkpoints& from, std::string_view kind, std::vector<Box> things, Stance stance,
             int most, const Deed& deed, Goal manner = {});
  // Ends on open ground with something that walks.
  std::optional<Meeting> meet(Checkpoints from, const Wanted& is_wanted, Goal manner = {});
  // Catches an item that is in sight, even if it walks.
  std::optional<Pilot> take(const Meeting& item);
  std::vector<Box> stances_for(const Box& thing, Stance stance, const Pilot& pilot) const;

 private:
  bool sweep_on(Checkpoints& leads, int patience_seconds);
  void note_sightings(const Pilot& pilot);
  std::vector<Box> ground_beside(const Box& walker, const Box& mario) const;

  Lab* lab_;
  std::shared_ptr<Handling> handling_;
  std::string level_;
  Terrain terrain_;
  Checkpoints trail_;
  std::vector<sim::Entity> sighted_;
  std::int64_t deadline_ = 0;
  std::optional<Fault> fault_;
  bool has_run_dry_ = false;
  bool has_swept_all_ = false;
};

}  // namespace grading::mario
