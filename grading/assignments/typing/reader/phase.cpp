#include "grading/assignments/typing/reader/phase.hpp"

#include <algorithm>
#include <utility>

#include "grading/assignments/typing/rounds.hpp"
#include "grading/reading/notices.hpp"

namespace grading::typing {
namespace {

constexpr int frozen_ms = 3'000;
constexpr int empty_ms = 8'000;

}  // namespace

void Phase::look(const scene::Scene& scene, const Sky& sky, std::optional<int> lives,
                 const Survey& survey) {
  const std::vector<const Sky::Text*> words = sky.words();
  const bool is_spent = lives.value_or(1) <= 0;
  const bool said_over = says_over_;
  std::string news =
      reading::news_in(reading::notices_on(scene, sky.nodes_of_words()), survey.usual_notices);
  if (news != news_ || is_spent != is_spent_) {
    // "You lose" may also be said of one life, and a new word may be any word.
    says_over_ = survey.words.has(news, "over") || (is_spent && survey.words.has(news, "lost")) ||
                 (news.find(' ') != news.npos && is_interrupted(scene) &&
                  reading::outcome_in(news, survey.words) == reading::Outcome::won);
  }
  news_ = std::move(news);
  is_spent_ = is_spent;
  // It has gone straight on to the next game.
  const bool is_refilled = lives_.value_or(2) <= 1 && lives.value_or(0) > 2;
  lives_ = lives;

  if (state_ == State::ready) {
    if (!words.empty()) state_ = State::running;
  } else if (state_ == State::running) {
    const bool has_stopped = words.empty() ? is_spent && sky.still_ms() >= empty_ms
                                           : survey.words_fall && sky.still_ms() >= frozen_ms;
    if ((says_over_ && !said_over) || has_stopped || is_refilled) state_ = State::over;
    over_ms_ = sky.now_ms();
  } else if (is_interrupted(scene)) {
    over_ms_ = sky.now_ms();
  } else if (std::ranges::any_of(words, [&](const Sky::Text* word) {
               return word->born_ms > over_ms_ + answer_ms && word->is_in_sight && word->falls > 1;
             })) {
    state_ = State::running;
  }
}

}  // namespace grading::typing
