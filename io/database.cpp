#include "io/database.hpp"

#include <fmt/core.h>
#include <sqlite3.h>

#include <filesystem>

#include "sim/core/error.hpp"

namespace io {
namespace {

constexpr int patience_ms = 60'000;

}  // namespace

Database::Database(std::string path, const Schema& schema)
    : path_(std::move(path)), name_(schema.name) {
  if (path_.empty()) throw sim::InputError(fmt::format("the {}'s file name is empty", name_));
  // SQLite gives names such as ":memory:" and "file:x" meanings of their own.
  const std::filesystem::path file = std::filesystem::absolute(path_);
  std::error_code reported_by_open;
  if (std::filesystem::is_other(file, reported_by_open)) {
    throw sim::InputError(fmt::format("{}: a {} cannot be a pipe or a device", path_, name_));
  }
  std::filesystem::create_directories(file.parent_path(), reported_by_open);
  try {
    connection_.emplace(file.string(), SQLite::OPEN_READWRITE | SQLite::OPEN_CREATE, patience_ms);
    connection_->exec("PRAGMA foreign_keys = ON; PRAGMA trusted_schema = OFF");
    // Nothing is changed until the file is known to be ours.
    std::size_t version = 0;
    read([&](SQLite::Database&) { version = checked_version(schema); });
    if (version == schema.migrations.size()) return;
    use_write_ahead_log();
  } catch (const SQLite::Exception& error) {
    fail(error);
  }
  write([&](SQLite::Database& sql) {
    // Another process may have migrated it since.
    for (std::size_t next = checked_version(schema); next < schema.migrations.size(); ++next) {
      sql.exec(std::string(schema.migrations[next]));
    }
    sql.exec(fmt::format("PRAGMA application_id = {}; PRAGMA user_version = {}",
                         schema.application_id, schema.migrations.size()));
  });
}

void Database::read(const Work& work) {
  transact("BEGIN", work);
}

void Database::write(const Work& work) {
  // A transaction that begins as a reader fails, without waiting, if it cannot then write.
  transact("BEGIN IMMEDIATE", work);
}

void Database::transact(const char* begin, const Work& work) {
  try {
    connection_->exec(begin);
    try {
      work(*connection_);
      connection_->exec("COMMIT");
    } catch (...) {
      connection_->tryExec("ROLLBACK");
      throw;
    }
  } catch (const SQLite::Exception& error) {
    fail(error);
  }
}

std::size_t Database::checked_version(const Schema& schema) {
  const auto ask = [&](const char* query) { return connection_->execAndGet(query).getInt(); };
  const int id = ask("PRAGMA application_id");
  const int version = ask("PRAGMA user_version");
  if (id == 0 && version == 0 && ask("SELECT count(*) FROM sqlite_master") == 0) return 0;
  if (id != schema.application_id || version < 0) {
    throw sim::InputError(
        fmt::format("{}: not a Playgrade {}, but some other SQLite database", path_, name_));
  }
  if (version > std::ssize(schema.migrations)) {
    throw sim::InputError(fmt::format(
        "{}: made by a newer Playgrade: the {}'s version is {}, and this one reads up to {}", path_,
        name_, version, schema.migrations.size()));
  }
  return version;
}

void Database::use_write_ahead_log() {
  // This is the one statement that SQLite may refuse as busy without having waited.
  constexpr int pause_ms = 5;
  for (int waited_ms = 0; waited_ms < patience_ms; waited_ms += pause_ms) {
    const int result = connection_->tryExec("PRAGMA journal_mode = WAL");
    if (result != SQLITE_BUSY) return connection_->check(result);
    sqlite3_sleep(pause_ms);
  }
  connection_->check(SQLITE_BUSY);
}

void Database::fail(const SQLite::Exception& error) const {
  const std::string message = fmt::format("{}: cannot use the {}: {}", path_, name_, error.what());
  switch (error.getErrorCode() & 0xFF) {
    case SQLITE_NOTADB:
      throw sim::InputError(fmt::format("{}: not a Playgrade {}", path_, name_));
    case SQLITE_CORRUPT:
    case SQLITE_CANTOPEN:
    case SQLITE_READONLY:
    case SQLITE_PERM:
      throw sim::InputError(message);
    default:
      throw std::runtime_error(message);
  }
}

}  // namespace io
