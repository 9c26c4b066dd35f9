#include "grading/assignments/pairs/reader.hpp"

#include <algorithm>
#include <deque>

#include "grading/assignments/pairs/ending.hpp"
#include "grading/assignments/pairs/survey.hpp"
#include "grading/assignments/pairs/table.hpp"
#include "grading/reading/window_reader.hpp"
#include "grading/scene/pixels.hpp"
#include "sim/games/pairs/pairs.hpp"

namespace grading::pairs {
namespace {

using scene::Node;
using scene::Scene;

constexpr int restart_id = 1'000;

// Even a veil that can be seen through takes the clicks.
bool is_veiled(const Scene& scene, const Node& button) {
  return std::any_of(&button + 1, scene.nodes.data() + scene.nodes.size(), [&](const Node& node) {
    return node.opacity > 0 && node.width > button.width && node.height > 2 * button.height &&
           node.is_art() && scene::pixel_at(node, button.middle()) >> 24 != 0;
  });
}

class PairsReader final : public reading::WindowReader {
 public:
  explicit PairsReader(Survey survey)
      : WindowReader(sim::pairs::info().size, survey.way),
        survey_(std::make_shared<const Survey>(std::move(survey))),
        board_(survey_->board),
        cards_(board_.size()) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<PairsReader>(*this); }

 private:
  Reading read_window(const Scene& scene, int ms) override {
    Reading now;
    if (!is_interrupted(scene, *survey_)) fit(scene.size);
    if (!survey_->obstacle.empty()) now.doubts.push_back({survey_->obstacle});
    if (board_.size() == 0) return now;
    if (given_click()) take_click(*given_click(), now);
    follow_the_game(scene, ms);
    cards_.add_to(now, board_);
    ending_.add_to(now);
    add_restart_button(scene, now);
    add_doubts(now);
    go_on_clicking(scene, ms);
    return now;
  }

  void take_click(sim::Point at, Reading& now) {
    if (was_modal_) {
      clicks_.push_back(at);  // A player would have answered the dialog first.
    } else if (was_interrupted_) {
      now.doubts.push_back({"Another window was open, and may have taken a click."});
    }
    if (button_ && lies_in(at, *button_)) {
      cards_.note_restart();
      ending_.note_restart();
      since_restart_ms_ = 0;
      is_start_untried_ = !is_button_surveyed_;
      if (!is_button_surveyed_ || !survey_->restarter) return;
      const std::vector<sim::Point>& further = survey_->restarter->further_clicks;
      clicks_.insert(clicks_.end(), further.begin(), further.end());
      is_in_menu_ = !further.empty();
      until_click_ms_ = menu_ms;
    } else if (const std::optional<std::size_t> card = board_.card_at(at)) {
      cards_.note_click(*card);
    }
  }

  void follow_the_game(const Scene& scene, int ms) {
    since_restart_ms_ = std::min(since_restart_ms_ + ms, pause_ms);
    // The new game is shown only once it takes clicks.
    if (is_in_menu_) return;
    // Some hosts show a dialog in place of the window.
    const bool is_replaced = is_interrupted(scene, *survey_) && !scene.nodes.empty() &&
                             scene.nodes.back().pane <= survey_->top_pane;
    Sights sights(board_.size());
    if (!is_replaced) {
      board_.follow(scene);
      sights = look_at_cards(scene, board_, *survey_->album);
    }
    cards_.follow(sights, survey_->deck, ms);
    const bool are_hidden =
        cards_.are_away() || std::ranges::count(sights, std::optional<Marks>()) > 0;
    ending_.follow(Ending::signs_on(scene, is_replaced || cards_.are_away() ? Board() : board_,
                                    survey_->words, *survey_->album),
                   are_hidden, cards_);
    hidden_ms_ = are_hidden && !ending_.is_over() ? hidden_ms_ + ms : 0;
  }

  const Node* surveyed_button(const Scene& scene) const {
    if (!survey_->restarter) return nullptr;
    const Node& model = survey_->restarter->node;
    const auto likeness = [&](const Node& node) {
      if (node.look->role != model.look->role || !scene.has_in_sight(node)) return 0;
      if (board_.card_of(node)) return 0;
      const bool is_named = !model.name.empty() && node.name == model.name;
      const bool says_it = !model.look->text.empty() && node.look->text == model.look->text;
      return (is_named ? 2 : 0) + (says_it ? 2 : 0) +
             (lies_in(model.middle(), area_of(node)) ? 1 : 0);
    };
    const auto best = std::ranges::max_element(scene.nodes, {}, likeness);
    return best == scene.nodes.end() || likeness(*best) == 0 ? nullptr : &*best;
  }

  // An ending often brings a button of its own, and covers the usual one.
  const Node* button_at_the_end(const Scene& scene, Reading& now) {
    std::vector<const Node*> buttons = buttons_on(scene, *survey_);
    std::erase_if(buttons, [&](auto* one) { return !one->is_enabled || is_veiled(scene, *one); });
    if (!buttons.empty() && says_start(*buttons[0], survey_->words)) return buttons[0];
    for (const Node* button : buttons) {
      if (survey_->usual_labels.contains(button->look->text)) continue;
      if (purpose_of(*button->look, survey_->words) == reading::Purpose::agree) {
        click_next(button->middle());
        return nullptr;
      }
      now.doubts.push_back({"The button that was pressed to play again may do something else."});
      return button;
    }
    return nullptr;
  }

  void add_restart_button(const Scene& scene, Reading& now) {
    if (survey_->surely_lacks_restarter && !surveyed_button(scene) && !ending_.is_over()) {
      now.seen.fields.set(restartable, false);
    }
    if (!is_interrupted(scene, *survey_)) {
      const Node* button = surveyed_button(scene);
      is_button_surveyed_ = true;
      if (ending_.is_over() && (!button || !button->is_enabled || is_veiled(scene, *button))) {
        const Node* other = button_at_the_end(scene, now);
        is_button_surveyed_ = !other;
        if (!other && button && is_veiled(scene, *button)) {
          now.doubts.push_back({"Something lay over the button, and may have taken the click."});
        }
        if (other) button = other;
      }
      button_ = button ? std::optional(area_of(*button)) : std::nullopt;
      label_ = button ? button->look->text : "";
    }
    if (button_) sim::Button{restart_id, "restart", *button_}.add_to(now.seen, label_);
  }

  void add_doubts(Reading& now) const {
    if (!survey_->deck.backs_are_alike()) {
      now.doubts.push_back(
          {"The cards look different from the start.", std::string(the_backs), true});
    }
    if (hidden_ms_ >= flip_ms &&
        (since_restart_ms_ == pause_ms || hidden_ms_ >= pause_ms - flip_ms)) {
      now.doubts.push_back({"The cards could not be seen."});
    }
    if (cards_.ignored_ms() >= flip_ms && (ending_.has_news() || is_start_untried_)) {
      now.doubts.push_back({"The game may have stopped, and said so in words that are not known."});
    }
  }

  // Does what a player would without a thought: answers dialogs, and goes on through a menu.
  void go_on_clicking(const Scene& scene, int ms) {
    was_interrupted_ = is_interrupted(scene, *survey_);
    was_modal_ = was_interrupted_ && scene.has_dialog;
    until_click_ms_ = std::max(until_click_ms_ - ms, 0);
    if (is_mouse_down()) return;
    if (was_modal_ || (was_interrupted_ && !is_in_menu_)) {
      dismiss_next(scene, survey_->words);
    } else if (until_click_ms_ == 0 && clicks_.empty()) {
      is_in_menu_ = false;
    } else if (until_click_ms_ == 0) {
      click_next(clicks_.front());
      clicks_.pop_front();
      until_click_ms_ = menu_ms;
    }
  }

  std::shared_ptr<const Survey> survey_;
  Board board_;
  Cards cards_;
  Ending ending_;
  int hidden_ms_ = 0;

  std::optional<sim::Area> button_;  // That restarts, as it was last seen.
  std::string label_;
  bool is_button_surveyed_ = false;
  bool is_start_untried_ = false;  // This game was begun by a button that the survey did not try.
  int since_restart_ms_ = pause_ms;

  std::deque<sim::Point> clicks_;  // Still to be made.
  int until_click_ms_ = 0;
  bool is_in_menu_ = false;
  bool was_interrupted_ = false;
  bool was_modal_ = false;
};

}  // namespace

std::unique_ptr<Reader> make_reader(const Scene& dealt, const sim::Fields& hints) {
  return std::make_unique<PairsReader>(survey_of(dealt, hints));
}

ReaderSpec reader_spec() {
  return {
      .make = [](const scene::Launch& launch, const sim::Fields& hints) -> std::unique_ptr<Reader> {
        return std::make_unique<PairsReader>(survey(launch, hints));
      },
      .hints = reading::window_hints(word_files())};
}

}  // namespace grading::pairs
