#pragma once

#include <map>
#include <memory>
#include <string>

#include "grading/hosts/request.hpp"
#include "grading/sandbox/process.hpp"
#include "grading/scene/stage.hpp"
#include "grading/scene/wire.hpp"

namespace grading::wpf {

// The start of a run, or a step of it. probe/Host.cs has their lines.
struct Request : ChainedRequest<Request> {
  explicit Request(std::uint64_t seed);
  Request(std::shared_ptr<Request> before, const scene::Step& step);

  std::uint64_t hash = 0;  // Of the whole run up to here.
  std::int64_t cost = 0;   // Of playing that, in microseconds as a rough guess.
  bool ends_frozen = false;
};

// Every look that a program has shown in any run, so that equal ones are one object.
class Gallery {
 public:
  std::shared_ptr<const scene::Look> keep(scene::Look look);

 private:
  std::map<std::uint64_t, std::shared_ptr<const scene::Look>> by_hash_;
};

// The sandbox can serve no further run: the last one left too much behind.
struct Spent {};

// Wine and the probe, which play one run at a time.
class Sandbox {
 public:
  Sandbox(const Job& job, Gallery& gallery);

  // Plays up to that request: onwards if this run leads there, and otherwise in a new run. The
  // scene has the probe's own ids. Throws Fault or Spent.
  const scene::Scene& play_to(const std::shared_ptr<Request>& last);

  // What play_to would cost, as Request::cost.
  std::int64_t cost_to(const Request& last) const;
  bool is_usable() const;
  // Whether this run is not its first.
  bool is_warm() const { return runs_ > 1; }

 private:
  bool leads_to(const Request& last) const;
  void start(const Request& first);
  void read_scene();
  std::string next_line();

  Process process_;
  scene::WireDecoder decoder_;
  scene::Scene scene_;
  std::shared_ptr<Request> position_;  // Null once the run has ended.
  int runs_ = 0;
  bool has_quit_ = false;
};

// The build's job, as one that a Sandbox can be made of.
Job probed(Job job);

}  // namespace grading::wpf
