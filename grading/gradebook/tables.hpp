#pragma once

#include <map>
#include <optional>
#include <string>

#include "grading/gradebook/record.hpp"
#include "replays/query.hpp"

// The gradebook's schema, and how records and outlines become its rows and come back.
namespace grading {

const replays::Schema& gradebook_schema();

void insert_outline(SQLite::Database& sql, const Outline& outline);
Outline load_outline(SQLite::Database& sql, const std::string& fingerprint);

void replace_record(SQLite::Database& sql, const Record& record);

// Lasts no longer than its transaction.
class RecordLoader {
 public:
  explicit RecordLoader(SQLite::Database& sql);

  std::optional<Record> record(const std::string& id);
  Marks marks(const std::string& id);
  const Outline& outline(const std::string& fingerprint);

 private:
  void load_judgements(Record& record);

  SQLite::Database& sql_;
  replays::Query submissions_;
  replays::Query members_;
  replays::Query judgements_;
  replays::Query measurements_;
  replays::Query notes_;
  replays::Query marks_;
  std::map<std::string, Outline> outlines_;
};

}  // namespace grading
