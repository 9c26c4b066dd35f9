#include "grading/hosts/wpf/core_claim.hpp"

#include <sched.h>

#include <algorithm>
#include <array>
#include <mutex>

namespace grading::wpf {
namespace {

std::mutex claims_mutex;
std::array<int, CPU_SETSIZE> claims_by_core{};

// The cores that this thread may use, which it has again when this ends. Where the machine does not
// say or allow them to be set, there are none, and only time is lost.
struct OwnCores {
  OwnCores() { sched_getaffinity(0, sizeof cores, &cores); }
  OwnCores(const OwnCores&) = delete;
  OwnCores& operator=(const OwnCores&) = delete;
  ~OwnCores() { sched_setaffinity(0, sizeof cores, &cores); }

  cpu_set_t cores{};
};

}  // namespace

// Of equal ones it takes this thread's own, which the kernel has chosen as the least busy.
CoreClaim::CoreClaim() : core_(std::clamp(sched_getcpu(), 0, CPU_SETSIZE - 1)) {
  const OwnCores own;
  const std::scoped_lock lock(claims_mutex);
  for (int core = 0; core < CPU_SETSIZE; ++core) {
    if (CPU_ISSET(core, &own.cores) && claims_by_core[core] < claims_by_core[core_]) core_ = core;
  }
  ++claims_by_core[core_];
}

CoreClaim::~CoreClaim() {
  const std::scoped_lock lock(claims_mutex);
  --claims_by_core[core_];
}

void CoreClaim::confine(const std::function<void()>& start) const {
  const OwnCores own;
  cpu_set_t one{};
  CPU_SET(core_, &one);
  if (CPU_ISSET(core_, &own.cores)) sched_setaffinity(0, sizeof one, &one);
  start();
}

}  // namespace grading::wpf
