#include "grading/assignments/wheel/assignment.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "embedded/wheel_rubric.hpp"
#include "embedded/wheel_starter.hpp"
#include "grading/assignments/wheel/checks.hpp"
#include "grading/assignments/wheel/reader/reader.hpp"
#include "grading/assignments/wheel/spins.hpp"
#include "grading/checks/wpf_course.hpp"
#include "sim/core/text.hpp"
#include "sim/games/wheel/wheel.hpp"

namespace grading::wheel {
namespace {

// A wheel that is "stopping", say, would be taken to be at rest, and to have paid nothing.
Judge by_phases(Judge judge) {
  return [judge = std::move(judge)](const Evidence& evidence, const sim::Settings& parameters) {
    for (const Run& run : Runs(evidence)) {
      const auto strange = std::ranges::find_if_not(
          run.seen(), [](const sim::Observation* seen) { return has_known_phase(*seen); });
      if (strange == run.seen().end()) continue;
      return not_exercised(
          fmt::format("The `phase` is {}, and should be idle, spinning, slowing or game_over.",
                      sim::excerpt((*strange)->fields.text("phase"))));
    }
    return judge(evidence, parameters);
  };
}

constexpr int most_dollars = 1'000'000;

sim::SettingSpec payout(std::size_t colour, std::string_view meaning) {
  return {required_colours[colour], handout_payouts[colour], -most_dollars, most_dollars, meaning};
}

std::vector<sim::SettingSpec> further_payouts() {
  std::vector<sim::SettingSpec> specs;
  for (const char* colour : {"yellow", "orange", "purple", "pink", "brown", "cyan", "black",
                             "white", "gold", "silver"}) {
    specs.push_back({colour, 0, -most_dollars, most_dollars,
                     "dollars for that colour, which the wheel must then have"});
  }
  return specs;
}

std::vector<Rule> rules() {
  return {
      behaviour({.id = "start-money",
                 .rule = "The player starts with ${money}.",
                 .parameters = {{"money", 1000, 1, most_dollars, "dollars at the start"}},
                 .scenario = look_at_the_start,
                 .judge = judge_start_money}),
      behaviour({.id = "spin",
                 .rule = "A button sets the wheel turning.",
                 .scenario = spin_and_stop,
                 .judge = by_phases(judge_spin)}),
      behaviour({.id = "stop",
                 .rule = "Another button brings the wheel to rest.",
                 .needs = {"spin"},
                 .scenario = spin_and_stop,
                 .judge = by_phases(judge_stop)}),
      behaviour({.id = "colours",
                 .rule = "The wheel has red, blue, green and grey, and may have more colours.",
                 .needs = {"spin"},
                 .scenario = land_on_every_colour,
                 .judge = by_phases(judge_colours)}),
      behaviour({.id = "payouts",
                 .rule = "A spin pays for the colour under the pointer, in dollars: red {red}, "
                         "blue {blue}, green {green}, grey {grey}.",
                 .needs = {"spin"},
                 .parameters = {payout(0, "dollars for red"), payout(1, "dollars for blue"),
                                payout(2, "dollars for green"), payout(3, "dollars for grey")},
                 .scenario = land_on_every_colour,
                 .judge = by_phases(judge_payouts)}),
      behaviour({.id = "pays-once",
                 .rule = "A spin pays once, however often Stop is pressed.",
                 .needs = {"stop"},
                 .scenario = press_stop_again,
                 .judge = by_phases(judge_pays_once)}),
      behaviour({.id = "game-over",
                 .rule = "The game says Game Over when the money is $0 or less, and not before.",
                 .needs = {"spin"},
                 .scenario = lose_everything,
                 .judge = by_phases(judge_game_over)}),
      behaviour({.id = "no-more-spins",
                 .rule = "The wheel cannot be spun once all the money is lost.",
                 .needs = {"spin"},
                 .scenario = lose_everything,
                 .judge = by_phases(judge_no_more_spins)}),
      behaviour({.id = "restart",
                 .rule = "Once all the money is lost, a button begins a new game.",
                 .needs = {"spin"},
                 .scenario = lose_everything,
                 .judge = by_phases(judge_restart)}),
      uses_wpf(),
      visual_studio_project(),
      manual("interface",
             "A Canvas shows the wheel, Buttons work it, a TextBlock shows the money, and the "
             "words Game Over appear."),
      manual("legend", "Text in the window gives the amount for each colour."),
      readme_doc(),
      sound_design(),
  };
}

}  // namespace

const Definition& definition() {
  static const Definition made{.game = &sim::wheel::info(),
                               .rubric = embedded::wheel_rubric,
                               .kit = Kit::csharp,
                               .starter = {"Game.cs", embedded::wheel_starter},
                               .frame_ms = 500,
                               .rules = rules(),
                               .reader = reader_spec(),
                               .further_parameters = {{"payouts", further_payouts()}}};
  return made;
}

}  // namespace grading::wheel
