#pragma once

#include <map>
#include <optional>
#include <string>

#include "grading/gradebook/order.hpp"
#include "grading/gradebook/record.hpp"
#include "io/query.hpp"

// The gradebook's schema, and how records and outlines become its rows and come back.
namespace grading {

const io::Schema& gradebook_schema();

void insert_outline(SQLite::Database& sql, const Outline& outline);
Outline load_outline(SQLite::Database& sql, const std::string& fingerprint);

// Says that a submission's result may have changed, or with no id that any may have.
void note_revision(SQLite::Database& sql, const std::string& id = {});

void replace_record(SQLite::Database& sql, const Record& record);

// Every recorded submission, with only its id and what its students are called.
std::vector<Submission> load_identities(SQLite::Database& sql);

void replace_class_holdups(SQLite::Database& sql, const std::vector<Holdup>& holdups);
std::vector<Holdup> load_class_holdups(SQLite::Database& sql);

void replace_order(SQLite::Database& sql, const Order& order);
Order load_order(SQLite::Database& sql);

// Lasts no longer than its transaction.
class RecordLoader {
 public:
  explicit RecordLoader(SQLite::Database& sql);

  std::optional<Record> record(const std::string& id);
  Record known_record(const std::string& id);  // Throws InputError if there is none.
  // `latest` is the fingerprint of the class's rubric.
  SubmissionResult result(const Record& record, const std::string& latest);
  void load_students(const std::string& id, Origin& origin);  // The members and the aliases.
  std::optional<Comment> comment(const std::string& id);      // None if it has been removed.
  Marks marks(const std::string& id);
  Settlements settlements(const std::string& id);  // The class's, for an empty id.
  const Outline& outline(const std::string& fingerprint);

 private:
  void load_judgements(Record& record);

  SQLite::Database& sql_;
  io::Query submissions_;
  io::Query members_;
  io::Query aliases_;
  io::Query holdups_;
  io::Query judgements_;
  io::Query measurements_;
  io::Query notes_;
  io::Query marks_;
  io::Query comments_;
  io::Query settlements_;
  std::map<std::string, Outline> outlines_;
};

}  // namespace grading
