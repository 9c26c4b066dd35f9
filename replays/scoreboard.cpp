#include "replays/scoreboard.hpp"

#include <fmt/core.h>
#include <pwd.h>
#include <unistd.h>

#include <algorithm>

#include "io/environment.hpp"
#include "io/query.hpp"
#include "replays/replay_file.hpp"
#include "replays/scores_database.hpp"
#include "sim/core/games.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace replays {
namespace {

const sim::Value& scoring_field(const Round& round, std::string_view name) {
  if (const sim::Value* value = round.fields.find(name)) return *value;
  throw std::logic_error(fmt::format("the scoreboard needs a field called {}", name));
}

sim::Fields picked(const Round& round, const std::vector<std::string_view>& names) {
  sim::Fields fields;
  for (const std::string_view name : names) fields.set(name, scoring_field(round, name));
  return fields;
}

bool is_ranked(const Session& session, const Player& player) {
  return !player.is_bot && !session.is_taken_over() && !session.info().scoring.measures.empty() &&
         session.setup().settings.allow_ranking() &&
         session.setup().rules_version == session.info().rules_version;
}

// Text that sorts as the rounds rank, so that one query serves every game.
std::string rank_key(const sim::Scoring& scoring, const Round& round) {
  std::string key;
  for (const auto& [field, higher_is_better] : scoring.measures) {
    const std::int64_t value = round.fields.number(field, round.fields.flag(field));
    const std::uint64_t ascending = static_cast<std::uint64_t>(value) ^ (std::uint64_t{1} << 63);
    key += sim::hash_text(higher_is_better ? ~ascending : ascending);
  }
  return key;
}

void insert_fields(SQLite::Database& sql, std::int64_t round, const char* role,
                   const sim::Fields& fields) {
  io::Query insert(sql, "INSERT INTO round_fields VALUES (?, ?, ?, ?, ?, ?)");
  int position = 0;
  for (const auto& [name, value] : fields) {
    insert.run(round, role, position++, name, value, std::holds_alternative<bool>(value));
  }
}

sim::Fields select_fields(SQLite::Database& sql, std::int64_t round, const char* role) {
  io::Query rows(sql,
                 "SELECT name, value, is_flag FROM round_fields"
                 " WHERE round = ? AND role = ? ORDER BY position");
  sim::Fields fields;
  std::string name;
  sim::Value value;
  bool is_flag = false;
  for (rows.with(round, role); rows.next(name, value, is_flag);) {
    fields.set(name, is_flag ? sim::Value(value != sim::Value(std::int64_t{0})) : value);
  }
  return fields;
}

void insert_round(SQLite::Database& sql, std::int64_t run, const Session& session,
                  const Round& round) {
  const sim::Scoring& scoring = session.info().scoring;
  sim::Fields identity = picked(round, scoring.row_identity);
  sim::Fields labels = picked(round, scoring.row_labels);
  // A game that names no rows of its own still must not rank different levels together.
  if (const auto& level = session.setup().level; level && identity.empty()) {
    identity.set("level", sim::hash_text(sim::hash_bytes(level->text)));
    labels.set("level", level->title);
  }
  std::string row_key;
  for (const sim::Field& field : identity) row_key += sim::quote(sim::to_text(field.value));
  sim::Fields measures;
  for (const auto& measure : scoring.measures) {
    measures.set(measure.field, scoring_field(round, measure.field));
  }

  io::Query(sql, "INSERT INTO rounds (run, tick, row_key, rank_key) VALUES (?, ?, ?, ?)")
      .run(run, round.tick, row_key, rank_key(scoring, round));
  const std::int64_t id = sql.getLastInsertRowid();
  insert_fields(sql, id, "label", labels);
  insert_fields(sql, id, "measure", measures);
}

// A row is labelled by its first round, so that a level keeps its name when its file is renamed.
constexpr const char* best_rounds = R"(
SELECT first_round, id, player, run, tick, place, row_key FROM (
  SELECT rounds.id, player, run, tick, row_key,
    min(rounds.id) OVER (PARTITION BY row_key) AS first_round,
    row_number() OVER (PARTITION BY row_key ORDER BY rank_key, rounds.id) AS place
  FROM rounds JOIN runs ON runs.id = run WHERE game = ?)
WHERE place <= ? ORDER BY first_round, place
)";

}  // namespace

std::string scoreboard_path(const std::optional<std::string>& chosen) {
  if (chosen) return *chosen;
  std::string path = io::user_path("PLAYGRADE_DB", io::UserFolder::data, "scores.db");
  if (!path.empty()) return path;
  const passwd* account = getpwuid(getuid());
  if (account && *account->pw_dir != 0)
    return std::string(account->pw_dir) + "/.local/share/playgrade/scores.db";
  throw sim::InputError("no home folder for the scoreboard; give --db FILE");
}

std::string player_name(const std::optional<std::string>& chosen) {
  if (chosen) {
    if (sim::trimmed(*chosen).empty() || chosen->size() > 200) {
      throw sim::InputError("a player's name must not be blank or longer than 200 bytes");
    }
    return *chosen;
  }
  for (const char* variable : {"LOGNAME", "USER"}) {
    if (std::string name = io::environment(variable); !name.empty()) return name;
  }
  const passwd* account = getpwuid(getuid());
  return account ? account->pw_name : "player";
}

Scoreboard::Scoreboard(const std::string& path)
    : database_(std::make_unique<io::Database>(path, scores_schema())) {}

Scoreboard::~Scoreboard() = default;

std::int64_t Scoreboard::add(const Session& session, const Player& player) {
  const Replay replay = session.replay();
  const std::string bytes = encode_replay(replay);
  std::int64_t run = 0;
  database_->write([&](SQLite::Database& sql) {
    SQLite::Statement insert(sql,
                             "INSERT INTO runs (game, player, by_bot, ticks, status, replay)"
                             " VALUES (?, ?, ?, ?, ?, ?)");
    insert.bind(1, replay.game);
    insert.bind(2, player.name);
    insert.bind(3, player.is_bot);
    insert.bind(4, replay.length());
    insert.bind(5, std::string(sim::to_text(replay.status)));
    insert.bindNoCopy(6, bytes.data(), static_cast<int>(bytes.size()));
    insert.exec();
    run = sql.getLastInsertRowid();
    if (!is_ranked(session, player)) return;
    for (const Round& round : session.rounds()) {
      if (round.status == sim::Status::won || !session.info().scoring.wins_only) {
        insert_round(sql, run, session, round);
      }
    }
  });
  return run;
}

std::vector<ScoreRow> Scoreboard::table(const sim::GameInfo& game) {
  std::vector<ScoreRow> rows;
  database_->read([&](SQLite::Database& sql) {
    io::Query select(sql, best_rounds);
    select.with(game.name, game.scoring.places);
    std::int64_t first_round = 0;
    std::int64_t round = 0;
    int rank = 0;
    std::string key;
    for (Place place;
         select.next(first_round, round, place.player, place.run, place.tick, rank, key);) {
      if (rank == 1)
        rows.push_back({.labels = select_fields(sql, first_round, "label"), .key = key});
      place.measures = select_fields(sql, round, "measure");
      rows.back().best.push_back(place);
    }
  });
  std::ranges::stable_sort(rows, [](const ScoreRow& left, const ScoreRow& right) {
    return std::ranges::lexicographical_compare(left.labels, right.labels, {}, &sim::Field::value,
                                                &sim::Field::value);
  });
  return rows;
}

std::string Scoreboard::sokoban_records() {
  std::string lines;
  for (const ScoreRow& row : table(sim::find_game("sokoban"))) {
    if (row.key.empty()) continue;
    lines += row.key.substr(1, row.key.find('"', 1) - 1);  // The level's id.
    for (const Place& place : row.best) lines += fmt::format(" {}", place.measures.number("moves"));
    lines += '\n';
  }
  return lines;
}

std::vector<StoredRun> Scoreboard::runs(const sim::GameInfo& game) {
  std::vector<StoredRun> found;
  database_->read([&](SQLite::Database& sql) {
    io::Query rows(
        sql,
        "SELECT id, player, by_bot, played_at, ticks, status FROM runs WHERE game = ? ORDER BY id");
    rows.with(game.name);
    for (StoredRun run; rows.next(run.id, run.player.name, run.player.is_bot, run.played_at,
                                  run.ticks, run.status);) {
      found.push_back(run);
    }
  });
  return found;
}

std::string Scoreboard::replay_bytes(const sim::GameInfo& game, std::int64_t run) {
  std::string bytes;
  database_->read([&](SQLite::Database& sql) {
    io::Query select(sql, "SELECT replay FROM runs WHERE game = ? AND id = ?");
    if (select.with(game.name, run).next(bytes)) return;
    throw sim::InputError(fmt::format("{}: no run {} of {}", database_->path(), run, game.name));
  });
  return bytes;
}

}  // namespace replays
