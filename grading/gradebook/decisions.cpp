#include "grading/gradebook/decisions.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <map>
#include <random>
#include <set>

#include "grading/gradebook/holdups.hpp"
#include "grading/gradebook/tables.hpp"
#include "grading/intake/identity.hpp"
#include "replays/scoreboard.hpp"

namespace grading {
namespace {

using io::Query;

struct DecisionTable {
  std::string_view name;
  std::string_view columns;      // All but the key.
  std::string_view on_conflict;  // Where two gradebooks have one row.
  std::string_view key = "submission";
};

constexpr DecisionTable marks_table{
    "marks",
    "check_id, at_microseconds, marker, passes, points, note, fingerprint, out_of, terms, "
    "of_missing, replaced, comments, start",
    "UPDATE SET replaced = max(replaced, excluded.replaced)"};
constexpr DecisionTable settlements_table{
    "settlements", "subject, cause, detail, accepted, marker, at_microseconds",
    "UPDATE SET (accepted, marker, at_microseconds) = "
    "(excluded.accepted, excluded.marker, excluded.at_microseconds) "
    "WHERE excluded.at_microseconds > at_microseconds"};
constexpr DecisionTable first_uses_table{"first_uses", "given, work", "NOTHING"};
constexpr DecisionTable shares_table{
    "shares", "marker, at_microseconds",
    "UPDATE SET (marker, at_microseconds) = (excluded.marker, excluded.at_microseconds) "
    "WHERE excluded.at_microseconds > at_microseconds"};
constexpr DecisionTable comments_table{
    "comments", "check_id, text, points, removed, marker, at_microseconds",
    "UPDATE SET (text, points, removed, marker, at_microseconds) = (excluded.text, "
    "excluded.points, excluded.removed, excluded.marker, excluded.at_microseconds) "
    "WHERE excluded.at_microseconds > at_microseconds",
    "id"};
constexpr std::array decision_tables{
    marks_table,
    settlements_table,
    first_uses_table,
    shares_table,
    comments_table,
    DecisionTable{"owners", "student, had_work",
                  "UPDATE SET had_work = max(had_work, excluded.had_work)"}};

// Later than the one before it, even if that came from a machine whose clock is ahead.
std::int64_t time_after(Query& latest) {
  std::int64_t before = 0;
  latest.next(before);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::max<std::int64_t>(before + 1, now / std::chrono::microseconds(1));
}

std::string or_login(const std::string& by) {
  return by.empty() ? replays::player_name() : by;
}

// With `work`, only the marks that were made on it.
void copy_decisions(SQLite::Database& sql, const std::string& from, const std::string& to,
                    const std::optional<std::string>& work) {
  for (const DecisionTable& table :
       {marks_table, settlements_table, first_uses_table, shares_table}) {
    const bool is_marks = table.name == marks_table.name;
    const std::string text = fmt::format(
        "INSERT INTO {0} (submission, {1}) SELECT ?2, {1} FROM {0} "
        "WHERE submission = ?1 AND (?3 IS NULL OR {2}) ON CONFLICT DO {3}",
        table.name, table.columns, is_marks ? "fingerprint = ?3" : "FALSE", table.on_conflict);
    Query(sql, text.c_str()).run(from, to, work);
  }
  note_revision(sql, to);
}

struct Ownership {
  std::string student;
  std::string submission;
  bool had_work = false;
};

std::vector<Ownership> ownerships(SQLite::Database& sql) {
  std::vector<Ownership> found;
  Query rows(sql, "SELECT student, submission, had_work FROM owners ORDER BY submission");
  for (Ownership row; rows.next(row.student, row.submission, row.had_work);) found.push_back(row);
  return found;
}

}  // namespace

void insert_mark(SQLite::Database& sql, const std::string& id, std::string_view item,
                 const std::string& by, const StoredMark& stored) {
  const std::int64_t at = time_after(
      Query(sql, "SELECT max(at_microseconds) FROM marks WHERE submission = ? AND check_id = ?")
          .with(id, item));
  Query(sql, "UPDATE marks SET replaced = 1 WHERE submission = ? AND check_id = ?").run(id, item);
  const std::optional<Mark>& mark = stored.mark;
  const MarkBasis& basis = stored.basis;
  Mark row = mark.value_or(Mark{});
  if (row.before_comments) {
    row.points = row.before_comments;
    row.passes = row.points > 0;
  }
  std::string comment_ids;
  for (const Comment& comment : row.comments) comment_ids += comment.id + ' ';
  Query(sql, "INSERT INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, 0, ?, ?)")
      .run(id, item, at, or_login(by), mark ? std::optional(row.passes) : std::nullopt, row.points,
           row.note, basis.work, basis.out_of, basis.terms, basis.is_missing, comment_ids,
           static_cast<int>(row.start));
  note_revision(sql, id);
}

std::string insert_comment(SQLite::Database& sql, const Comment& comment, bool is_removed,
                           const std::string& by) {
  const std::int64_t at =
      time_after(Query(sql, "SELECT max(at_microseconds) FROM comments").with());
  std::string id =
      comment.id.empty() ? fmt::format("{:014x}{:08x}", at, std::random_device()()) : comment.id;
  Query(sql, "INSERT OR REPLACE INTO comments VALUES (?, ?, ?, ?, ?, ?, ?)")
      .run(id, comment.check, comment.text, comment.points, is_removed, or_login(by), at);
  Query(sql,
        "INSERT OR REPLACE INTO revisions (submission) SELECT DISTINCT submission FROM marks "
        "WHERE NOT replaced AND instr(comments, ?)")
      .run(id);
  return id;
}

void insert_share(SQLite::Database& sql, const std::string& id, const std::string& marker) {
  const std::int64_t at =
      time_after(Query(sql, "SELECT at_microseconds FROM shares WHERE submission = ?").with(id));
  Query(sql, "INSERT OR REPLACE INTO shares VALUES (?, ?, ?)").run(id, marker, at);
}

void insert_settlement(SQLite::Database& sql, const std::string& id, std::string_view work,
                       const Holdup& holdup, bool accepted, const std::string& by) {
  const std::string subject = subject_of(holdup, work);
  const std::int64_t at = time_after(
      Query(sql, "SELECT at_microseconds FROM settlements WHERE submission = ? AND subject = ?")
          .with(id, subject));
  Query(sql, "INSERT OR REPLACE INTO settlements VALUES (?, ?, ?, ?, ?, ?, ?)")
      .run(id, subject, cause_name(holdup.cause), holdup.detail, accepted, or_login(by), at);
  note_revision(sql, id);
}

std::vector<std::string> first_uses(SQLite::Database& sql, const std::vector<Use>& uses) {
  Query note(sql, "INSERT OR IGNORE INTO first_uses VALUES (?, ?, ?)");
  Query first(sql, "SELECT work FROM first_uses WHERE submission = ? AND given = ?");
  std::vector<std::string> works;
  for (const auto& [id, given, work] : uses) {
    note.run(id, given, work);
    first.with(id, given).next(works.emplace_back());
  }
  return works;
}

void follow_students(SQLite::Database& sql, const std::vector<Record>& class_records) {
  std::multimap<std::string, const Record*> by_student;
  std::set<std::string> ids_with_work;
  for (const Record& record : class_records) {
    if (!record.origin.missing) ids_with_work.insert(record.id);
    for (const std::string& student : student_ids(record.id, record.origin)) {
      by_student.emplace(id_key(student), &record);
    }
  }
  Query forget(sql, "DELETE FROM owners WHERE student = ? AND submission = ?");
  for (const auto& [student, old_id, had_work] : ownerships(sql)) {
    const auto [first, last] = by_student.equal_range(id_key(student));
    const auto is_kept = [&, &id = old_id](const auto& entry) { return entry.second->id == id; };
    if (std::any_of(first, last, is_kept)) continue;
    // Where the old submission goes on without this student, its marks are about that work.
    const bool goes_on = ids_with_work.contains(old_id);
    bool has_moved = goes_on;
    for (auto entry = first; entry != last; ++entry) {
      const Record& record = *entry->second;
      has_moved |= !had_work || !record.origin.missing;
      if (had_work && record.origin.missing) continue;
      copy_decisions(sql, old_id, record.id,
                     goes_on ? std::optional(record.basis.submission) : std::nullopt);
    }
    if (has_moved) forget.run(student, old_id);
  }
  Query note(sql,
             "INSERT INTO owners VALUES (?, ?, ?) "
             "ON CONFLICT DO UPDATE SET had_work = max(had_work, excluded.had_work)");
  for (const Record& record : class_records) {
    for (const std::string& student : student_ids(record.id, record.origin)) {
      note.run(student, record.id, !record.origin.missing);
    }
  }
}

std::vector<Holdup> holdups_of_gone_work(SQLite::Database& sql, const Results& results) {
  std::set<std::string> with_work;
  for (const std::string& id : results.ungraded) with_work.insert(id_key(id));
  for (const SubmissionResult& result : results.submissions) {
    if (result.origin.missing && !result.outdated) continue;
    with_work.insert(id_key(result.id));
    for (const Member& member : result.origin.members) with_work.insert(id_key(member.id));
  }
  std::map<std::string, bool> is_gone;
  for (const auto& [student, id, had_work] : ownerships(sql)) {
    if (!had_work) continue;
    is_gone.try_emplace(id, true).first->second &=
        !with_work.contains(id_key(id)) && !with_work.contains(id_key(student));
  }
  std::vector<Holdup> found;
  for (const auto& [id, gone] : is_gone) {
    if (gone) found.push_back({Cause::work_gone, id + " had work at an earlier grade"});
  }
  return found;
}

void Decisions::read_from(SQLite::Database& sql) {
  for (const DecisionTable& table : decision_tables) {
    Query rows(sql,
               fmt::format("SELECT {}, {} FROM {}", table.key, table.columns, table.name).c_str());
    auto& kept = tables_.emplace_back();
    for (Query::Row row; rows.next_row(row);) kept.push_back(row);
  }
}

void Decisions::add_to(SQLite::Database& sql) const {
  for (std::size_t i = 0; i < tables_.size(); ++i) {
    const auto& [name, columns, on_conflict, key] = decision_tables.at(i);
    std::string values = "?, ?";
    for (const char letter : columns) values += letter == ',' ? ", ?" : "";
    Query insert(sql, fmt::format("INSERT INTO {} ({}, {}) VALUES ({}) ON CONFLICT DO {}", name,
                                  key, columns, values, on_conflict)
                          .c_str());
    for (const auto& row : tables_[i]) insert.run_row(row);
  }
  note_revision(sql);
}

}  // namespace grading
