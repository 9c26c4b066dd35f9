// The flag, with one coin too few and with just enough.
#include <algorithm>

#include "grading/assignments/mario/facts.hpp"
#include "grading/assignments/mario/player/trace.hpp"
#include "grading/assignments/mario/scenarios/errand.hpp"

namespace grading::mario {
namespace {

constexpr int gathering_seconds = 200;
constexpr int finishing_seconds = 120;
// Coins are taken from left to right, in stretches of this length.
constexpr int stretch = 350;

std::string coin_course() {
  return course("..M..o....." + std::string(16, 'o') + std::string(24, '.') + "G...",
                std::string(29, '.') + "o..o..o..o..o..o");
}

// Gathers coins in one game, and keeps a checkpoint for each number of them.
class Gathering {
 public:
  explicit Gathering(Errand& errand)
      : map_(errand.map()), rungs_{errand.start()}, coins_(map_.sightings("coin")) {
    for (const Box& brick : map_.sightings("normal_brick"))
      bricks_.emplace_back(brick, "normal_brick");
    for (const Box& box : map_.sightings("box_brick")) {
      if (std::ssize(coins_) < handout_coins + 4) bricks_.emplace_back(box, "box_brick");
    }
    std::ranges::stable_sort(bricks_, {}, [](const auto& brick) { return brick.first.x; });
  }

  std::vector<Pilot> run() && {
    while (!is_rich() && map_.has_time() && (!coins_.empty() || !bricks_.empty())) {
      if (coins_.empty() || (!bricks_.empty() && bricks_.front().first.x < coins_.front().x)) {
        empty_the_next_brick();
      } else {
        take_the_next_coins();
      }
    }
    return std::move(rungs_);
  }

 private:
  bool is_rich() const { return rungs_.back().coins() >= handout_coins; }

  Goal manner_for(const Box& place) const {
    // He must stop at one short of enough, as well as at enough.
    const int most = rungs_.back().coins() < handout_coins - 1 ? handout_coins - 1 : handout_coins;
    return {.is_spoilt =
                [most](const Pilot& /*before*/, const Pilot& after) {
                  return after.coins() > most || (after.wounds() > 0 && after.field("hp") == 1);
                },
            .most_moves = 8 + std::max(gap_between(place, rungs_.back().box()), 0) / 60};
  }

  void climb(Pilot pilot) {
    if (!pilot.is_playing()) return;
    if (pilot.coins() == rungs_.back().coins() && rungs_.size() > 1) rungs_.pop_back();
    rungs_.push_back(std::move(pilot));
  }

  void take_the_next_coins() {
    const auto is_near = [&, end = coins_.front().x + stretch](const Box& coin) {
      return coin.x < end;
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

  Explorer& map_;
  std::vector<Pilot> rungs_;
  std::vector<Box> coins_;
  std::vector<std::pair<Box, std::string_view>> bricks_;
};

// Says whether he got there with exactly so many. Coins that cannot be avoided on the way are made
// up for by starting with fewer.
bool finish_with(Errand& errand, const std::vector<Pilot>& rungs, int wanted) {
  for (int tries = 0, start_with = wanted; tries < 3; ++tries) {
    const auto rung = std::find_if(rungs.rbegin(), rungs.rend(),
                                   [&](const Pilot& pilot) { return pilot.coins() <= start_with; });
    if (rung == rungs.rend()) break;
    Goal manner{.avoided = errand.map().sightings("coin"), .most_moves = 150};
    std::erase_if(manner.avoided, [&](const Box& coin) {
      return gap_between(coin, rung->box()) < 500 && !thing_at(rung->now(), "coin", coin);
    });
    const std::optional<Pilot> finished = finish_from(errand.map(), only(*rung), std::move(manner));
    if (!finished) break;
    errand.keep(finished->recording());
    if (finished->coins() <= wanted) return finished->coins() == wanted;
    start_with = rung->coins() - (finished->coins() - wanted);
  }
  return false;
}

}  // namespace

std::optional<Pilot> finish_from(Explorer& map, Checkpoints from, Goal manner) {
  const std::optional<Box> pole = map.pole();
  if (!pole) return std::nullopt;
  // At its foot the flag is sure to come down to him.
  const Box foot{pole->x - 260, pole->bottom() - 60, 200, 180};
  manner.targets = [&](const Pilot&) { return std::vector{foot}; };
  manner.is_met = [&](const Pilot& pilot) {
    return foot.overlaps({pilot.box().centre_x(), pilot.box().bottom() - 1, 1, 1});
  };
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
  const bool goes_by_the_score = errand.survey().facts().find(fact::coins_in_the_source) != nullptr;
  const bool wins_poor =
      straight->now().status == sim::Status::won &&
      (goes_by_the_score ? straight->scored() : straight->coins()) < handout_coins;
  const bool could_be_rich =
      errand.survey().facts().number(fact::coins_on_the_map) >= handout_coins - 1;
  if (wins_poor || !could_be_rich || errand.survey().has_a_barrier()) return errand.evidence();
  errand.map().allow_seconds(gathering_seconds);
  const std::vector<Pilot> rungs = Gathering(errand).run();
  trace("gathered {} coins by x = {}", rungs.back().coins(), rungs.back().box().x);
  errand.map().allow_seconds(finishing_seconds);
  if (rungs.back().coins() >= handout_coins - 4) {
    finish_with(errand, rungs, handout_coins - 1);
    if (rungs.back().coins() >= handout_coins - 1) finish_with(errand, rungs, handout_coins);
  }
  // Where a coin scores more than 1, only a low score is sure to be too few.
  if (straight->scored() > straight->coins()) finish_with(errand, rungs, 0);
  return errand.evidence();
}

}  // namespace grading::mario
