#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grading/assignments/mario/geometry.hpp"
#include "grading/checks/rules.hpp"

// What happened in a run, made out from positions and fields alone. Lengths are in pixels.
namespace grading::mario {

// How long an animation may put off what a touch or a bump does.
constexpr int reaction_ms = 1'400;
// How long a counter may take to follow.
constexpr int effect_ms = 600;

struct Frame {
  const sim::Observation* seen = nullptr;
  sim::Tick tick = 0;
  Box mario;      // Where he was last seen, if he is not listed.
  int depth = 0;  // Of his feet, below the top of the lowest floor.

  std::int64_t number(std::string_view field, int if_missing = 0) const {
    return bounded_number(seen->fields, field, if_missing);
  }
  bool has(std::string_view field) const { return seen->fields.find(field) != nullptr; }
  bool is_playing() const { return seen->status == sim::Status::playing; }
  bool has_ground_within(int reach) const;
  bool is_in_a_hole() const { return 2 * depth > mario.height; }
};

// A time for which Mario was at or very near one thing.
struct Touch {
  const sim::Entity* thing = nullptr;  // As it was in `before`.
  const Frame* before = nullptr;
  const Frame* first = nullptr;
  const Frame* last = nullptr;
  const Frame* first_deep = nullptr;  // Null if he only brushed it.

  bool is_from_the_side() const;
};

// One unbroken rise.
struct Jump {
  const Frame* takeoff = nullptr;
  const Frame* apex = nullptr;
};

// Mario's head came up to a brick.
struct Bump {
  const sim::Entity* brick = nullptr;
  const Frame* before = nullptr;
  const Frame* strike = nullptr;
  const Frame* after = nullptr;  // Once it has had time to act, and before the next jump.
  bool is_square = false;        // It was surely struck, and no neighbour was.
  bool stopped_him = false;

  const sim::Entity* left_behind() const;
  // The brick has gone, or is of another kind.
  bool has_changed_it() const;
};

// From the start of play to its end, and on until Mario is at the start again.
class Round {
 public:
  Round(const Run& run, std::vector<Frame> frames, sim::Tick end);
  // Touches and bumps point at its frames.
  Round(const Round&) = delete;
  Round(Round&&) = default;

  const Run& run() const { return *run_; }
  const std::vector<Frame>& frames() const { return frames_; }
  // Those before the end, the fall or the last HP. After that he moves by an animation's rules.
  std::span<const Frame> alive() const { return std::span(frames_).first(alive_); }
  // What was to be seen so long after that tick; the last frame, if the round is over by then.
  const Frame& at(sim::Tick tick, int later_ms = 0) const;
  bool lasts(sim::Tick tick, int more_ms) const { return tick + run_->ticks_in(more_ms) <= end_; }
  std::int64_t ms_between(const Frame& from, const Frame& to) const;
  // The first frame that shows how it ended, if it did.
  const Frame* ending() const;
  // The first frame in a hole that he did not get out of.
  const Frame* fall() const { return fall_; }
  bool has_in_view(const Frame& frame, const Box& box) const;
  // Whether he touched a bonus or an unknown sprite in that time up to the frame.
  bool has_met_a_stranger(const Frame& by, int ms) const;

  Finding passed(const Frame& frame, std::string message) const {
    return run_->passed(std::move(message), frame.tick);
  }
  Finding failed(const Frame& frame, std::string message) const {
    return run_->failed(std::move(message), frame.tick);
  }

  std::vector<Touch> touches(std::string_view kind, int reach = 4) const;
  // Whether it vanished near where it was, in time for a short animation. Empty if the round does
  // not last long enough to tell.
  std::optional<bool> vanishes(const sim::Entity& thing, const Frame& from) const;
  const std::vector<Jump>& jumps() const { return jumps_; }
  const std::vector<Bump>& bumps() const { return bumps_; }
  // The kinds of item that came out of the brick. A coin may go straight to the score.
  std::vector<std::string> gifts_of(const Bump& bump) const;

 private:
  void find_the_fall();
  void add_bumps(const Frame* takeoff, const Frame* apex);

  const Run* run_;
  std::vector<Frame> frames_;
  sim::Tick end_;
  std::size_t alive_ = 0;
  const Frame* fall_ = nullptr;
  std::vector<Jump> jumps_;
  std::vector<Bump> bumps_;
};

struct Rounds : std::vector<Round> {
  explicit Rounds(std::span<const Run> runs, sim::Fields known = {});

  // The next in the same run, if there is one.
  const Round* after(const Round& round) const;

  sim::Fields facts;  // See facts.hpp.
};

// What the first box to be struck in the round gave, or nothing.
std::string first_gift(const Round& round);

}  // namespace grading::mario
