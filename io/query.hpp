#pragma once

#include <string>
#include <type_traits>
#include <variant>

#include "io/database.hpp"
#include "sim/core/observation.hpp"

namespace io {

// A prepared statement that takes and gives the project's own types. Values are always bound, and
// never pasted into the SQL.
class Query {
 public:
  Query(SQLite::Database& sql, const char* text) : statement_(sql, text) {}

  template <class... Values>
  Query& with(const Values&... values) {
    statement_.reset();
    statement_.clearBindings();
    [[maybe_unused]] int index = 0;
    (bind(++index, values), ...);
    return *this;
  }

  template <class... Values>
  void run(const Values&... values) {
    with(values...).statement_.exec();
  }

  // Reads the next row's columns into `values`; false if there is none.
  template <class... Values>
  bool next(Values&... values) {
    if (!statement_.executeStep()) return false;
    [[maybe_unused]] int index = 0;
    (read(statement_.getColumn(index++), values), ...);
    return true;
  }

  // For running and reading rows whose columns are not known until they are read.
  using Row = std::vector<std::optional<sim::Value>>;

  void run_row(const Row& row) {
    with();
    int index = 0;
    for (const auto& value : row) bind(++index, value);
    statement_.exec();
  }

  bool next_row(Row& row) {
    if (!statement_.executeStep()) return false;
    row.resize(statement_.getColumnCount());
    int index = 0;
    for (auto& value : row) read(statement_.getColumn(index++), value);
    return true;
  }

 private:
  template <class T>
  void bind(int index, const T& value) {
    if constexpr (std::is_same_v<T, sim::Value>) {
      std::visit([&](const auto& held) { bind(index, held); }, value);
    } else if constexpr (requires { value.has_value(); }) {
      if (value) bind(index, *value);
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      statement_.bind(index, static_cast<std::int64_t>(value));
    } else {
      statement_.bind(index, std::string(value));
    }
  }

  template <class T>
  static void read(const SQLite::Column& column, T& value) {
    if constexpr (std::is_same_v<T, sim::Value>) {
      value = column.isInteger() ? T(std::int64_t{column.getInt64()}) : T(column.getString());
    } else if constexpr (requires { value.has_value(); }) {
      value.reset();
      if (!column.isNull()) read(column, value.emplace());
    } else if constexpr (std::is_integral_v<T> || std::is_enum_v<T>) {
      value = static_cast<T>(column.getInt64());
    } else {
      value = column.getString();
    }
  }

  SQLite::Statement statement_;
};

}  // namespace io
