#include <fmt/core.h>

#include "grading/assignments/sokoban/checks/checks.hpp"
#include "grading/assignments/sokoban/checks/choices.hpp"
#include "grading/assignments/sokoban/checks/winning.hpp"

namespace grading::sokoban {
namespace {

// One choice for each layout.
std::vector<SeenChoice> distinct_layouts(const std::vector<SeenChoice>& choices) {
  std::vector<SeenChoice> distinct;
  for (const SeenChoice& choice : choices) {
    if (std::ranges::count(distinct, choice.layout, &SeenChoice::layout) == 0)
      distinct.push_back(choice);
  }
  return distinct;
}

Finding judge_level_select(const Evidence& evidence, const sim::Settings& parameters) {
  const std::vector<SeenChoice> all = seen_choices(evidence);
  if (all.empty()) return not_exercised("No level was started.");
  if (evidence.facts.flag("no_menu") && parameters["levels"] > 1)
    return failed("No screen lets the player pick a level, before play or after it.",
                  all[0].sighting);
  std::vector<SeenChoice> by_up_and_down = all;
  std::erase_if(by_up_and_down, [](const SeenChoice& choice) {
    return choice.route.find_first_of("lr") != std::string::npos;
  });
  const std::vector<SeenChoice> usual = distinct_layouts(by_up_and_down);
  const std::size_t wanted = parameters["levels"];
  const std::vector<SeenChoice> layouts = usual.size() >= wanted ? usual : distinct_layouts(all);
  const std::string offered = counted(std::ssize(layouts), "layout", "different layouts");

  Finding finding;
  if (layouts.size() >= wanted) {
    finding = passed(fmt::format("The menu offers {}.", offered), layouts.back().sighting);
    if (usual.size() < wanted) {
      remark(finding, parameters["strict_keys"] != 0,
             "Levels are picked with left and right, where the handout has up and down.");
    }
    const std::string_view start_key = evidence.facts.text("start_key", "boot");
    if (start_key != "boot") {
      remark(finding, parameters["strict_start"] != 0,
             fmt::format("The level is started with {}, where the handout has BOOT.", start_key));
    }
  } else if (!evidence.facts.flag("menu_complete") ||
             (layouts.size() == 1 && by_up_and_down.size() < wanted)) {
    // Further levels may open only once the first is won.
    finding = for_review(
        fmt::format("Only {} could be reached from the menu; see whether there are more.", offered),
        all.back().sighting);
  } else {
    finding = failed(fmt::format("The menu offers {}; at least {} are needed.", offered, wanted),
                     by_up_and_down.back().sighting);
  }
  finding.measured.set("layouts", std::ssize(layouts));
  return unless_rooms(finding, evidence);
}

}  // namespace

Rule level_select() {
  return {{"level-select",
           "Up and down pick one of at least {levels} levels with different obstacles, and BOOT "
           "starts it.",
           {"movement"},
           {{"levels", 3, 1, 20, "the fewest layouts that pass"},
            strictness("strict_keys", "fail a menu that picks levels with other keys"),
            strictness("strict_start", "fail a menu that starts the level with another button")},
           judge_level_select},
          investigating<record_choices>};
}

}  // namespace grading::sokoban
