#pragma once

#include <functional>

#include "grading/assignments/pairs/survey.hpp"

namespace grading::pairs {

// A fork of a game that is being tried out. It dismisses dialogs as they come. Whatever lets time
// pass throws Fault if the program ends.
class Trial {
 public:
  Trial(scene::Stage stage, const Survey& survey);

  void click(sim::Point at);
  void wait(int ms);
  // Leaves a dialog or a menu open.
  void pass(int ms) { step({}, ms); }
  // Looks ever less often. Says whether it came true in time.
  bool wait_until(int most_ms, const std::function<bool()>& is_done);
  // What the card shows once a click has turned it; nothing if two clicks did not.
  std::optional<Marks> turn(std::size_t card);

  const scene::Scene& scene() const { return stage_.scene(); }
  const Sights& sights() const { return sights_; }
  // Of those that do not show their backs.
  std::size_t count_up() const;
  int elapsed_ms() const { return elapsed_ms_; }

 private:
  void step(scene::Events events, int ms);

  scene::Stage stage_;
  const Survey* survey_;
  Board board_;
  Sights sights_;
  int elapsed_ms_ = 0;
};

}  // namespace grading::pairs
