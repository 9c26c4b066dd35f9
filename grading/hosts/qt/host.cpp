// Programs that use Qt Widgets, with no display and under the probe.

#include "grading/hosts/host.hpp"

#include <fmt/core.h>

#include <array>
#include <csignal>
#include <stdexcept>

#include "grading/builds/libraries.hpp"
#include "grading/hosts/request.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/scene/wire.hpp"
#include "sim/core/text.hpp"

extern "C" const char playgrade_qt5_probe_start[], playgrade_qt5_probe_end[],
    playgrade_qt6_probe_start[], playgrade_qt6_probe_end[];

namespace grading::qt {
namespace {

using scene::WireReader;

constexpr int most_copies = 6;
// One sandbox serves many runs, so the rubric's CPU time is shared out differently.
constexpr int replies_in_a_limit = 4;
constexpr int limits_in_a_sandbox = 50;

Job probed(Job job, std::uint64_t seed) {
  job.environment.insert(
      job.environment.end(),
      {"QT_QPA_PLATFORM=offscreen", "QT_NO_GLIB=1", "QT_HASH_SEED=0", "QT_NO_GUI_THREADPOOL=1",
       fmt::format("PLAYGRADE_SEED={:020}", seed),
       fmt::format("PLAYGRADE_REPLY_MS={}", job.limits.cpu_ms / replies_in_a_limit)});
  job.limits.cpu_ms *= limits_in_a_sandbox;
  // With the probe's own parent, and a copy that is on its way out.
  job.limits.forks = most_copies + 2;
  job.limits.output_bytes += 8 * scene::most_pixels_in_a_run;
  return job;
}

// As Qt numbers it.
int key_code(const std::string& name) {
  constexpr std::array<int, 11> codes{0x1000012, 0x1000014, 0x1000013, 0x1000015,
                                      ' ',       0x1000004, 0x1000020, 0x1000021,
                                      0x1000000, 0x1000003, 0x1000001};
  const std::optional<int> index = sim::index_of(scene::named_keys, name);
  return index ? codes.at(*index) : std::toupper(name[0]);
}

std::string request_for(const scene::Step& step) {
  using enum scene::Event::Kind;
  std::string words;
  for (const auto& [kind, key, at] : step.events) {
    if (kind == mouse_down || kind == mouse_up) {
      words += fmt::format("{} {} {} ", kind == mouse_down ? "press" : "release", at.x, at.y);
    } else if (kind == type) {
      for (const char letter : key) words += fmt::format("down {0} up {0} ", key_code({letter}));
    } else if (kind == key_down || kind == key_up || kind == key_repeat) {
      words += fmt::format("{} {} ",
                           kind == key_down ? "down"
                           : kind == key_up ? "up"
                                            : "repeat",
                           key_code(key));
    }
  }
  return fmt::format("{}run {}", words, step.ms);
}

struct Request : ChainedRequest<Request> {
  using ChainedRequest::ChainedRequest;
};

struct Moment;

// A sandbox with one process that runs, and sleeping copies of it.
class Box {
 public:
  explicit Box(const Job& job) : process_(job), cpu_ms_(job.limits.cpu_ms / limits_in_a_sandbox) {}

  // From the start of the program, through every request up to this one.
  WireReader play(const Request* last) {
    while (next_line() != "playgrade-probe") {
    }
    std::vector<const Request*> requests;
    for (; last; last = last->earlier.get()) requests.push_back(last);
    WireReader seen([](std::string_view type) { return type.starts_with('Q'); });
    seen.read([&] { return next_line(); });
    for (; !requests.empty(); requests.pop_back()) ask(requests.back()->line, seen);
    return seen;
  }

  void ask(const std::string& line, WireReader& seen) {
    send(line);
    seen.read([&] { return next_line(); });
  }

  // Gives 0 if there can be no copy.
  int save() {
    if (copies_ == most_copies) return 0;
    send("save 0");
    const int copy = std::atoi(next_line().c_str());
    copies_ += copy != 0;
    return copy;
  }

  void resume(int copy) {
    --copies_;
    send(fmt::format("resume {}", copy));
    next_line();
  }

  void drop(int copy) {
    --copies_;
    unsent_ += fmt::format("drop {} ", copy);
  }

  bool has_ended() const { return process_.ending().has_value(); }

  std::weak_ptr<Moment> running;

 private:
  void send(const std::string& line) { process_.write(std::exchange(unsent_, {}) + line + '\n'); }

  std::string next_line() {
    if (std::optional<std::string> line = process_.read_line()) return std::move(*line);
    const Ending& ending = process_.stop();
    std::string detail = fmt::format("The program {}.", ending.description);
    if (ending.kind == Ending::Kind::exited) throw Fault::exited(detail);
    // Slow is not wrong.
    if (ending.kind == Ending::Kind::cpu_time) throw Fault::protocol(detail);
    if (ending.kind == Ending::Kind::crashed && ending.code == SIGPROF) {
      throw Fault{Fault::Kind::breakdown, "cpu-limit",
                  fmt::format("The program hung: one frame took over {:g} s of CPU time.",
                              cpu_ms_ / 1e3 / replies_in_a_limit)};
    }
    throw Fault{Fault::Kind::breakdown, ending.name(), detail};
  }

  Process process_;
  std::int64_t cpu_ms_;
  int copies_ = 0;
  std::string unsent_;
};

// Shared by the forks that have not moved on from it.
struct Moment {
  Moment(std::shared_ptr<Box> in, std::shared_ptr<Request> after, WireReader shown)
      : box(std::move(in)), request(std::move(after)), seen(std::move(shown)) {}
  Moment(const Moment&) = delete;
  Moment& operator=(const Moment&) = delete;
  ~Moment() {
    if (copy != 0) box->drop(copy);
  }

  std::shared_ptr<Box> box;
  std::shared_ptr<Request> request;
  WireReader seen;
  int copy = 0;
};

// A fork costs a copy of the process once either side has moved on. A program with threads cannot
// be copied, and is played again from its start.
class App final : public scene::Stage::Driver {
 public:
  explicit App(Job job) : job_(std::make_shared<const Job>(std::move(job))) {
    until_it_ends([&] {
      const auto box = std::make_shared<Box>(*job_);
      box->running = moment_ = std::make_shared<Moment>(box, nullptr, box->play(nullptr));
    });
  }

  void step(const scene::Step& step) override {
    if (!moment_) return;
    until_it_ends([&] {
      arrive();
      const std::shared_ptr<Box> box = moment_->box;
      if (moment_.use_count() > 1 && moment_->copy == 0) moment_->copy = box->save();
      box->running.reset();
      auto request = std::make_shared<Request>(moment_->request, request_for(step));
      WireReader seen = moment_->seen;
      box->ask(request->line, seen);
      box->running = moment_ = std::make_shared<Moment>(box, std::move(request), std::move(seen));
    });
  }

  const scene::Scene& scene() const override { return moment_ ? moment_->seen.scene() : last_; }
  std::unique_ptr<Driver> fork() const override { return std::make_unique<App>(*this); }

 private:
  template <class Work>
  void until_it_ends(Work work) {
    try {
      work();
    } catch (Fault& fault) {
      if (moment_) last_ = moment_->seen.scene();
      last_.end = std::move(fault);
      moment_ = nullptr;
    }
  }

  // Sees to it that the running process of the moment's sandbox stands at that moment.
  void arrive() {
    Moment& moment = *moment_;
    const std::shared_ptr<Moment> running = moment.box->running.lock();
    if (running == moment_) return;
    if (moment.copy != 0 && !moment.box->has_ended()) {
      if (running && running->copy == 0) running->copy = moment.box->save();
      moment.box->resume(std::exchange(moment.copy, 0));
    } else {
      const auto box = std::make_shared<Box>(*job_);
      WireReader again = box->play(moment.request.get());
      if (!look_alike(again.scene(), moment.seen.scene())) throw Fault::unrepeatable();
      moment.box = box;
      moment.copy = 0;
      moment.seen = std::move(again);
    }
    moment.box->running = moment_;
  }

  std::shared_ptr<const Job> job_;
  std::shared_ptr<Moment> moment_;  // Null once the program has ended.
  scene::Scene last_;
};

scene::Launch open(const Build& build) {
  const auto library = library_used(build, {"libQt5Widgets.so", "libQt6Widgets.so"});
  if (!library) return {};
  const int version = *library == 0 ? 5 : 6;
  const std::string_view probe =
      version == 5 ? std::string_view(playgrade_qt5_probe_start, playgrade_qt5_probe_end)
                   : std::string_view(playgrade_qt6_probe_start, playgrade_qt6_probe_end);
  if (probe.empty()) {
    throw std::runtime_error(
        fmt::format("this Playgrade has no probe for Qt {}: install {}, and build it with "
                    "PLAYGRADE_QT_PROBE on",
                    version, version == 5 ? "qtbase5-dev" : "qt6-base-dev"));
  }
  Job job = build.job;
  preload(job, fmt::format("qt{}-probe", version), probe);
  return
      [job](std::uint64_t seed) { return scene::Stage(std::make_unique<App>(probed(job, seed))); };
}

}  // namespace

Host host() {
  return {scene::Medium::window, open};
}

}  // namespace grading::qt
