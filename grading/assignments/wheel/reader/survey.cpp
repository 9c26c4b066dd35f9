#include "grading/assignments/wheel/reader/survey.hpp"

#include <algorithm>
#include <map>

#include "grading/assignments/wheel/reader/motion.hpp"
#include "grading/assignments/wheel/spins.hpp"
#include "grading/reading/notices.hpp"

namespace grading::wheel {
namespace {

using reading::Control;
using scene::Node;
using scene::Scene;
using scene::Stage;

constexpr std::size_t most_buttons_tried = 5;

void click(Stage& stage, sim::Point at) {
  reading::Opening{.click = at, .wait_ms = 10}.perform(stage);
}

// The likeliest first. Texts and pictures are tried only where their words fit.
std::vector<Control> candidates_for(std::string_view purpose, const Scene& scene,
                                    const Survey& survey) {
  std::vector<Control> controls = reading::controls_on(scene, reading::front_pane(scene));
  std::erase_if(controls, [&](const Control& one) {
    const std::string_view its = survey.purpose_of(one);
    return !one.is_enabled || (its != purpose && !(its.empty() && one.is_button));
  });
  std::ranges::stable_sort(controls, {}, [&](const Control& one) {
    return std::tuple(!one.is_button, survey.purpose_of(one) != purpose,
                      one.meaning(survey.words, "wheel_buttons") != purpose);
  });
  if (controls.size() > most_buttons_tried) controls.resize(most_buttons_tried);
  return controls;
}

class Surveyor {
 public:
  explicit Surveyor(Survey& survey) : survey_(survey) {}

  // Whether a button sets a wheel going. If so, `turning_` is that run.
  bool finds_wheel(const Stage& at_rest) {
    const std::vector<Control> buttons = candidates_for("spin", at_rest.scene(), survey_);
    for (const Control& button : buttons) {
      if (!tried_.insert(trial_of(at_rest.scene(), button)).second) continue;
      Stage stage = at_rest;
      const std::optional<Motion> motion = motion_after(stage, button);
      if (!motion) continue;
      Disc disc = disc_of(*motion);
      // A page that opens with an animation has no wheel to start with.
      const bool was_there = disc.outer > 0 && !disc.face(at_rest.scene()).empty();
      const bool says_spin = button.meaning(survey_.words, "wheel_buttons") == "spin";
      if (!was_there && !(says_spin && disc.reach > 0)) continue;
      survey_.pane = disc.pane;
      survey_.disc = std::move(disc);
      survey_.spin = button;
      first_ = at_rest.scene();
      turning_ = std::move(stage);
      return true;
    }
    return false;
  }

  // Finds Stop, and plays one spin to its end. Gives the scene after it.
  Scene finish_spin() {
    try {
      std::vector<Control> buttons = candidates_for("stop", turning_->scene(), survey_);
      if (!buttons.empty() && survey_.purpose_of(buttons[0]) == "stop") buttons.resize(1);
      for (const Control& button : buttons) {
        Stage stage = *turning_;
        click(stage, button.middle());
        if (!comes_to_rest(stage)) continue;
        if (survey_.purpose_of(button) == "stop" || !stops_by_itself()) survey_.stop = button;
        return stage.scene();
      }
      if (comes_to_rest(*turning_)) return turning_->scene();
    } catch (const Fault&) {
      // The scenarios meet it again.
    }
    return first_;
  }

  const Scene& first() const { return first_; }
  bool has_seen_change() const { return has_seen_change_; }

 private:
  // A search for the way in comes to the same screen many times.
  static std::string trial_of(const Scene& scene, const Control& button) {
    std::string key = std::to_string(button.area.corner.x) + ' ' + button.label;
    for (const Node& node : scene.nodes) key += node.look->text + (node.is_enabled ? '+' : '-');
    return key;
  }

  // What keeps moving after the click, and did not move before.
  std::optional<Motion> motion_after(Stage& stage, const Control& button) {
    constexpr std::size_t frames_wanted = 4;
    Scene last = stage.scene();
    stage.step({}, 330);
    const std::set<int> restless = changed_between(last, stage.scene());
    last = stage.scene();
    click(stage, button.middle());
    Motion motion;
    int pause = 0;
    // No steady speed is in step with gaps that keep growing.
    for (int gap = 70, spent = 0; motion.film.size() < frames_wanted; gap += 40) {
      if (spent > (motion.film.empty() ? answer_ms : 2 * answer_ms)) break;
      stage.step({}, gap);
      spent += gap;
      pause += gap;
      std::set<int> changed = changed_between(last, stage.scene());
      has_seen_change_ |= !changed.empty();
      std::erase_if(changed, [&](int id) { return restless.contains(id); });
      last = stage.scene();
      if (changed.empty()) continue;
      // The first change may be a new page, or an old result that is cleared away.
      if (!motion.film.empty()) {
        motion.movers.merge(changed);
        if (pause > gap) survey_.still_ms = std::max(survey_.still_ms, 3 * pause / 2);
      }
      motion.film.push_back(last);
      pause = 0;
    }
    return motion.film.size() >= 3 ? std::optional(std::move(motion)) : std::nullopt;
  }

  bool comes_to_rest(Stage& stage) const {
    int still = 0;
    for (int spent = 0, gap = 0; spent < run_on_ms && still < answer_ms; spent += gap) {
      gap = gap == 470 ? 610 : 470;
      const std::uint64_t pose = survey_.disc->pose(stage.scene());
      stage.step({}, gap);
      still = survey_.disc->pose(stage.scene()) == pose ? still + gap : 0;
      if (reading::front_pane(stage.scene()) <= survey_.pane) continue;
      const Node* answer = reading::answer_to_dialog(stage.scene(), survey_.words);
      if (answer) click(stage, answer->middle());
    }
    return still >= answer_ms;
  }

  bool stops_by_itself() const {
    Stage stage = *turning_;
    return comes_to_rest(stage);
  }

  Survey& survey_;
  std::set<std::string> tried_;
  Scene first_;
  std::optional<Stage> turning_;
  bool has_seen_change_ = false;
};

// The number that a spin changes, and that is most like a sum of money.
void find_purse(Survey& survey, const Scene& first, const Scene& later) {
  constexpr int least_score = 4;
  std::multimap<int, reading::Readout, std::greater<>> ranked;
  for (const Node& node : first.nodes) {
    if (!reading::is_written(node) || node.pane != survey.pane || node.button != 0) continue;
    const Node* after = later.find(node.id);
    if (node.angle != 0 || (after && after->angle != 0)) continue;
    const std::vector<reading::Figure> figures = reading::figures_in(node.look->text);
    for (std::size_t index = 0; index < figures.size(); ++index) {
      const reading::Figure& figure = figures[index];
      const std::string description = reading::description_of(first, node, figure);
      survey.purse.emplace(node, index);
      const bool has_changed = survey.money_on(later).value_or(figure.value) != figure.value;
      ranked.emplace(4 * has_changed + 4 * survey.words.has(description, "money") -
                         4 * survey.words.has(description, "other_amount") +
                         (figure.value >= 100 ? 2 : 0) + figure.has_currency -
                         (figures.size() > 3 ? 2 : 0),
                     *survey.purse);
    }
  }
  survey.purse.reset();
  if (ranked.empty() || ranked.begin()->first < least_score) return;
  survey.purse = ranked.begin()->second;
  const auto next = std::next(ranked.begin());
  if (next != ranked.end() && next->first == ranked.begin()->first) {
    const auto read = [&](const reading::Readout& one, const Scene& scene) {
      return one.read(scene, [](std::string_view) { return false; });
    };
    if (read(next->second, first) != read(*survey.purse, first) ||
        read(next->second, later) != read(*survey.purse, later)) {
      survey.purse_doubt = "More than one number in the window may be the player's money.";
    }
  }
}

}  // namespace

std::string_view Survey::purpose_of(const Control& control) const {
  for (const std::string& text : {control.label, control.name}) {
    const std::string_view own = words.meaning(text, "wheel_buttons");
    if (!own.empty()) return own == "new_game" ? "restart" : own;
    const std::string_view common = words.meaning(text, "buttons");
    if (!common.empty() && common != "agree") return common == "start" ? "spin" : common;
  }
  return {};
}

std::optional<std::int64_t> Survey::money_on(const Scene& scene) const {
  if (!purse) return std::nullopt;
  return purse->read(scene, [&](std::string_view label) { return words.has(label, "money"); });
}

Survey survey_of(const scene::Launch& launch, reading::Words words, const sim::Fields& hints) {
  Survey survey{std::move(words)};
  Surveyor surveyor(survey);
  const reading::WayIn found = reading::find_way_in(
      launch(1), hints, survey.words,
      [&](const Stage& stage) { return surveyor.finds_wheel(stage); },
      reading::StartButton::is_part_of_play);
  survey.way_in = found.way;
  Scene first = surveyor.first();
  if (!found.playing) {
    Stage stage = launch(1);
    try {
      for (const reading::Opening& opening : survey.way_in) opening.perform(stage);
    } catch (const Fault&) {
      // The check `starts` reports it.
    }
    first = stage.scene();
  }
  find_purse(survey, first, found.playing ? surveyor.finish_spin() : first);
  for (std::string& notice : reading::notices_on(first)) survey.usual_notices.insert(notice);
  if (!found.playing && (surveyor.has_seen_change() || !survey.purse)) {
    survey.obstacle =
        "No wheel was found that a button keeps turning. If a menu comes first, give the hint "
        "`start`.";
  }
  return survey;
}

}  // namespace grading::wheel
