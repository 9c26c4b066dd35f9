#include "grading/checks/routes.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr int longest_route_minutes = 60;

sim::Tick longest_route(const sim::GameInfo& game) {
  return game.ticks_in(std::int64_t{60'000} * longest_route_minutes);
}

}  // namespace

Route read_route(const std::string& path, std::string name, const sim::GameInfo& game) {
  replays::Replay replay = replays::read_replay(path);
  if (replay.game != game.name || replay.tick_ms != game.tick_ms ||
      !std::ranges::equal(replay.keys, game.keys) || replay.is_simulated()) {
    throw sim::InputError(
        fmt::format("{}: not a route that 'playgrade play {} --submission' made", name, game.name));
  }
  if (replay.inputs.length() > longest_route(game)) {
    throw sim::InputError(
        fmt::format("{}: a route may last {} minutes at the most", name, longest_route_minutes));
  }
  return {std::move(name), replay.seed, std::move(replay.inputs)};
}

std::vector<Route> hinted_routes(const Hints& hints, const sim::GameInfo& game) {
  std::vector<Route> routes;
  for (const auto& [name, value] : hints.values) {
    if (name != "route" && !name.starts_with("route.")) continue;
    const std::filesystem::path path = hints.path_of(value);
    routes.push_back(read_route(path, sim::printable(path.filename().string()), game));
  }
  return routes;
}

void add_route_hints(HintSchema& schema) {
  schema.insert(schema.end(), {{"route"}, {"route.N"}});
}

RouteRecorder::RouteRecorder(const Program& program, const sim::Setup& setup)
    : game_(program.game()),
      setup_(setup),
      subject_(program.start(setup)),
      replay_(replays::blank_replay(game_, setup)) {
  look();
}

void RouteRecorder::advance(const sim::Input& input, sim::Tick ticks) {
  if (replay_.inputs.length() + ticks > longest_route(game_)) {
    throw sim::InputError(
        fmt::format("a route may last {} minutes at the most", longest_route_minutes));
  }
  if (before_input) before_input(input);
  subject_->advance(input, ticks);
  replay_.inputs.append(input, ticks);
  look();
}

void RouteRecorder::look() {
  const Reading reading = subject_->read();
  now_ = reading.shown();
  fault_ = reading.fault;
  sim::Observation kept = now_;
  kept.picture = nullptr;
  replay_.observations.append(kept);
  replay_.status = now_.status;
}

Retraced retrace(Lab& lab, std::uint64_t seed, const sim::InputLog& inputs) {
  Play play = lab.start(seed);
  play.allow_exit();
  Retraced retraced{play.recording()};
  try {
    inputs.play(0, inputs.length(), [&](const sim::Input& input, sim::Tick ticks) {
      // What an input does at once is seen at once, however seldom the frames are.
      play.advance(input, 1);
      if (ticks > 1) play.advance({.keys = input.keys}, ticks - 1);
      retraced.recording = play.recording();
    });
  } catch (const Mishap& mishap) {
    retraced.trouble = mishap.fault ? mishap.fault->detail : mishap.obstacle;
  }
  return retraced;
}

}  // namespace grading
