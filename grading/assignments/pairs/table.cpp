#include "grading/assignments/pairs/table.hpp"

#include <algorithm>

namespace grading::pairs {
namespace {

// Some games deal again by themselves once they are over.
bool is_dealt_after_the_end(const Table& before, const Table& after) {
  return after.is_dealt() && !before.up.empty() &&
         (before.won || (before.cards > 4 && before.up.size() + 2 >= before.cards));
}

void add_clicks(Round& round) {
  const Run& run = *round.run;
  for (const sim::InputChange& change : run.inputs_between(round.tables[0].tick, round.end)) {
    if (!change.input.click) continue;
    const sim::Entity* card = entity_under(run.at(change.tick), *change.input.click, "card");
    if (!card) continue;
    if (!round.clicks.empty()) round.clicks.back().until = change.tick;
    round.clicks.push_back({change.tick, card->id, round.end});
  }
}

void add_rounds(const Run& run, sim::Tick from, sim::Tick to, Rounds& rounds) {
  Round round{.run = &run};
  const auto close = [&](sim::Tick end) {
    if (round.tables.empty()) return;
    round.end = end;
    const Round* last = rounds.empty() || rounds.back().run != &run ? nullptr : &rounds.back();
    round.follows_play = last && (last->follows_play || last->tables.size() > 1);
    round.is_last = end == run.length();
    add_clicks(round);
    rounds.push_back(std::exchange(round, {.run = &run}));
  };
  const auto add = [&](Table table) {
    if (!round.tables.empty() && is_dealt_after_the_end(round.tables.back(), table)) {
      close(table.tick);
    }
    const Table* last = round.tables.empty() ? nullptr : &round.tables.back();
    if (last ? last->up != table.up || last->won != table.won || last->gone != table.gone
             : table.is_dealt()) {
      round.tables.push_back(std::move(table));
    }
  };
  Table first(run.at(from));
  first.tick = from;
  add(std::move(first));
  for (const sim::Observation* seen : run.seen_between(from, to)) {
    // A game may have a limit of its own on time or on mistakes, and then rightly ignores clicks.
    if (seen->status == sim::Status::lost && !round.tables.empty()) return close(seen->tick - 1);
    add(Table(*seen));
  }
  close(to);
}

}  // namespace

Table::Table(const sim::Observation& observation)
    : tick(observation.tick), won(observation.status == sim::Status::won) {
  std::map<std::string, int> unpaired;
  for (const sim::Entity* card : observation.all("card")) {
    ++cards;
    if (!card->attributes.flag("face_up")) continue;
    if (card->attributes.flag("gone")) ++gone;
    const sim::Value* face = card->attributes.find("face");
    const std::string& shown = up[card->id] = face ? sim::to_text(*face) : "";
    if (!face) {
      loose.push_back(card->id);
    } else if (!unpaired.emplace(shown, card->id).second) {
      unpaired.erase(shown);
    }
  }
  for (const auto& [face, card] : unpaired) loose.push_back(card);
}

std::vector<int> Table::turned_since(const Table& before) const {
  std::vector<int> turned;
  for (const auto& [card, face] : up) {
    if (!before.is_up(card)) turned.push_back(card);
  }
  return turned;
}

std::size_t Round::index_at(sim::Tick tick) const {
  return place_at(tables, tick, &Table::tick);
}

sim::Tick Round::end_of(std::size_t table) const {
  return table + 1 < tables.size() ? tables[table + 1].tick : end;
}

const Click* Round::click_from(sim::Tick tick) const {
  const auto found = std::ranges::lower_bound(clicks, tick, {}, &Click::tick);
  return found == clicks.end() ? nullptr : &*found;
}

std::vector<Turn> Round::turns() const {
  std::vector<Turn> found;
  for (std::size_t index = 1; index < tables.size(); ++index) {
    const Table& before = tables[index - 1];
    const Table& after = tables[index];
    const std::vector<int> turned = after.turned_since(before);
    if (before.loose.size() != 1 || turned.size() != 1 || !after.is_up(before.loose[0])) continue;
    const std::string& first = after.up.at(before.loose[0]);
    const std::string& second = after.up.at(turned[0]);
    if (first.empty() || second.empty()) continue;
    found.push_back({index, before.loose[0], turned[0], first == second});
  }
  return found;
}

Rounds rounds_of(const Runs& runs) {
  Rounds rounds;
  for (const Run& run : runs) {
    sim::Tick from = 0;
    // Any button may be the one that starts a game.
    for (const sim::Tick press : presses_of(run)) {
      add_rounds(run, from, press, rounds);
      from = press + 1;
    }
    add_rounds(run, from, run.length(), rounds);
  }
  return rounds;
}

}  // namespace grading::pairs
