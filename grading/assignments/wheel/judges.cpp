#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>

#include "grading/assignments/wheel/checks.hpp"
#include "grading/assignments/wheel/spins.hpp"
#include "grading/checks/chance.hpp"
#include "grading/checks/tally.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading::wheel {
namespace {

std::string dollars(std::int64_t amount) {
  return fmt::format("{}${}", amount < 0 ? "-" : "", std::abs(amount));
}

// The first that is seen within the time allowed for an answer.
const sim::Observation* answer_to(const Run& run, sim::Tick press, const Condition& wanted) {
  for (const sim::Observation* seen : run.seen_between(press, press + run.ticks_in(answer_ms))) {
    if (wanted(*seen)) return seen;
  }
  return nullptr;
}

bool lasts(const Run& run, sim::Tick from, int ms) {
  return run.ms(run.length() - from) >= ms;
}

// A press of Spin that did nothing, though the game had long been waiting for it.
bool is_ignored(const Run& run, sim::Tick press) {
  const sim::Tick since = press - run.ticks_in(pause_ms);
  const auto waits = [](const sim::Observation* seen) {
    return is_idle(*seen) && money_in(*seen).value_or(1) > 0;
  };
  return since >= 0 && lasts(run, press, answer_ms) && waits(&run.at(since)) &&
         std::ranges::all_of(run.seen_between(since, press + run.ticks_in(answer_ms)), waits);
}

bool looks_frozen(const Spin& spin) {
  const sim::Value* angle = spin.before->fields.find("angle");
  return angle && spin.rested &&
         std::ranges::all_of(spin.run->seen_between(spin.before->tick, spin.end), [&](auto* seen) {
           return seen->fields.find("angle") && *seen->fields.find("angle") == *angle;
         });
}

bool has_settled(const Spin& spin) {
  return spin.rested && spin.run->ms(spin.end - spin.rested->tick) >= answer_ms;
}

// A game may show $0 in place of a debt.
bool is_floored(const Spin& spin) {
  return money_in(spin.run->at(spin.end)) == 0;
}

std::optional<Finding> judge_ending(const Run& run, const sim::Observation& broke) {
  const sim::Observation* over = is_over(broke) ? &broke : answer_to(run, broke.tick, is_over);
  const std::string money = dollars(money_in(broke).value_or(0));
  const sim::Tick deadline = broke.tick + run.ticks_in(answer_ms);
  if (!over) {
    const auto restarts = presses_of(run, "restart");
    const auto cuts_in = [&](sim::Tick tick) { return tick >= broke.tick && tick < deadline; };
    if (deadline > run.length() || std::ranges::any_of(restarts, cuts_in)) return std::nullopt;
    return run.failed(fmt::format("The player has {}, but the game is not over.", money), deadline);
  }
  const auto prompts = [](const sim::Observation& seen) {
    const std::string message = sim::lower_case(seen.fields.text("message", "game over"));
    return message.find("game") != message.npos && message.find("over") != message.npos;
  };
  if (!prompts(*over) && !answer_to(run, over->tick, prompts)) {
    return run.for_review(fmt::format("The game is over, but its message is {}, not Game Over.",
                                      sim::excerpt(over->fields.text("message"))),
                          over->tick);
  }
  return run.passed(fmt::format("The game is over when the player has {}.", money), over->tick);
}

}  // namespace

Finding judge_start_money(const Runs& runs, const sim::Settings& parameters) {
  Tally tally;
  for (const Run& run : runs) {
    const auto& inputs = run.inputs().changes();
    const auto click =
        std::ranges::find_if(inputs, [](auto& one) { return one.input.has_event(); });
    const sim::Tick tick = click == inputs.end() ? run.length() : click->tick;
    const auto money = money_in(run.at(tick));
    if (!money) continue;
    const std::string start = "The player starts with " + dollars(*money);
    tally.add(with(*money == parameters["money"]
                       ? run.passed(start + '.', tick)
                       : run.failed(start + ", not " + dollars(parameters["money"]) + '.', tick),
                   "money", *money));
  }
  return tally.finding("There is no number in the field `money`.");
}

Finding judge_spin(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Run& run : runs) {
    for (const sim::Tick press : presses_of(run, "spin")) {
      if (!is_idle(run.at(press))) continue;
      if (const sim::Observation* turning = answer_to(run, press, is_turning)) {
        tally.add(run.passed("Spin sets the wheel turning.", turning->tick));
      } else if (is_ignored(run, press)) {
        tally.add(run.failed("Spin was pressed, and the wheel did not turn.", press));
      }
    }
  }
  const std::vector<Spin> spins = spins_of(runs);
  if (!spins.empty() && looks_frozen(spins[0])) {
    tally.add(spins[0].run->for_review("The `phase` is `spinning`, but the `angle` never changes.",
                                       spins[0].begun->tick));
  }
  return tally.finding("No button named `spin` was pressed while the `phase` was `idle`.");
}

Finding judge_stop(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  const std::vector<Spin> spins = spins_of(runs);
  const auto length_ms = [](const Spin& spin) {
    return spin.run->ms(spin.rested->tick - spin.begun->tick);
  };
  const auto is_stopped = [](const Spin& spin) {
    return !spin.stops.empty() && (!spin.rested || spin.stops[0] < spin.rested->tick);
  };
  const auto left_alone =
      std::ranges::find_if(spins, [&](const Spin& one) { return one.rested && !is_stopped(one); });
  for (const Spin& spin : spins) {
    const Run& run = *spin.run;
    if (!is_stopped(spin)) continue;
    const sim::Tick press = spin.stops[0];
    if (!spin.rested) {
      if (run.ms(spin.end - spin.stops.back()) < run_on_ms) continue;
      tally.add(run.failed(
          fmt::format("The wheel still turns {} s after Stop was pressed.", run_on_ms / 1000),
          press));
    } else if (left_alone != spins.end() && length_ms(spin) > length_ms(*left_alone) * 3 / 4 &&
               run.at(press + run.ticks_in(200)).fields.text("phase") ==
                   run.at(press).fields.text("phase")) {
      tally.add(
          run.for_review("The wheel stops by itself, and Stop seems not to hurry it.", press));
    } else {
      tally.add(with(run.passed("Stop brings the wheel to rest.", press), "run_on_ms",
                     run.ms(spin.rested->tick - press)));
    }
  }
  return tally.finding("No button named `stop` was pressed while the wheel turned.");
}

Finding judge_colours(const Runs& runs, const sim::Settings& /*parameters*/) {
  std::set<std::string, std::less<>> colours;
  for (const Run& run : runs) {
    for (const sim::Observation* seen : run.seen()) colours.insert(colour_in(*seen));
  }
  colours.erase("");
  if (colours.empty()) return not_exercised("There is no text in the field `colour`.");
  std::vector<std::string_view> missing;
  for (const std::string_view colour : required_colours) {
    if (!colours.contains(colour)) missing.push_back(colour);
  }
  const Run& run = runs.back();
  if (missing.empty()) {
    return with(run.passed("Red, blue, green and grey all come under the pointer.", 0), "colours",
                std::ssize(colours));
  }
  const auto spins = std::ranges::count_if(spins_of(runs), [](auto& spin) { return spin.rested; });
  const std::string lack =
      fmt::format("In {} spins the pointer was never on {}.", spins, sim::joined(missing, " or "));
  const auto odds = too_rare(0, spins, least_colour_chance, required_colours.size());
  if (!odds) return not_exercised(lack);
  if (colours.size() >= required_colours.size()) {
    return run.for_review(fmt::format("{} It was on {} colours, so one may just have another name.",
                                      lack, colours.size()),
                          0);
  }
  return with(run.failed(lack + ' ' + *odds, 0), "spins", spins);
}

Finding judge_payouts(const Runs& runs, const sim::Settings& parameters) {
  const sim::Fields amounts = parameters.values();
  std::set<std::string_view> unpaid;
  for (const sim::Field& amount : amounts) unpaid.insert(amount.name);
  Finding finding;
  for (const Spin& spin : spins_of(runs)) {
    const std::string colour = spin.colour();
    const auto payout = spin.payout();
    if (!payout || spin.stops.size() > 1 || !amounts.find(colour)) continue;
    const int due = parameters[colour];
    if (*payout == due) {
      unpaid.erase(colour);
      finding = spin.run->passed("Each colour pays its amount.", spin.rested->tick);
    } else if (has_settled(spin) && !(due < *payout && is_floored(spin))) {
      return with(spin.run->failed(fmt::format("The wheel stopped on {}, and the money changed by "
                                               "{}, not {}.",
                                               colour, dollars(*payout), dollars(due)),
                                   spin.rested->tick),
                  "payout", *payout);
    }
  }
  if (unpaid.empty()) return finding;
  return not_exercised(fmt::format("No spin was seen to pay for {}.",
                                   sim::joined({unpaid.begin(), unpaid.end()}, " or ")));
}

Finding judge_pays_once(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  const std::vector<Spin> spins = spins_of(runs);
  std::map<std::string, std::set<std::int64_t>> plain;
  for (const Spin& spin : spins) {
    if (spin.stops.size() > 1 || !has_settled(spin) || is_floored(spin)) continue;
    if (const auto payout = spin.payout()) plain[spin.colour()].insert(*payout);
  }
  for (const Spin& spin : spins) {
    const Run& run = *spin.run;
    const std::int64_t paid = spin.payout().value_or(0);
    if (spin.stops.size() < 2 || !has_settled(spin) || paid == 0) continue;
    const sim::Tick last = spin.stops.back();
    const bool was_paid = run.ms(last - spin.rested->tick) >= answer_ms &&
                          money_in(run.at(last)) != money_in(*spin.before);
    // Only the handout's colours have a fixed amount.
    const std::set<std::int64_t>& usual = plain[spin.colour()];
    const std::int64_t due = usual.size() == 1 ? *usual.begin() : 0;
    const bool is_multiple = due != 0 && paid % due == 0 && paid / due > 1 &&
                             std::ranges::count(required_colours, spin.colour()) > 0;
    if (was_paid && money_in(run.at(last)) != money_in(run.at(spin.end))) {
      tally.add(run.failed("Pressing Stop on a wheel at rest changed the money again.", last));
    } else if (is_multiple) {
      tally.add(run.failed(fmt::format("Stop was pressed more than once, and one spin paid {} "
                                       "in place of {}.",
                                       dollars(paid), dollars(due)),
                           spin.rested->tick));
    } else {
      tally.add(run.passed("A spin pays once, however often Stop is pressed.", last));
    }
  }
  return tally.finding("Stop was not pressed a second time after a spin that paid.");
}

Finding judge_game_over(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Run& run : runs) {
    const auto is_broke = [](const sim::Observation& seen) {
      return money_in(seen).value_or(1) <= 0 && !is_turning(seen);
    };
    for (std::size_t index = 1; index < run.seen().size(); ++index) {
      const sim::Observation& before = *run.seen()[index - 1];
      const sim::Observation& seen = *run.seen()[index];
      if (is_broke(before) || is_over(before) || !money_in(seen)) continue;
      if (is_broke(seen)) {
        tally.add(judge_ending(run, seen));
      } else if (is_over(seen) && !answer_to(run, seen.tick, is_broke) &&
                 lasts(run, seen.tick, answer_ms)) {
        const std::string early = fmt::format("The game is over while the player still has {}.",
                                              dollars(money_in(seen).value_or(0)));
        // The purse may have been filled already for the next game.
        tally.add(money_in(seen) == money_in(run.at(0)) ? run.for_review(early, seen.tick)
                                                        : run.failed(early, seen.tick));
      }
    }
  }
  return tally.finding("No game was played until all the money was lost.");
}

Finding judge_no_more_spins(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Run& run : runs) {
    for (const sim::Tick press : presses_of(run, "spin")) {
      if (!is_ruined(run.at(press)) || is_turning(run.at(press))) continue;
      const sim::Observation* turning = answer_to(run, press, is_turning);
      if (!turning) {
        tally.add(run.passed("The wheel cannot be spun once the money is lost.", press));
      } else if (money_in(*turning) == money_in(run.at(press))) {
        tally.add(run.failed("All the money is lost, but Spin still turns the wheel.", press));
      }
    }
    // A game may take its button away.
    for (const sim::Observation* seen : run.seen()) {
      if (is_over(*seen) && sim::find_button(run.at(0), "spin") &&
          !sim::find_button(*seen, "spin")) {
        tally.add(run.passed("The Spin button goes once the money is lost.", seen->tick));
      }
    }
  }
  return tally.finding("Spin was not pressed after all the money was lost.");
}

Finding judge_restart(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  for (const Run& run : runs) {
    const std::vector<sim::Tick> spins = presses_of(run, "spin");
    const auto purse = money_in(run.at(spins.empty() ? 0 : spins[0]));
    for (const sim::Tick press : presses_of(run, "restart")) {
      if (!is_ruined(run.at(press)) || !purse) continue;
      const sim::Observation* fresh = answer_to(run, press, [&](const sim::Observation& seen) {
        return !is_over(seen) && money_in(seen) == purse;
      });
      const auto dead = std::ranges::find_if(
          spins, [&](sim::Tick spin) { return spin > press && is_ignored(run, spin); });
      if (fresh && dead == spins.end()) {
        tally.add(run.passed("Restart begins a new game.", fresh->tick));
      } else if (fresh) {
        tally.add(run.failed("After Restart, Spin does not turn the wheel.", *dead));
      } else if (lasts(run, press, answer_ms)) {
        const sim::Observation& after = run.at(press + run.ticks_in(answer_ms));
        tally.add(run.failed(
            is_over(after) ? "After Restart, the game is still over."
                           : fmt::format("After Restart the player has {}, not {}.",
                                         dollars(money_in(after).value_or(0)), dollars(*purse)),
            press));
      }
    }
  }
  return tally.finding("No button named `restart` was pressed after all the money was lost.");
}

}  // namespace grading::wheel
