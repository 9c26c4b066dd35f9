#include "grading/assignments/wheel/reader/reader.hpp"

#include <algorithm>

#include "embedded/wheel_words.hpp"
#include "grading/assignments/wheel/reader/ending.hpp"
#include "grading/assignments/wheel/spins.hpp"
#include "grading/reading/window_reader.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"
#include "sim/games/wheel/wheel.hpp"

namespace grading::wheel {
namespace {

using reading::Control;
using scene::Scene;

// Tells a wheel that turns from one that jumps once, as it may at a restart.
class Movement {
 public:
  void look(std::uint64_t pose, int ms, int still_ms) {
    const bool has_moved = pose_ && pose != *pose_;
    pose_ = pose;
    if (has_moved) {
      is_turning_ |= since_spin_ms_ <= answer_ms || still_ms_ <= answer_ms;
      still_ms_ = 0;
    } else {
      still_ms_ = std::min(still_ms_ + ms, long_ago);
      is_turning_ &= still_ms_ < still_ms;
    }
    since_spin_ms_ = std::min(since_spin_ms_ + ms, long_ago);
  }

  void note_spin() { since_spin_ms_ = 0; }
  void note_restart() { *this = {}; }
  bool is_turning() const { return is_turning_; }

 private:
  static constexpr int long_ago = 60'000;

  std::optional<std::uint64_t> pose_;
  bool is_turning_ = false;
  int still_ms_ = long_ago;
  int since_spin_ms_ = long_ago;
};

class WheelReader final : public reading::WindowReader {
 public:
  explicit WheelReader(const std::shared_ptr<const Survey>& survey)
      : WindowReader(sim::wheel::info().size, survey->way_in), survey_(survey), ending_(*survey) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<WheelReader>(*this); }

 private:
  struct Named {
    Control control;
    std::string_view name;
  };

  Reading read_window(const Scene& scene, int ms) override {
    fit(scene.size);
    Reading now;
    note_click();
    const bool was_turning = movement_.is_turning();
    if (survey_->disc) movement_.look(survey_->disc->pose(scene), ms, survey_->still_ms);
    if (movement_.is_turning() && !was_turning) ending_.note_spin();
    const std::optional<std::int64_t> money = survey_->money_on(scene);
    ending_.look(scene, money, survey_->words);

    sim::Fields& fields = now.seen.fields;
    if (money) fields.set("money", *money);
    fields.set("phase", std::string(movement_.is_turning() ? "spinning"
                                    : ending_.is_over()    ? "game_over"
                                                           : "idle"));
    if (ending_.is_over()) now.seen.status = sim::Status::lost;
    if (ending_.is_over() && !ending_.unknown_words().empty()) {
      fields.set("message", ending_.unknown_words());
    }
    if (survey_->disc && survey_->disc->outer > 0) read_colours(scene, *survey_->disc, now);
    read_buttons(scene, ms, now);
    if (!survey_->obstacle.empty()) now.doubts.push_back({survey_->obstacle});
    if (!survey_->purse_doubt.empty()) now.doubts.push_back({survey_->purse_doubt});
    return now;
  }

  // A window that has closed has no buttons.
  bool accepts_end(Reading& last) override {
    if (ending_.is_over()) last.seen.entities.clear();
    return ending_.is_over();
  }

  void note_click() {
    if (!given_click()) return;
    for (const auto& [control, name] : buttons_) {
      if (!control.holds(*given_click())) continue;
      if (name == "spin") movement_.note_spin();
      if (name == "restart" && control.is_enabled) movement_.note_restart();
    }
  }

  void read_colours(const Scene& scene, const Disc& disc, Reading& now) {
    const Nodes face = disc.face(scene);
    sim::Hasher paint;
    for (const scene::Node* node : face) paint.add(node->look->file);
    if (paint.value() != std::exchange(paint_, paint.value())) palette_ = Palette(disc.ring(face));
    const std::string colour = disc.colour_pointed_at(scene, palette_);
    now.seen.fields.set("colour", colour);
    std::vector<std::string_view> names;
    for (const Palette::Shade& shade : palette_.shades()) names.push_back(shade.name);
    now.seen.fields.set("colours", sim::joined(names));

    if (!disc.pointer_doubt.empty()) {
      now.doubts.push_back({disc.pointer_doubt, std::string(the_pointer), true});
    }
    for (const std::string_view name : required_colours) {
      if (!palette_.has_rival_for(name)) continue;
      now.doubts.push_back(
          {"Another shade on the wheel may be the one that is meant as " + std::string(name) + '.',
           std::string(name), true});
    }
  }

  // What it was found to do holds until its words change. Names such as button1 and button3 are
  // alike here, so its place or its label has to agree too.
  std::string_view name_of(const Control& control) const {
    const auto is_still = [&](const std::optional<Control>& known) {
      return known && control.is_button == known->is_button && control.name == known->name &&
             (control.label == known->label || survey_->purpose_of(control).empty()) &&
             (control.holds(known->middle()) ||
              (!control.label.empty() && control.label == known->label));
    };
    const bool is_spin = is_still(survey_->spin);
    if (is_still(survey_->stop) && (!is_spin || movement_.is_turning())) return "stop";
    if (is_spin) return "spin";
    const std::string_view purpose = survey_->purpose_of(control);
    if (purpose == "leave") return {};
    if (!control.is_button) return purpose == "restart" && is_lost_ ? purpose : "";
    // Start, beside the button that spins, begins a new game.
    const bool is_elsewhere = survey_->spin && !control.holds(survey_->spin->middle());
    return purpose.empty() || (purpose == "spin" && is_elsewhere) ? "other" : purpose;
  }

  // A dialog that ends the game is left to the scenario, as its button may be the restart.
  std::string_view name_in_dialog(const Control& control) const {
    if (!control.is_button) return {};
    const std::string_view purpose = survey_->purpose_of(control);
    if (purpose == "leave") return control.label == "no" ? "decline" : "";
    return purpose.empty() ? "ok" : "restart";
  }

  void read_buttons(const Scene& scene, int ms, Reading& now) {
    const int pane = reading::front_pane(scene);
    const bool has_dialog = pane > survey_->pane;
    const bool is_last_dialog = has_dialog && ending_.is_over() && ending_.unknown_words().empty();
    is_lost_ = is_ruined(now.seen);
    if (has_dialog && !is_last_dialog) dismiss_next(scene, survey_->words);
    dialog_ms_ = has_dialog && !is_last_dialog ? dialog_ms_ + ms : 0;
    if (dialog_ms_ > pause_ms) now.doubts.push_back({"A dialog came up, and would not go."});

    sim::Hasher outline;
    outline.add(is_last_dialog, is_lost_, movement_.is_turning());
    for (const scene::Node& node : scene.nodes) {
      if (node.look->role == scene::Look::Role::button || (is_lost_ && !node.is_art())) {
        outline.add(node.look->number, node.x, node.y, node.opacity, node.is_enabled);
      }
    }
    if (outline.value() != std::exchange(outline_, outline.value())) {
      buttons_.clear();
      for (const Control& one :
           reading::controls_on(scene, is_last_dialog ? pane : survey_->pane)) {
        const std::string_view name = is_last_dialog ? name_in_dialog(one) : name_of(one);
        if (!name.empty()) buttons_.push_back({one, name});
      }
    }
    int id = 0;
    for (const auto& [control, name] : buttons_) {
      const bool is_in_reach = !scene.is_frozen && (!has_dialog || is_last_dialog);
      sim::Button{++id, name, control.area}.add_to(now.seen, control.text,
                                                   control.is_enabled && is_in_reach);
    }
    now.seen.fields.set("lists_every_button", true);
  }

  std::shared_ptr<const Survey> survey_;
  Movement movement_;
  Ending ending_;
  bool is_lost_ = false;
  int dialog_ms_ = 0;
  // Each is worked out again only when the hash before it changes.
  std::uint64_t paint_ = 0;
  Palette palette_;
  std::uint64_t outline_ = 0;
  std::vector<Named> buttons_;
};

std::vector<std::string_view> word_files() {
  return {reading::window_words(), embedded::wheel_words};
}

std::unique_ptr<Reader> survey_and_make_reader(const scene::Launch& launch,
                                               const sim::Fields& hints) {
  return std::make_unique<WheelReader>(std::make_shared<const Survey>(
      survey_of(launch, reading::Words(word_files(), hints), hints)));
}

}  // namespace

ReaderSpec reader_spec() {
  return {.make = survey_and_make_reader, .hints = reading::window_hints(word_files())};
}

}  // namespace grading::wheel
