// Finds the button that restarts a game by pressing each while a card is up.

#include <algorithm>

#include "grading/assignments/pairs/table.hpp"
#include "grading/assignments/pairs/trial.hpp"
#include "grading/reading/labels.hpp"

namespace grading::pairs {
namespace {

using scene::Node;
using Clicks = std::vector<sim::Point>;

constexpr std::size_t most_things_tried = 10;
constexpr std::size_t most_choices_tried = 3;
constexpr int most_further_clicks = 2;

// A new game may show every face for a while first.
bool comes_to_be_dealt(Trial& trial, std::size_t cards) {
  const auto is_dealt = [&] { return trial.count_up() == 0; };
  return trial.wait_until(pause_ms, is_dealt) ||
         (trial.count_up() == cards && trial.wait_until(turn_back_ms, is_dealt));
}

// The clicks that lead from here to a game that can be played, with every card face down.
std::optional<Clicks> way_on(const Trial& from, const Survey& survey, int clicks_left) {
  Trial trial = from;
  const bool is_dealt = comes_to_be_dealt(trial, survey.board.size());
  if (is_dealt && trial.turn(1)) return Clicks();
  const bool is_elsewhere = is_dealt || trial.count_up() > survey.board.size() / 2;
  std::size_t tried = 0;
  for (const Node* button : buttons_on(from.scene(), survey)) {
    const bool is_new = !survey.usual_labels.contains(button->look->text);
    if (clicks_left == 0 || !button->is_enabled || !(is_new || is_elsewhere)) continue;
    if (++tried > most_choices_tried) break;
    try {
      Trial next = from;
      next.click(button->middle());
      next.pass(menu_ms);
      if (std::optional<Clicks> rest = way_on(next, survey, clicks_left - 1)) {
        rest->insert(rest->begin(), button->middle());
        return rest;
      }
    } catch (const Fault&) {
      // That was not the way.
    }
  }
  return std::nullopt;
}

// A picture or a text may take clicks too.
std::vector<const Node*> things_to_press(const scene::Scene& scene, const Survey& survey) {
  std::vector<const Node*> things = buttons_on(scene, survey);
  const std::size_t buttons = things.size();
  for (const Node& node : scene.nodes) {
    const bool is_small = 3 * node.height < scene.size.y;
    const bool may_be_pressed =
        node.look->role == scene::Look::Role::picture || node.look->role == scene::Look::Role::text;
    if (may_be_pressed && is_small && node.button == 0 && scene.has_in_sight(node) &&
        !survey.board.card_of(node)) {
      things.push_back(&node);
    }
  }
  std::stable_partition(things.begin() + static_cast<int>(buttons), things.end(),
                        [&](const Node* node) { return says_start(*node, survey.words); });
  return things;
}

// Other fonts than the student's may have pushed a button out of the window, and a text may name a
// key that restarts.
bool may_have_missed_one(const scene::Scene& scene, const Survey& survey) {
  return std::ranges::any_of(scene.nodes, [&](const Node& node) {
    if (survey.board.card_of(node)) return false;
    if (node.look->role == scene::Look::Role::button) return !scene.has_in_sight(node);
    return scene.shows(node) && purpose_of(*node.look, survey.words) == reading::Purpose::restart;
  });
}

}  // namespace

void find_restarter(const scene::Stage& dealt, Survey& survey) {
  Trial one_up(dealt, survey);
  if (!one_up.turn(0)) return;
  one_up.wait(pause_ms);
  if (one_up.count_up() == 0) return;
  const std::vector<const Node*> things = things_to_press(one_up.scene(), survey);
  std::optional<Restarter> half_working;
  for (std::size_t index = 0; index < std::min(things.size(), most_things_tried); ++index) {
    const Node& thing = *things[index];
    if (!thing.is_enabled) continue;
    Trial trial = one_up;
    try {
      trial.click(thing.middle());
      trial.pass(menu_ms);
      if (std::optional<Clicks> further = way_on(trial, survey, most_further_clicks)) {
        survey.restarter = {thing, std::move(*further)};
        return;
      }
      if (!half_working && comes_to_be_dealt(trial, survey.board.size())) half_working = {thing};
    } catch (const Fault& fault) {
      if (!half_working && fault.kind != Fault::Kind::exit) half_working = {thing};
    }
  }
  if (!survey.restarter) survey.restarter = half_working;
  survey.surely_lacks_restarter = !half_working && things.size() <= most_things_tried &&
                                  !may_have_missed_one(one_up.scene(), survey);
}

}  // namespace grading::pairs
