#include "grading/assignments/typing/reader/survey.hpp"

#include <algorithm>

#include "grading/assignments/typing/rounds.hpp"
#include "grading/reading/notices.hpp"

namespace grading::typing {
namespace {

using reading::Control;
using scene::Node;
using scene::Scene;
using scene::Stage;

constexpr int survey_step_ms = 300;
constexpr int longest_countdown_ms = 7'000;  // After a button whose words say nothing.
constexpr std::size_t most_starts_tried = 4;

// A fork of the game, with its words followed.
struct Trial {
  Stage stage;
  Sky sky;

  explicit Trial(Stage from) : stage(std::move(from)) { sky.look(stage.scene(), 0); }

  void wait(int ms, const reading::Words& words) {
    if (is_interrupted(stage.scene())) {
      if (const Node* answer = reading::answer_to_dialog(stage.scene(), words)) {
        reading::Opening{.click = answer->middle(), .wait_ms = 10}.perform(stage);
      }
    }
    stage.step({}, ms);
    sky.look(stage.scene(), ms);
  }

  bool has_falling_words() const {
    return std::ranges::any_of(sky.words(), [](const Sky::Text* word) { return word->falls >= 3; });
  }

  // Words that come and stay where they are, or that move some other way.
  bool has_other_words() const {
    std::set<int> births;
    int movers = 0;
    for (const Sky::Text& text : sky.texts()) {
      if (text.text.find(' ') != text.text.npos || reading::spaced(text.text).empty()) continue;
      if (text.born_ms > 0 && text.is_in_sight) births.insert(text.born_ms);
      movers += text.moves > 4;
    }
    return births.size() > 3 || movers > 1;
  }
};

std::string_view button_meaning(const Control& control, const reading::Words& words) {
  return control.meaning(words, "buttons");
}

class Surveyor {
 public:
  explicit Surveyor(Survey& survey) : survey_(survey) {}

  // Whether words come, by themselves or at the click of a button. If so, `playing_` is that run.
  bool finds_words(const Stage& stage) {
    const Scene& scene = stage.scene();
    std::string outline;
    for (const Node& node : scene.nodes) outline += node.look->text + (node.is_enabled ? '+' : '-');
    if (!tried_.insert(outline).second) return false;
    const std::vector<Control> buttons = candidates_on(scene);
    const bool has_start = !buttons.empty() && says_start(buttons[0]);
    if (!has_start && !scene.has_dialog && tries(stage, std::nullopt)) return true;
    return std::ranges::any_of(buttons,
                               [&](const Control& button) { return tries(stage, button); });
  }

  void find_lives() {
    Trial& trial = *playing_;
    GaugeWatch watch(trial.stage.scene(), trial.sky.nodes_of_words(), survey_.words);
    const int top = trial.sky.words()[0]->area.corner.y;
    int depth = 0;
    std::set<int> seen;
    int landed_ms = 0;  // Since the second word went.
    try {
      while (!watch.is_certain() && landed_ms < answer_ms && trial.sky.still_ms() < lull_ms &&
             trial.sky.now_ms() < fall_ms + lull_ms) {
        trial.wait(survey_step_ms, survey_.words);
        const std::vector<const Sky::Text*> words = trial.sky.words();
        for (const Sky::Text* word : words) {
          depth = std::max(depth, std::min(word->area.corner.y, trial.stage.scene().size.y) - top);
          seen.insert(word->serial);
        }
        watch.look(trial.stage.scene(), depth);
        if (seen.size() >= words.size() + 2) landed_ms += survey_step_ms;
      }
      survey_.shows_no_lives = !watch.has_seen_any_change();
    } catch (const Fault&) {
      // The scenarios meet it again.
    }
    survey_.lives = watch.lives();
  }

  bool has_seen_stir() const { return has_seen_stir_; }

 private:
  bool says_start(const Control& control) const {
    const std::string_view meaning = button_meaning(control, survey_.words);
    return meaning == "start" || meaning == "restart";
  }

  std::vector<Control> candidates_on(const Scene& scene) const {
    std::vector<Control> controls = reading::controls_on(scene, reading::front_pane(scene));
    std::erase_if(controls, [&](const Control& one) {
      const bool is_unknown = one.is_button && button_meaning(one, survey_.words).empty();
      return !one.is_enabled || !(says_start(one) || is_unknown);
    });
    std::ranges::stable_sort(controls, {}, [&](const Control& one) {
      return std::tuple(!one.is_button, !says_start(one),
                        button_meaning(one, survey_.words) != "start");
    });
    if (controls.size() > most_starts_tried) controls.resize(most_starts_tried);
    return controls;
  }

  bool tries(const Stage& stage, const std::optional<Control>& button) {
    Trial trial(stage);
    const int most_ms = button && says_start(*button) ? lull_ms : longest_countdown_ms;
    try {
      if (button) reading::Opening{.click = button->middle(), .wait_ms = 10}.perform(trial.stage);
      Scene last;
      while (trial.sky.now_ms() < most_ms && !trial.has_falling_words()) {
        last = trial.stage.scene();
        trial.wait(trial.sky.now_ms() < 3'000 ? survey_step_ms : 3 * survey_step_ms, survey_.words);
      }
      has_seen_stir_ |= !look_alike(last, trial.stage.scene()) ||
                        reading::front_pane(trial.stage.scene()) > 0 ||
                        trial.stage.scene().nodes.size() > stage.scene().nodes.size() + 3;
    } catch (const Fault& fault) {
      // The scenarios are to meet a crash that Start leads to.
      const bool has_words = !trial.sky.words().empty();
      if (fault.kind == Fault::Kind::exit || !button || !(says_start(*button) || has_words))
        return false;
      survey_.start = button;
      return true;
    }
    survey_.words_fall = trial.has_falling_words();
    if (!survey_.words_fall && !trial.has_other_words()) return false;
    if (!survey_.words_fall) survey_.sky.take_standing_words(labels_before(stage.scene(), trial));
    survey_.start = button;
    for (const Scene* scene : {&stage.scene(), &trial.stage.scene()}) {
      for (const std::string& notice : reading::notices_on(*scene, trial.sky.nodes_of_words())) {
        survey_.usual_notices.insert(notice);
      }
    }
    playing_ = std::move(trial);
    return true;
  }

  // What stands still both before the game and in it, or came with its page.
  static std::set<std::string> labels_before(const Scene& before, const Trial& trial) {
    std::set<std::string> labels;
    for (const Sky::Text& text : trial.sky.texts()) {
      if (text.moves <= 1 && text.born_ms <= survey_step_ms) labels.insert(text.text);
    }
    const bool is_running_already = std::ranges::any_of(
        trial.sky.texts(), [](const auto& text) { return text.born_ms == 0 && text.moves > 1; });
    for (const Node& node : before.nodes) {
      if (!is_running_already) labels.insert(node.look->text);
    }
    return labels;
  }

  Survey& survey_;
  std::set<std::string> tried_;
  std::optional<Trial> playing_;
  bool has_seen_stir_ = false;
};

}  // namespace

const Node* text_box_on(const Scene& scene) {
  const Node* best = nullptr;
  const auto rank = [](const Node& box) {
    // One that holds a number is more likely a score.
    return std::tuple(box.is_enabled, box.look->text.empty() || box.has_focus, box.has_focus,
                      box.y);
  };
  for (const Node& node : scene.nodes) {
    if (node.look->role != scene::Look::Role::box || node.pane != reading::front_pane(scene))
      continue;
    if ((scene.shows(node) || node.has_focus) && (!best || rank(node) > rank(*best))) best = &node;
  }
  return best;
}

bool is_interrupted(const Scene& scene) {
  return reading::front_pane(scene) > 0 && !text_box_on(scene);
}

Survey survey_of(const scene::Launch& launch, reading::Words words, const sim::Fields& hints) {
  Survey survey{std::move(words)};
  Surveyor surveyor(survey);
  const reading::WayIn found = reading::find_way_in(
      launch(1), hints, survey.words,
      [&](const Stage& stage) { return surveyor.finds_words(stage); },
      reading::StartButton::is_part_of_play);
  survey.way_in = found.way;
  if (survey.words_fall) surveyor.find_lives();
  if (!found.playing && surveyor.has_seen_stir()) {
    survey.obstacle = "No falling words were found. If a menu comes first, give the hint `start`.";
  }
  return survey;
}

}  // namespace grading::typing
