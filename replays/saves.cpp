#include "replays/saves.hpp"

#include <fmt/core.h>

#include "io/query.hpp"
#include "replays/scores_database.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"
#include "sim/games/rpg/save.hpp"
#include "sim/games/rpg/storage.hpp"

namespace replays {
namespace {

using sim::rpg::Answer;
using sim::rpg::most_listed_saves;
using sim::rpg::Request;

std::optional<std::string> contents_of(SQLite::Database& sql, const std::string& name) {
  std::optional<std::string> contents;
  io::Query(sql, "SELECT contents FROM saves WHERE name = ?").with(name).next(contents);
  return contents;
}

void require_room(SQLite::Database& sql) {
  if (sql.execAndGet("SELECT count(*) FROM saves").getUInt() < most_listed_saves) return;
  throw sim::InputError(fmt::format(
      "there are {} saves already; make room with 'playgrade saves delete'", most_listed_saves));
}

Answer list_for_game(Saves& saves) {
  Answer answer{Answer::Kind::list};
  for (const Save& save : saves.list()) {
    if (answer.listings.size() < most_listed_saves && sim::rpg::name_fault(save.name).empty()) {
      answer.listings.push_back({save.name, sim::rpg::describe_save(save.contents)});
    }
  }
  return answer;
}

Answer answer_request(Saves& saves, const Request& request) {
  if (request.kind == Request::Kind::list) return list_for_game(saves);
  if (request.kind == Request::Kind::save) {
    const auto other = saves.store(request.save, request.replaces);
    return other ? Answer{Answer::Kind::taken, *other} : Answer{Answer::Kind::saved};
  }
  if (const auto contents = saves.find(request.name)) return {Answer::Kind::loaded, *contents};
  return {Answer::Kind::error, fmt::format("{} is no longer saved", sim::excerpt(request.name))};
}

}  // namespace

Saves::Saves(std::string database_path) : database_(std::move(database_path), scores_schema()) {}

std::vector<Save> Saves::list() {
  std::vector<Save> saves;
  database_.read([&](SQLite::Database& sql) {
    io::Query rows(sql,
                   "SELECT name, contents, saved_at FROM saves ORDER BY name COLLATE NOCASE, name");
    for (Save save; rows.next(save.name, save.contents, save.saved_at);) saves.push_back(save);
  });
  return saves;
}

std::optional<std::string> Saves::find(const std::string& name) {
  std::optional<std::string> contents;
  database_.read([&](SQLite::Database& sql) { contents = contents_of(sql, name); });
  return contents;
}

std::optional<std::string> Saves::store(const std::string& contents, const std::string& replaces) {
  const std::string name = sim::rpg::read_save(contents, "the save")->name();
  std::optional<std::string> other;
  database_.write([&](SQLite::Database& sql) {
    const auto old = contents_of(sql, name);
    if (old && *old != contents && sim::rpg::fingerprint(*old) != replaces) {
      other = old;
      return;
    }
    if (!old) require_room(sql);
    io::Query(sql, "INSERT OR REPLACE INTO saves (name, contents) VALUES (?, ?)")
        .run(name, contents);
  });
  return other;
}

bool Saves::remove(const std::string& name) {
  bool found = false;
  database_.write([&](SQLite::Database& sql) {
    io::Query(sql, "DELETE FROM saves WHERE name = ?").run(name);
    found = sql.getChanges() > 0;
  });
  return found;
}

Session::DataSource saves_in(std::string database_path) {
  return [path = std::move(database_path)](const sim::Observation& observation) {
    const Request request = Request::shown_in(observation.fields);
    if (request.kind == Request::Kind::none) return std::string();
    try {
      Saves saves(path);
      return answer_request(saves, request).encode();
    } catch (const std::runtime_error& error) {
      return Answer{Answer::Kind::error, error.what()}.encode();
    }
  };
}

}  // namespace replays
