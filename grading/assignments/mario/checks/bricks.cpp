// The bricks that do something when they are struck from below.
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <map>

#include "grading/assignments/mario/checks/checks.hpp"
#include "grading/checks/chance.hpp"
#include "sim/core/counted.hpp"

namespace grading::mario {
namespace {

// A brick that gave a coin every other time would do so by then, but for once in 20,000 games.
constexpr int strikes_to_call_bricks_empty = 15;

bool is_stone(const sim::Entity* brick) {
  return brick && brick->kind == "stone_brick";
}

// An animation may hold up what a bump does.
bool had_time(const Round& round, const Bump& bump) {
  constexpr int enough_ms = 900;
  return round.lasts(bump.strike->tick, enough_ms) && bump.after->is_playing() &&
         (bump.after == &round.frames().back() ||
          round.ms_between(*bump.strike, bump.after[1]) >= enough_ms);
}

// What came out may be a bonus, or may have gone to a score that cannot be read.
bool may_hide_a_gift(const Bump& bump) {
  const Box around = grown(area_of(*bump.brick), bump.brick->size.y);
  return !bump.after->has("coins") ||
         std::any_of(bump.strike, bump.after + 1,
                     [&](const Frame& frame) { return has_stranger_in(*frame.seen, around); });
}

// Further than the brick let him go. Pictures may overlap a little even where it is solid.
bool gets_into_its_place(const Round& round, const Bump& bump) {
  const Box place = area_of(*bump.brick);
  int reached = farthest;
  for (const Jump& jump : round.jumps()) {
    if (jump.takeoff == bump.before) reached = std::min(jump.apex->mario.y, place.bottom());
  }
  const int line = std::max(place.centre_y(), reached - place.height / 5);
  return std::ranges::any_of(round.alive(), [&](const Frame& frame) {
    const Box& mario = frame.mario;
    return &frame >= bump.strike && mario.y < line && mario.bottom() > place.centre_y() &&
           2 * place.shared_width(mario) > std::min(place.width, mario.width);
  });
}

// The second of two jumps that end at the empty place, if a like jump elsewhere goes well past it.
// The first may be stopped by a brick that is still breaking.
const Frame* stop_at_its_place(const Round& round, const Bump& bump) {
  const Box place = area_of(*bump.brick);
  const Box& stance = bump.before->mario;
  std::vector<const Frame*> stops;
  int highest = farthest;
  for (const auto& [takeoff, apex] : round.jumps()) {
    const Box& mario = apex->mario;
    if (takeoff <= bump.strike || !takeoff->has_ground_within(stance.height / 8) ||
        std::abs(takeoff->mario.y - stance.y) > stance.height / 2 ||
        std::abs(takeoff->mario.bottom() - stance.bottom()) > 2 || is_taller(mario, stance) ||
        is_taller(stance, mario) || std::abs(takeoff->mario.x - mario.x) > 2) {
      continue;
    }
    highest = std::min(highest, mario.y);
    // A game may take a neighbour to be wider than its picture, or Mario to be as wide as a brick.
    const int margin = std::max(mario.width / 3, place.width - mario.width + 1);
    const Box around = Box{mario.x, place.y, mario.width, place.height}.widened(margin);
    if (2 * std::abs(mario.centre_x() - place.centre_x()) < place.width &&
        3 * std::abs(mario.y - place.bottom()) <= place.height && !solid_in(*apex->seen, around) &&
        !has_stranger_in(*apex->seen, grown(place, place.height / 2))) {
      stops.push_back(apex);
    }
  }
  const bool is_sure = stops.size() > 1 && highest < place.centre_y() &&
                       3 * (stops.back()->mario.y - highest) > place.height &&
                       round.ms_between(*bump.strike, *stops.back()) > 2 * reaction_ms;
  return is_sure ? stops.back() : nullptr;
}

Finding judge_broken_brick(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  bool has_any_vanished = false;
  for (const Round& round : rounds) {
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "broken_brick" || !bump.after->is_playing()) continue;
      if (!bump.left_behind()) {
        has_any_vanished = true;
        if (gets_into_its_place(round, bump)) {
          votes.kept(
              round.passed(*bump.strike, "A broken brick disappears when struck from below."));
        } else if (const Frame* stop = stop_at_its_place(round, bump)) {
          votes.missed(round.failed(
              *stop,
              "A broken brick vanished when it was struck, but still stopped Mario's jumps."));
        }
      } else if (bump.is_square && had_time(round, bump)) {
        votes.missed(
            round.failed(*bump.strike, "A broken brick was struck from below, and stayed."));
      }
    }
  }
  return votes.finding(
      has_any_vanished ? "A broken brick vanished, but Mario was not seen to get into its place."
                       : "Mario did not strike a broken brick from below.");
}

// A brick that has been used up may only look like stone. One more gift could be a late one, or a
// coin that lay on top and was knocked off, so it takes two to fail. Says whether it is shown to
// be empty: it broke, or so many strikes surely gave nothing.
bool judge_the_stone_left_by(const Round& round, const Bump& last, int strikes_needed,
                             Votes& votes) {
  if (!is_stone(last.left_behind())) return false;
  const Box place = area_of(*last.brick);
  const Box middle{place.centre_x(), place.centre_y(), 1, 1};
  std::vector<const Frame*> gifts;
  int strikes_in_vain = 0;
  bool has_broken = false;
  for (const Bump& bump : round.bumps()) {
    if (bump.strike <= last.strike || !bump.is_square || !is_stone(bump.brick) ||
        !area_of(*bump.brick).overlaps(middle)) {
      continue;
    }
    if (round.gifts_of(bump).empty()) {
      strikes_in_vain += had_time(round, bump);
      // That is another rule's fault, and it can give no more.
      has_broken |= !bump.left_behind();
    } else {
      gifts.push_back(bump.strike);
    }
  }
  if (gifts.empty()) return has_broken || strikes_in_vain >= strikes_needed;
  const std::string said = fmt::format("A {} looked like stone, and ", spoken(last.brick->kind));
  votes.broken(gifts.size() > 1
                   ? round.failed(*gifts[0], said + "went on giving when it was struck.")
                   : round.run().for_review(said + "seemed to give once more.", gifts[0]->tick));
  return false;
}

// Of one normal brick in one round.
struct CoinCount {
  int coins = 0;
  int empty_strikes = 0;  // Since the last coin.
  int all_empty_strikes = 0;
  const Frame* untouched = nullptr;  // Just before the first strike.
  int sure_coins = 0;                // From strikes that no neighbour shared.
  bool is_sure = true;
};

std::optional<Finding> count_a_strike(const Round& round, const Bump& bump, int due,
                                      CoinCount& count) {
  const bool gave = std::ranges::count(round.gifts_of(bump), "coin") > 0;
  if (!bump.is_square && !gave) return std::nullopt;
  const sim::Entity* left = bump.left_behind();
  // A coin that is slow to show may have been missed.
  count.is_sure &= bump.is_square && (gave || (had_time(round, bump) && !may_hide_a_gift(bump)));
  if (!count.untouched) count.untouched = bump.before;
  count.coins += gave;
  count.all_empty_strikes += !gave;
  count.empty_strikes = gave ? 0 : count.empty_strikes + 1;
  count.sure_coins += gave && bump.is_square;
  if ((!count.is_sure && count.sure_coins <= due) || !bump.after->is_playing()) return std::nullopt;
  const Frame& strike = *bump.strike;
  const std::string coins = sim::counted(count.coins, "coin", "coins");
  if (!left) return round.failed(strike, "A normal brick disappeared when it was struck.");
  if (count.coins > due) {
    return round.failed(
        strike,
        fmt::format("A normal brick gave {}. It should turn to stone after {}.", coins, due));
  }
  if (is_stone(left) && count.coins == due) {
    return round.passed(strike, fmt::format("A normal brick gave {} and turned to stone.", coins));
  }
  if (is_stone(left)) {
    return round.failed(
        strike, fmt::format("A normal brick turned to stone after {}, and not {}.", coins, due));
  }
  if (!bump.has_changed_it() && count.coins > 0 &&
      count.empty_strikes >= (count.coins == due ? 2 : strikes_to_call_bricks_empty)) {
    return round.failed(strike,
                        fmt::format("A normal brick gave {}, and did not turn to stone.", coins));
  }
  return std::nullopt;
}

// After the last of a brick's coins. Those that pop out may be left for Mario to take.
bool has_paid(const Round& round, const Bump& last, const CoinCount& count) {
  const Frame& later = round.at(last.strike->tick, reaction_ms);
  const Box around = grown(area_of(*last.brick), 4 * last.brick->size.y);
  return !later.has("coins") || later.number("coins") != count.untouched->number("coins") ||
         std::ranges::any_of(later.seen->all("coin"), [&](const sim::Entity* coin) {
           return around.overlaps(area_of(*coin)) &&
                  !entity_with_id(*count.untouched->seen, coin->id);
         });
}

Finding judge_normal_brick(const Rounds& rounds, const sim::Settings& parameters) {
  using Place = std::pair<int, int>;
  Votes votes;
  std::map<Place, int> strikes_in_vain;
  bool has_any_given = false;
  std::string unseen = "No normal brick was seen to give all its coins.";
  for (const Round& round : rounds) {
    std::map<Place, CoinCount> counts;
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "normal_brick") continue;
      const Box box = area_of(*bump.brick);
      const Place place{box.centre_x() / box.width, box.centre_y() / box.height};
      CoinCount& count = counts[place];
      const std::optional<Finding> found = count_a_strike(round, bump, parameters["coins"], count);
      const bool is_empty = judge_the_stone_left_by(
          round, bump, strikes_to_trust_a_stone(count.all_empty_strikes), votes);
      has_any_given |= count.coins > 0;
      if (count.is_sure && count.empty_strikes > 2) {
        strikes_in_vain[place] = std::max(strikes_in_vain[place], count.empty_strikes);
      }
      if (!found) continue;
      if (found->outcome == Finding::Outcome::fail) {
        votes.missed(*found);
      } else if (!has_paid(round, bump, count)) {
        unseen = "Coins came out of a normal brick, but the score stayed as it was.";
      } else if (!is_empty) {
        unseen = found->message + " Mario did not get to try whether it gives more.";
        votes.kept_in_part();
      } else {
        votes.kept(*found);
      }
    }
  }
  int strikes = 0;
  for (const auto& [place, count] : strikes_in_vain) strikes += count;
  if (!has_any_given && strikes >= strikes_to_call_bricks_empty && rounds.facts.flag(fact::swept) &&
      std::ssize(strikes_in_vain) >= rounds.facts.number(fact::normal_bricks)) {
    votes.missed(rounds.back().failed(
        rounds.back().frames().back(),
        fmt::format("Every normal brick was struck, {} times in all, and none gave a coin.",
                    strikes)));
  }
  return votes.finding(unseen);
}

Finding judge_box_brick(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  Votes votes;
  std::string unseen = "Mario did not strike a box brick from below.";
  for (const Round& round : rounds) {
    for (const Bump& bump : round.bumps()) {
      if (bump.brick->kind != "box_brick" || !bump.is_square) continue;
      const bool is_empty = judge_the_stone_left_by(round, bump, 1, votes);
      const std::vector<std::string> gifts = round.gifts_of(bump);
      const Frame& strike = *bump.strike;
      if (gifts.size() == 1 && is_stone(bump.left_behind())) {
        const std::string said =
            fmt::format("A box brick gave a {}, and turned to stone.", spoken(gifts[0]));
        unseen = said + " Mario did not get to try whether it gives more.";
        is_empty ? votes.kept(round.passed(strike, said)) : votes.kept_in_part();
      } else if (!had_time(round, bump)) {
        continue;
      } else if (!is_stone(bump.left_behind())) {
        votes.missed(round.failed(strike, "A box brick was struck, and did not turn to stone."));
      } else if (!may_hide_a_gift(bump)) {
        votes.missed(round.failed(
            strike, fmt::format("A box brick gave {} items, and not one.", gifts.size())));
      }
    }
  }
  return votes.finding(unseen);
}

// The first box of each seed's game is one independent trial.
struct BoxTrials {
  explicit BoxTrials(const Rounds& rounds) {
    std::set<std::uint64_t> seeds;
    for (const Round& round : rounds) {
      const std::string gift = first_gift(round);
      if (!gift.empty() && seeds.insert(round.run().setup().seed).second) from_first.insert(gift);
      for (const Bump& bump : round.bumps()) {
        if (bump.brick->kind != "box_brick") continue;
        for (const std::string& any : round.gifts_of(bump)) from_any.insert(any);
      }
    }
    count = std::ssize(seeds);
  }

  std::int64_t count = 0;
  std::set<std::string> from_first;
  std::set<std::string> from_any;
};

Finding judge_box_trials(const BoxTrials& trials, const Run& run, const sim::Fields& facts) {
  const auto& [count, from_first, from_any] = trials;
  const sim::Tick end = run.length();
  if (from_first.size() == kinds_of_item) {
    return run.passed(
        fmt::format("In {} games, the first box gave each of the three items.", count), end);
  }
  const auto rarity = too_rare(0, count, least_chance_of_an_item, kinds_of_item);
  if (from_first.size() == 1 && !rarity) {
    const std::string said =
        fmt::format("In {} games with different seeds, the first box always gave a {}", count,
                    spoken(*from_first.begin()));
    if (count >= facts.number(fact::games_to_call_boxes_fixed, farthest)) {
      return run.failed(said + ", and the source leaves nothing about boxes to chance.", end);
    }
    if (count >= seeds_to_see_no_chance) {
      return run.for_review(
          said + ". Either what it holds is fixed, or its chance does not follow Playgrade's seed.",
          end);
    }
  }
  std::string missing;
  for (const char* kind : {"coin", "super_mushroom", "fire_flower"}) {
    if (!from_first.contains(kind) && (missing.empty() || !from_any.contains(kind))) missing = kind;
  }
  if (!rarity) return not_exercised("Too few boxes were opened to tell.");
  const std::string said =
      fmt::format("In {} games, the first box never gave a {}. ", count, spoken(missing));
  if (!from_any.contains(missing)) return run.failed(said + *rarity, end);
  return run.for_review(said +
                            "Another box did: either what each holds is fixed, or the program's "
                            "chance does not follow Playgrade's seed.",
                        end);
}

Finding judge_box_random(const Rounds& rounds, const sim::Settings& /*parameters*/) {
  const BoxTrials trials(rounds);
  const Finding finding = judge_box_trials(trials, rounds.front().run(), rounds.facts);
  const auto hides_one = [](const Round& round) {
    return std::ranges::any_of(round.bumps(), [&](const Bump& bump) {
      return bump.brick->kind == "box_brick" && round.gifts_of(bump).empty() &&
             may_hide_a_gift(bump);
    });
  };
  if (finding.outcome == Finding::Outcome::fail && std::ranges::any_of(rounds, hides_one)) {
    return not_exercised("What came out of some boxes could not be made out.");
  }
  return with(finding, "games", trials.count);
}

}  // namespace

std::vector<Rule> brick_rules() {
  return {
      behaviour({.id = "broken-brick",
                 .rule = "A broken brick disappears when struck from below.",
                 .scenario = strike_a_broken_brick,
                 .judge = by_rounds(judge_broken_brick, {"broken_brick"})}),
      behaviour({.id = "normal-brick",
                 .rule = "Struck from below, a normal brick gives a coin or nothing, and turns to "
                         "stone after {coins} coins.",
                 .parameters = {{"coins", 5, 1, 8, "How many coins a normal brick gives"}},
                 .scenario = empty_a_normal_brick,
                 .judge = by_rounds(judge_normal_brick, {"normal_brick"}),
                 .rests_on = {"coins"}}),
      behaviour({.id = "box-brick",
                 .rule = "Struck from below, a box brick gives one item and turns to stone.",
                 .scenario = open_a_box,
                 .judge = by_rounds(judge_box_brick, {"box_brick"})}),
      behaviour(
          {.id = "box-random",
           .rule = "Chance decides whether a box gives a coin, a super mushroom or a fire "
                   "flower.",
           .scenario = open_a_box_in_many_games,
           .judge = by_rounds(judge_box_random, {"box_brick", "super_mushroom", "fire_flower"})}),
  };
}

}  // namespace grading::mario
