#include "grading/hosts/console/runner.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>
#include <sys/wait.h>

#include <algorithm>
#include <csignal>
#include <map>
#include <utility>

#include "sim/core/text.hpp"

namespace grading::console {
namespace {

using Event = scene::Event::Kind;

constexpr std::size_t most_kept = 24;
constexpr std::size_t most_file_uses = 64;

bool leads_to(const Waypoint* earlier, const Waypoint* point) {
  while (point && point->depth > earlier->depth) point = point->before;
  return point == earlier;
}

// What an xterm sends for the key.
std::string bytes_of(const std::string& key) {
  static const std::map<std::string, std::string> named{
      {"up", "\033[A"},   {"down", "\033[B"}, {"right", "\033[C"},  {"left", "\033[D"},
      {"space", " "},     {"enter", "\n"},    {"shift", ""},        {"control", ""},
      {"escape", "\033"}, {"tab", "\t"},      {"backspace", "\177"}};
  const auto found = named.find(key);
  return found == named.end() ? key : found->second;
}

Ending ending_of(int status, Limits limits) {
  Ending ending{Ending::Kind::exited, WEXITSTATUS(status)};
  if (WIFSIGNALED(status)) {
    ending.code = WTERMSIG(status);
    ending.kind = ending.code == SIGPROF   ? Ending::Kind::cpu_time
                  : ending.code == SIGXFSZ ? Ending::Kind::disk
                                           : Ending::Kind::crashed;
  }
  limits.cpu_ms = std::int64_t{most_seconds_for_a_step} * 1'000;
  ending.description = describe(ending, limits);
  return ending;
}

}  // namespace

Response Runner::play(const Waypoint& point, bool is_a_branch) {
  if (is_a_branch && kept_.size() == most_kept && kept_.back() != point.before)
    go_to(kept_[most_kept / 4]);
  if (!go_to(point.before)) return {.ending = Ending{Ending::Kind::stopped}};
  if (is_a_branch && state_ == State::program_waits && can_keep_ && kept_.size() < most_kept &&
      (kept_.empty() || kept_.back() != at_)) {
    order(Order::Kind::keep);
    if (state_ == State::program_waits) kept_.push_back(at_);
  }
  Response response = take(point);
  const bool may_be_others_doing = state_ == State::no_process && has_other_runs_ &&
                                   response.ending->kind != Ending::Kind::output;
  if (may_be_others_doing) {
    at_ = nullptr;
    if (!go_to(point.before)) return {.ending = Ending{Ending::Kind::stopped}};
    response = take(point);
  }
  if (!response.ending) point.output_hash = std::hash<std::string>()(response.output);
  return response;
}

bool Runner::go_to(const Waypoint* point) {
  if (!point || at_ == point) return true;
  if (!at_ || !leads_to(at_, point)) {
    has_other_runs_ = true;
    if (state_ == State::program_waits) order(Order::Kind::drop);
    drop_forks_past(point);
    at_ = nullptr;
    if (state_ == State::keeper_waits && !kept_.empty()) {
      order(Order::Kind::again);
      if (state_ == State::program_waits) at_ = kept_.back();
    }
  }
  std::vector<const Waypoint*> way;
  for (; point != at_; point = point->before) way.push_back(point);
  const bool repeats = std::all_of(way.rbegin(), way.rend(), [&](const Waypoint* next) {
    const std::size_t hash = std::hash<std::string>()(take(*next).output);
    return next->output_hash.value_or(hash) == hash;
  });
  if (!repeats) at_ = nullptr;
  return repeats;
}

void Runner::drop_forks_past(const Waypoint* point) {
  while (state_ == State::keeper_waits && !kept_.empty() && !leads_to(kept_.back(), point)) {
    kept_.pop_back();
    order(Order::Kind::drop);
  }
}

void Runner::launch(std::uint64_t seed, bool keeps_files) {
  process_.reset();
  kept_.clear();
  has_other_runs_ = false;
  Job job = job_;
  if (keeps_files && !job.copy_of.empty()) {
    job.read_only.push_back(std::exchange(job.copy_of, {}));  // Large files are links to it.
  }
  if (!keeps_files) folder_.emplace();
  job.folder = folder_->path() + "/box";

  const std::string pipe = pipes_.path() + "/orders";
  unlink(pipe.c_str());
  io::checked(mkfifo(pipe.c_str(), 0), "make a pipe");
  io::checked(chmod(pipe.c_str(), 0644), "make a pipe");
  orders_ = io::Descriptor(
      io::checked(::open(pipe.c_str(), O_RDWR | O_CLOEXEC | O_NONBLOCK), "open a pipe"));
  job.read_only.push_back(pipe);
  job.environment.push_back(fmt::format("{}={}", orders_variable, pipe));
  job.environment.push_back(fmt::format("PLAYGRADE_SEED={}", seed));
  job.limits.forks = most_kept + 1;
  process_.emplace(job);
}

Response Runner::start(const Waypoint& point) {
  const bool keeps_files = point.before != nullptr;
  if (state_ == State::program_waits) order(Order::Kind::drop);
  if (!keeps_files) drop_forks_past(nullptr);
  // Files that were there before a sandbox began cannot be taken back in it.
  if (state_ != State::keeper_waits || (!keeps_files && has_old_files_)) {
    launch(point.seed, keeps_files);
    has_old_files_ = keeps_files;
    // Without the library, as when it is linked statically, the program has begun by itself.
    if (Response first = listen(); state_ != State::keeper_waits) return first;
  } else if (!keeps_files) {
    has_other_runs_ = true;
  }
  return order(keeps_files ? Order::Kind::restart : Order::Kind::start, point.seed);
}

Response Runner::take(const Waypoint& point) {
  at_ = &point;
  if (!point.before || point.step.has(Event::start)) return start(point);
  if (state_ == State::no_process || state_ == State::keeper_waits) {
    // It does not repeat, and has ended sooner this time.
    return {.ending = Ending{Ending::Kind::stopped}};
  }
  for (const scene::Event& event : point.step.events) {
    if (event.kind == Event::line) {
      const bool is_one_key = process_->reads_single_keys() &&
                              (event.text.size() == 1 || bytes_of(event.text) != event.text);
      process_->write(is_one_key ? bytes_of(event.text) : event.text + '\n');
    } else if (event.kind == Event::key_down || event.kind == Event::key_repeat) {
      process_->write(bytes_of(event.text));
    } else if (event.kind == Event::end_of_input) {
      process_->write("\004");
    }
  }
  return state_ == State::program_waits ? order(Order::Kind::go, point.step.ms) : listen();
}

Response Runner::order(Order::Kind kind, std::uint64_t number) {
  const Order order{kind, number};
  // If the pipe is full, the program has not been reading it, and ends at the limit on idling.
  std::ignore = write(orders_.get(), &order, sizeof order);
  return listen();
}

Response Runner::listen() {
  const std::string printed = process_->without_folder(process_->read_until_waiting(order_is_due));
  Response response{.takes_keys = process_->reads_single_keys(), .ending = process_->ending()};
  state_ = State::program_is_blocked;
  for (std::string_view rest = printed; !rest.empty();) {
    const std::size_t start = std::min(rest.find(report_start), rest.size());
    response.output += rest.substr(0, start);
    rest.remove_prefix(std::min(start + std::string_view(report_start).size(), rest.size()));
    const std::size_t end = rest.find(report_end);
    if (end == 0 || end == std::string_view::npos) continue;
    const auto kind = static_cast<Report>(rest[0]);
    const std::string_view text = rest.substr(1, end - 1);
    rest.remove_prefix(end + 1);
    if (kind == Report::waits && text.size() > 2) {
      state_ = State::program_waits;
      response.reads = static_cast<Reads>(text[0]);
      can_keep_ = text[1] == 'k';
      response.polls = text[2] == 'p';
    } else if (kind == Report::ended && !response.ending) {
      state_ = State::keeper_waits;
      const auto status = sim::parse_integer(text.substr(0, text.find(order_is_due[0])));
      response.ending = ending_of(static_cast<int>(status.value_or(0)), job_.limits);
    } else if (response.files.size() < most_file_uses && kind != Report::ended) {
      using Use = scene::FileUse::Kind;
      response.files.push_back({kind == Report::wrote  ? Use::written
                                : kind == Report::read ? Use::read
                                                       : Use::missing,
                                std::string(text)});
    }
  }
  if (process_->ending()) state_ = State::no_process;
  return response;
}

}  // namespace grading::console
