#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/database.hpp"
#include "replays/session.hpp"

namespace replays {

// As it is in the database, which anything may have changed: sim::rpg::read_save checks it.
struct Save {
  std::string name;
  std::string contents;
  std::string saved_at;  // UTC, as 2024-03-09T14:05:00Z.
};

// The RPG's saved characters, by name, in the scoreboard database. Each change is one transaction.
class Saves {
 public:
  explicit Saves(std::string database_path);

  std::vector<Save> list();  // In order of name.
  std::optional<std::string> find(const std::string& name);

  // Stores a save under its character's name, overwriting only one whose fingerprint is
  // `replaces`. If another is in the way, gives it and changes nothing. Throws InputError for an
  // unsound save, or a new one when there is no room.
  std::optional<std::string> store(const std::string& contents, const std::string& replaces = {});

  // Whether there was such a save.
  bool remove(const std::string& name);

 private:
  io::Database database_;
};

// Answers the RPG's requests. The database is opened only when one comes, and a failure becomes a
// message in the game, so that play goes on.
Session::DataSource saves_in(std::string database_path);

}  // namespace replays
