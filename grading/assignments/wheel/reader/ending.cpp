#include "grading/assignments/wheel/reader/ending.hpp"

#include <utility>

#include "grading/reading/notices.hpp"

namespace grading::wheel {

void Ending::look(const scene::Scene& scene, std::optional<std::int64_t> money,
                  const reading::Words& words) {
  const reading::Notices notices = reading::notices_on(scene);
  const std::string news = reading::news_in(notices, usual_);
  const bool is_refilled = money > 0 && money != money_;
  const bool has_changed = news != last_news_ || (money && money != money_);
  if (money > 0 || (money && money_)) money_ = money;
  if (!has_changed) return;
  last_news_ = news;

  // A game may forget to take its Game Over away, so only its coming counts.
  const bool said_over = std::exchange(says_over_, words.has(news, "over"));
  if (is_over_ && is_refilled) {
    is_over_ = false;
    since_spin_.clear();
  }
  for (const std::string& notice : notices) {
    if (!usual_.contains(notice) && !says_over_) since_spin_.insert(notice);
  }
  const bool is_broke = money_.value_or(1) <= 0;
  if (says_over_ && (!said_over || is_broke)) {
    is_over_ = true;
    unknown_words_.clear();
  } else if ((is_broke || (!money && money_)) && (!is_over_ || !unknown_words_.empty())) {
    const std::string said = reading::news_in({since_spin_.begin(), since_spin_.end()}, {});
    const bool is_known = words.has(said, "broke") || (is_broke && words.has(said, "lost"));
    is_over_ = is_known || (is_broke && !said.empty());
    unknown_words_ = is_over_ && !is_known ? said : "";
  }
}

void Ending::note_spin() {
  if (money_.value_or(1) <= 0) return;
  is_over_ = false;
  usual_.merge(since_spin_);
  since_spin_.clear();
}

}  // namespace grading::wheel
