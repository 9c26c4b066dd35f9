#pragma once

#include <functional>

namespace grading::wpf {

// A program and Wine's server take turns tens of thousands of times, and never work at once. Each
// turn costs far less if both are on one core. Claims that exist together are spread over the cores
// that Playgrade may use.
class CoreClaim {
 public:
  CoreClaim();
  CoreClaim(const CoreClaim&) = delete;
  CoreClaim& operator=(const CoreClaim&) = delete;
  ~CoreClaim();

  // Whatever processes `start` starts stay on the core.
  void confine(const std::function<void()>& start) const;

 private:
  int core_ = 0;
};

}  // namespace grading::wpf
