#include <algorithm>
#include <set>

#include "grading/assignments/bomberman/events.hpp"
#include "grading/assignments/bomberman/hindsight.hpp"

namespace grading::bomberman {
namespace {

// One item, from the first board that shows it to the last.
struct Lifetime {
  Item item;
  std::size_t first = 0;
  std::size_t last = 0;
};

// Whether until that board it only blinked, or had something over it.
bool may_have_lasted(const Round& round, const Lifetime& life, std::size_t until) {
  Tick in_view = 0;
  for (std::size_t index = life.last + 1; index < until; ++index) {
    const Board& board = round.boards[index];
    const Point cell = life.item.at;
    if (board.has(cell, thing::flame | thing::bomb) || board.has_player_near(cell, 1) ||
        board.has_mob_near(cell, 1))
      continue;
    in_view += round.end_of(index) - board.tick;
    if (round.run->ms(in_view) > 2 * spread_ms) return false;
  }
  return true;
}

std::vector<Lifetime> lifetimes_in(const Round& round) {
  std::vector<Lifetime> lives;
  for (std::size_t index = 0; index < round.boards.size(); ++index) {
    for (const Item& item : round.boards[index].items) {
      const auto known = std::ranges::find_if(lives, [&](const Lifetime& life) {
        return life.item.at == item.at && life.item.look == item.look &&
               may_have_lasted(round, life, index);
      });
      (known == lives.end() ? lives.emplace_back(Lifetime{item, index}) : *known).last = index;
    }
  }
  return lives;
}

void backdate_bombs(Round& round) {
  for (std::size_t index = 1; index < round.boards.size(); ++index) {
    for (const auto& [cell, hidden_ms] : std::vector(round.boards[index].late_bombs)) {
      if (round.boards[index - 1].has(cell, thing::bomb)) continue;
      const Tick dropped = round.boards[index].tick - round.run->ticks_in(hidden_ms) + 1;
      std::size_t first = round.index_at(dropped);
      if (round.boards[first].tick < dropped) {
        Board copy = round.boards[first];
        copy.tick = dropped;
        round.boards.insert(round.boards.begin() + ++first, std::move(copy));
        ++index;
      }
      for (; first < index; ++first) round.boards[first].at(cell) |= thing::bomb;
    }
  }
}

// When it went from under the player, who then walked on.
std::optional<Tick> taken_at(const Round& round, const Lifetime& life) {
  if (life.last + 1 >= round.boards.size()) return std::nullopt;
  const Board& after = round.boards[life.last + 1];
  const Point cell = life.item.at;
  const auto is_away = [&](const Board& board) {
    return board.is_in_play() && board.player != cell;
  };
  const auto stood = std::find_if(round.boards.begin() + life.last, round.boards.end(),
                                  [&](const Board& board) { return board.player == cell; });
  if (after.has(cell, thing::flame) || !after.has_player_near(cell, 1) ||
      stood == round.boards.end() || !std::any_of(stood, round.boards.end(), is_away)) {
    return std::nullopt;
  }
  return after.tick;
}

void note_visits(const Round& round, Sorts& sorts) {
  std::map<int, int> counts;
  const Lifetime* way_out = nullptr;
  const std::vector<Lifetime> lives = lifetimes_in(round);
  const Point end = round.player_at(round.end);
  for (const Lifetime& life : lives) {
    Sort& sort = sorts[life.item.look];
    sort.guess = life.item.guess;
    sort.most_in_a_stage = std::max(sort.most_in_a_stage, ++counts[life.item.look]);
    const bool is_taken = taken_at(round, life).has_value();
    sort.was_taken |= is_taken;
    for (std::size_t index = life.first; index < life.last; ++index) {
      sort.stayed |= round.boards[index].player == life.item.at &&
                     round.boards[life.last].player != life.item.at;
    }
    const bool is_recent = round.after(round.end_of(life.last), ending_ms) >= round.end;
    if (round.is_won && !is_taken && is_recent && steps_between(life.item.at, end) <= 1 &&
        (!way_out || life.item.at == end)) {
      way_out = &life;
    }
  }
  if (way_out) sorts[way_out->item.look].opened = true;
  for (const Press& press : lives.empty() ? std::vector<Press>() : presses_in(round)) {
    if (!bumps(round, press, thing::item)) continue;
    const Item* item =
        round.at(press.tick).item_at(round.player_at(press.tick) + way_for(press.key));
    if (item) sorts[item->look].stayed = true;
  }
}

// What the bombs did that were dropped between two takings.
struct Armament {
  int reach = 0;
  bool is_exact = false;  // There was room for the flames to go further.
  int most_down = 0;
  bool was_refused = false;
};

// One more than there are takings.
std::vector<Armament> armaments_in(const Round& round, const std::vector<Taking>& takings) {
  std::vector<Armament> all(takings.size() + 1);
  const auto place_of = [&](Tick tick) {
    return std::ranges::upper_bound(takings, tick, {}, &Taking::tick) - takings.begin();
  };
  for (const Blast& blast : blasts_of(round)) {
    if (place_of(blast.dropped->tick) != place_of(blast.tick)) continue;
    Armament& arms = all[place_of(blast.tick)];
    const bool is_whole = round.lasts_to(round.after(blast.tick, spread_ms));
    for (const Point way : ways) {
      const int reach = blast.reach(way);
      if (reach > arms.reach) std::tie(arms.reach, arms.is_exact) = std::pair(reach, false);
      arms.is_exact |= is_whole && reach == arms.reach && reach > 0 &&
                       blast.room(way, thing::wall | thing::item) > reach;
    }
  }
  for (const Bomb& bomb : round.bombs) {
    const Board& board = round.boards[bomb.dropped];
    int& most = all[place_of(board.tick)].most_down;
    most = std::max<int>(most, std::ssize(board.cells_with(thing::bomb)));
  }
  for (const Request& request : requests_in(round)) {
    all[place_of(request.press.tick)].was_refused |= request.down == 1 && request.is_refused;
  }
  return all;
}

void note_effects(const Rounds& rounds, Sorts& sorts) {
  std::vector<std::pair<std::vector<Taking>, std::vector<Armament>>> histories;
  Armament first;
  for (const Round& round : rounds) {
    std::vector<Taking> takings = takings_in(round);
    const std::vector<Armament> arms = armaments_in(round, takings);
    if (arms[0].is_exact) first.reach = arms[0].reach;
    first.most_down = std::max(first.most_down, arms[0].most_down);
    first.was_refused |= arms[0].was_refused;
    histories.emplace_back(std::move(takings), arms);
  }
  for (const auto& [takings, arms] : histories) {
    int reach = first.reach;  // 0 while it is not known.
    bool has_one_bomb = first.was_refused && first.most_down <= 1;
    for (std::size_t index = 0; index < takings.size(); ++index) {
      Sort& sort = sorts[takings[index].look];
      const Armament& now = arms[index + 1];
      if (reach > 0 && (now.reach > reach || now.is_exact) && !sort.adds_range) {
        sort.adds_range = now.reach > reach;
      }
      const bool is_named_idle = (sort.guess & (thing::key | thing::door)) != 0 || sort.opened;
      const bool is_idle =
          is_named_idle || sort.adds_range == false ||
          (!sort.adds_range && (sort.guess == thing::bomb_up ||
                                (has_one_bomb && now.most_down > 1) || sort.adds_bomb == true));
      reach = now.is_exact ? now.reach : is_idle ? reach : 0;
      if (has_one_bomb && (now.most_down > 1 || now.was_refused) && !sort.adds_bomb) {
        sort.adds_bomb = now.most_down > 1;
      }
      has_one_bomb =
          (now.was_refused && now.most_down <= 1) ||
          (has_one_bomb && !sort.adds_bomb.value_or(!is_named_idle && sort.adds_range != true));
      // With no limit to begin with, nothing can be seen to raise it.
      if (first.most_down > 1) sort.adds_bomb = false;
    }
  }
}

template <class Predicate>
std::vector<Sort*> unsettled(Sorts& sorts, Predicate wanted) {
  std::vector<Sort*> found;
  for (auto& [look, sort] : sorts) {
    if (sort.kind == thing::mystery && wanted(look, sort)) found.push_back(&sort);
  }
  return found;
}

Things kinds_in(const Sorts& sorts) {
  Things kinds = 0;
  for (const auto& [look, sort] : sorts) kinds |= sort.kind;
  return kinds;
}

// What is left when all else is accounted for. That is how a thing is found that does not work.
void settle_the_rest(const Rounds& rounds, Sorts& sorts) {
  const auto is_bare = [](const Round& round) {
    return round.boards[0].has(thing::brick) && !round.boards.back().has(thing::brick);
  };
  const bool is_all_seen =
      std::ranges::any_of(rounds, is_bare) &&
      unsettled(sorts, [](int, Sort& sort) { return !sort.was_visited(); }).empty();
  const auto lacks = [&](Things kind) { return (kinds_in(sorts) & kind) == 0; };
  const auto is_idle = [&](int /*look*/, const Sort& sort) {
    return sort.was_taken && sort.adds_range == false &&
           (sort.adds_bomb == false || !lacks(thing::bomb_up));
  };
  const auto settle = [&](Things kind, const std::vector<Sort*>& candidates) {
    if (lacks(kind) && candidates.size() == 1) candidates[0]->kind = kind;
  };
  if (is_all_seen)
    settle(thing::door, unsettled(sorts, [](int, Sort& sort) { return sort.stayed; }));
  for (const Round& round : rounds) {
    if (!round.is_won) continue;
    const std::vector<Taking> takings = takings_in(round);
    settle(thing::key, unsettled(sorts, [&](int look, const Sort& sort) {
             return sort.most_in_a_stage == 1 &&
                    std::ranges::count(takings, look, &Taking::look) > 0;
           }));
  }
  const bool has_both = !lacks(thing::range_up) && !lacks(thing::bomb_up);
  if (is_all_seen && has_both) settle(thing::key, unsettled(sorts, is_idle));
  if (is_all_seen && !lacks(thing::key) && lacks(thing::range_up) != lacks(thing::bomb_up)) {
    settle(lacks(thing::range_up) ? thing::range_up : thing::bomb_up, unsettled(sorts, is_idle));
  }
  for (Sort* sort : unsettled(sorts, is_idle)) sort->kind = thing::trinket;
}

}  // namespace

void fill_in_the_hidden(Round& round) {
  backdate_bombs(round);
  const std::vector<Lifetime> lives = lifetimes_in(round);
  if (lives.empty()) return;
  for (Board& board : round.boards) {
    for (const Item& item : std::exchange(board.items, {})) board.at(item.at) &= ~thing::mystery;
  }
  for (const Lifetime& life : lives) {
    const bool is_rubble =
        round.run->ms(round.end_of(life.last) - round.boards[life.first].tick) < crumble_ms;
    if (is_rubble && !taken_at(round, life)) continue;
    for (std::size_t index = life.first; index <= life.last; ++index) {
      Board& board = round.boards[index];
      if (board.item_at(life.item.at)) continue;
      board.items.push_back(life.item);
      board.at(life.item.at) |= thing::mystery;
    }
  }
}

std::vector<Taking> takings_in(const Round& round) {
  std::vector<Taking> takings;
  for (const Lifetime& life : lifetimes_in(round)) {
    const auto end = round.boards.begin() + life.last;
    const auto trodden =
        std::find_if(round.boards.begin() + life.first, end,
                     [&](const Board& board) { return board.player == life.item.at; });
    const std::optional<Tick> tick = taken_at(round, life);
    if (tick || trodden != end) takings.push_back({tick ? *tick : trodden->tick, life.item.look});
  }
  std::ranges::stable_sort(takings, {}, &Taking::tick);
  return takings;
}

Sorts sorts_in(const Rounds& rounds) {
  Sorts sorts;
  for (const Round& round : rounds) note_visits(round, sorts);
  if (sorts.empty()) return sorts;
  note_effects(rounds, sorts);
  for (auto& [look, sort] : sorts) {
    if (sort.opened) sort.kind = thing::door;
    // One that does both is neither of the handout's.
    if (sort.adds_range == true) sort.kind = thing::range_up;
    if (sort.adds_bomb == true)
      sort.kind = sort.adds_range == true ? thing::other_up : thing::bomb_up;
  }
  const Things proven = kinds_in(sorts);
  for (auto& [look, sort] : sorts) {
    const bool is_refuted = (sort.guess & proven & thing::power_up)
                                ? sort.was_taken
                                : sort.guess == thing::door && sort.was_taken;
    if (sort.kind == thing::mystery && sort.guess != 0 && sort.guess != thing::other_up &&
        !is_refuted) {
      sort.kind = sort.guess;
    }
  }
  settle_the_rest(rounds, sorts);
  return sorts;
}

void name_items(Rounds& rounds) {
  const Sorts sorts = sorts_in(rounds);
  if (sorts.empty()) return;
  for (Round& round : rounds) {
    const std::vector<Taking> takings = takings_in(round);
    const std::vector<Armament> arms = armaments_in(round, takings);
    std::size_t taken = 0;
    int range = std::max(arms[0].reach, 1);
    for (Board& board : round.boards) {
      while (taken < takings.size() && takings[taken].tick <= board.tick) {
        range = std::max(range, arms[++taken].reach);
      }
      board.range = range;
      for (const Item& item : board.items) {
        board.at(item.at) = (board.at(item.at) & ~thing::mystery) | sorts.at(item.look).kind;
      }
    }
  }
}

}  // namespace grading::bomberman
