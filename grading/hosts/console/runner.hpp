#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/hosts/console/orders.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/sandbox/scratch.hpp"
#include "grading/scene/stage.hpp"
#include "io/descriptor.hpp"

namespace grading::console {

// A point in a run: the step that led there, from the point before.
struct Waypoint {
  const Waypoint* before = nullptr;  // Null at the start.
  scene::Step step;                  // With one event at most.
  std::uint64_t seed = 0;            // Of the last start.
  int depth = 0;
  mutable std::optional<std::size_t> output_hash;  // When the step was first taken.
};

// What a program did in one step.
struct Response {
  std::string output;
  std::vector<scene::FileUse> files;
  Reads reads = Reads::unknown;
  bool takes_keys = false;
  bool polls = false;  // It goes on if no input comes.
  std::optional<Ending> ending;
};

// One sandbox, in which a program is taken to any point of any run. orders.hpp says how.
class Runner {
 public:
  explicit Runner(Job job) : job_(std::move(job)) {}

  // Takes the point's step. A fork is kept before it, if others are likely to start from there.
  Response play(const Waypoint& point, bool is_a_branch);

 private:
  enum class State {
    no_process,
    keeper_waits,
    program_waits,
    program_is_blocked,  // In a way that the preloaded library does not see, so it takes no orders.
  };

  // False if the program printed something else on the way this time.
  bool go_to(const Waypoint* point);
  // Of the forks that are kept, ends those that do not lead to the point; with null, all.
  void drop_forks_past(const Waypoint* point);
  void launch(std::uint64_t seed, bool keeps_files);
  Response take(const Waypoint& point);
  Response start(const Waypoint& point);
  Response order(Order::Kind kind, std::uint64_t number = 0);
  Response listen();

  Job job_;
  std::optional<Scratch> folder_;
  Scratch pipes_;
  io::Descriptor orders_;
  std::optional<Process> process_;
  State state_ = State::no_process;
  bool can_keep_ = false;
  bool has_old_files_ = false;
  bool has_other_runs_ = false;        // They count towards the sandbox's limits too.
  std::vector<const Waypoint*> kept_;  // Besides the first keeper.
  const Waypoint* at_ = nullptr;
};

}  // namespace grading::console
