#include "grading/assignments/typing/reader/reader.hpp"

#include <algorithm>
#include <utility>

#include "embedded/typing_words.hpp"
#include "grading/assignments/typing/reader/phase.hpp"
#include "grading/assignments/typing/rounds.hpp"
#include "grading/reading/window_reader.hpp"
#include "sim/core/hasher.hpp"
#include "sim/games/typing/typing.hpp"

namespace grading::typing {
namespace {

using reading::Control;
using scene::Event;
using scene::Scene;

// A dialog is left up for this long, so that the replay shows it.
constexpr int reading_ms = 400;

class TypingReader final : public reading::WindowReader {
 public:
  explicit TypingReader(const std::shared_ptr<const Survey>& survey)
      : WindowReader(sim::typing::info().size, survey->way_in),
        survey_(survey),
        sky_(survey->sky) {}

  std::unique_ptr<Reader> fork() const override { return std::make_unique<TypingReader>(*this); }

 private:
  // As a player would, it clicks into a box that does not have the focus.
  scene::Events focus() {
    const std::optional<sim::Point> at = std::exchange(unfocused_box_, std::nullopt);
    return at ? scene::Events{Event::mouse(*at, true), Event::mouse(*at, false)} : scene::Events();
  }

  scene::Events press(sim::KeySet keys, bool /*begins_frame*/) override {
    const sim::KeySet changed = keys ^ std::exchange(held_, keys);
    scene::Events events = changed & keys ? focus() : scene::Events();
    for (const char* name : {"backspace", "enter"}) {
      const sim::KeySet key = sim::typing::info().key(name);
      if (changed & key) events.push_back(Event::key(name, keys & key));
    }
    if (changed & keys) keys_sent_.clear();
    return events;
  }

  scene::Events type(const std::string& text) override {
    scene::Events events = focus();
    events.push_back(Event::typing(text));
    if (text != " ") last_typed_ = typed_ + text;
    last_typed_ms_ = sky_.now_ms();
    keys_sent_ = text == " " ? "" : keys_sent_ + text;
    return events;
  }

  Reading read_window(const Scene& scene, int ms) override {
    fit(scene.size);
    Reading now;
    const bool was_just_typed = sky_.now_ms() - last_typed_ms_ < 2'000;
    sky_.look(scene, ms, was_just_typed ? last_typed_ : "");
    // The last that were shown stay, as a page of its own may say Game Over.
    if (const auto lives = survey_->lives ? survey_->lives->lives_on(scene) : std::nullopt) {
      lives_ = lives;
    }
    phase_.look(scene, sky_, lives_, *survey_);

    sim::Fields& fields = now.seen.fields;
    fields.set("phase", phase_.name());
    if (phase_.is_over()) now.seen.status = sim::Status::lost;
    if (lives_) fields.set("lives", *lives_);
    if (!survey_->lives && survey_->shows_no_lives) fields.set("shows_no_lives", true);
    read_box(scene, now);
    for (const Sky::Text* word : sky_.words()) {
      word->area.add_to(now.seen, first_word_id + word->serial, "word")
          .attributes.set("text", word->text);
    }
    read_buttons(scene, now.seen);

    has_begun_ |= given_click() || !phase_.is_ready();
    dialog_ms_ = has_begun_ && is_interrupted(scene) ? dialog_ms_ + ms : 0;
    if (dialog_ms_ > reading_ms) dismiss_next(scene, survey_->words);
    if (dialog_ms_ > 0 && !phase_.is_over()) {
      now.doubts.push_back(
          {"A dialog came up, and may have taken the keys.", std::string(the_keys), true});
    }
    if (!survey_->obstacle.empty()) now.doubts.push_back({survey_->obstacle});
    return now;
  }

  // Some games just close when the last life goes.
  bool accepts_end(Reading& last) override {
    if (!phase_.is_over() && lives_.value_or(2) > 1) return false;
    last.seen.status = sim::Status::lost;
    return true;
  }

  void read_box(const Scene& scene, Reading& now) {
    const scene::Node* box = text_box_on(scene);
    unfocused_box_.reset();
    // At its right end, which puts the caret after what it holds.
    if (box && !box->has_focus) unfocused_box_ = {box->x + box->width - 6, box->middle().y};
    typed_ = box ? box->look->text : keys_sent_;
    now.seen.fields.set("typed", typed_);
    if (!box && !keys_sent_.empty()) {
      now.doubts.push_back(
          {"The window has no text box, so what it made of the keys is not known."});
    }
  }

  std::string_view name_of(const Control& control) const {
    const std::optional<Control>& start = survey_->start;
    if (start ? control.is_button == start->is_button && control.label == start->label &&
                    control.holds(start->middle())
              : control.is_button && control.meaning(survey_->words, "buttons") == "start") {
      return "start";
    }
    if (!control.is_button || !control.is_enabled) return {};
    if (control.meaning(survey_->words, "typing_buttons") == "submit") return "submit";
    const bool is_known = !control.meaning(survey_->words, "buttons").empty() ||
                          survey_->words.has(control.label + ' ' + control.name, "pause");
    return is_known ? "" : "other";
  }

  void read_buttons(const Scene& scene, sim::Observation& seen) {
    sim::Hasher outline;
    outline.add(phase_.is_ready());
    for (const scene::Node& node : scene.nodes) {
      if (node.look->role != scene::Look::Role::button) continue;
      outline.add(node.look->number, node.x, node.y, node.opacity, node.is_enabled);
    }
    if (outline.value() != std::exchange(outline_, outline.value())) {
      sim::Observation found;
      for (const Control& control : reading::controls_on(scene, reading::front_pane(scene))) {
        const std::string_view name = name_of(control);
        if (name.empty()) continue;
        sim::Button{static_cast<int>(found.entities.size()) + 1, name, control.area}.add_to(
            found, control.text, control.is_enabled);
      }
      buttons_ = std::move(found.entities);
    }
    seen.entities.insert(seen.entities.end(), buttons_.begin(), buttons_.end());
  }

  static constexpr int first_word_id = 100;

  std::shared_ptr<const Survey> survey_;
  Sky sky_;
  Phase phase_;
  std::optional<int> lives_;
  bool has_begun_ = false;
  int dialog_ms_ = 0;

  sim::KeySet held_ = 0;
  std::optional<sim::Point> unfocused_box_;
  std::string typed_;
  std::string keys_sent_;  // Since the last that may have emptied the box.
  std::string last_typed_;
  int last_typed_ms_ = 0;

  std::uint64_t outline_ = 0;  // The buttons are named again only when this changes.
  std::vector<sim::Entity> buttons_;
};

std::vector<std::string_view> word_files() {
  return {reading::window_words(), embedded::typing_words};
}

std::unique_ptr<Reader> survey_and_make_reader(const scene::Launch& launch,
                                               const sim::Fields& hints) {
  return std::make_unique<TypingReader>(std::make_shared<const Survey>(
      survey_of(launch, reading::Words(word_files(), hints), hints)));
}

}  // namespace

ReaderSpec reader_spec() {
  return {.make = survey_and_make_reader, .hints = reading::window_hints(word_files())};
}

}  // namespace grading::typing
