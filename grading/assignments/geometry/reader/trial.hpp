#pragma once

#include <functional>

#include "grading/assignments/geometry/reader/layout.hpp"

namespace grading::geometry {

// A run that is only for finding out, so the program's end throws nothing. A copy is a fork.
class Tryout {
 public:
  explicit Tryout(scene::Stage stage) : stage_(std::move(stage)) {}

  const Scene& scene() const { return stage_.scene(); }
  const World& world() const { return *stage_.scene().world; }
  bool has_ended() const { return scene().end.has_value(); }

  // Each gives this same one.
  Tryout& step(scene::Events events, int ms);
  Tryout& wait(int ms) { return step({}, ms); }
  Tryout& hold(const std::string& key, int ms);
  Tryout& click();  // In the middle of the screen.
  Tryout& perform(const reading::Opening& opening);

  // Says whether it came true in time.
  bool wait_until(const std::function<bool()>& done, int most_ms, int look_ms = 100);

 private:
  scene::Stage stage_;
};

// Plays afresh to where a part has begun and its player has settled, with these edits.
using PartStart = std::function<Tryout(const scene::Events& edits)>;

}  // namespace grading::geometry
