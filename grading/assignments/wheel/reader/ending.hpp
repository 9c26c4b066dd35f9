#pragma once

#include <optional>
#include <set>
#include <string>

#include "grading/assignments/wheel/reader/survey.hpp"

namespace grading::wheel {

// Follows whether the game says that it is over. "You lose" is also said of a single spin, so such
// words count only if the money is gone and no earlier spin brought them.
class Ending {
 public:
  explicit Ending(const Survey& survey) : usual_(survey.usual_notices) {}

  void look(const scene::Scene& scene, std::optional<std::int64_t> money,
            const reading::Words& words);
  void note_spin();

  bool is_over() const { return is_over_; }
  // What the game said, if it may be no ending at all.
  const std::string& unknown_words() const { return unknown_words_; }

 private:
  std::set<std::string> usual_;
  std::set<std::string> since_spin_;
  std::string last_news_;
  bool is_over_ = false;
  bool says_over_ = false;
  std::optional<std::int64_t> money_;  // The last that was shown, once there has been any.
  std::string unknown_words_;
};

}  // namespace grading::wheel
