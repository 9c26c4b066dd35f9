// What an expedition does next on a stage: dig, try a power-up, visit an item or see to the mobs.

#include <algorithm>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/expedition.hpp"

namespace grading::bomberman {
namespace {

constexpr int most_measurements = 8;  // Of the range, after each item.

Pilot::Place at_cell(Point goal) {
  return [goal](const Board&, Point cell) { return cell == goal; };
}

}  // namespace

bool Expedition::may_try(Errand errand, int most) {
  if (progress_.tries[errand] >= most) return false;
  ++progress_.tries[errand];
  errand_ = errand;
  return true;
}

bool Expedition::run_errand(Pilot& pilot, const Findings& findings) {
  const bool is_wanted = stages_begun_ == 1 || findings.wants_items() || findings.wants_mobs();
  if (!is_wanted || pilot.duds >= 3 || pilot.elapsed_ms() > stage_ms_ ||
      spent_ms_ > most_ms_played || findings.fails(judge_breaks_bricks)) {
    return false;
  }
  // What went wrong goes otherwise if it is tried a little later.
  if (!pilot.stay(std::exchange(progress_.delay_ms, 0))) return true;
  if (near_mobs_.size() < 3 && pilot.can_reach(has_mob) && pilot.await_quiet())
    near_mobs_.push_back(pilot);
  if (!pilot.board().is_in_play()) return true;

  const bool is_leaving = !pilot.board().has(thing::brick) || progress_.idle_errands >= 2 ||
                          pilot.elapsed_ms() > stage_ms_ - leaving_ms ||
                          (pilot.elapsed_ms() > digging_ms && pilot.board().has(thing::item) &&
                           !findings.wants_power_ups() && findings.has_seen(thing::door));
  if (try_power_ups(pilot, findings) || visit_an_item(pilot, findings, false) ||
      see_to_mobs(pilot, findings, is_leaving && pilot.elapsed_ms() < stage_ms_ - leaving_ms) ||
      (is_leaving && visit_an_item(pilot, findings, true))) {
    return true;
  }
  errand_ = Errand::dig;
  // When nothing else can be got at, something has to burn.
  const Things fair_game = progress_.idle_errands > 0 ? thing::item : 0;
  const bool is_first = findings.wants(judge_drop);
  const bool has_dug =
      pilot.board().has(thing::brick) && pilot.bomb([&](const Board& board, Point site) {
        const int bricks = findings.bricks_for(board, site, pilot.pace, fair_game);
        return bricks > 0 ? 2 * bricks : 0;
      });
  if (has_dug && is_first && !pilot.board().has(thing::bomb)) pilot.bomber.press_space();
  progress_.idle_errands = has_dug ? 0 : progress_.idle_errands + 1;
  if (has_dug && findings.wants(judge_one_bomb) && findings.taken(thing::item) == 0 && !is_first) {
    pilot.press_again(Pilot::Encore::from_rest, ++progress_.tries[Errand::dig] > 4);
  }
  // An errand ends where it is safe, as that is where the next is taken back to.
  pilot.await_blast();
  // Mobs may be in the way.
  if (!has_dug && pilot.board().has(thing::brick) && pilot.hunt(true, 8'000)) {
    pilot.await_quiet();
    if (++progress_.tries[Errand::clear_the_way] <= 8) progress_.idle_errands = 0;
  }
  return progress_.idle_errands < 4;
}

bool Expedition::try_power_ups(Pilot& pilot, const Findings& findings) {
  const Round* round = findings.round();
  const std::vector<Taking> takings = round ? takings_in(*round) : std::vector<Taking>();
  const Sort last = takings.empty() ? Sort{thing::key} : findings.sorts.at(takings.back().look);
  const bool is_untried = last.kind != thing::key && last.kind != thing::door;
  const int reach = pilot.pace.reach;
  const auto anywhere = [&](const Board& board, Point site) {
    // Bombs in a row need room to run.
    const auto is_open = [&](Point way) { return !board.has(site + way, thing::any); };
    const int bricks = findings.bricks_for(board, site, pilot.pace);
    return bricks < 0 ? 0 : 1 + bricks + static_cast<int>(std::ranges::count_if(ways, is_open));
  };
  const auto with_room = [&](const Board& board, Point site) {
    const auto is_long = [&](Point way) {
      int cells = 0;
      while (!board.has(site + way * (cells + 1), thing::wall | thing::item)) ++cells;
      return cells > reach;
    };
    return std::ranges::any_of(ways, is_long) ? anywhere(board, site) : 0;
  };
  const auto volley = [&](const Pilot::Worth& worth, std::initializer_list<Pilot::Encore> encores) {
    if (!pilot.bomb(worth)) return false;
    for (const Pilot::Encore encore : encores) {
      if (!pilot.press_again(encore, progress_.tries[errand_] % 3 == 0)) break;
    }
    pilot.await_quiet();
    return true;
  };
  const auto is_proven = [](const auto& one) { return one.second.adds_bomb.value_or(false); };
  const bool has_one_more = findings.taken(thing::bomb_up) == 1;
  if (((is_untried && !last.adds_bomb && last.kind != thing::range_up &&
        std::ranges::none_of(findings.sorts, is_proven)) ||
       (has_one_more && findings.wants(judge_bomb_up))) &&
      may_try(Errand::try_a_second, 6) &&
      (volley(with_room, {Pilot::Encore::from_rest}) ||
       volley(anywhere, {Pilot::Encore::from_rest}))) {
    return true;
  }
  if (((is_untried && !last.adds_range && last.kind != thing::bomb_up) ||
       (findings.taken(thing::range_up) == 1 && findings.wants(judge_range_up))) &&
      may_try(Errand::measure_range, most_measurements) && volley(with_room, {})) {
    return true;
  }
  if (findings.taken(thing::bomb_up) == 0 || findings.fails(judge_bomb_up)) return false;
  if (findings.wants(judge_chain) && may_try(Errand::chain, 6) &&
      volley(anywhere, {Pilot::Encore::in_reach})) {
    return true;
  }
  // Where two could be down from the start, only a third tells anything.
  const int most_thirds = findings.fails(judge_one_bomb) ? 6 : stages_begun_ == 1 ? 1 : 0;
  return has_one_more && may_try(Errand::try_a_third, most_thirds) &&
         volley(anywhere, {Pilot::Encore::at_once, Pilot::Encore::at_once});
}

bool Expedition::visit_an_item(Pilot& pilot, const Findings& findings, bool is_leaving) {
  const Round* round = findings.round();
  if (!round || (!findings.has_opened() && round->bombs.size() < most_opening_bombs && !is_leaving))
    return false;
  const Board& board = round->boards.back();
  const std::vector<Taking> takings = takings_in(*round);
  // A key may work without going, and so may be among the things that stayed.
  const auto has_stayed = [&](const Taking& one) {
    const Sort& sort = findings.sorts.at(one.look);
    return sort.stayed && !(sort.kind & thing::power_up);
  };
  const bool may_hold_key = findings.taken(thing::key | thing::trinket | thing::mystery) > 0 ||
                            std::ranges::count_if(takings, has_stayed) > 1;
  // Of a known door only the judge can say so, as it may just have been walked over.
  const auto may_be_tried_door = [](const auto& one) {
    return one.second.stayed && one.second.kind != thing::door;
  };
  const bool is_door_tried =
      !findings.wants(judge_locked_door) || std::ranges::any_of(findings.sorts, may_be_tried_door);
  const bool is_done_digging = is_leaving || (stages_begun_ > 1 && !findings.wants_power_ups());
  const bool is_testing = !takings.empty() &&
                          findings.sorts.at(takings.back().look).kind == thing::mystery &&
                          !findings.sorts.at(takings.back().look).adds_range &&
                          progress_.tries[Errand::measure_range] < most_measurements && !is_leaving;
  std::vector<Point> cells = board.cells_with(thing::item);
  // The door comes last, as it may end the stage.
  std::ranges::stable_sort(cells, {}, [&](Point cell) {
    const Item* item = board.item_at(cell);
    const bool may_be_door =
        board.has(cell, thing::door) || (item && findings.sorts.at(item->look).stayed);
    return std::pair(may_be_door && may_hold_key, steps_between(cell, pilot.cell()));
  });
  for (const Point cell : cells) {
    const Things kind = findings.kind_at(board, cell);
    const Item* item = board.item_at(cell);
    const Sort sort = item ? findings.sorts.at(item->look) : Sort{};
    const bool is_door = kind == thing::door || (kind == thing::mystery && sort.stayed);
    const bool is_untaken = item && std::ranges::count(takings, item->look, &Taking::look) == 0;
    const bool is_wanted =
        is_door              ? (may_hold_key ? is_done_digging : !is_door_tried)
        : kind == thing::key ? (is_door_tried || is_leaving) && findings.wants_the_door()
        : kind == thing::range_up
            ? findings.taken(kind) == 0 && findings.wants_range() && !is_testing
        : kind == thing::bomb_up
            ? findings.taken(kind) == 0 && findings.wants_bombs() && !is_testing
        : kind == thing::trinket
            ? findings.wants_the_door() && is_untaken && (is_door_tried || is_leaving)
            : !is_testing && (!sort.was_visited() || is_untaken);
    int& visits = progress_.visits[2 * board.index_of(cell) + (is_door && may_hold_key ? 1 : 0)];
    if (visits >= 2 || !pilot.can_reach(at_cell(cell))) continue;
    if (is_wanted) {
      ++visits;
      if (!is_door || !sort.was_visited())
        progress_.tries[Errand::measure_range] = progress_.tries[Errand::try_a_second] = 0;
      errand_ = is_door && may_hold_key ? Errand::leave : Errand::visit;
      if (!pilot.await_quiet() || !pilot.stay(2 * spread_ms) || !pilot.go(at_cell(cell)))
        return true;
      // Walking off shows whether it is still there, and whether the game goes on.
      if (!pilot.stay(spread_ms)) return true;
      if (pilot.cell() == cell) pilot.bomber.stir();
      pilot.stay(pilot.board().has(cell, thing::item) || is_door ? ending_ms : spread_ms);
      return true;
    }
    const bool is_spare =
        (kind & (thing::range_up | thing::bomb_up)) &&
        (findings.taken(kind) > 0 ||
         !(kind == thing::range_up ? findings.wants_range() : findings.wants_bombs()));
    if (is_spare && findings.wants(judge_burns_power_ups) && may_try(Errand::burn, 4) &&
        pilot.bomb([&](const Board& now, Point site) {
          return steps_between(site, cell) == 1 &&
                 findings.bricks_for(now, site, pilot.pace, kind) >= 0;
        })) {
      pilot.await_quiet();
      pilot.stay(2 * spread_ms);
      return true;
    }
  }
  return false;
}

bool Expedition::see_to_mobs(Pilot& pilot, const Findings& findings, bool is_leaving) {
  if (!opening_ || pilot.board().mobs.empty()) return false;
  const bool wants_walks = findings.wants(judge_random_walk) || findings.wants(judge_straight_walk);
  const bool wants_meeting = pilot.board().mobs.size() > 1 && findings.wants(judge_mob_meets_mob) &&
                             glances_ && Findings(*glances_).wants(judge_mob_meets_mob);
  if (is_leaving && (wants_walks || wants_meeting) && may_try(Errand::watch, 4)) {
    pilot.stay(12'000);
    return true;
  }
  // Mobs that are burnt early cannot be watched.
  const bool to_burn = !findings.wants(judge_mob_meets_bomb);
  const bool is_time =
      is_leaving || (pilot.elapsed_ms() >= progress_.next_hunt_ms &&
                     (stages_begun_ > 1 || (!to_burn && progress_.tries[Errand::hunt] < 2)));
  if (!findings.wants_mobs() || !is_time || !pilot.can_reach(has_mob) || !may_try(Errand::hunt, 10))
    return false;
  if (!pilot.hunt(to_burn, 8'000)) {
    // There may be no room to run until more has been dug.
    progress_.next_hunt_ms = pilot.elapsed_ms() + 12'000;
  } else if (pilot.await_quiet()) {
    pilot.stay(to_burn ? ending_ms : 0);
  }
  return true;
}

}  // namespace grading::bomberman
