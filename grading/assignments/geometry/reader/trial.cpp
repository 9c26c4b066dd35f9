#include "grading/assignments/geometry/reader/trial.hpp"

namespace grading::geometry {

Tryout& Tryout::step(scene::Events events, int ms) {
  try {
    stage_.step(std::move(events), ms);
  } catch (const Fault&) {
    // The scene has it as its `end`.
  }
  return *this;
}

Tryout& Tryout::hold(const std::string& key, int ms) {
  return step({scene::Event::key(key, true)}, ms).step({scene::Event::key(key, false)}, 0);
}

Tryout& Tryout::click() {
  const sim::Point at{scene().size.x / 2, scene().size.y / 2};
  return step({scene::Event::mouse(at, true)}, 20).step({scene::Event::mouse(at, false)}, 0);
}

Tryout& Tryout::perform(const reading::Opening& opening) {
  try {
    opening.perform(stage_);
  } catch (const Fault&) {
    // The scene has it as its `end`.
  }
  return *this;
}

bool Tryout::wait_until(const std::function<bool()>& done, int most_ms, int look_ms) {
  for (int waited = 0; !done(); waited += look_ms) {
    if (waited >= most_ms || has_ended()) return false;
    wait(look_ms);
  }
  return true;
}

}  // namespace grading::geometry
