// Unity projects, on Playgrade's own stand-in for UnityEngine. One process plays one run at a time,
// so a fork is played again from its start when it is next needed.

#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include "grading/builds/unity.hpp"
#include "grading/hosts/moments.hpp"
#include "grading/hosts/request.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/scene/wire.hpp"
#include "grading/scene/world_wire.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_unity_bullet_start[], playgrade_unity_bullet_end[];

namespace grading::unity {
namespace {

using scene::Scene;

// Each run leaves its scripts and their memory behind.
constexpr int most_runs_of_a_player = 100;
constexpr std::int64_t bytes_of_old_runs = std::int64_t{512} << 20;
// One process serves many runs, so the rubric's CPU time is shared out differently.
constexpr int frames_in_a_limit = 4;
constexpr int limits_of_a_player = 10;

// The start of a run, or a step of it. engine/Player/Program.cs has their lines.
struct Request : ChainedRequest<Request> {
  using ChainedRequest::ChainedRequest;
};

class Player {
 public:
  explicit Player(Job job) : job_(std::move(job)) {}

  // The scene after the request, which is no start. Throws Fault.
  Scene play_to(const std::shared_ptr<Request>& last) {
    std::vector<const Request*> requests{last.get()};
    while (requests.back()->earlier && requests.back()->earlier != position_) {
      requests.push_back(requests.back()->earlier.get());
    }
    position_ = nullptr;
    if (!requests.back()->earlier) begin_run();
    Process& process = process_.value();
    for (; !requests.empty(); requests.pop_back()) {
      const Request& request = *requests.back();
      const char* verb = !request.earlier ? "start" : requests.size() > 1 ? "pass" : "look";
      process.write(fmt::format("{}\t{}\n", verb, request.line));
    }
    const auto next = [&] { return next_line(process); };
    auto world = std::make_shared<const scene::World>(read_world(*world_, next));
    Scene scene = decoder_.read({}, next);
    scene.world = world_ = std::move(world);
    position_ = last;
    return scene;
  }

 private:
  void begin_run() {
    if (!process_ || process_->ending() || ++runs_ == most_runs_of_a_player) {
      process_.emplace(job_);
      runs_ = 0;
    }
    world_ = std::make_shared<const scene::World>();
    decoder_ = {scene::is_marked_stock, 0};
  }

  static std::string next_line(Process& process) {
    std::optional<std::string> line = process.read_line();
    if (line == "quit") throw Fault::exited("The program quit.");
    if (line && line != "stuck" && !line->starts_with("broken\t")) return std::move(*line);
    const Ending& ending = process.stop();
    if (line == "stuck") {
      throw Fault{Fault::Kind::breakdown, "cpu-limit", "The program hung in one frame."};
    }
    if (line && line->starts_with("broken\tDllNotFoundException")) {
      throw std::runtime_error(
          "Unity projects need Bullet and LibYAML; on Debian, run: sudo apt install libbullet3.24 "
          "libyaml-0-2");
    }
    // Unity itself outlives a script's stack overflow, and is quicker than the stand-in.
    throw Fault::unsure(
        fmt::format("On the stand-in for Unity, the program {}.",
                    line ? "met a " + sim::printable(line->substr(line->find('\t') + 1, 900))
                         : ending.description));
  }

  Job job_;
  std::optional<Process> process_;
  int runs_ = 0;
  std::shared_ptr<Request> position_;  // Null once the run has ended.
  std::shared_ptr<const scene::World> world_;
  scene::WireDecoder decoder_{scene::is_marked_stock, 0};
};

// Shared by the forks that have not moved on from it.
struct Moment {
  std::shared_ptr<Request> request;
  Scene scene;
};

const Scene& scene_at(const Moment& moment) {
  return moment.scene;
}

scene::Stage start(const std::shared_ptr<Player>& player, std::uint64_t seed) {
  const Moment first{std::make_shared<Request>(nullptr, std::to_string(seed % 0x7FFF'FFFF)),
                     {.world = std::make_shared<const scene::World>()}};
  return MomentDriver<Moment>::launch(
      [&] { return std::make_shared<Moment>(first); },
      [player](const std::shared_ptr<Moment>& from, const scene::Step& step) {
        const auto request = std::make_shared<Request>(from->request, line_for(step));
        return std::make_shared<Moment>(Moment{request, player->play_to(request)});
      });
}

scene::Launch open_project(const Build& build) {
  const std::string_view bullet(playgrade_unity_bullet_start, playgrade_unity_bullet_end);
  if (bullet.empty()) {
    throw std::runtime_error("this Playgrade was built without Bullet, which Unity projects need");
  }
  Job job = build.job;
  job.command.push_back(std::to_string(job.limits.cpu_ms / frames_in_a_limit));
  job.command.push_back(show_library(job, "bullet", bullet));
  builds::run_in_engine(job);
  job.limits.cpu_ms *= limits_of_a_player;
  job.limits.memory_bytes += bytes_of_old_runs;
  return std::bind_front(start, std::make_shared<Player>(std::move(job)));
}

}  // namespace

Host host() {
  return {scene::Medium::world, open_project, builds::unity_system};
}

}  // namespace grading::unity
