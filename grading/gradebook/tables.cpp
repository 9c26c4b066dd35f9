#include "grading/gradebook/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

#include "grading/intake/causes.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using io::Query;

template <class T>
std::string spaced(const std::vector<T>& values) {
  std::string text;
  for (const T& value : values) text += fmt::format("{} ", value);
  return text;
}

template <class T>
std::vector<T> unspaced(const std::string& text) {
  std::istringstream words(text);
  std::vector<T> values;
  for (T value; words >> value;) values.push_back(value);
  return values;
}

std::vector<Holdup> read_holdups(Query& rows) {
  std::vector<Holdup> holdups;
  for (std::string name, detail; rows.next(name, detail);) {
    // Only a regrade can deal with a cause that a later Playgrade stored.
    holdups.push_back({cause_named(name).value_or(Cause::changed), detail});
  }
  return holdups;
}

void insert_judgements(SQLite::Database& sql, const Record& record) {
  Query judgements(sql, "INSERT INTO judgements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  Query measurements(sql, "INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?)");
  Query notes(sql, "INSERT INTO notes VALUES (?, ?, ?, ?)");
  int position = 0;
  for (const auto& [check, scenario, judge, replay_hash] : record.judgements) {
    judgements.run(record.id, position, check.id, to_text(check.verdict), check.grounds,
                   check.message, check.replay, check.tick, scenario, judge, replay_hash);
    int row = 0;
    for (const auto& [name, value] : check.measured) {
      measurements.run(record.id, position, row++, name, value,
                       std::holds_alternative<bool>(value));
    }
    for (const std::string& note : check.notes) notes.run(record.id, position, row++, note);
    ++position;
  }
}

}  // namespace

void insert_outline(SQLite::Database& sql, const Outline& outline) {
  Query(sql, "DELETE FROM items WHERE rubric = ?").run(outline.fingerprint);
  Query items(sql, "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  const Outline::Check group;
  for (std::size_t i = 0; i < outline.scheme.items.size(); ++i) {
    const Scheme::Item& item = outline.scheme.items[i];
    const bool is_check = i < outline.checks.size();
    const Outline::Check& check = is_check ? outline.checks[i] : group;
    items.run(outline.fingerprint, i, is_check ? std::optional(check.id) : std::nullopt, check.rule,
              spaced(check.needs), check.manual, item.points, item.account, item.veto,
              spaced(item.members), item.count, item.pools, spaced(item.needs),
              check.runs_behind_review, check.hidden, item.group_id, check.terms);
  }
}

Outline load_outline(SQLite::Database& sql, const std::string& fingerprint) {
  Outline outline{.fingerprint = fingerprint};
  Query items(sql,
              "SELECT check_id, rule, needed_checks, manual, points, account, veto, members, "
              "count, pools, needs, runs_behind_review, hidden, group_id, terms FROM items "
              "WHERE rubric = ? ORDER BY position");
  items.with(fingerprint);
  std::optional<std::string> id;
  std::string rule;
  std::string needed_checks;
  bool manual = false;
  bool runs_behind_review = false;
  bool hidden = false;
  Scheme::Item item;
  std::string members;
  std::string needs;
  std::string terms;
  while (items.next(id, rule, needed_checks, manual, item.points, item.account, item.veto, members,
                    item.count, item.pools, needs, runs_behind_review, hidden, item.group_id,
                    terms)) {
    item.members = unspaced<std::size_t>(members);
    item.needs = unspaced<std::size_t>(needs);
    outline.scheme.items.push_back(item);
    if (!id) continue;
    outline.checks.push_back({*id, rule, unspaced<std::string>(needed_checks), item.points,
                              item.veto, item.account == Scheme::Item::Account::extra_credit,
                              manual, runs_behind_review, hidden, terms});
  }
  return outline;
}

void note_revision(SQLite::Database& sql, const std::string& id) {
  Query(sql, "INSERT OR REPLACE INTO revisions (submission) VALUES (?)").run(id);
}

void replace_record(SQLite::Database& sql, const Record& record) {
  note_revision(sql, record.id);
  Query(sql, "DELETE FROM submissions WHERE id = ?").run(record.id);
  const Basis& basis = record.basis;
  const Origin& origin = record.origin;
  const LateRuling& late = record.lateness;
  const std::optional<HandInTime>& time = origin.handed_in;
  Query(sql,
        "INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?, ?, ?)")
      .run(record.id, record.rubric, record.outdated, basis.submission, basis.hints,
           basis.playgrade, basis.setup, record.refusal, origin.name, origin.lms, origin.attempt,
           origin.attempts, time ? std::optional(time->seconds) : std::nullopt,
           time && time->is_utc, origin.flagged_late, origin.missing, late.seconds, late.penalty,
           late.of_maximum, late.undecided, late.message, late.zone, late.extension);
  int position = 0;
  for (const Member& member : origin.members) {
    Query(sql, "INSERT INTO members VALUES (?, ?, ?, ?)")
        .run(record.id, position++, member.id, member.name);
  }
  for (const std::string& alias : origin.aliases) {
    Query(sql, "INSERT INTO aliases VALUES (?, ?, ?)").run(record.id, position++, alias);
  }
  for (const auto& [cause, detail] : record.holdups) {
    Query(sql, "INSERT INTO holdups VALUES (?, ?, ?, ?)")
        .run(record.id, position++, cause_name(cause), detail);
  }
  insert_judgements(sql, record);
}

std::vector<Submission> load_identities(SQLite::Database& sql) {
  RecordLoader loader(sql);
  std::vector<Submission> known;
  Query rows(sql, "SELECT id, name FROM submissions ORDER BY id");
  for (std::string id, name; rows.next(id, name);) {
    known.push_back({.id = id, .origin = {.name = name}});
    loader.load_students(id, known.back().origin);
  }
  return known;
}

void replace_class_holdups(SQLite::Database& sql, const std::vector<Holdup>& holdups) {
  sql.exec("DELETE FROM class_holdups");
  Query insert(sql, "INSERT OR IGNORE INTO class_holdups VALUES (?, ?)");
  for (const auto& [cause, detail] : holdups) insert.run(cause_name(cause), detail);
}

std::vector<Holdup> load_class_holdups(SQLite::Database& sql) {
  Query rows(sql, "SELECT cause, detail FROM class_holdups ORDER BY cause, detail");
  return read_holdups(rows);
}

void replace_order(SQLite::Database& sql, const Order& order) {
  Query(sql,
        "UPDATE assignment SET built_in = ?, lms = ?, attempt = ?, roster_groups = ?, "
        "graded_at_microseconds = ?")
      .run(order.assignment, order.lms, order.attempt, order.groups, order.at);
  sql.exec("DELETE FROM inputs; DELETE FROM own_attempts");
  for (const auto& [student, attempt] : order.own_attempts) {
    Query(sql, "INSERT INTO own_attempts VALUES (?, ?)").run(student, attempt);
  }
  Query insert(sql, "INSERT INTO inputs VALUES (?, ?, ?, ?, ?)");
  for (const auto& [role, path, nearby, stamp, content] : order.inputs) {
    insert.run(role, path, nearby, stamp, content);
  }
}

Order load_order(SQLite::Database& sql) {
  Order order;
  Query(sql, "SELECT built_in, lms, attempt, roster_groups, graded_at_microseconds FROM assignment")
      .next(order.assignment, order.lms, order.attempt, order.groups, order.at);
  Query attempts(sql, "SELECT student, attempt FROM own_attempts");
  for (std::pair<std::string, int> own; attempts.next(own.first, own.second);)
    order.own_attempts.insert(own);
  Query rows(sql, "SELECT role, path, nearby, stamp, content FROM inputs ORDER BY rowid");
  for (GradedInput row; rows.next(row.role, row.path, row.nearby, row.stamp, row.content);) {
    order.inputs.push_back(row);
  }
  return order;
}

RecordLoader::RecordLoader(SQLite::Database& sql)
    : sql_(sql),
      submissions_(sql,
                   "SELECT rubric, outdated, fingerprint, hints, playgrade, setup, refusal, name, "
                   "lms, attempt, attempts, handed_in, handed_in_is_utc, flagged_late, missing, "
                   "late_seconds, late_penalty, late_of_maximum, late_undecided, late_message, "
                   "late_zone, late_extension FROM submissions WHERE id = ?"),
      members_(sql, "SELECT id, name FROM members WHERE submission = ? ORDER BY position"),
      aliases_(sql, "SELECT alias FROM aliases WHERE submission = ? ORDER BY position"),
      holdups_(sql, "SELECT cause, detail FROM holdups WHERE submission = ? ORDER BY position"),
      judgements_(sql,
                  "SELECT check_id, verdict, grounds, message, replay, tick, scenario, judge, "
                  "replay_hash FROM judgements WHERE submission = ? ORDER BY position"),
      measurements_(sql,
                    "SELECT judgement, name, value, is_boolean FROM measurements "
                    "WHERE submission = ? ORDER BY judgement, position"),
      notes_(sql,
             "SELECT judgement, text FROM notes WHERE submission = ? ORDER BY judgement, position"),
      marks_(sql,
             "SELECT check_id, at_microseconds / 1000000, marker, passes, points, note, "
             "fingerprint, of_missing, out_of, terms, comments, start FROM marks "
             "WHERE submission = ? AND NOT replaced ORDER BY check_id, at_microseconds"),
      comments_(sql, "SELECT check_id, text, points FROM comments WHERE id = ? AND NOT removed"),
      settlements_(sql, "SELECT subject FROM settlements WHERE submission = ? AND accepted") {}

std::optional<Record> RecordLoader::record(const std::string& id) {
  Record record{.id = id};
  Basis& basis = record.basis;
  Origin& origin = record.origin;
  LateRuling& late = record.lateness;
  std::optional<std::int64_t> handed_in;
  bool is_utc = false;
  if (!submissions_.with(id).next(
          record.rubric, record.outdated, basis.submission, basis.hints, basis.playgrade,
          basis.setup, record.refusal, origin.name, origin.lms, origin.attempt, origin.attempts,
          handed_in, is_utc, origin.flagged_late, origin.missing, late.seconds, late.penalty,
          late.of_maximum, late.undecided, late.message, late.zone, late.extension)) {
    return std::nullopt;
  }
  if (handed_in) origin.handed_in = HandInTime{*handed_in, is_utc};
  load_students(id, origin);
  record.holdups = read_holdups(holdups_.with(id));
  load_judgements(record);
  return record;
}

Record RecordLoader::known_record(const std::string& id) {
  if (std::optional<Record> found = record(id)) return std::move(*found);
  throw sim::InputError(fmt::format("unknown student {}", sim::excerpt(id)));
}

SubmissionResult RecordLoader::result(const Record& record, const std::string& latest) {
  SubmissionResult result =
      final_result(record, outline(record.rubric), marks(record.id), settlements(record.id));
  result.outdated |= record.rubric != latest;
  return result;
}

void RecordLoader::load_students(const std::string& id, Origin& origin) {
  members_.with(id);
  for (Member member; members_.next(member.id, member.name);) origin.members.push_back(member);
  aliases_.with(id);
  for (std::string alias; aliases_.next(alias);) origin.aliases.push_back(alias);
}

void RecordLoader::load_judgements(Record& record) {
  Judgement next;
  CheckResult& check = next.result;
  std::string text;
  for (judgements_.with(record.id);
       judgements_.next(check.id, text, check.grounds, check.message, check.replay, check.tick,
                        next.scenario, next.judge, next.replay_hash);) {
    check.verdict =
        static_cast<Verdict>(std::ranges::find(verdict_names, text) - verdict_names.begin());
    record.judgements.push_back(next);
  }
  std::size_t place = 0;
  sim::Value value;
  bool is_boolean = false;
  for (measurements_.with(record.id); measurements_.next(place, text, value, is_boolean);) {
    if (is_boolean) value = value != sim::Value(std::int64_t{0});
    record.judgements.at(place).result.measured.set(text, value);
  }
  for (notes_.with(record.id); notes_.next(place, text);) {
    record.judgements.at(place).result.notes.push_back(text);
  }
}

std::optional<Comment> RecordLoader::comment(const std::string& id) {
  Comment comment{id};
  if (!comments_.with(id).next(comment.check, comment.text, comment.points)) return std::nullopt;
  return comment;
}

Marks RecordLoader::marks(const std::string& id) {
  Marks marks;
  std::string check;
  std::optional<bool> passes;
  Mark row;
  MarkBasis basis;
  std::string comment_ids;
  int start = 0;
  for (marks_.with(id);
       marks_.next(check, row.at, row.by, passes, row.points, row.note, basis.work,
                   basis.is_missing, basis.out_of, basis.terms, comment_ids, start);) {
    Mark mark = row;
    mark.passes = passes.value_or(false);
    mark.start = static_cast<Mark::Start>(start);
    for (const std::string& comment_id : unspaced<std::string>(comment_ids)) {
      if (std::optional<Comment> found = comment(comment_id)) mark.comments.push_back(*found);
    }
    count_comments(mark, basis.out_of);
    const bool stands = passes && !is_left_empty(mark);
    marks[check].push_back(stands ? StoredMark{std::move(mark), basis}
                                  : StoredMark{std::nullopt, basis, row.note});
  }
  return marks;
}

Settlements RecordLoader::settlements(const std::string& id) {
  Settlements subjects;
  settlements_.with(id);
  for (std::string subject; settlements_.next(subject);) subjects.insert(subject);
  return subjects;
}

const Outline& RecordLoader::outline(const std::string& fingerprint) {
  const auto [place, is_new] = outlines_.try_emplace(fingerprint);
  if (is_new) place->second = load_outline(sql_, fingerprint);
  return place->second;
}

}  // namespace grading
