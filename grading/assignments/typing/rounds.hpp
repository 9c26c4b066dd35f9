#pragma once

#include <optional>
#include <string>
#include <vector>

#include "grading/checks/runs.hpp"

// A run of the typing game, read as the words that fell and the things that were typed.
namespace grading::typing {

// How long a program may take to answer a key, and to send the next word to an empty screen.
constexpr int answer_ms = 1'500;
constexpr int lull_ms = 20'000;
// The longest that a word may take to fall.
constexpr int fall_ms = 120'000;

// After this many words that each came alone, a game is taken to have one at a time.
constexpr int lone_words = 20;

// What a doubt may be about.
constexpr std::string_view the_keys = "keys";

bool is_running(const sim::Observation& seen);
std::optional<int> lives_in(const sim::Observation& seen);
// Those with a text, and no more than a screen could hold.
std::vector<const sim::Entity*> words_in(const sim::Observation& seen);

// One word, from when it is first seen until it goes.
struct Word {
  struct Sighting {
    sim::Tick tick = 0;
    int y = 0;
  };

  std::string text;
  int id = 0;
  int x = 0;
  std::vector<Sighting> path;
  std::optional<sim::Tick> gone;
  int stride = 0;  // The most that it fell between two looks.

  bool is_shown(sim::Tick tick) const { return path[0].tick <= tick && (!gone || tick < *gone); }
  bool goes(sim::Tick after, sim::Tick by) const { return gone && after < *gone && *gone <= by; }
  // Whether it went down more often than up.
  bool falls() const;
  int y_at(sim::Tick tick) const;
};

// Games differ in what makes them take the word in the box.
enum class Submit { nothing, enter, space, button };

// A keystroke, and what it left in the box.
struct Entry {
  sim::Tick tick = 0;
  sim::Tick until = 0;  // The next input, or the end of the time allowed for an answer.
  std::string box;
  Submit submit = Submit::nothing;
};

// From when the game runs, until it is over or started again.
struct Round {
  const Run* run = nullptr;
  sim::Tick begin = 0;
  sim::Tick end = 0;
  std::vector<Word> words;
  std::vector<Entry> entries;
  // The highest and the lowest that any word of the evidence was seen.
  int top = 0;
  int bottom = 0;

  // Whether the word was then too high to be reaching the bottom.
  bool is_high(const Word& word, sim::Tick tick) const;
  std::vector<const Word*> copies(std::string_view text, sim::Tick tick) const;
  int lives_lost(sim::Tick after, sim::Tick by) const;
};

std::vector<Round> rounds_of(const Runs& runs);

}  // namespace grading::typing
