// The flag, and the coins that it takes to win there.
#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/mario/checks/checks.hpp"
#include "sim/core/counted.hpp"
#include "sim/core/text.hpp"

namespace grading::mario {
namespace {

const sim::SettingSpec coins_to_win{"coins_to_win", handout_coins, 1, 999,
                                    "The fewest coins that win"};

// A game may walk him to a castle first.
constexpr int longest_finale_ms = 12'000;

// The frame that shows the round's end, if the flag brought it about.
const Frame* ending_at_the_flag(const Round& round) {
  const Frame* end = round.ending();
  if (!end || end->number("hp", 1) <= 0 || round.fall()) return nullptr;
  const bool was_there =
      std::any_of(&round.at(end->tick, -longest_finale_ms), end + 1,
                  [](const Frame& frame) { return is_at_the_flag(frame.mario, *frame.seen); });
  return was_there ? end : nullptr;
}

// The first frames in which each thing happened.
struct Finale {
  explicit Finale(const Round& round) {
    std::optional<int> top;
    for (const Frame& frame : round.alive()) {
      const sim::Entity* flag = frame.seen->first("flag");
      const sim::Entity* pole = frame.seen->first("flag_pole");
      const auto note = [&](const Frame*& first, bool is_so) {
        if (!first && is_so) first = &frame;
      };
      note(near, is_at_the_flag(frame.mario, *frame.seen, 80));
      note(on_pole, pole && overlap_deeply(frame.mario, area_of(*pole)));
      if (!flag) continue;
      const Box cloth = area_of(*flag);
      top = top.value_or(cloth.y);
      note(fall, cloth.y >= *top + 30);
      note(at_flag, grown(frame.mario, 30).overlaps(cloth));
      note(on_flag, fall && overlap_deeply(frame.mario, cloth));
    }
  }

  const Frame* near = nullptr;
  const Frame* on_pole = nullptr;
  const Frame* fall = nullptr;
  const Frame* at_flag = nullptr;
  const Frame* on_flag = nullptr;
};

void weigh_a_finale(const Round& round, Votes& votes) {
  const auto [near, on_pole, fall, at_flag, on_flag] = Finale(round);
  const Frame* end = ending_at_the_flag(round);
  if (fall && (!near || fall < near)) {
    return votes.broken(round.failed(*fall, "The flag fell before Mario touched the pole."));
  }
  // A flag that is not known for one may have fallen.
  if (!near || (!fall && has_one_in(*near->seen, "unknown", grown(near->mario, 500)))) return;
  if (end && fall) {
    votes.kept(round.passed(*end, "The flag falls when the pole is touched, and ends the game."));
  } else if (end && !at_flag) {
    votes.missed(round.failed(*end, "The game ended at the pole, before any flag had fallen."));
  } else if (!end && on_pole && !fall && round.lasts(on_pole->tick, ending_ms)) {
    votes.missed(round.failed(*on_pole, "Mario touched the pole, and the flag did not fall."));
  } else if (!round.ending() && on_flag && round.lasts(on_flag->tick, 2 * ending_ms)) {
    votes.missed(
        resting_on("ending", round.failed(round.at(on_flag->tick, 2 * ending_ms),
                                          "Mario touched the flag, and the game went on.")));
  }
}

Finding judge_flag(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  for (const Round& round : rounds) weigh_a_finale(round, votes);
  return votes.finding("Mario did not get to the flag.");
}

// A game that ended at the flag.
struct Finish {
  const Round* round = nullptr;
  const Frame* end = nullptr;
  // They differ in a game where a coin does not score 1, and either may be what it goes by.
  std::int64_t score = 0;
  std::int64_t coins = 0;
  sim::Status status = sim::Status::quit;
  // Something scored far more than a coin, so `coins` may be too many.
  bool has_other_points = false;

  std::string told() const {
    return fmt::format("Mario reached the flag with {}, and {}.",
                       sim::counted(coins, "coin", "coins"), sim::to_text(status));
  }
};

std::optional<Finish> finish_of(const Round& round) {
  const Frame* end = ending_at_the_flag(round);
  if (!end || round.alive().empty() || !end->has("coins")) return std::nullopt;
  Finish finish{&round, end, 0, 0, end->seen->status};
  // Up to the pole, as a game may add a bonus there. A score that has not changed yet may be a
  // placeholder, so it counts as 0.
  std::int64_t least_rise = farthest;
  std::int64_t greatest_rise = 0;
  std::int64_t shown = round.frames().front().number("coins");
  for (const Frame& frame : round.alive()) {
    const std::int64_t now = frame.number("coins");
    const bool is_a_bonus = now > shown + 1 && is_at_the_flag(frame.mario, *frame.seen);
    if (is_a_bonus) return std::nullopt;
    if (now == shown || now <= 0) continue;
    const std::int64_t rise = now > shown ? now - shown : now;
    least_rise = std::min(least_rise, rise);
    greatest_rise = std::max(greatest_rise, rise);
    finish.score = shown = now;
  }
  finish.coins = finish.score / least_rise;
  finish.has_other_points = greatest_rise > 4 * least_rise;
  return finish;
}

std::set<std::string_view> signs_of(const Frame& end) {
  const std::vector<std::string_view> lines =
      sim::split_lines(end.seen->fields.text("ending_signs"));
  return {lines.begin(), lines.end()};
}

// Of two games that end differently at the flag, the one that looks more like a fall was lost.
void read_by_comparison(std::vector<Finish>& finishes, const Rounds& rounds) {
  const auto fallen = std::ranges::find_if(rounds, [](const Round& round) {
    return round.fall() && round.ending() && round.ending()->seen->status == sim::Status::lost;
  });
  if (fallen == rounds.end()) return;
  const std::set<std::string_view> of_a_loss = signs_of(*fallen->ending());
  const auto likeness = [&](const Finish& finish) {
    return std::ranges::count_if(signs_of(*finish.end),
                                 [&](auto sign) { return of_a_loss.contains(sign); });
  };
  for (Finish& loser : finishes) {
    for (Finish& winner : finishes) {
      if (likeness(loser) <= likeness(winner) || signs_of(*winner.end).empty() ||
          loser.status == sim::Status::won || winner.status == sim::Status::lost) {
        continue;
      }
      loser.status = sim::Status::lost;
      winner.status = sim::Status::won;
    }
  }
}

std::vector<Finish> finishes_in(const Rounds& rounds) {
  std::vector<Finish> finishes;
  for (const Round& round : rounds) {
    if (const std::optional<Finish> finish = finish_of(round)) finishes.push_back(*finish);
  }
  read_by_comparison(finishes, rounds);
  std::erase_if(finishes, [](const Finish& finish) { return finish.status == sim::Status::quit; });
  std::ranges::stable_sort(finishes, {}, &Finish::coins);
  return finishes;
}

Finding wrong_finish(const Finish& finish, int needed) {
  return finish.round->failed(*finish.end,
                              fmt::format("{} It takes {} or more to win.", finish.told(), needed));
}

Finding short_of_the_boundary(const Finish& finish, int boundary) {
  return finish.round->run().for_review(
      fmt::format("{} He could not be brought there with exactly {}.", finish.told(), boundary),
      finish.end->tick);
}

Finding judge_win(const Rounds& rounds, const sim::Settings& parameters) {
  const int needed = parameters["coins_to_win"];
  const std::vector<Finish> finishes = finishes_in(rounds);
  for (const Finish& finish : finishes) {
    if (finish.status == sim::Status::lost && finish.coins >= needed && !finish.has_other_points)
      return wrong_finish(finish, needed);
  }
  // A game that is won with too few coins is won with enough, too.
  const auto won = std::ranges::find(finishes, sim::Status::won, &Finish::status);
  if (won == finishes.end()) {
    return not_exercised(fmt::format("No game ended at the flag with at least {} coins.", needed));
  }
  if (won->coins > needed && rounds.facts.number(fact::coins_in_the_source, farthest) > needed) {
    return short_of_the_boundary(*won, needed);
  }
  return won->round->passed(*won->end, won->told());
}

Finding judge_too_few_coins(const Rounds& rounds, const sim::Settings& parameters) {
  const int needed = parameters["coins_to_win"];
  // A coin that scores too much is another rule's fault, and is not charged again here.
  const bool may_go_by_the_score =
      !rounds.facts.flag(fact::swept) || rounds.facts.find(fact::coins_in_the_source);
  const Finish* best = nullptr;
  const std::vector<Finish> finishes = finishes_in(rounds);
  for (const Finish& finish : finishes) {
    const std::int64_t had = may_go_by_the_score ? finish.score : finish.coins;
    if (finish.status == sim::Status::won && had < needed) return wrong_finish(finish, needed);
    if (finish.status == sim::Status::lost && (!best || best->coins < needed - 1)) best = &finish;
  }
  if (!best) {
    return not_exercised(
        fmt::format("No game ended at the flag with fewer than {} coins.", needed));
  }
  // Short of the boundary it takes the source to agree, or else a map with no more to be had.
  const bool has_the_coins = rounds.facts.number(fact::coins_on_the_map) >= needed - 1;
  const std::int64_t by_the_source =
      rounds.facts.number(fact::coins_in_the_source, has_the_coins ? 0 : needed);
  if (best->coins < needed - 1 && by_the_source < needed) {
    return short_of_the_boundary(*best, needed - 1);
  }
  return best->round->passed(*best->end, best->told());
}

}  // namespace

std::vector<Rule> flag_rules() {
  return {
      behaviour({.id = "flag",
                 .rule = "Touching the pole makes the flag fall, and touching the flag then ends "
                         "the game.",
                 .scenario = reach_the_flag,
                 .judge = by_rounds(judge_flag, {"flag"})}),
      behaviour({.id = "win",
                 .rule = "Reaching the flag with {coins_to_win} coins or more wins.",
                 .parameters = {coins_to_win},
                 .scenario = reach_the_flag_poor_and_rich,
                 .judge = by_rounds(judge_win, {"flag", "ending"}),
                 .rests_on = {"coins"}}),
      behaviour({.id = "too-few-coins",
                 .rule = "Reaching the flag with fewer than {coins_to_win} coins loses.",
                 .parameters = {coins_to_win},
                 .scenario = reach_the_flag_poor_and_rich,
                 .judge = by_rounds(judge_too_few_coins, {"flag", "ending"}),
                 .rests_on = {"coins"}}),
  };
}

}  // namespace grading::mario
