// WPF programs, on Microsoft's own WPF under Wine. Such a process cannot be copied, so a fork is
// played again from its start, in a process that has been started already if there is one.

#include "grading/hosts/host.hpp"

#include <algorithm>
#include <list>
#include <map>
#include <set>

#include "grading/builds/wpf.hpp"
#include "grading/hosts/moments.hpp"
#include "grading/hosts/wpf/core_claim.hpp"
#include "grading/hosts/wpf/identities.hpp"
#include "grading/hosts/wpf/sandbox.hpp"

namespace grading::wpf {
namespace {

using scene::Scene;

constexpr std::size_t most_sandboxes = 3;
constexpr std::int64_t cost_of_a_sandbox = 1'200'000;  // As Request::cost.

// Shared by the forks that have not moved on from it.
struct Moment {
  std::shared_ptr<Request> request;
  Scene scene;
  int last_id = 0;
};
using SharedMoment = std::shared_ptr<const Moment>;

// All the runs of one program.
class Runner {
 public:
  explicit Runner(Job job) : job_(std::move(job)) {}

  // The moment after the request. `from` is the one before it, if it is no start. Throws Fault.
  SharedMoment reach(const SharedMoment& from, const std::shared_ptr<Request>& request) {
    if (const auto known = faults_.find(request->hash); known != faults_.end()) throw known->second;
    std::optional<Fault> warm_fault;
    for (bool needs_cold = false;; needs_cold = true) {
      std::erase_if(seats_, [](const Seat& seat) { return !seat.sandbox.is_usable(); });
      Seat& seat = needs_cold ? new_seat() : seat_for(from, *request);
      try {
        SharedMoment next = play(seat, from, request);
        may_reuse_ &= !warm_fault;
        return next;
      } catch (const Spent&) {
        seats_.remove_if([&](const Seat& one) { return &one == &seat; });
      } catch (const Fault& fault) {
        // What earlier runs have left in the process must never be held against the student.
        if (seat.sandbox.is_warm() && fault.kind != Fault::Kind::exit &&
            !confirmed_.contains(fault.detail)) {
          warm_fault = fault;
          seats_.remove_if([&](const Seat& one) { return &one == &seat; });
          continue;
        }
        confirmed_.insert(fault.detail);
        faults_.emplace(request->hash, fault);
        throw;
      }
    }
  }

 private:
  struct Seat {
    Seat(const Job& job, Gallery& gallery) : sandbox(job, gallery) {}

    // What it would cost to give its run up.
    std::int64_t worth() const { return moment.expired() ? 0 : moment.lock()->request->cost; }

    Sandbox sandbox;
    Identities identities;
    std::weak_ptr<const Moment> moment;
  };

  static SharedMoment play(Seat& seat, const SharedMoment& from,
                           const std::shared_ptr<Request>& request) {
    const bool is_there = from && seat.moment.lock() == from;
    seat.moment.reset();
    if (!from) {
      seat.identities = {};
    } else if (!is_there) {
      Scene again = seat.sandbox.play_to(from->request);
      scene::hide_covered(again, scene::Covers::any);
      if (!look_alike(again, from->scene)) throw Fault::unrepeatable();
      seat.identities.align(again, from->scene);
    }
    Moment next{request, {}, from ? from->last_id : 0};
    const Scene none;
    next.scene = seat.identities.follow(seat.sandbox.play_to(request), from ? from->scene : none,
                                        next.last_id);
    scene::hide_covered(next.scene, scene::Covers::any);
    request->ends_frozen = next.scene.is_frozen;
    auto made = std::make_shared<const Moment>(std::move(next));
    seat.moment = made;
    return made;
  }

  Seat& seat_for(const SharedMoment& from, const Request& request) {
    Seat* best = nullptr;
    std::int64_t least = 0;
    for (Seat& seat : seats_) {
      if (from && seat.moment.lock() == from) return seat;
      const std::int64_t playing = from ? seat.sandbox.cost_to(*from->request) : request.cost;
      const bool restarts = !from || playing == from->request->cost;
      const std::int64_t cost = playing + seat.worth();
      if ((restarts && !may_reuse_) || (best && cost >= least)) continue;
      best = &seat;
      least = cost;
    }
    const bool is_dear = seats_.size() < most_sandboxes && least > request.cost + cost_of_a_sandbox;
    return !best || is_dear ? new_seat() : *best;
  }

  Seat& new_seat() {
    seats_.remove_if([&](const Seat& seat) { return !may_reuse_ && seat.worth() == 0; });
    if (seats_.size() == most_sandboxes) {
      seats_.erase(std::ranges::min_element(seats_, {}, &Seat::worth));
    }
    core_.confine([&] { seats_.emplace_back(job_, gallery_); });
    return seats_.back();
  }

  Job job_;
  CoreClaim core_;
  Gallery gallery_;
  std::list<Seat> seats_;
  // Not once a run has gone wrong in a process that was used before, and right in a new one.
  bool may_reuse_ = true;
  std::map<std::uint64_t, Fault> faults_;  // By Request::hash, as a hang is dear to meet again.
  std::set<std::string> confirmed_;        // The details of those met in a new process.
};

const Scene& scene_at(const Moment& moment) {
  return moment.scene;
}

scene::Launch open(const Build& build) {
  return [runner = std::make_shared<Runner>(probed(build.job))](std::uint64_t seed) {
    return MomentDriver<const Moment>::launch(
        [&] { return runner->reach(nullptr, std::make_shared<Request>(seed)); },
        [runner](const SharedMoment& from, const scene::Step& step) {
          return runner->reach(from, std::make_shared<Request>(from->request, step));
        });
  };
}

}  // namespace

Host host() {
  return {.medium = scene::Medium::window,
          .open = open,
          .system = builds::wpf_system,
          .tries_other_seeds = true};
}

}  // namespace grading::wpf
