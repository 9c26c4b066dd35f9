#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "grading/checks/rules.hpp"
#include "sim/games/mario/box.hpp"

// What happened in a run, made out from positions and fields alone. Lengths are in pixels.
namespace grading::mario {

using sim::mario::Box;

// How long an animation may put off the end of a round.
constexpr int ending_ms = 4'000;
// And what a touch or a bump does.
constexpr int reaction_ms = 1'400;
// Between two frames; more is a respawn.
constexpr int longest_stride = 150;

// Within limits that keep sums from overflowing, whatever a program reports.
Box area_of(const sim::Entity& entity);
Box grown(const Box& box, int margin);
int shared_height(const Box& one, const Box& other);
// Along the x axis.
int gap_between(const Box& one, const Box& other);
// So far into each other that any game would call it a touch, whatever the sprites' shapes.
bool overlap_deeply(const Box& one, const Box& other);
bool is_solid_kind(std::string_view kind);
bool is_solid(const sim::Entity& entity);
const sim::Entity* solid_in(const sim::Observation& seen, const Box& area);
// The brick that stands where this one did, give or take a bounce. It may have another id.
const sim::Entity* solid_at(const sim::Observation& seen, const Box& place);

// The top of the lowest floor brick, if there is one.
std::optional<int> lowest_floor(const sim::Observation& seen);
// Or at its pole.
bool is_at_the_flag(const Box& mario, const sim::Observation& seen);

struct Frame {
  const sim::Observation* seen = nullptr;
  sim::Tick tick = 0;
  Box mario;  // Where he was last seen, if he is not listed.

  std::int64_t number(std::string_view field, int if_missing = 0) const;
  bool has(std::string_view field) const { return seen->fields.find(field) != nullptr; }
  bool is_playing() const { return seen->status == sim::Status::playing; }
  bool has_ground_within(int depth) const;
};

// A time for which Mario was at or very near one thing.
struct Touch {
  const sim::Entity* thing = nullptr;  // As it was in `before`.
  const Frame* before = nullptr;
  const Frame* first = nullptr;
  const Frame* last = nullptr;
  bool is_deep = false;

  bool is_from_the_side() const;
};

// Mario's head came up to a brick.
struct Bump {
  const sim::Entity* brick = nullptr;
  const Frame* before = nullptr;
  const Frame* strike = nullptr;
  const Frame* after = nullptr;  // Once it has had time to act, and before the next jump.
  bool is_square = false;        // It was surely struck, and no neighbour was.

  const sim::Entity* left_behind() const { return solid_at(*after->seen, area_of(*brick)); }
};

// From the start of play to its end, and on until the next start.
class Round {
 public:
  Round(const Run& run, std::vector<Frame> frames, sim::Tick end);
  // Touches and bumps point at its frames.
  Round(const Round&) = delete;
  Round(Round&&) = default;

  const Run& run() const { return *run_; }
  const std::vector<Frame>& frames() const { return frames_; }
  // What was to be seen so long after that tick; the last frame, if the round is over by then.
  const Frame& at(sim::Tick tick, int later_ms = 0) const;
  bool lasts(sim::Tick tick, int more_ms) const { return tick + run_->ticks_in(more_ms) <= end_; }
  std::int64_t ms_between(const Frame& from, const Frame& to) const;
  // The first frame that is won or lost, if any.
  const Frame* ending() const;

  Finding passed(const Frame& frame, std::string message) const {
    return run_->passed(std::move(message), frame.tick);
  }
  Finding failed(const Frame& frame, std::string message) const {
    return run_->failed(std::move(message), frame.tick);
  }

  std::vector<Touch> touches(std::string_view kind) const;
  // Whether it vanished near where it was, in time for a short animation. Empty if the round does
  // not last long enough to tell.
  std::optional<bool> vanishes(const sim::Entity& thing, const Frame& from) const;
  const std::vector<Bump>& bumps() const { return bumps_; }
  // The kind of each item that came out of the brick. A coin may go straight to the score.
  std::vector<std::string> gifts_of(const Bump& bump) const;

 private:
  void add_bumps(const Frame* takeoff, const Frame* apex);

  const Run* run_;
  std::vector<Frame> frames_;
  sim::Tick end_;
  std::vector<Bump> bumps_;
};

using Rounds = std::vector<Round>;

Rounds rounds_of(std::span<const Run> runs);

using RoundsJudge = std::function<Finding(const Rounds& rounds, const sim::Settings& parameters)>;

// Its findings span the time in which their moment's effects show. A rule that is broken by Mario's
// being out of sight spans none, as that is also a doubt.
Judge by_rounds(RoundsJudge judge, bool spans_its_effects = true);

// What the first box to be struck in the run gave, or nothing.
std::string first_gift(const Run& run);

}  // namespace grading::mario
