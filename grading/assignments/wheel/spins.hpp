#pragma once

#include <array>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "grading/checks/runs.hpp"

// A run of the wheel, read as a list of spins.
namespace grading::wheel {

// How long a program may take to answer a click or show a payout, and to come to rest.
constexpr int answer_ms = 2'000;
constexpr int run_on_ms = 30'000;
// How long it may keep Spin disabled while it shows a result.
constexpr int pause_ms = 5'000;

constexpr std::array<std::string_view, 4> required_colours{"red", "blue", "green", "grey"};
// What the handout has them pay, in the same order.
constexpr std::array<int, 4> handout_payouts{1000, 100, 10, -500};
// A colour is taken to have at least a 9 degree sector.
constexpr double least_colour_chance = 0.025;

// What a doubt may be about, as may the name of a colour.
constexpr std::string_view the_pointer = "pointer";

// Whether its `phase`, if it has one, is one that is_idle, is_turning or is_over knows.
bool has_known_phase(const sim::Observation& seen);
bool is_idle(const sim::Observation& seen);
bool is_turning(const sim::Observation& seen);
// Over, or in debt: a game that lets the player go on at $0 is still tried for what comes after.
bool is_ruined(const sim::Observation& seen);
std::optional<std::int64_t> money_in(const sim::Observation& seen);
// In lower case, and with gray spelt grey.
std::string colour_in(const sim::Observation& seen);
// All that the wheel has, if the field `colours` lists them.
std::set<std::string, std::less<>> colours_in(const sim::Observation& seen);
// Whether the window is known to have no button by any of these names.
bool lacks_buttons(const sim::Observation& seen, const std::vector<std::string_view>& names);

struct Spin {
  const Run* run = nullptr;
  const sim::Observation* before = nullptr;
  const sim::Observation* begun = nullptr;
  const sim::Observation* rested = nullptr;  // Null if the run ends first.
  sim::Tick end = 0;                         // The next Spin or Restart, or the end of the run.
  std::vector<sim::Tick> stops;              // Every press of Stop until then.
  bool follows_spin = true;                  // Otherwise the last button to be pressed was Stop.
  bool is_in_later_game = false;             // Its run had been restarted or lost before.

  // Empty unless it came to rest on one colour and stayed there.
  std::string colour() const;
  // The change in money by its end. Nothing if a Game Over may have hidden it.
  std::optional<std::int64_t> payout() const;
};

// Less those that Restart cut short.
std::vector<Spin> spins_of(const Runs& runs);

}  // namespace grading::wheel
