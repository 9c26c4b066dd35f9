#pragma once

#include <string>
#include <vector>

#include "grading/gradebook/record.hpp"
#include "io/query.hpp"

// The gradebook's rows of what people have decided: marks, comments, settlements, the split between
// markers and the uses of hints. They outlive results, follow their students from one submission to
// the next, and can be merged.
namespace grading {

// Replaces all that stood on the item. An empty `by` is the login name.
void insert_mark(SQLite::Database& sql, const std::string& id, std::string_view item,
                 const std::string& by, const StoredMark& stored);

// Makes the comment, if it has no id, or replaces it. Gives its id.
std::string insert_comment(SQLite::Database& sql, const Comment& comment, bool is_removed,
                           const std::string& by);

void insert_share(SQLite::Database& sql, const std::string& id, const std::string& marker);

// `id` and `work` are empty for a holdup of the whole class.
void insert_settlement(SQLite::Database& sql, const std::string& id, std::string_view work,
                       const Holdup& holdup, bool accepted, const std::string& by);

// For each, the work on which it was first used: its own `work`, if it is new.
std::vector<std::string> first_uses(SQLite::Database& sql, const std::vector<Use>& uses);

// Notes whose each of the class's submissions is, and gives it the decisions on any that its
// students had under another id. `class_records` need only their ids, origins and fingerprints.
void follow_students(SQLite::Database& sql, const std::vector<Record>& class_records);

// For each submission that had work, where none of its students has any now.
std::vector<Holdup> holdups_of_gone_work(SQLite::Database& sql, const Results& results);

// All of one gradebook's, to be added to another's.
class Decisions {
 public:
  void read_from(SQLite::Database& sql);
  void add_to(SQLite::Database& sql) const;

 private:
  std::vector<std::vector<io::Query::Row>> tables_;
};

}  // namespace grading
