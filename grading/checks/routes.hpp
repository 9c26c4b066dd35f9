#pragma once

#include <string>
#include <vector>

#include "grading/checks/rules.hpp"
#include "replays/replay.hpp"

// A route is the replay of a person playing a submission. Only its seed and its inputs are used:
// they are played again, so what is judged is what the program does.
namespace grading {

constexpr std::string_view route_files = "route*.replay";

struct Route {
  std::string name;  // For a message.
  std::uint64_t seed = 0;
  sim::InputLog inputs;
};

// Both throw InputError with the file and the cause.
Route read_route(const std::string& path, std::string name, const sim::GameInfo& game);
// Those that the hints `route` or `route.N` name.
std::vector<Route> hinted_routes(const Hints& hints, const sim::GameInfo& game);

void add_route_hints(HintSchema& schema);

// Records a person playing. The replay has no pictures, which would be most of its size.
class RouteRecorder {
 public:
  RouteRecorder(const Program& program, std::uint64_t seed)
      : RouteRecorder(program, program.game().setup(seed)) {}
  RouteRecorder(const Program& program, const sim::Setup& setup);

  // Throws InputError once the route is as long as one may be.
  void advance(const sim::Input& input, sim::Tick ticks);

  const sim::GameInfo& game() const { return game_; }
  // As a person is shown it.
  const sim::Observation& now() const { return now_; }
  const std::optional<Fault>& fault() const { return fault_; }
  const replays::Replay& replay() const { return replay_; }
  const sim::Setup& setup() const { return setup_; }
  const Subject& subject() const { return *subject_; }

  // If set, it hears of each input before the program has it.
  std::function<void(const sim::Input& input)> before_input;

 private:
  void look();

  const sim::GameInfo& game_;
  sim::Setup setup_;
  std::unique_ptr<Subject> subject_;
  sim::Observation now_;
  std::optional<Fault> fault_;
  replays::Replay replay_;
};

struct Retraced {
  Recording recording;  // It stops short of a crash.
  std::string trouble;  // What cut it short, if anything did.
};

// Throws Mishap if the program does not even start.
Retraced retrace(Lab& lab, std::uint64_t seed, const sim::InputLog& inputs);

}  // namespace grading
