#pragma once

#include <functional>
#include <memory>

#include "grading/scene/stage.hpp"

namespace grading {

// The driver of a host whose forks share the moment at which they stand. The host supplies
// `scene_at(const Moment&)`.
template <class Moment>
class MomentDriver final : public scene::Stage::Driver {
 public:
  using Shared = std::shared_ptr<Moment>;
  using Next = std::function<Shared(const Shared& from, const scene::Step& step)>;

  // Either function throws Fault if the program ends.
  static scene::Stage launch(const std::function<Shared()>& start, Next next) {
    auto driver = std::make_unique<MomentDriver>();
    driver->next_ = std::move(next);
    driver->go_to(start);
    return scene::Stage(std::move(driver));
  }

  void step(const scene::Step& step) override {
    if (moment_) go_to([&] { return next_(moment_, step); });
  }

  const scene::Scene& scene() const override { return moment_ ? scene_at(*moment_) : last_; }
  std::unique_ptr<Driver> fork() const override { return std::make_unique<MomentDriver>(*this); }

 private:
  void go_to(const std::function<Shared()>& reach) {
    try {
      moment_ = reach();
    } catch (Fault& fault) {
      if (moment_) last_ = scene_at(*moment_);
      last_.end = std::move(fault);
      moment_ = nullptr;
    }
  }

  Next next_;
  Shared moment_;  // Null once the program has ended.
  scene::Scene last_;
};

}  // namespace grading
