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
const sim::Observation* answer_to(const Run& run, sim::Tick press, const Condition& wanted,
                                  int ms = answer_ms) {
  for (const sim::Observation* seen : run.seen_between(press, press + run.ticks_in(ms))) {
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

// The next press of a button that may change the money, or else the end of the run.
sim::Tick next_move(const Run& run, sim::Tick from) {
  sim::Tick next = run.length();
  for (const std::string_view button : {"spin", "restart"}) {
    for (const sim::Tick press : presses_of(run, button)) {
      if (press >= from) next = std::min(next, press);
    }
  }
  return next;
}

Finding judge_prompt(const Run& run, const sim::Observation& over, std::int64_t money) {
  const auto prompts = [](const sim::Observation& seen) {
    const std::string message = sim::lower_case(seen.fields.text("message", "game over"));
    return is_over(seen) && message.find("game") != message.npos &&
           message.find("over") != message.npos;
  };
  if (!prompts(over) && !answer_to(run, over.tick, prompts, pause_ms)) {
    return run.for_review(fmt::format("The game is over, but its message is {}, not Game Over.",
                                      sim::excerpt(over.fields.text("message"))),
                          over.tick);
  }
  return run.passed(fmt::format("The game is over when the player has {}.", dollars(money)),
                    over.tick);
}

std::optional<Finding> judge_ending(const Run& run, const sim::Observation& broke) {
  const std::int64_t money = money_in(broke).value_or(0);
  const sim::Tick move = next_move(run, broke.tick);
  const sim::Tick deadline = std::min(move, broke.tick + run.ticks_in(pause_ms));
  for (const sim::Observation* seen : run.seen_between(broke.tick - 1, deadline)) {
    if (is_over(*seen)) return judge_prompt(run, *seen, money);
  }
  if (run.ms(deadline - broke.tick) < answer_ms) return std::nullopt;
  const std::string message =
      fmt::format("The player has {}, but the game is not over.", dollars(money));
  if (answer_to(run, move, is_over) && !answer_to(run, move, is_turning)) {
    return run.for_review(message + " It ends only at the next click.", move);
  }
  return run.failed(message, deadline);
}

// The window may show the last sum only once its Game Over is answered, or never.
std::optional<Finding> judge_ending_with_money(const Run& run, const sim::Observation& over,
                                               const std::vector<Spin>& spins) {
  if (!lasts(run, over.tick, answer_ms)) return std::nullopt;
  const sim::Observation* last = &over;
  for (const sim::Observation* seen : run.seen_between(over.tick, run.length())) {
    if (!is_over(*seen)) break;
    if (money_in(*seen).value_or(1) <= 0) return judge_prompt(run, over, *money_in(*seen));
    last = seen;
  }
  const auto fatal = std::find_if(spins.rbegin(), spins.rend(), [&](const Spin& spin) {
    return spin.run == &run && spin.begun->tick <= over.tick;
  });
  if (fatal == spins.rend() || !money_in(*fatal->before)) return std::nullopt;
  const std::int64_t had = money_in(*fatal->before).value_or(0);
  const auto has = money_in(*last);
  // The purse may also have been filled already for the next game.
  if (has && has != had && has != money_in(run.at(0))) {
    return run.failed(fmt::format("The game is over while the player still has {}.", dollars(*has)),
                      over.tick);
  }
  for (const Spin& spin : spins) {
    const bool is_alike = !spin.colour().empty() && spin.colour() == fatal->colour();
    if (is_alike && spin.payout() && had + *spin.payout() <= 0) {
      return judge_prompt(run, over, had + *spin.payout());
    }
  }
  return run.for_review("The game is over, but it was not seen that the money was gone.",
                        over.tick);
}

// A game that lets the player go on at $0 is tried in debt, unless it never shows one.
Condition loss_in(const Runs& runs) {
  for (const Run& run : runs) {
    if (std::ranges::any_of(run.seen(), [](auto* seen) { return is_ruined(*seen); })) {
      return is_ruined;
    }
  }
  const bool had_any = money_in(runs.front().at(0)) > 0;
  return [had_any](const sim::Observation& seen) { return had_any && money_in(seen) == 0; };
}

std::optional<Finding> judge_restart_press(const Run& run, sim::Tick press, bool says_restart) {
  const std::vector<sim::Tick> spins = presses_of(run, "spin");
  const auto purse = money_in(run.at(spins.empty() ? 0 : spins[0]));
  if (!purse) return std::nullopt;
  const auto is_fresh = [&](const sim::Observation& seen) {
    return !is_over(seen) && (money_in(seen) == purse ||
                              money_in(seen) == run.game().setup(1).settings["start_money"]);
  };
  if (const sim::Observation* fresh = answer_to(run, press, is_fresh)) {
    for (const sim::Tick spin : spins) {
      if (spin <= press || !is_ignored(run, spin)) continue;
      return run.failed("After Restart, Spin does not turn the wheel.", spin);
    }
    Finding finding = run.passed("Restart begins a new game.", fresh->tick);
    if (!says_restart) finding.notes.emplace_back("The button that does so does not say Restart.");
    return finding;
  }
  if (!says_restart || !lasts(run, press, answer_ms)) return std::nullopt;
  const sim::Observation& after = run.at(press + run.ticks_in(answer_ms));
  if (!money_in(after)) return run.for_review("After Restart, no money is shown.", press);
  return run.failed(is_over(after) && money_in(after) > 0
                        ? "After Restart, the game is still over."
                        : fmt::format("After Restart the money shown is {}, not {}.",
                                      dollars(*money_in(after)), dollars(*purse)),
                    press);
}

// A new game may look fresh, and still count from the old purse or pay twice. That shows in its
// first spin, beside what the same colour paid in a first game.
std::optional<Finding> judge_leftovers(const Runs& runs) {
  const std::vector<Spin> spins = spins_of(runs);
  const auto paid_by = [](const Spin& spin) {
    return has_settled(spin) && spin.stops.size() <= 1 && !spin.colour().empty() ? spin.payout()
                                                                                 : std::nullopt;
  };
  std::map<std::string, std::set<std::int64_t>> usual;
  for (const Spin& spin : spins) {
    if (spin.is_in_later_game || !paid_by(spin) || is_floored(spin)) continue;
    usual[spin.colour()].insert(*paid_by(spin));
  }
  for (std::size_t index = 1; index < spins.size(); ++index) {
    const Spin& last = spins[index - 1];
    const Spin& spin = spins[index];
    const std::set<std::int64_t>& dues = usual[spin.colour()];
    if (last.run != spin.run || !last.rested || !paid_by(spin) || dues.size() != 1) continue;
    const Run& run = *spin.run;
    const auto between = run.seen_between(last.begun->tick, spin.before->tick);
    const auto lost = std::ranges::find_if(
        between, [](auto* seen) { return is_over(*seen) && money_in(*seen).value_or(1) <= 0; });
    const std::int64_t due = *dues.begin();
    const std::int64_t purse = money_in(*spin.before).value_or(0);
    const std::int64_t has = purse + *paid_by(spin);
    if (lost == between.end() || has == purse + due) continue;
    const std::int64_t from_old = money_in(**lost).value_or(0) + due;
    if (has != from_old && has != std::max<std::int64_t>(from_old, 0) && has != purse + 2 * due) {
      continue;
    }
    return resting_on(
        the_pointer,
        run.failed(fmt::format("Something is left over from the game before Restart. "
                               "With {} shown, a spin on {} left {}, not {}.",
                               dollars(purse), spin.colour(), dollars(has), dollars(purse + due)),
                   spin.rested->tick));
  }
  return std::nullopt;
}

std::vector<std::string_view> missing_from(const std::set<std::string, std::less<>>& colours) {
  std::vector<std::string_view> missing;
  for (const std::string_view colour : required_colours) {
    if (!colours.contains(colour)) missing.push_back(colour);
  }
  return missing;
}

Finding judge_listed_colours(const Run& run, const sim::Observation& seen) {
  const std::vector<std::string_view> missing = missing_from(colours_in(seen));
  if (missing.empty()) return run.passed("The wheel has red, blue, green and grey.", seen.tick);
  Finding finding =
      run.failed(fmt::format("The wheel has {}, and no {}.", seen.fields.text("colours"),
                             sim::joined(missing, " or ")),
                 seen.tick);
  finding.rests_on.assign(missing.begin(), missing.end());
  return finding;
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
  std::optional<Finding> unhurried;
  for (const Spin& spin : spins) {
    const Run& run = *spin.run;
    const auto has_no_stop = [](auto* seen) { return lacks_buttons(*seen, {"stop", "other"}); };
    if (lasts(run, spin.begun->tick, answer_ms) && std::ranges::all_of(run.seen(), has_no_stop)) {
      tally.add(
          run.failed("The window has no button that could stop the wheel.", spin.begun->tick));
    }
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
      unhurried =
          run.for_review("The wheel stops by itself, and Stop seems not to hurry it.", press);
    } else {
      tally.add(with(run.passed("Stop brings the wheel to rest.", press), "run_on_ms",
                     run.ms(spin.rested->tick - press)));
    }
  }
  if (!tally.has_only_passes()) tally.add(unhurried);
  return tally.finding("No button named `stop` was pressed while the wheel turned.");
}

Finding judge_colours(const Runs& runs, const sim::Settings& /*parameters*/) {
  for (const Spin& spin : spins_of(runs)) {
    if (!colours_in(*spin.before).empty()) return judge_listed_colours(*spin.run, *spin.before);
  }
  std::set<std::string, std::less<>> colours;
  for (const Run& run : runs) {
    for (const sim::Observation* seen : run.seen()) colours.insert(colour_in(*seen));
  }
  colours.erase("");
  if (colours.empty()) return not_exercised("There is no text in the field `colour`.");
  const std::vector<std::string_view> missing = missing_from(colours);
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

// A wrong amount in a later game is for the check of Restart.
Finding judge_payouts(const Runs& runs, const sim::Settings& parameters) {
  const sim::Fields amounts = parameters.values();
  std::set<std::string_view> unpaid;
  for (const sim::Field& amount : amounts) unpaid.insert(amount.name);
  Finding finding;
  std::vector<Finding> misses;
  std::string missed;
  for (const Spin& spin : spins_of(runs)) {
    const std::string colour = spin.colour();
    const auto payout = spin.payout();
    if (!payout || spin.stops.size() > 1 || !amounts.find(colour)) continue;
    const int due = parameters[colour];
    const bool may_hide_debt =
        *money_in(*spin.before) + due <= 0 &&
        (is_floored(spin) || money_in(spin.run->at(spin.end)) == money_in(spin.run->at(0)));
    if (*payout == due) {
      unpaid.erase(colour);
      finding = spin.run->passed("Each colour pays its amount.", spin.rested->tick);
    } else if (has_settled(spin) && !may_hide_debt && !spin.is_in_later_game) {
      missed = colour;
      misses.push_back(spin.run->failed(
          fmt::format("The wheel stopped on {}, and the money changed by {}, not {}.", colour,
                      dollars(*payout), dollars(due)),
          spin.rested->tick));
      misses.back().measured.set("payout", *payout);
      misses.back().rests_on = {std::string(the_pointer), colour};
    }
  }
  if (misses.size() == 1 && !unpaid.contains(missed)) {
    misses[0].outcome = Finding::Outcome::review;
    misses[0].message += " Every other spin paid its amount.";
  }
  if (!misses.empty()) return misses[0];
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
  bool has_paid = false;
  for (const Spin& spin : spins) {
    const Run& run = *spin.run;
    const std::int64_t paid = spin.payout().value_or(0);
    const bool was_paid_before = std::exchange(has_paid, paid != 0);
    if (!has_settled(spin) || paid == 0) continue;
    if (!spin.follows_spin && was_paid_before) {
      tally.add(run.failed("Pressing Stop on a wheel at rest turned it, and it paid again.",
                           spin.begun->tick));
    }
    if (spin.stops.size() == 1 && lacks_buttons(run.at(spin.end), {"stop"}) &&
        lacks_buttons(run.at(spin.stops[0] + run.ticks_in(100)), {"stop"})) {
      tally.add(run.passed("The Stop button goes once it has been pressed.", spin.stops[0]));
    }
    if (spin.stops.size() < 2) continue;
    const sim::Tick last = spin.stops.back();
    const bool was_paid = run.ms(last - spin.rested->tick) >= answer_ms &&
                          money_in(run.at(last)) != money_in(*spin.before);
    // Only the handout's colours have a fixed amount.
    const std::set<std::int64_t>& usual = plain[spin.colour()];
    const std::int64_t due = usual.size() == 1 ? *usual.begin() : 0;
    const bool is_multiple = due != 0 && paid % due == 0 && paid / due > 1 &&
                             paid / due <= std::ssize(spin.stops) &&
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
  const std::vector<Spin> spins = spins_of(runs);
  const auto is_broke = [](const sim::Observation& seen) {
    return money_in(seen).value_or(1) <= 0 && !is_turning(seen);
  };
  for (const Run& run : runs) {
    for (std::size_t index = 1; index < run.seen().size(); ++index) {
      const sim::Observation& before = *run.seen()[index - 1];
      const sim::Observation& seen = *run.seen()[index];
      if (is_broke(before) || is_over(before)) continue;
      if (is_broke(seen)) {
        tally.add(judge_ending(run, seen));
      } else if (is_over(seen)) {
        tally.add(judge_ending_with_money(run, seen, spins));
      }
    }
  }
  return tally.finding("No game was played until all the money was lost.");
}

Finding judge_no_more_spins(const Runs& runs, const sim::Settings& /*parameters*/) {
  Tally tally;
  const Condition is_lost = loss_in(runs);
  for (const Run& run : runs) {
    for (const sim::Tick press : presses_of(run, "spin")) {
      if (!is_lost(run.at(press)) || is_turning(run.at(press))) continue;
      const sim::Observation* turning = answer_to(run, press, is_turning);
      if (!turning) {
        tally.add(run.passed("The wheel cannot be spun once the money is lost.", press));
      } else if (money_in(*turning) == money_in(run.at(press)) &&
                 money_in(*turning) != money_in(run.at(0))) {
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
  const Condition is_lost = loss_in(runs);
  std::optional<Finding> absence;
  for (const Run& run : runs) {
    for (const std::string_view button : {"restart", "ok", "other", "spin"}) {
      for (const sim::Tick press : presses_of(run, button)) {
        if (is_lost(run.at(press))) tally.add(judge_restart_press(run, press, button == "restart"));
      }
    }
    const sim::Tick since = run.length() - run.ticks_in(answer_ms);
    if (is_lost(run.at(since)) && is_lost(run.last()) && !is_turning(run.last()) &&
        lacks_buttons(run.last(), {"restart", "ok", "other"}) &&
        run.last_marked(looked_for_restart)) {
      absence = run.failed(
          "All the money is lost, and the window has no button that could restart "
          "the game.",
          run.length());
      // That the program has closed since is no reason for doubt.
      absence->span = {
          0, (*std::ranges::find_if(run.seen(), [&](auto* seen) { return is_lost(*seen); }))->tick};
    }
  }
  if (!tally.has_only_passes()) tally.add(absence);
  tally.add(judge_leftovers(runs));
  return tally.finding("No button named `restart` was pressed after all the money was lost.");
}

}  // namespace grading::wheel
