#include "grading/hosts/qt/timeline.hpp"

#include <fmt/core.h>

#include <csignal>
#include <map>
#include <set>
#include <span>
#include <utility>

#include "grading/hosts/moments.hpp"
#include "grading/hosts/request.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/scene/wire.hpp"
#include "sim/core/text.hpp"

namespace grading::qt {
namespace {

using scene::WireReader;

constexpr int most_copies = 40;
// One sandbox serves many runs, so the rubric's CPU time is shared out differently.
constexpr int replies_in_a_limit = 4;
constexpr int limits_in_a_sandbox = 50;

Job probed(Job job, std::uint64_t seed) {
  job.environment.insert(
      job.environment.end(),
      {"QT_QPA_PLATFORM=offscreen", "QT_NO_GLIB=1", "QT_HASH_SEED=0", "QT_NO_GUI_THREADPOOL=1",
       "QT_NO_FAST_MOVE=1", fmt::format("PLAYGRADE_SEED={:020}", seed),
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

// See probe/probe.hpp.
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

struct Moment;

// The first stands for the program's start, and has no line.
struct Request : ChainedRequest<Request> {
  using ChainedRequest::ChainedRequest;

  Moment* moment = nullptr;  // What it led to, for as long as a fork stands there.
};

// A sandbox with one process that runs, and sleeping copies of it.
class Box {
 public:
  explicit Box(const Job& job) : process_(job), cpu_ms_(job.limits.cpu_ms / limits_in_a_sandbox) {}

  WireReader first_scene() {
    while (next_line() != "playgrade-probe") {
    }
    WireReader seen([](std::string_view type) { return type.starts_with('Q'); });
    seen.read([&] { return next_line(); });
    return seen;
  }

  void ask(const std::string& line, WireReader& seen) {
    send(line);
    seen.read([&] { return next_line(); });
  }

  // Gives 0 if there can be no copy.
  int save() {
    send("save 0");
    return std::atoi(next_line().c_str());
  }

  void resume(int copy) {
    send(fmt::format("resume {}", copy));
    next_line();
  }

  void drop(int copy) { unsent_ += fmt::format("drop {} ", copy); }
  bool has_ended() const { return process_.ending().has_value(); }

 private:
  void send(const std::string& line) { process_.write(std::exchange(unsent_, {}) + line + '\n'); }

  std::string next_line() {
    if (std::optional<std::string> line = process_.read_line()) return std::move(*line);
    const Ending& ending = process_.stop();
    std::string detail = fmt::format("The program {}.", ending.description);
    if (ending.kind == Ending::Kind::exited) throw Fault::exited(detail);
    // Slow is not wrong.
    if (ending.kind == Ending::Kind::cpu_time) throw Fault::unsure(detail);
    if (ending.kind == Ending::Kind::crashed && ending.code == SIGPROF) {
      throw Fault{Fault::Kind::breakdown, "cpu-limit",
                  fmt::format("The program hung: one frame took over {:g} s of CPU time.",
                              cpu_ms_ / 1e3 / replies_in_a_limit)};
    }
    throw Fault{Fault::Kind::breakdown, ending.name(), detail};
  }

  Process process_;
  std::int64_t cpu_ms_;
  std::string unsent_;
};

// All the moments that follow from one launch. Any number may be kept: some have a sleeping copy of
// the process, and the others are played again from the nearest that has. A program with threads
// cannot be copied, so for it that is always the start.
class Timeline {
 public:
  explicit Timeline(Job job) : job_(std::move(job)) {}

  WireReader launch() {
    running_ = nullptr;
    while (!copied_.empty()) drop_copy(*copied_.back());
    return box_.emplace(job_).first_scene();
  }

  // Gives what is seen after the request. The process then stands at a moment that is yet to be
  // made.
  WireReader go_on_from(Moment& moment, const std::string& line, bool is_still_wanted);
  void stand_at(Moment& moment) {
    running_ = &moment;
    moments_.insert(&moment);
  }
  void forget(Moment& moment);

 private:
  void arrive_at(Moment& moment);
  void copy(Moment& moment);
  void drop_copy(Moment& moment);
  Moment& least_useful_copy() const;

  Job job_;
  std::optional<Box> box_;
  Moment* running_ = nullptr;
  std::set<const Moment*> moments_;
  std::vector<Moment*> copied_;  // The oldest first.
};

// Shared by the forks that have not moved on from it.
struct Moment {
  Moment(std::shared_ptr<Timeline> in, std::shared_ptr<Request> after, WireReader shown)
      : timeline(std::move(in)), request(std::move(after)), seen(std::move(shown)) {
    request->moment = this;
    timeline->stand_at(*this);
  }
  Moment(const Moment&) = delete;
  Moment& operator=(const Moment&) = delete;
  ~Moment() {
    request->moment = nullptr;
    timeline->forget(*this);
  }

  std::shared_ptr<Timeline> timeline;
  std::shared_ptr<Request> request;
  WireReader seen;
  int copy = 0;
};

// The requests to play again if it had no copy of its own, the last first. They end before a moment
// that has one, or else before the start.
std::vector<const Request*> way_to(const Moment& moment) {
  std::vector<const Request*> way;
  for (const Request* one = moment.request.get(); one->earlier; one = one->earlier.get()) {
    if (!way.empty() && one->moment && one->moment->copy != 0) break;
    way.push_back(one);
  }
  return way;
}

WireReader Timeline::go_on_from(Moment& moment, const std::string& line, bool is_still_wanted) {
  if (running_ != &moment || box_->has_ended()) arrive_at(moment);
  if (is_still_wanted) copy(moment);
  running_ = nullptr;
  WireReader seen = moment.seen;
  box_->ask(line, seen);
  return seen;
}

void Timeline::forget(Moment& moment) {
  moments_.erase(&moment);
  if (running_ == &moment) running_ = nullptr;
  if (moment.copy != 0) drop_copy(moment);
}

void Timeline::arrive_at(Moment& moment) {
  while (box_->has_ended() && !copied_.empty()) drop_copy(*copied_.back());
  if (running_ && !box_->has_ended()) copy(*running_);
  running_ = nullptr;
  const std::vector<const Request*> way =
      moment.copy != 0 ? std::vector<const Request*>() : way_to(moment);
  Moment* const from = way.empty() ? &moment : way.back()->earlier->moment;
  const bool has_copy = from && from->copy != 0;
  WireReader again = has_copy ? from->seen : launch();
  if (has_copy) {
    std::erase(copied_, from);
    box_->resume(std::exchange(from->copy, 0));
  }
  if (from && from != &moment) copy(*from);
  // Moments near this one are likely to be wanted next, so copies are left ever closer together.
  for (std::size_t left = way.size(), next_copy = left / 2; left-- > 0;) {
    box_->ask(way[left]->line, again);
    if (!way[left]->moment || left == 0 || (has_copy && left > next_copy)) continue;
    copy(*way[left]->moment);
    next_copy = left / 2;
  }
  if (!look_alike(again.scene(), moment.seen.scene())) throw Fault::unrepeatable();
}

// Of the process, which stands at that moment.
void Timeline::copy(Moment& moment) {
  if (moment.copy != 0) return;
  if (std::ssize(copied_) == most_copies) drop_copy(least_useful_copy());
  moment.copy = box_->save();
  if (moment.copy != 0) copied_.push_back(&moment);
}

// Of the older ones. Without it, every moment that is reached through it is further to play.
Moment& Timeline::least_useful_copy() const {
  std::map<const Moment*, std::size_t> served;
  for (const Moment* one : moments_) {
    if (one->copy != 0)
      ++served[one];
    else if (one->request->earlier)
      ++served[way_to(*one).back()->earlier->moment];
  }
  return **std::ranges::min_element(
      std::span(copied_).first(most_copies * 3 / 4), {}, [&](const Moment* one) {
        // Without the earliest, going back there would take a new launch, which ends every copy.
        const std::vector<const Request*> way = way_to(*one);
        const Moment* const before = way.empty() ? nullptr : way.back()->earlier->moment;
        return before && before->copy != 0 ? way.size() * served[one] : ~std::size_t{0};
      });
}

void Timeline::drop_copy(Moment& moment) {
  std::erase(copied_, &moment);
  box_->drop(std::exchange(moment.copy, 0));
}

const scene::Scene& scene_at(const Moment& moment) {
  return moment.seen.scene();
}

}  // namespace

scene::Stage run_under_the_probe(const Job& job, std::uint64_t seed) {
  const auto start = [&] {
    const auto timeline = std::make_shared<Timeline>(probed(job, seed));
    return std::make_shared<Moment>(timeline, std::make_shared<Request>(nullptr, ""),
                                    timeline->launch());
  };
  const auto next = [](const std::shared_ptr<Moment>& from, const scene::Step& step) {
    auto request = std::make_shared<Request>(from->request, request_for(step));
    WireReader seen = from->timeline->go_on_from(*from, request->line, from.use_count() > 1);
    return std::make_shared<Moment>(from->timeline, std::move(request), std::move(seen));
  };
  return MomentDriver<Moment>::launch(start, next);
}

}  // namespace grading::qt
