#pragma once

#include <map>
#include <string>
#include <vector>

#include "grading/checks/runs.hpp"

// A run of Matching Pairs as the cards tell it.
namespace grading::pairs {

// How long a game may take over things on which the handout sets no time.
constexpr int flip_ms = 1'000;        // To show a card.
constexpr int pause_ms = 3'000;       // To be ready for a click, to show a win, or to restart.
constexpr int turn_back_ms = 10'000;  // To hide a mismatch.

// What a reader may be unsure of.
constexpr std::string_view the_backs = "backs";
constexpr std::string_view the_win = "win";
constexpr std::string_view the_matched = "matched";

// A field that is false while the window has nothing that would deal again.
constexpr std::string_view restartable = "restartable";

struct Table {
  explicit Table(const sim::Observation& observation);

  bool is_up(int card) const { return up.contains(card); }
  bool is_dealt() const { return cards > 0 && up.empty(); }
  bool is_complete() const { return cards > 0 && up.size() == cards; }
  // Whether every card shows, as a new game's may for a while, where they did not or showed others.
  bool is_preview_after(const Table& before) const { return is_complete() && up != before.up; }
  // Those that are up here, and were not before.
  std::vector<int> turned_since(const Table& before) const;

  sim::Tick tick = 0;
  bool won = false;
  std::size_t cards = 0;
  std::map<int, std::string> up;  // Each one's face, by its id; empty if it gives none.
  std::vector<int> loose;         // Those that are up without their partners.
  std::size_t gone = 0;           // How many of those that count as up have been taken away.
};

struct Click {
  sim::Tick tick = 0;
  int card = 0;
  sim::Tick until = 0;  // The next click, or the end of the round.
};

// A second card, turned while the first was up.
struct Turn {
  std::size_t table = 0;
  int first = 0;
  int second = 0;
  bool matches = false;
};

// From when all cards are face down, to the next press of a button or the end of the run.
struct Round {
  const Run* run = nullptr;
  bool follows_play = false;  // A card was turned in an earlier round of its run.
  bool is_last = false;
  std::vector<Table> tables;  // Each differs from the one before.
  std::vector<Click> clicks;
  sim::Tick end = 0;

  std::size_t index_at(sim::Tick tick) const;
  const Table& at(sim::Tick tick) const { return tables[index_at(tick)]; }
  sim::Tick end_of(std::size_t table) const;
  // The first click at or after the tick.
  const Click* click_from(sim::Tick tick) const;
  std::vector<Turn> turns() const;
  std::int64_t ms(sim::Tick ticks) const { return run->ms(ticks); }
};

using Rounds = std::vector<Round>;

Rounds rounds_of(const Runs& runs);

}  // namespace grading::pairs
