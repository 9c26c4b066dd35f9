#include "grading/assignments/pairs/trial.hpp"

#include <algorithm>

#include "grading/assignments/pairs/table.hpp"
#include "grading/reading/labels.hpp"

namespace grading::pairs {
namespace {

constexpr int glance_ms = 100;

}  // namespace

Trial::Trial(scene::Stage stage, const Survey& survey)
    : stage_(std::move(stage)),
      survey_(&survey),
      board_(survey.board),
      sights_(look_at_cards(scene(), board_, *survey.album)) {}

void Trial::wait(int ms) {
  if (is_interrupted(scene(), *survey_)) {
    const scene::Node* button = answer_to_dialog(scene(), survey_->words);
    if (button) {
      click(button->middle());
    } else {
      step({{scene::Event::Kind::close}}, reading::trial_step_ms);
    }
  }
  step({}, ms);
}

bool Trial::wait_until(int most_ms, const std::function<bool()>& is_done) {
  for (int waited = 0; !is_done();) {
    if (waited >= most_ms) return false;
    const int ms = std::max(glance_ms, waited / 3);
    wait(ms);
    waited += ms;
  }
  return true;
}

std::optional<Marks> Trial::turn(std::size_t card) {
  for (int attempt = 0; attempt < 2; ++attempt) {
    if (attempt > 0) wait(pause_ms);
    const Marks before = sights_[card].value_or(Marks());
    click(board_.middle(card));
    // Half way round a card shows less than it did, and in a fade something new at every look.
    std::optional<Marks> front;
    wait_until(flip_ms + glance_ms, [&] {
      const Marks now = sights_[card].value_or(before);
      const bool is_new = !std::ranges::includes(before, now);
      if (!is_new) return front.has_value();
      return std::exchange(front, now) == now;
    });
    if (front) return front;
  }
  return std::nullopt;
}

std::size_t Trial::count_up() const {
  std::size_t count = 0;
  for (std::size_t card = 0; card < sights_.size(); ++card) {
    count += sights_[card] && survey_->deck.is_back(*sights_[card], card) ? 0 : 1;
  }
  return count;
}

void Trial::step(scene::Events events, int ms) {
  stage_.step(std::move(events), ms);
  elapsed_ms_ += ms;
  board_.follow(scene());
  sights_ = look_at_cards(scene(), board_, *survey_->album);
}

void Trial::click(sim::Point at) {
  step({scene::Event::mouse(at, true), scene::Event::mouse(at, false)}, reading::trial_step_ms);
}

}  // namespace grading::pairs
