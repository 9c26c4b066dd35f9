#include <fmt/core.h>

#include <map>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/choices.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"

namespace grading::sokoban {
namespace {

// One pair of keys on one screen of the menu.
struct Control {
  std::ptrdiff_t screen = 0;
  bool sideways = false;

  bool operator<(const Control& other) const {
    return std::pair(screen, sideways) < std::pair(other.screen, other.sideways);
  }
};

// What one more press of a control has been seen to do.
struct Effects {
  std::optional<Finding> changes_boxes;
  bool changes_layout = false;
};

std::map<Control, Effects> effects_of_controls(const std::vector<SeenChoice>& choices) {
  std::map<Control, Effects> all;
  for (const SeenChoice& after : choices) {
    const std::string& route = after.route;
    for (std::size_t i = 0; i < route.size(); ++i) {
      const auto before =
          std::ranges::find(choices, std::string(route).erase(i, 1), &SeenChoice::route);
      if (route[i] == '/' || before == choices.end()) continue;
      Effects& effects =
          all[{std::ranges::count(route.substr(0, i), '/'), route[i] == 'l' || route[i] == 'r'}];
      effects.changes_layout |= after.layout != before->layout;
      if (effects.changes_boxes || after.boxes == before->boxes || after.boxes == 0 ||
          before->boxes == 0)
        continue;
      effects.changes_boxes =
          passed(fmt::format("The menu changes the number of boxes, as from {} to {}.",
                             before->boxes, after.boxes),
                 after.sighting);
    }
  }
  return all;
}

// Whether some layout is offered with two numbers of boxes.
bool layout_has_two_counts(const std::vector<SeenChoice>& choices) {
  return std::ranges::any_of(choices, [&](const SeenChoice& one) {
    return std::ranges::any_of(choices, [&](const SeenChoice& other) {
      return one.layout == other.layout && one.boxes > other.boxes && other.boxes > 0;
    });
  });
}

Finding judge_box_count(const Evidence& evidence, const sim::Settings& parameters) {
  const std::vector<SeenChoice> choices = seen_choices(evidence);
  if (evidence.facts.flag("no_menu")) {
    return failed("No screen lets the player set the number of boxes, before play or after it.",
                  choices[0].sighting);
  }
  if (std::ranges::all_of(choices, [](const SeenChoice& choice) { return choice.boxes == 0; })) {
    return not_exercised("The boxes could not be counted.");
  }
  const std::map<Control, Effects> controls = effects_of_controls(choices);
  std::optional<Finding> by_other_keys;
  bool sideways_sets_something_else = false;
  for (const auto& [control, effects] : controls) {
    // More boxes may need other obstacles, but keys that are alone in changing them pick levels.
    const bool picks_levels =
        effects.changes_layout &&
        std::ranges::count(controls, true,
                           [](const auto& other) { return other.second.changes_layout; }) == 1 &&
        !layout_has_two_counts(choices);
    if (control.sideways && effects.changes_boxes && !picks_levels) return *effects.changes_boxes;
    if (effects.changes_boxes && !effects.changes_layout) by_other_keys = effects.changes_boxes;
    sideways_sets_something_else |= control.sideways && effects.changes_layout;
  }
  if (by_other_keys) {
    remark(*by_other_keys, parameters["strict_keys"] != 0,
           "The number of boxes is set with other keys than the handout's left and right.");
    return *by_other_keys;
  }
  const Sighting last = choices.back().sighting;
  if (!evidence.facts.flag("menu_complete") || !evidence.facts.flag("menu_found") ||
      std::ranges::count(choices, 0, &SeenChoice::boxes) > 0) {
    return for_review(
        "No way to change the number of boxes was found, but the menu was not seen in full.", last);
  }
  if (layout_has_two_counts(choices) && !sideways_sets_something_else) {
    return for_review(
        "The keys that change the number of boxes also change the layout; decide whether it can be "
        "set for each level.",
        last);
  }
  const bool varies =
      std::ranges::count(choices, choices[0].boxes, &SeenChoice::boxes) != std::ssize(choices);
  const std::string message =
      varies
          ? "The number of boxes is tied to the level; left and right must set it for each level."
          : fmt::format("Every choice in the menu has {}; left and right must change that.",
                        counted(choices[0].boxes, "box", "boxes"));
  return unless_rooms(failed(message, last), evidence);
}

}  // namespace

Rule box_count() {
  return {{"box-count",
           "Left and right in the menu change the number of boxes.",
           {"movement"},
           {strictness("strict_keys", "fail a menu that sets the boxes with other keys")},
           judge_box_count},
          investigating<record_choices>};
}

}  // namespace grading::sokoban
