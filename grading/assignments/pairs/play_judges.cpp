// The judges of what clicks on cards do.

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/pairs/judges.hpp"
#include "grading/checks/tally.hpp"

namespace grading::pairs {
namespace {

// The first table after `from`, up to and with `to`, of which it is true.
template <class Predicate>
const Table* first_table(const Round& round, sim::Tick from, sim::Tick to, Predicate wanted) {
  for (std::size_t index = round.index_at(from) + 1;
       index < round.tables.size() && round.tables[index].tick <= to; ++index) {
    if (wanted(round.tables[index])) return &round.tables[index];
  }
  return nullptr;
}

bool is_clicked(const Round& round, int card, sim::Tick from, sim::Tick to) {
  for (const Click* click = round.click_from(from); click && click->tick < to;
       click = round.click_from(click->tick + 1)) {
    if (click->card == card) return true;
  }
  return false;
}

// A click that should have turned its card, and what it did. Nothing if it may have come too soon.
std::optional<Finding> judge_click(const Round& round, const Click& click) {
  const Run& run = *round.run;
  const Table& before = round.at(click.tick);
  if (before.is_up(click.card) || before.loose.size() > 1 || before.won) return std::nullopt;
  const sim::Tick deadline = click.tick + run.ticks_in(flip_ms);
  const sim::Tick until = std::min(click.until, deadline);
  const Table* stray = first_table(round, click.tick, until, [&](const Table& table) {
    return std::ranges::any_of(table.turned_since(before), [&](int card) {
      return !is_clicked(round, card, click.tick - run.ticks_in(pause_ms), until);
    });
  });
  if (stray) return run.failed("A click on one card turned another.", stray->tick);
  const auto shows_it = [&](const Table& table) { return table.is_up(click.card); };
  if (const Table* shown = first_table(round, click.tick, deadline, shows_it)) {
    if (before.loose.empty()) return std::nullopt;
    return run.passed("A click turns a card, and the next one turns a second.", shown->tick);
  }
  if (click.until < deadline) return std::nullopt;
  if (!before.loose.empty() && !round.at(deadline).is_up(before.loose[0])) {
    return run.failed("The second card is never shown: both are turned back at once.", click.tick);
  }
  const bool awaits_start = !round.follows_play && round.tables.size() == 1 && !round.is_last;
  if (awaits_start || round.ms(click.tick - before.tick) < pause_ms) return std::nullopt;
  return run.failed("A click on a face-down card did not turn it.", click.tick);
}

// A first card that goes back though nothing has been clicked.
const Table* dropped_card(const Round& round) {
  for (std::size_t index = 2; index < round.tables.size(); ++index) {
    const Table& alone = round.tables[index - 1];
    const Table& after = round.tables[index];
    if (!round.tables[index - 2].loose.empty() || alone.loose.size() != 1) continue;
    const Click* next = round.click_from(alone.tick);
    if (!after.is_up(alone.loose[0]) && (!next || next->tick >= after.tick)) return &after;
  }
  return nullptr;
}

// Nothing if the round ends before it can be told.
std::optional<Finding> judge_turning_back(const Round& round, const Turn& turn) {
  const Run& run = *round.run;
  const sim::Tick shown = round.tables[turn.table].tick;
  const Click* next = round.click_from(shown);
  const sim::Tick deadline =
      std::max(shown + run.ticks_in(turn_back_ms), next ? next->tick + run.ticks_in(flip_ms) : 0);
  const Table* hidden = first_table(round, shown, deadline, [&](const Table& table) {
    return !table.is_up(turn.first) && !table.is_up(turn.second);
  });
  if (hidden) {
    const std::int64_t took_ms = round.ms(hidden->tick - shown);
    Finding finding = run.passed("Two different cards are turned back.", hidden->tick);
    if (took_ms > turn_back_ms) finding.notes.emplace_back("They stay up until the next click.");
    return took_ms > turn_back_ms ? finding : with(finding, "turn_back_ms", took_ms);
  }
  const bool is_chosen_again = is_clicked(round, turn.first, shown, deadline) ||
                               is_clicked(round, turn.second, shown, deadline);
  if (!next || deadline > round.end || is_chosen_again) return std::nullopt;
  const bool are_both_up =
      round.at(deadline).is_up(turn.first) && round.at(deadline).is_up(turn.second);
  return run.failed(are_both_up ? fmt::format("Two different cards are still up after {} s and "
                                              "another click.",
                                              turn_back_ms / 1000)
                                : "Of two different cards, only one is turned back.",
                    deadline);
}

std::optional<Finding> judge_second_click(const Round& round, const Click& click) {
  const Run& run = *round.run;
  const std::size_t start = round.index_at(click.tick);
  if (round.tables[start].loose != std::vector{click.card}) return std::nullopt;
  std::size_t others = 0;
  for (std::size_t index = start + 1; index < round.tables.size(); ++index) {
    const Table& table = round.tables[index];
    if (!table.is_up(click.card)) {
      return run.passed("A card that is clicked twice is not taken for a pair.", table.tick);
    }
    if (std::ranges::count(table.loose, click.card) == 0) break;
    others += table.turned_since(round.tables[index - 1]).size();
    if (others >= 2 && round.ms(round.end_of(index) - table.tick) >= pause_ms) {
      return run.failed("A card that was clicked twice stays up, as if it were a pair.",
                        table.tick);
    }
  }
  return std::nullopt;
}

}  // namespace

Finding judge_flip(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const sim::Entity* card = round.run->at(round.tables[0].tick).first("card");
    if (!card->attributes.find("face_up"))
      return not_exercised("The cards have no attribute `face_up`.");
    if (const Table* table = dropped_card(round)) {
      tally.add(
          round.run->failed("A first card turns back before a second is chosen.", table->tick));
    }
    for (const Click& click : round.clicks) tally.add(judge_click(round, click));
  }
  return tally.finding("No two cards were seen to be turned.");
}

Finding judge_match(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Turn& turn : round.turns()) {
      if (!turn.matches) continue;
      const sim::Tick shown = round.tables[turn.table].tick;
      const Table* undone = first_table(round, shown, round.end, [&](const Table& table) {
        return !table.won && (!table.is_up(turn.first) || !table.is_up(turn.second));
      });
      if (undone) {
        return round.run->failed("A card of a matched pair no longer shows its front.",
                                 undone->tick);
      }
      const Table* cleared = first_table(round, shown - 1, round.end, [&](const Table& table) {
        return !table.won && table.gone > 0 && !table.is_complete();
      });
      if (cleared) {
        return resting_on(the_matched, round.run->failed("Matched cards are taken away or blanked, "
                                                         "and should stay on their fronts.",
                                                         cleared->tick));
      }
      if (round.ms(round.end - shown) >= turn_back_ms || round.tables.back().is_complete()) {
        tally.add(round.run->passed("Two identical cards stay up.", shown));
      }
    }
  }
  return tally.finding("No two identical cards were seen to be turned together.");
}

Finding judge_mismatch(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Turn& turn : round.turns()) {
      if (!turn.matches) tally.add(judge_turning_back(round, turn));
    }
  }
  return tally.finding("No two cards with a different `face` were seen to be turned together.");
}

Finding judge_two_at_a_time(const Runs& runs, const sim::Settings& parameters) {
  Tally tally;
  for (const Round& round : rounds_of(runs)) {
    for (const Click& click : round.clicks) {
      const Table& before = round.at(click.tick);
      const auto has_face = [&](int card) { return !before.up.at(card).empty(); };
      if (before.loose.size() != 2 || before.is_up(click.card)) continue;
      if (!std::ranges::all_of(before.loose, has_face)) continue;
      // Two that stay up for good are the fault of `mismatch` alone.
      const sim::Tick long_before =
          std::max(click.tick - round.run->ticks_in(turn_back_ms), round.tables[0].tick);
      const auto is_stuck = [&](int card) {
        return round.at(long_before).is_up(card) && round.tables.back().is_up(card);
      };
      if (std::ranges::all_of(before.loose, is_stuck)) continue;
      const sim::Tick deadline = click.tick + round.run->ticks_in(flip_ms);
      const auto has_three = [&](const Table& table) {
        return table.is_up(click.card) && table.is_up(before.loose[0]) &&
               table.is_up(before.loose[1]);
      };
      const Table* three = first_table(round, click.tick, deadline, has_three);
      const Table* fewer =
          three ? first_table(round, three->tick, round.end, std::not_fn(has_three)) : nullptr;
      if (three &&
          round.ms((fewer ? fewer->tick : round.end) - three->tick) > parameters["overlap_ms"]) {
        return round.run->failed("A third card was turned while two different ones were up.",
                                 three->tick);
      }
      if (deadline <= round.end) {
        tally.add(round.run->passed("No third card joins two different ones.", click.tick));
      }
    }
  }
  return tally.finding("No card was clicked while two different ones were up.");
}

Finding judge_same_card(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    for (const Click& click : round.clicks) tally.add(judge_second_click(round, click));
  }
  return tally.finding("No first card was clicked again and then followed by a different one.");
}

Finding judge_win(const Rounds& rounds) {
  Tally tally;
  for (const Round& round : rounds) {
    const Run& run = *round.run;
    const auto won = std::ranges::find_if(round.tables, &Table::won);
    const auto complete = std::ranges::find_if(round.tables, &Table::is_complete);
    const bool is_won = won != round.tables.end();
    const bool is_complete = complete != round.tables.end();
    // A win that is still showing from the last game is for the check of Restart.
    if (won == round.tables.begin() && round.follows_play) continue;
    const sim::Tick complete_tick = is_complete ? complete->tick : round.end;
    if (is_won && !(is_complete && complete_tick <= won->tick) &&
        (won->up.size() + 1 < won->cards || round.ms(complete_tick - won->tick) > flip_ms)) {
      return run.failed(fmt::format("The game is won with only {} of its {} cards up.",
                                    won->up.size(), won->cards),
                        won->tick);
    }
    if (is_won && is_complete) {
      tally.add(run.passed("The game is won when the last pair is turned.", won->tick));
    } else if (is_complete && round.ms(round.end - complete_tick) >= pause_ms) {
      return resting_on(the_win, run.failed("All cards are up, and the game does not show a win.",
                                            complete_tick));
    }
  }
  return tally.finding("No game was played until all cards were up.");
}

}  // namespace grading::pairs
