#include "replays/scores_database.hpp"

namespace replays {
namespace {

constexpr std::string_view runs_and_rounds = R"(
CREATE TABLE runs (
  id INTEGER PRIMARY KEY,
  game TEXT NOT NULL,
  player TEXT NOT NULL,
  played_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now')),
  by_bot INTEGER NOT NULL,
  ticks INTEGER NOT NULL,
  status TEXT NOT NULL,
  replay BLOB NOT NULL
);
CREATE INDEX runs_by_game ON runs (game);

-- Only the rounds that are ranked. Those with one row_key compete, and the lowest rank_key wins.
CREATE TABLE rounds (
  id INTEGER PRIMARY KEY,
  run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
  tick INTEGER NOT NULL,
  row_key TEXT NOT NULL,
  rank_key TEXT NOT NULL
);
CREATE INDEX rounds_by_run ON rounds (run);

CREATE TABLE round_fields (
  round INTEGER NOT NULL REFERENCES rounds ON DELETE CASCADE,
  role TEXT NOT NULL CHECK (role IN ('label', 'measure')),
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  value NOT NULL,
  is_flag INTEGER NOT NULL,
  PRIMARY KEY (round, role, position)
) WITHOUT ROWID;
)";

constexpr std::string_view saves = R"(
-- The RPG's characters. contents is the text of a save file.
CREATE TABLE saves (
  name TEXT NOT NULL PRIMARY KEY,
  contents TEXT NOT NULL,
  saved_at TEXT NOT NULL DEFAULT (strftime('%Y-%m-%dT%H:%M:%SZ', 'now'))
);
)";

}  // namespace

const io::Schema& scores_schema() {
  static const io::Schema schema{.name = "scoreboard",
                                 .application_id = 0x50475343,  // "PGSC"
                                 .migrations = {runs_and_rounds, saves}};
  return schema;
}

}  // namespace replays
