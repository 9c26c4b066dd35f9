#include "grading/hosts/wpf/sandbox.hpp"

#include <fmt/core.h>

#include <vector>

#include "grading/builds/wpf.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading::wpf {
namespace {

// Each run leaves its threads and its memory behind.
constexpr int most_runs = 60;
constexpr std::int64_t threads_of_a_run = 8;
constexpr std::int64_t bytes_of_wine_and_old_runs = std::int64_t{1536} << 20;
constexpr std::int64_t bytes_for_no_further_run = std::int64_t{768} << 20;
// One sandbox serves many runs, so the rubric's CPU time is shared out differently.
constexpr int frames_in_a_limit = 4;
constexpr int limits_in_a_sandbox = 50;
constexpr std::size_t most_pixels_of_a_sandbox = 25'000'000;

constexpr std::int64_t cost_of_a_start = 80'000;
constexpr std::int64_t cost_of_an_event = 1'000;
constexpr std::int64_t cost_of_a_millisecond = 5;

// "ended KIND SENTENCE"
Fault fault_in(std::string_view line) {
  line.remove_prefix(line.find('\t') + 1);
  const std::string_view kind = line.substr(0, line.find('\t'));
  std::string detail = sim::printable(line.substr(std::min(kind.size() + 1, line.size()), 1'000));
  if (kind == "exited") return Fault::exited(detail);
  if (kind == "unsure") return Fault::unsure(detail);
  return {Fault::Kind::breakdown, kind == "hung" ? "cpu-limit" : "crashed", detail};
}

}  // namespace

Request::Request(std::uint64_t seed)
    : ChainedRequest(nullptr, fmt::format("start\t{}", seed % 0x7FFF'FFFF)),
      hash(seed),
      cost(cost_of_a_start) {}

Request::Request(std::shared_ptr<Request> before, const scene::Step& step)
    : ChainedRequest(std::move(before), line_for(step)) {
  sim::Hasher whole;
  whole.add(earlier->hash, line);
  hash = whole.value();
  cost = earlier->cost + 1 + cost_of_an_event * std::ssize(step.events) +
         cost_of_a_millisecond * step.ms;
}

std::shared_ptr<const scene::Look> Gallery::keep(scene::Look look) {
  sim::Hasher hash;
  hash.add(look.role, look.file, look.type, look.text, look.width);
  hash.add_each(look.pixels);
  std::shared_ptr<const scene::Look>& kept = by_hash_[hash.value()];
  look.number = static_cast<int>(by_hash_.size()) - 1;
  if (!kept) kept = std::make_shared<const scene::Look>(std::move(look));
  return kept;
}

Job probed(Job job) {
  job.command.push_back(std::to_string(job.limits.cpu_ms / frames_in_a_limit));
  job.command.push_back(std::to_string(bytes_for_no_further_run));
  builds::run_in_probe(job);
  job.limits.cpu_ms *= limits_in_a_sandbox;
  job.limits.memory_bytes += bytes_of_wine_and_old_runs;
  job.limits.processes += most_runs * threads_of_a_run;
  job.limits.output_bytes += 8 * most_pixels_of_a_sandbox;
  return job;
}

Sandbox::Sandbox(const Job& job, Gallery& gallery)
    : process_(job),
      decoder_(scene::is_marked_stock, most_pixels_of_a_sandbox,
               [&gallery](scene::Look look) { return gallery.keep(std::move(look)); }) {}

bool Sandbox::is_usable() const {
  return !has_quit_ && !process_.ending();
}

bool Sandbox::leads_to(const Request& last) const {
  const Request* request = &last;
  while (position_ && request && request->cost > position_->cost) request = request->earlier.get();
  return position_ && request && request->hash == position_->hash;
}

std::int64_t Sandbox::cost_to(const Request& last) const {
  return last.cost - (leads_to(last) ? position_->cost : 0);
}

const scene::Scene& Sandbox::play_to(const std::shared_ptr<Request>& last) {
  const std::int64_t done = last->earlier && leads_to(*last) ? position_->cost : 0;
  std::vector<const Request*> requests;
  for (const Request* one = last.get(); one && one->cost > done; one = one->earlier.get()) {
    requests.push_back(one);
  }
  position_ = nullptr;
  if (done == 0) {
    start(*requests.back());
    requests.pop_back();
  }
  std::string lines;
  while (!requests.empty()) {
    const Request& request = *requests.back();
    requests.pop_back();
    // A frozen window goes on showing what was last seen of it.
    const bool is_looked_at = requests.empty() || requests.back()->ends_frozen;
    lines += fmt::format("{}\t{}\n", is_looked_at ? "look" : "pass", request.line);
    if (!is_looked_at) continue;
    process_.write(std::exchange(lines, {}));
    read_scene();
  }
  position_ = last;
  return scene_;
}

void Sandbox::start(const Request& first) {
  if (++runs_ > most_runs) throw Spent();
  process_.write(first.line + '\n');
  for (std::string line; (line = next_line()) != "started";) {
    if (line == "spent") throw Spent();
  }
  scene_ = {};
  read_scene();
}

void Sandbox::read_scene() {
  has_quit_ = true;  // Unless all goes well.
  scene_ = decoder_.read(scene_, [&] {
    std::string line = next_line();
    if (!line.starts_with("ended\t")) return line;
    Fault fault = fault_in(line);
    has_quit_ = fault.kind != Fault::Kind::exit;
    throw Fault(std::move(fault));
  });
  has_quit_ = false;
}

std::string Sandbox::next_line() {
  if (std::optional<std::string> line = process_.read_line()) return std::move(*line);
  const Ending& ending = process_.stop();
  if (process_.errors().find("Stack overflow") != std::string::npos) {
    throw Fault{Fault::Kind::breakdown, "crashed", "The program crashed with a stack overflow."};
  }
  // The probe reports whatever is surely the student's doing.
  throw Fault::unsure(fmt::format("Under Wine, the program {}.", ending.description));
}

}  // namespace grading::wpf
