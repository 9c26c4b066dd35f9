// The flag, with one coin too few and with just enough.
#include <algorithm>

#include "grading/assignments/mario/facts.hpp"
#include "grading/assignments/mario/player/trace.hpp"
#include "grading/assignments/mario/scenarios/errand.hpp"

namespace grading::mario {
namespace {

constexpr int gathering_seconds = 200;
constexpr int finishing_seconds = 120;
// Coins are taken in stretches of this length.
constexpr int stretch = 350;

std::string coin_course() {
  return course("..M..o....." + std::string(16, 'o') + std::string(24, '.') + "G...",
                std::string(29, '.') + "o..o..o..o..o..o");
}

// Gathers coins in one game, the nearest first, and keeps a checkpoint for each number of them.
class Gathering {
 public:
  Gathering(Errand& errand, const Pilot& from, bool goes_back)
      : errand_(errand),
        map_(errand.map()),
        rungs_{from},
        origin_(from.box().x),
        goes_back_(goes_back),
        coins_(map_.sightings("coin")) {
    for (const Box& brick : map_.sightings("normal_brick"))
      bricks_.emplace_back(brick, "normal_brick");
    for (const Box& box : map_.sightings("box_brick")) {
      if (std::ssize(coins_) < handout_coins + 4) bricks_.emplace_back(box, "box_brick");
    }
    std::ranges::stable_sort(coins_, {}, [&](const Box& coin) { return way_to(coin); });
    std::ranges::stable_sort(bricks_, {}, [&](const auto& brick) { return way_to(brick.first); });
  }

  // Until he has so many. He may be sent on for more.
  const std::vector<Pilot>& gather(int wanted) {
    wanted_ = wanted;
    while (!is_rich() && map_.has_time() && (!coins_.empty() || !bricks_.empty())) {
      if (coins_.empty() ||
          (!bricks_.empty() && way_to(bricks_.front().first) < way_to(coins_.front()))) {
        empty_the_next_brick();
      } else {
        take_the_next_coins();
      }
    }
    return rungs_;
  }

 private:
  bool is_rich() const { return rungs_.back().coins() >= wanted_; }

  // When he goes back, what lies further on comes last: it may be beyond a barrier.
  int way_to(const Box& place) const {
    if (!goes_back_) return place.x;
    return place.x > origin_ ? farthest + place.x : origin_ - place.x;
  }

  Goal manner_for(const Box& place) const {
    const bool is_a_maze = errand_.survey().at_the_barrier().has_value();
    return {.is_spoilt =
                [this](const Pilot& before, const Pilot& after) {
                  const bool is_frail =
                      errand_.survey().needs_big_mario() || after.field("hp") == 1;
                  return after.coins() > wanted_ || (is_frail && is_wounded(before, after));
                },
            .most_moves =
                (is_a_maze ? 20 : 8) + std::max(gap_between(place, rungs_.back().box()), 0) / 60,
            .is_dogged = is_a_maze};
  }

  void climb(Pilot pilot) {
    if (!pilot.is_playing()) return;
    if (pilot.coins() == rungs_.back().coins() && rungs_.size() > 1) rungs_.pop_back();
    rungs_.push_back(std::move(pilot));
  }

  void take_the_next_coins() {
    const auto is_near = [&, end = way_to(coins_.front()) + stretch](const Box& coin) {
      return way_to(coin) < end;
    };
    const std::vector<Box> near(coins_.begin(), std::ranges::find_if_not(coins_, is_near));
    std::optional<Pilot> richer =
        earn_a_coin(map_, only(rungs_.back()), near, manner_for(near.front()));
    if (richer) {
      // The score may follow an animation.
      richer->wait_until([&] { return richer->scored() > rungs_.back().scored(); }, effect_ms);
      climb(std::move(*richer));
    } else {
      std::erase_if(coins_, is_near);
    }
  }

  void empty_the_next_brick() {
    const auto [brick, kind] = bricks_.front();
    bricks_.erase(bricks_.begin());
    Checkpoints from = only(rungs_.back());
    map_.visit(
        from, kind, {brick}, Stance::beneath, 1,
        [&, kind = kind](Pilot& pilot, const sim::Entity& thing) {
          const int wounds = pilot.wounds();
          for (int strikes = 0, in_vain = 0; strikes < 14 && in_vain < 2 && !is_rich(); ++strikes) {
            const Gift gift = strike(pilot, area_of(thing), true);
            if (pilot.wounds() > wounds || !pilot.is_playing()) break;
            in_vain = gift.kind == "coin" ? 0 : in_vain + 1;
            if (gift.kind == "coin") climb(pilot);
            if (gift.kind == "coin" && pilot.entity(gift.id))
              coins_.insert(coins_.begin(), area_of(*pilot.entity(gift.id)));
            if (!thing_at(pilot.now(), kind, area_of(thing))) break;
          }
          return true;
        },
        manner_for(brick));
  }

  Errand& errand_;
  Explorer& map_;
  std::vector<Pilot> rungs_;
  int origin_;
  bool goes_back_;

  int wanted_ = 0;
  std::vector<Box> coins_;
  std::vector<std::pair<Box, std::string_view>> bricks_;
};

// Adds the checkpoints on his way to `from`.
std::optional<Pilot> finish_along(Explorer& map, Checkpoints& from, Goal manner) {
  const std::optional<Box> pole = map.pole();
  if (!pole) return std::nullopt;
  // At its foot the flag is sure to come down to him.
  const Box foot{pole->x - 260, pole->bottom() - 60, 200, 180};
  manner.targets = [&](const Pilot&) { return std::vector{foot}; };
  manner.is_met = [&](const Pilot& pilot) { return foot.overlaps(feet_of(pilot.box())); };
  if (std::optional<Pilot> near = map.reach(from, manner))
    from.push_back(only(std::move(*near)).front());
  manner.targets = [&](const Pilot&) { return std::vector{*pole}; };
  manner.must_stand = false;
  manner.may_touch_flag = true;
  manner.most_blind_moves = 8;
  manner.is_met = [](const Pilot& pilot) {
    return pilot.has_touched_the_pole() || (pilot.has_ended() && !pilot.has_fallen());
  };
  std::optional<Pilot> pilot = map.reach(from, manner);
  if (pilot) seize_the_flag(*pilot, *pole);
  // A game may stop first, and say how it went later.
  if (pilot && pilot->now().status == sim::Status::quit) pilot->wait(1'500);
  return pilot;
}

// He keeps clear of the coins that are left.
Goal thriftily(Errand& errand, const Pilot& from) {
  const bool must_stay_big = errand.survey().needs_big_mario();
  Goal manner{.is_spoilt =
                  [must_stay_big](const Pilot& before, const Pilot& after) {
                    return must_stay_big && is_wounded(before, after);
                  },
              .avoided = errand.map().sightings("coin"),
              .most_moves = 150,
              .is_dogged = errand.survey().at_the_barrier().has_value()};
  std::erase_if(manner.avoided, [&](const Box& coin) {
    return gap_between(coin, from.box()) < 500 && !thing_at(from.now(), "coin", coin);
  });
  return manner;
}

// Gives the checkpoints on his way, if he got there with exactly so many. Coins that cannot be
// avoided on the way are made up for by starting with fewer.
Checkpoints finish_with(Errand& errand, const std::vector<Pilot>& rungs, int wanted) {
  for (int tries = 0, start_with = wanted; tries < 3; ++tries) {
    const auto rung = std::find_if(rungs.rbegin(), rungs.rend(),
                                   [&](const Pilot& pilot) { return pilot.coins() <= start_with; });
    if (rung == rungs.rend()) break;
    Checkpoints way = only(*rung);
    const std::optional<Pilot> finished = finish_along(errand.map(), way, thriftily(errand, *rung));
    if (!finished) break;
    errand.keep(finished->recording());
    trace("set out with {} coins and finished with {}", rung->coins(), finished->coins());
    if (finished->coins() <= wanted) return finished->coins() == wanted ? way : Checkpoints();
    start_with = rung->coins() - (finished->coins() - wanted);
  }
  return {};
}

// One of the map's last coins, taken on the way of a game that had one too few, saves crossing the
// map once more. Says whether he got to the flag with just enough.
bool finish_with_one_more(Errand& errand, Checkpoints way) {
  constexpr std::ptrdiff_t last_coins = 3;
  std::erase_if(way, [](const auto& one) {
    return one->coins() != handout_coins - 1 || one->has_touched_the_pole();
  });
  if (way.empty()) return false;
  std::vector<Box> coins = errand.map().sightings("coin");
  coins.erase(coins.begin(), coins.end() - std::min(std::ssize(coins), last_coins));
  std::erase_if(coins, [&](const Box& coin) { return coin.x > errand.map().pole()->x; });
  std::optional<Pilot> richer =
      earn_a_coin(errand.map(), std::move(way), coins, {.is_spoilt = is_wounded, .most_moves = 12});
  if (!richer) return false;
  richer->wait_until([&] { return richer->coins() >= handout_coins; }, effect_ms);
  return richer->coins() == handout_coins && !finish_with(errand, {*richer}, handout_coins).empty();
}

// Says whether he got to the flag with one coin too few, and with just enough. With fewer still,
// the most that he can gather may be enough for a faulty game, unless he has `finished_with` as
// many.
bool try_both_sides(Errand& errand, Gathering gathering, int seconds, int finished_with) {
  const auto gather = [&](int wanted, int most_seconds) {
    errand.map().allow_seconds(most_seconds);
    std::vector<Pilot> rungs = gathering.gather(wanted);
    trace("gathered {} coins by x = {} and {} looks", rungs.back().coins(), rungs.back().box().x,
          errand.map().handling().looks_spent);
    errand.map().allow_seconds(finishing_seconds);
    return rungs;
  };
  const std::vector<Pilot> rungs = gather(handout_coins - 1, seconds);
  if (rungs.back().coins() <= finished_with) return false;
  const Checkpoints way = finish_with(errand, rungs, handout_coins - 1);
  const bool is_far = errand.map().pole()->x - rungs.back().box().x > 3 * stretch;
  if (is_far && finish_with_one_more(errand, way)) return true;
  if (rungs.back().coins() < handout_coins - 1 && way.empty()) return false;
  return !finish_with(errand, gather(handout_coins, seconds / 4), handout_coins).empty() &&
         !way.empty();
}

// Going back from the sweep's end is the shortest way, and leaves no coins to be dodged afterwards.
// But some games do not let him go back.
void try_the_boundary(Errand& errand, int finished_with) {
  const Survey& survey = errand.survey();
  if (survey.at_the_barrier()) {
    try_both_sides(errand, {errand, *survey.at_the_barrier(), true}, gathering_seconds,
                   finished_with);
    return;
  }
  const Pilot& last = errand.map().furthest();
  if (last.coins() < handout_coins &&
      try_both_sides(errand, {errand, last, true}, gathering_seconds / 3, handout_coins - 2)) {
    return;
  }
  const Checkpoints& trail = errand.map().trail();
  const auto big = std::ranges::find_if(trail, [](const auto& one) { return one->is_big(); });
  const Pilot& first = survey.needs_big_mario() && big != trail.end() ? **big : errand.start();
  try_both_sides(errand, {errand, first, false}, gathering_seconds,
                 std::min(finished_with, handout_coins - 2));
}

}  // namespace

std::optional<Pilot> finish_from(Explorer& map, Checkpoints from) {
  return finish_along(map, from, {});
}

Recordings reach_the_flag(Lab& lab) {
  Errand errand(lab, reach_the_flag, course("..M.......G..."));
  if (const auto finished = finish_from(errand.map(), errand.map().trail()))
    errand.keep(finished->recording());
  return errand.evidence();
}

Recordings reach_the_flag_poor_and_rich(Lab& lab) {
  Errand errand(lab, reach_the_flag_poor_and_rich, coin_course());
  const std::optional<Pilot> straight = finish_from(errand.map(), errand.map().trail());
  if (straight) errand.keep(straight->recording());
  if (!straight || !straight->has_ended() || !straight->now().fields.find("coins"))
    return errand.evidence();
  // An ending that cannot be read may be told by its likeness to that of a fall.
  if (const auto fallen = straight->now().status == sim::Status::quit
                              ? fall_from(errand.map(), errand.map().trail())
                              : std::nullopt) {
    errand.keep(fallen->recording());
  }
  const sim::Fields& facts = errand.survey().facts();
  const bool goes_by_the_score = facts.find(fact::coins_in_the_source) != nullptr;
  const bool wins_poor =
      straight->now().status == sim::Status::won &&
      (goes_by_the_score ? straight->scored() : straight->coins()) < handout_coins;
  const std::int64_t by_the_source = facts.number(fact::coins_in_the_source);
  const bool is_settled =
      facts.number(fact::coins_on_the_map) < handout_coins - 1 && by_the_source >= handout_coins;
  // Gathering in a maze costs half as much again as all the other checks, so there it takes a
  // source that leaves the boundary in doubt.
  const bool is_too_dear = errand.survey().at_the_barrier() && by_the_source == handout_coins;
  if (wins_poor || is_settled || is_too_dear) return errand.evidence();
  try_the_boundary(errand, straight->coins());
  // Where a coin scores more than 1, only a low score is sure to be too few.
  if (straight->scored() > straight->coins()) finish_with(errand, {errand.start()}, 0);
  return errand.evidence();
}

}  // namespace grading::mario
