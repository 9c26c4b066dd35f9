#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "sim/core/bot.hpp"
#include "sim/core/game.hpp"
#include "sim/core/settings.hpp"

namespace sim {

// One level, as text in the game's own notation.
struct Level {
  std::string title;
  std::string text;

  bool operator==(const Level&) const = default;
};

// All that a run depends on, but for its inputs.
struct Setup {
  std::uint64_t seed = 0;
  int rules_version = 1;
  Settings settings;
  std::optional<Level> level;  // In place of the game's own.
  std::string firmware;        // The bytes of an image, for a game that takes one.
};

// How the scoreboard ranks a game. The names are fields of the observation at the tick when a
// round ends.
struct Scoring {
  struct Measure {
    std::string_view field;
    bool higher_is_better = false;
  };

  std::vector<std::string_view> row_identity;  // Rounds compete only where these are all equal.
  std::vector<std::string_view> row_labels;    // What is shown for such a row.
  std::vector<Measure> measures;               // The first decides; none means no scoreboard.
  bool wins_only = true;
  int places = 3;
};

// One row of the table of games.
struct GameInfo {
  std::string_view name;
  std::string_view title;
  // Raised with any change to the rules; `make` goes on playing the earlier ones.
  int rules_version = 1;
  int tick_ms = 10;
  Point size;
  std::vector<std::string_view> keys;
  bool takes_clicks = false;
  bool takes_text = false;
  bool takes_firmware = false;  // If so its replays are observed, not simulated.
  std::vector<SettingSpec> settings;
  std::vector<std::string_view> fields;  // Every observation has exactly these.
  Scoring scoring;

  // Throws InputError for a level, an image or a mix of settings that cannot be played.
  Game (*make)(const Setup& setup) = nullptr;
  // Null where the game has no bot.
  std::unique_ptr<Bot> (*make_bot)(std::uint64_t seed) = nullptr;
  // The level `number`, from 1, in the bytes of a file; null where the game takes no levels.
  // Takes UTF-8. Throws InputError with the file's name and the line.
  Level (*read_level)(std::string_view bytes, std::string_view file, int number) = nullptr;

  // The current rules, with every setting at its default.
  Setup setup(std::uint64_t seed = 0) const;

  // Ignores case. Throws InputError, naming the game's keys, if it has no such key.
  KeySet key(std::string_view key_name) const;

  // Rounds up, so that no time that is asked for becomes none.
  Tick ticks_in(std::int64_t ms) const { return (ms + tick_ms - 1) / tick_ms; }
};

}  // namespace sim
