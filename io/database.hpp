#pragma once

#include <SQLiteCpp/Database.h>
#include <SQLiteCpp/Statement.h>

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace io {

// One kind of SQLite file.
struct Schema {
  std::string_view name;  // For messages: "scoreboard".
  std::int32_t application_id = 0;
  // SQL that takes a file from version n to n + 1. Add to the end; never edit one that has shipped.
  std::vector<std::string_view> migrations;
};

// An SQLite file that many processes may create, migrate and write at once. One thread at a time
// may use an object. Failures name the file: InputError if it is foreign, newer, damaged or cannot
// be opened, and std::runtime_error where the machine is at fault.
class Database {
 public:
  using Work = std::function<void(SQLite::Database&)>;

  // Creates the file and its folders if need be, and brings it up to date.
  Database(std::string path, const Schema& schema);

  // Each is one transaction, undone if `work` throws. A writer waits for its turn.
  void read(const Work& work);
  void write(const Work& work);

  const std::string& path() const { return path_; }

 private:
  void transact(const char* begin, const Work& work);
  std::size_t checked_version(const Schema& schema);
  void use_write_ahead_log();
  [[noreturn]] void fail(const SQLite::Exception& error) const;

  std::string path_;
  std::string name_;
  std::optional<SQLite::Database> connection_;
};

}  // namespace io
