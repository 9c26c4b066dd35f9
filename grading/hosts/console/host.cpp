// Programs that only read and print text, in a pseudo-terminal.

#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include <deque>
#include <map>
#include <utility>

#include "embedded/curses_terminfo.hpp"
#include "grading/builds/libraries.hpp"
#include "grading/hosts/console/runner.hpp"
#include "grading/hosts/console/terminal.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_console_preload_start[], playgrade_console_preload_end[];

namespace grading::console {
namespace {

// A terminal is slow to flood, and no person could read this much between two inputs.
constexpr std::int64_t most_output_bytes = 1 << 20;
constexpr std::size_t kept_flood_bytes = 2048;
// Runs with these share all that they have in common. Any other seed is played afresh each time,
// which is what shows whether a program repeats.
constexpr std::uint64_t most_shared_seed = 16;

scene::Wanted wanted_by(Reads reads) {
  using enum scene::Wanted;
  static const std::map<Reads, scene::Wanted> all{{Reads::number, number},
                                                  {Reads::character, character},
                                                  {Reads::word, word},
                                                  {Reads::line, line},
                                                  {Reads::byte, any_key}};
  const auto found = all.find(reads);
  return found == all.end() ? unknown : found->second;
}

// Every run of one program so far, as a tree. Runs repeat, so no step need be taken twice.
class RunTree {
 public:
  struct Branch {
    Waypoint point;
    Terminal terminal;
    scene::Scene scene;
    std::map<std::string, Branch*> next;
  };

  explicit RunTree(Job job) : runner_(std::move(job)) {}

  Branch* start(std::uint64_t seed) {
    Branch*& root = roots_[seed];
    if (root && seed <= most_shared_seed) return root;
    root = &branches_.emplace_back(Branch{{.seed = seed}});
    show(*root, runner_.play(root->point, false), {});
    return root;
  }

  // The step has one event at most.
  Branch* after(Branch* from, const scene::Step& step) {
    using Kind = scene::Event::Kind;
    const bool restarts = step.has(Kind::start);
    if (from->scene.end && !restarts) return from;
    std::string name = std::to_string(step.ms);
    for (const scene::Event& event : step.events)
      name += fmt::format(" {} {}", static_cast<int>(event.kind), event.text);
    if (const auto found = from->next.find(name); found != from->next.end()) return found->second;

    Branch& to = branches_.emplace_back(
        Branch{{&from->point, step, from->point.seed + (restarts ? 101 : 0), from->point.depth + 1},
               restarts ? Terminal() : from->terminal});
    const std::string typed = step.has(Kind::line) ? step.events[0].text : "";
    Response response = runner_.play(to.point, !from->next.empty());
    if (step.has(Kind::line) && !from->scene.takes_keys) {
      to.terminal.enter(typed);
    } else if (!step.events.empty() || !response.output.empty()) {
      to.terminal.turn_page();
    }
    show(to, std::move(response), typed);
    return from->next[name] = &to;
  }

 private:
  static void show(Branch& branch, Response response, std::string_view typed) {
    const std::optional<Ending>& ending = response.ending;
    if (ending && ending->kind == Ending::Kind::output)
      response.output.resize(kept_flood_bytes, ' ');
    branch.terminal.print(response.output);
    scene::Scene& scene = branch.scene = branch.terminal.page();
    scene.wanted = wanted_by(response.reads);
    scene.takes_keys = response.takes_keys;
    scene.shortest_timer_ms = response.polls && !ending ? 1 : 0;
    scene.files = std::move(response.files);
    if (!ending) return;
    scene.ending = ending->name();
    const std::string when =
        typed.empty() ? "" : fmt::format(" after {} was typed", sim::excerpt(typed));
    const std::string detail = fmt::format("The program {}{}.", ending->description, when);
    // Games return all sorts of statuses from `main`, so none of them is a breakdown.
    scene.end = ending->kind == Ending::Kind::exited ? Fault::exited(detail)
                : ending->kind == Ending::Kind::stopped
                    ? Fault::unrepeatable()
                    : Fault{Fault::Kind::breakdown, ending->name(), detail};
  }

  std::deque<Branch> branches_;
  std::map<std::uint64_t, Branch*> roots_;
  Runner runner_;
};

class Session final : public scene::Stage::Driver {
 public:
  Session(std::shared_ptr<RunTree> runs, std::uint64_t seed)
      : runs_(std::move(runs)), at_(runs_->start(seed)) {}

  void step(const scene::Step& step) override {
    using Kind = scene::Event::Kind;
    int ms = step.ms;
    for (const scene::Event& event : step.events) {
      // A terminal tells of neither a key's release nor the mouse.
      const bool is_a_key = event.kind == Kind::key_down || event.kind == Kind::key_repeat;
      if (!is_a_key && event.kind < Kind::line) continue;
      const int share = (is_a_key || event.kind == Kind::line) && ms > 0 ? 1 : 0;
      at_ = runs_->after(at_, {{event}, share});
      ms -= share;
    }
    if (ms > 0) at_ = runs_->after(at_, {{}, ms});
  }

  const scene::Scene& scene() const override { return at_->scene; }
  std::unique_ptr<Driver> fork() const override { return std::make_unique<Session>(*this); }

 private:
  std::shared_ptr<RunTree> runs_;
  RunTree::Branch* at_;
};

scene::Launch open(const Build& build) {
  // One that opens a window would only crash for want of a display.
  if (build.job.command.empty() ||
      library_used(build, {"libQt5Gui", "libQt6Gui", "libSDL2", "libsfml-window"})) {
    return {};
  }
  Job job = build.job;
  preload(job, "console", {playgrade_console_preload_start, playgrade_console_preload_end});
  job.environment.emplace_back("PYTHONHASHSEED=0");
  std::string& terminfo = job.environment.emplace_back("TERMINFO=hex:");
  for (const unsigned char byte : embedded::curses_terminfo)
    terminfo += fmt::format("{:02X}", byte);
  job.terminal = true;
  job.limits.output_bytes = std::min(job.limits.output_bytes, most_output_bytes);
  return [runs = std::make_shared<RunTree>(std::move(job))](std::uint64_t seed) {
    return scene::Stage(std::make_unique<Session>(runs, seed));
  };
}

}  // namespace

Host host() {
  return {scene::Medium::terminal, open};
}

}  // namespace grading::console
