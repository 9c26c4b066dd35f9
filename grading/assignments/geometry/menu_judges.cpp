// The judges of the start menu, and of the ways back to it.

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "grading/assignments/geometry/judges.hpp"
#include "grading/checks/tally.hpp"
#include "sim/core/buttons.hpp"
#include "sim/core/text.hpp"

namespace grading::geometry {
namespace {

using Outcome = Finding::Outcome;
using sim::Status;

bool is_menu(const sim::Observation* seen) {
  return seen->fields.text("scene") == "menu";
}

bool was_launched(const Run& run) {
  return run.last_marked(launch_mark) != nullptr;
}

std::vector<Tick> clicks_on(const Run& run, std::string_view button) {
  std::vector<Tick> ticks = presses_of(run, button);
  std::erase_if(ticks, [&](Tick tick) { return !is_menu(&run.at(tick)); });
  return ticks;
}

bool stays_at_menu(const Run& run, Tick click) {
  return run.length() >= click + run.ticks_in(loading_ms) &&
         std::ranges::all_of(run.seen_between(click, run.length()), is_menu);
}

// Only where every button is known can it not be one that goes by another name.
std::optional<Finding> find_missing(const Run& run, std::string_view button) {
  const sim::Observation& last = run.last();
  const std::vector<const sim::Entity*> buttons = last.all("button");
  const auto is_known = [](const sim::Entity* one) {
    return sim::index_of({"part1", "part2", "quit"}, one->attributes.text("name")).has_value();
  };
  if (!is_menu(&last) || run.ms(run.length()) < loading_ms || buttons.empty() ||
      sim::find_button(last, button) || !std::ranges::all_of(buttons, is_known)) {
    return std::nullopt;
  }
  return run.failed(fmt::format("The menu has no `{}` button.", button), last.tick);
}

// Of the clicks before any round, or else of those after one.
Finding judge_part_button(const Runs& runs, const Rounds& rounds, int part, bool is_return) {
  const std::string button = fmt::format("part{}", part);
  Tally tally;
  for (const Run& run : runs) {
    if (!is_return) tally.add(find_missing(run, button));
    for (const Tick click : clicks_on(run, button)) {
      const auto is_earlier = [&](const Round& one) { return one.run == &run && one.end <= click; };
      if (is_return && std::ranges::none_of(rounds, is_earlier)) continue;
      const auto next = std::ranges::find_if(
          rounds, [&](const Round& one) { return one.run == &run && one.views[0].tick > click; });
      if (next != rounds.end() && next->views[0].tick <= click + run.ticks_in(loading_ms)) {
        tally.add(next->part == part ? run.passed("", click)
                                     : run.failed(fmt::format("The Part {} button starts Part {}.",
                                                              part, next->part),
                                                  click));
      } else if (stays_at_menu(run, click) &&
                 is_return == std::ranges::any_of(rounds, is_earlier)) {
        tally.add(run.failed(fmt::format("The Part {} button does nothing{}.", part,
                                         is_return ? " after a round has been played" : ""),
                             click));
      }
    }
  }
  return tally.finding(
      fmt::format("A `button` named `{}` was not seen to start its part from the `scene` "
                  "`menu`.",
                  button));
}

// Whether a round is as good as the first of its part was.
std::optional<Finding> judge_replay(const Round& first, const Round& again) {
  const Run& run = *again.run;
  const View& start = again.at(again.after(again.views[0].tick, rest_ms));
  const int count = start.collected();
  if (count > first.views[0].collected() && again.lost_by(start.tick) == 0) {
    return run.failed(fmt::format("Part {} starts again with a count of {}.", again.part, count),
                      start.tick);
  }
  if (start.pickups.empty() && !first.views[0].pickups.empty()) {
    return run.failed(fmt::format("Part {} starts again with no pickups.", again.part), start.tick);
  }
  if (!again.is_still(again.views[0].tick, again.play_end)) return run.passed("", start.tick);
  const auto is_ignored = [&](const Hold& hold) {
    return (hold.keys & (key::right | key::d)) != 0 && again.is_listening(hold.from) &&
           hold.to >= again.after(hold.from, sure_ms);
  };
  if (first.is_still(first.views[0].tick, first.play_end)) return run.passed("", start.tick);
  if (std::ranges::count_if(again.holds, is_ignored) < 2 ||
      judge_turn({first}, false).outcome != Outcome::pass) {
    return std::nullopt;
  }
  return run.failed(fmt::format("When Part {} starts again, the player cannot move.", again.part),
                    again.play_end);
}

std::string ending_of(const Round& round) {
  return fmt::format("Part {} is {}", round.part, to_text(round.outcome));
}

// Every ending must keep the rule, and endings of two kinds have to be seen.
template <class JudgeEnding>
Finding judge_endings(const Rounds& rounds, std::string missed, JudgeEnding judge_ending) {
  Tally tally;
  std::set<Status> kinds;
  for (const Round& round : rounds) {
    if (round.outcome == Status::playing) continue;
    const std::optional<Finding> finding = judge_ending(round);
    if (!finding) continue;
    kinds.insert(round.outcome);
    if (finding->outcome != Outcome::pass || kinds.size() > 1) tally.add(finding);
  }
  return tally.finding(unseen(rounds, std::move(missed)));
}

bool never_reaches_menu(const Round& round) {
  return round.is_replaced ||
         (!round.reaches_menu && round.end >= round.after(round.play_end, longest_ending_ms) &&
          sim::index_of({"message", "play", "exited"}, round.ending.back().scene));
}

}  // namespace

Finding judge_menu(const Runs& runs) {
  const Rounds rounds = rounds_of(runs);
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    const Tick tick = round.views[0].tick;
    if (!was_launched(run) || is_menu(run.seen()[0]) ||
        std::ranges::any_of(run.seen_between(0, tick), is_menu)) {
      continue;
    }
    return run.failed(fmt::format("The game begins in Part {}, not in a menu.", round.part), tick);
  }
  return both(judge_part_button(runs, rounds, 1, false), judge_part_button(runs, rounds, 2, false),
              "The game begins in a menu, whose buttons start Part 1 and Part 2.");
}

Finding judge_quit_button(const Runs& runs) {
  Tally tally;
  for (const Run& run : runs) {
    tally.add(find_missing(run, "quit"));
    const sim::Fields& last = run.last().fields;
    for (const Tick click : clicks_on(run, "quit")) {
      if (last.text("scene") == "exited") {
        tally.add(run.passed("The Quit button ends the program.", click));
      } else if (was_launched(run) && stays_at_menu(run, click)) {
        const std::string message = "The Quit button does not end the program.";
        tally.add(run.last().status == Status::quit
                      ? run.for_review(message + " It only sets the status.", click)
                      : run.failed(message, click));
      }
    }
  }
  return tally.finding("A `button` named `quit` was not seen to lead to the `scene` `exited`.");
}

Finding judge_restart(const Runs& runs) {
  const Rounds rounds = rounds_of(runs);
  const auto judge_part = [&](int part) {
    Tally tally;
    const Round* first = nullptr;
    for (const Round& round : rounds) {
      if (round.part != part) continue;
      if (!first || first->run != round.run) {
        first = &round;
      } else if (round.is_fresh) {
        tally.add(judge_replay(*first, round));
      }
    }
    const Finding button = judge_part_button(runs, rounds, part, true);
    return button.outcome == Outcome::fail
               ? button
               : tally.finding(
                     fmt::format("Part {} was not seen to be played twice from the menu.", part));
  };
  return both(judge_part(1), judge_part(2), "Either part can be played afresh from the menu.");
}

Finding judge_quit_keys(const Rounds& rounds, bool is_strict) {
  const auto judge_part = [&](int part) {
    std::vector<Trial> trials;
    // A part that never leads back at all has a rule of its own.
    const bool can_lead_back = std::ranges::any_of(
        rounds, [&](const Round& round) { return round.part == part && round.reaches_menu; });
    for (const Round& round : rounds) {
      if (round.part != part) continue;
      const Run& run = *round.run;
      if (round.quit_key != 0) {
        trials.push_back(
            {&round, round.quit_key, round.play_end,
             can_lead_back && never_reaches_menu(round)
                 ? run.failed(fmt::format("Quitting Part {} does not lead back to the menu.", part),
                              round.play_end)
                 : run.passed("", round.play_end)});
      }
      for (const Hold& hold : round.holds) {
        const Tick later = round.after(hold.from, reaction_ms);
        if ((hold.keys == key::q || hold.keys == key::escape) && round.is_listening(hold.from) &&
            round.lasts_to(later) && round.at(later).message() == round.at(hold.from).message()) {
          trials.push_back({&round, hold.keys, hold.from});
        }
      }
    }
    return judge_control(trials, {key::q, key::escape, part == 1 ? "quit Part 1" : "quit Part 2"},
                         is_strict);
  };
  return both(judge_part(1), judge_part(2), "Either part can be quit from the keyboard.");
}

Finding judge_back_to_menu(const Rounds& rounds) {
  return judge_endings(
      rounds, "Rounds were not seen to end in two ways, and wait for the `scene` `menu`.",
      [](const Round& round) -> std::optional<Finding> {
        const Run& run = *round.run;
        if (round.reaches_menu) return run.passed("Each ending leads back to the menu.", round.end);
        if (!never_reaches_menu(round)) return std::nullopt;
        return run.failed(fmt::format("When {}, the menu does not come back.", ending_of(round)),
                          round.play_end);
      });
}

Finding judge_end_message(const Rounds& rounds) {
  return judge_endings(
      rounds, "Rounds were not seen to end in two ways, with the field `message`.",
      [](const Round& round) -> std::optional<Finding> {
        const Run& run = *round.run;
        if (const View* view = round.first_message()) {
          return run.passed("Each ending shows a message.", view->tick);
        }
        // Part 1's win has a rule of its own.
        if ((round.part == 1 && round.outcome == Status::won) || !round.was_seen_out() ||
            !run.at(round.play_end).fields.find("message")) {
          return std::nullopt;
        }
        return run.failed(fmt::format("When {}, no message shows.", ending_of(round)),
                          round.play_end);
      });
}

Finding judge_delay(const Rounds& rounds, int least_ms, int most_ms) {
  return judge_endings(
      rounds, "Rounds were not seen to end in two ways, and lead to the menu.",
      [&](const Round& round) -> std::optional<Finding> {
        if (!round.reaches_menu) return std::nullopt;
        const std::int64_t ms = round.run->ms(round.end - round.play_end);
        const std::string message =
            fmt::format("When {}, the menu comes after {} ms", ending_of(round), ms);
        return with(ms >= least_ms && ms <= most_ms
                        ? round.run->passed(message + '.', round.play_end)
                        : round.run->failed(fmt::format("{}; it should take from {} to {}.",
                                                        message, least_ms, most_ms),
                                            round.play_end),
                    "ms", ms);
      });
}

Finding judge_dim(const Rounds& rounds) {
  return judge_endings(
      rounds, "Rounds were not seen to end in two ways, with the fields `message` and `dimmed`.",
      [](const Round& round) -> std::optional<Finding> {
        const View* view = round.first_message();
        if (!view || !std::get_if<bool>(view->seen->fields.find("dimmed"))) return std::nullopt;
        const auto is_dim = [](const View& one) { return one.seen->fields.flag("dimmed"); };
        if (std::ranges::any_of(round.ending, is_dim)) {
          return round.run->passed("The screen is dimmed behind each message.", view->tick);
        }
        if (!round.was_seen_out()) return std::nullopt;
        return round.run->failed(
            fmt::format("When {}, the screen is not dimmed.", ending_of(round)), view->tick);
      });
}

}  // namespace grading::geometry
