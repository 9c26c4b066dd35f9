#pragma once

#include <optional>
#include <string>

#include "grading/assignments/typing/reader/survey.hpp"

namespace grading::typing {

// Follows whether the game runs. It is over once it says so or its words stop, and it runs again
// if new words fall in spite of that.
class Phase {
 public:
  void look(const scene::Scene& scene, const Sky& sky, std::optional<int> lives,
            const Survey& survey);

  bool is_ready() const { return state_ == State::ready; }
  bool is_over() const { return state_ == State::over; }
  // As the field `phase` has it.
  std::string name() const { return is_ready() ? "ready" : is_over() ? "game_over" : "running"; }

 private:
  enum class State { ready, running, over };

  State state_ = State::ready;
  std::string news_;
  bool says_over_ = false;
  std::optional<int> lives_;
  bool is_spent_ = false;
  int over_ms_ = 0;  // When the game last ended, or still had a dialog up.
};

}  // namespace grading::typing
