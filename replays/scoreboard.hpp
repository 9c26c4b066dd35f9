#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "replays/session.hpp"

namespace io {
class Database;
}

namespace replays {

// `chosen`, else $PLAYGRADE_DB, else playgrade/scores.db in the XDG data folder.
std::string scoreboard_path(const std::optional<std::string>& chosen = std::nullopt);

// `chosen`, else the login name. Throws InputError if it is blank or longer than 200 bytes.
std::string player_name(const std::optional<std::string>& chosen = std::nullopt);

struct Player {
  std::string name;
  bool is_bot = false;
};

struct Place {
  std::string player;
  sim::Fields measures;
  std::int64_t run = 0;
  sim::Tick tick = 0;  // When the round ended, in that run's replay.
};

// The rounds that compete with each other.
struct ScoreRow {
  sim::Fields labels;
  std::vector<Place> best;  // At most Scoring::places, the winner first.
  std::string key;          // The values of Scoring::row_identity, each in double quotes.
};

struct StoredRun {
  std::int64_t id = 0;
  Player player;
  std::string played_at;  // In UTC, as 2030-01-31T12:00:00Z.
  sim::Tick ticks = 0;
  std::string status;
};

// Runs with their replays, and each game's best rounds. Many processes may use one file at once.
// Failures are those of Database.
class Scoreboard {
 public:
  // Creates the file if need be.
  explicit Scoreboard(const std::string& path);
  ~Scoreboard();

  // Stores a run that is over, and gives its id. Its rounds are ranked as GameInfo::scoring says,
  // unless a bot played, the rules were not the default ones, or it was taken over from a replay.
  std::int64_t add(const Session& session, const Player& player);

  // In the order of their labels.
  std::vector<ScoreRow> table(const sim::GameInfo& game);

  // Sokoban's table as the game takes it in Input::data, so that its own screen shows it.
  std::string sokoban_records();

  // The oldest first.
  std::vector<StoredRun> runs(const sim::GameInfo& game);

  // The bytes of a replay file. Throws InputError if the game has no such run.
  std::string replay_bytes(const sim::GameInfo& game, std::int64_t run);

 private:
  std::unique_ptr<io::Database> database_;
};

}  // namespace replays
