#include "grading/gradebook/tables.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <sstream>

namespace grading {
namespace {

using replays::Query;

// Points and per cents are in hundredths, and times in seconds since 1970 unless they say
// otherwise.
constexpr std::string_view first_version = R"(
CREATE TABLE assignment (
  id INTEGER PRIMARY KEY CHECK (id = 1),
  name TEXT NOT NULL,
  game TEXT NOT NULL,
  rubric TEXT NOT NULL DEFAULT ''
);
-- Everyone whom `grade` has found, with a result or not. Empty if only `check` has been here.
CREATE TABLE class (id TEXT PRIMARY KEY NOT NULL) WITHOUT ROWID;
-- A rubric's checks, then its groups. Lists are separated by spaces.
CREATE TABLE items (
  rubric TEXT NOT NULL,
  position INTEGER NOT NULL,
  check_id TEXT,
  rule TEXT NOT NULL,
  needed_checks TEXT NOT NULL,
  manual INTEGER NOT NULL,
  points INTEGER NOT NULL,
  account INTEGER NOT NULL,
  veto INTEGER NOT NULL,
  members TEXT NOT NULL,
  count INTEGER NOT NULL,
  pools INTEGER NOT NULL,
  needs TEXT NOT NULL,
  runs_behind_review INTEGER NOT NULL,
  hidden INTEGER NOT NULL,
  group_id TEXT NOT NULL,
  PRIMARY KEY (rubric, position)
);
CREATE TABLE submissions (
  id TEXT PRIMARY KEY NOT NULL,
  rubric TEXT NOT NULL,
  outdated INTEGER NOT NULL,
  fingerprint TEXT NOT NULL,
  hints TEXT NOT NULL,
  playgrade TEXT NOT NULL,
  setup TEXT NOT NULL,
  refusal TEXT NOT NULL,
  name TEXT NOT NULL,
  lms TEXT NOT NULL,
  attempt INTEGER NOT NULL,
  attempts INTEGER NOT NULL,
  handed_in INTEGER,
  handed_in_is_utc INTEGER NOT NULL,
  flagged_late INTEGER NOT NULL,
  missing INTEGER NOT NULL,
  late_seconds INTEGER NOT NULL,
  late_penalty INTEGER NOT NULL,
  late_of_maximum INTEGER NOT NULL,
  late_undecided INTEGER NOT NULL,
  late_message TEXT NOT NULL
);
CREATE TABLE members (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  id TEXT NOT NULL,
  name TEXT NOT NULL,
  PRIMARY KEY (submission, position)
) WITHOUT ROWID;
CREATE TABLE judgements (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  position INTEGER NOT NULL,
  check_id TEXT NOT NULL,
  verdict TEXT NOT NULL CHECK (verdict IN ('pass', 'fail', 'review', 'error')),
  waives_veto INTEGER NOT NULL,
  message TEXT NOT NULL,
  replay TEXT,
  tick INTEGER,
  scenario TEXT NOT NULL,
  judge TEXT NOT NULL,
  replay_hash TEXT NOT NULL,
  PRIMARY KEY (submission, position)
) WITHOUT ROWID;
CREATE TABLE measurements (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  judgement INTEGER NOT NULL,
  position INTEGER NOT NULL,
  name TEXT NOT NULL,
  value NOT NULL,
  is_boolean INTEGER NOT NULL,
  PRIMARY KEY (submission, judgement, position)
) WITHOUT ROWID;
CREATE TABLE notes (
  submission TEXT NOT NULL REFERENCES submissions ON DELETE CASCADE,
  judgement INTEGER NOT NULL,
  position INTEGER NOT NULL,
  text TEXT NOT NULL,
  PRIMARY KEY (submission, judgement, position)
) WITHOUT ROWID;
-- What is needed to judge a submission again. It outlives a replaced row of `submissions`.
CREATE TABLE evidence (submission TEXT PRIMARY KEY NOT NULL, bytes BLOB NOT NULL);
-- Only ever added to, even when a submission goes. The latest row for a check stands, and one whose
-- `passes` is null clears the mark.
CREATE TABLE marks (
  submission TEXT NOT NULL,
  check_id TEXT NOT NULL,
  at_microseconds INTEGER NOT NULL,
  marker TEXT NOT NULL,
  passes INTEGER,
  points INTEGER,
  note TEXT NOT NULL,
  fingerprint TEXT NOT NULL,
  out_of INTEGER NOT NULL,
  PRIMARY KEY (submission, check_id, at_microseconds)
) WITHOUT ROWID;
-- What regrades have changed and not yet reported, so that one that is killed loses none of it.
CREATE TABLE changes (
  submission TEXT NOT NULL,
  score_before INTEGER NOT NULL,
  pending_before INTEGER NOT NULL,
  score_after INTEGER NOT NULL,
  pending_after INTEGER NOT NULL,
  why TEXT NOT NULL
);
)";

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

void insert_judgements(SQLite::Database& sql, const Record& record) {
  Query judgements(sql, "INSERT INTO judgements VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  Query measurements(sql, "INSERT INTO measurements VALUES (?, ?, ?, ?, ?, ?)");
  Query notes(sql, "INSERT INTO notes VALUES (?, ?, ?, ?)");
  int position = 0;
  for (const auto& [check, scenario, judge, replay_hash] : record.judgements) {
    judgements.run(record.id, position, check.id, to_text(check.verdict), check.waives_veto,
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

const replays::Schema& gradebook_schema() {
  static const replays::Schema schema{"gradebook", 0x5047424B, {first_version}};
  return schema;
}

void insert_outline(SQLite::Database& sql, const Outline& outline) {
  Query(sql, "DELETE FROM items WHERE rubric = ?").run(outline.fingerprint);
  Query items(sql, "INSERT INTO items VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)");
  const Outline::Check group;
  for (std::size_t i = 0; i < outline.scheme.items.size(); ++i) {
    const Scheme::Item& item = outline.scheme.items[i];
    const bool is_check = i < outline.checks.size();
    const Outline::Check& check = is_check ? outline.checks[i] : group;
    items.run(outline.fingerprint, i, is_check ? std::optional(check.id) : std::nullopt, check.rule,
              spaced(check.needs), check.manual, item.points, item.account, item.veto,
              spaced(item.members), item.count, item.pools, spaced(item.needs),
              check.runs_behind_review, check.hidden, item.group_id);
  }
}

Outline load_outline(SQLite::Database& sql, const std::string& fingerprint) {
  Outline outline{.fingerprint = fingerprint};
  Query items(sql,
              "SELECT check_id, rule, needed_checks, manual, points, account, veto, members, "
              "count, pools, needs, runs_behind_review, hidden, group_id FROM items "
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
  while (items.next(id, rule, needed_checks, manual, item.points, item.account, item.veto, members,
                    item.count, item.pools, needs, runs_behind_review, hidden, item.group_id)) {
    item.members = unspaced<std::size_t>(members);
    item.needs = unspaced<std::size_t>(needs);
    outline.scheme.items.push_back(item);
    if (!id) continue;
    outline.checks.push_back({*id, rule, unspaced<std::string>(needed_checks), item.points,
                              item.veto, item.account == Scheme::Item::Account::extra_credit,
                              manual, runs_behind_review, hidden});
  }
  return outline;
}

void replace_record(SQLite::Database& sql, const Record& record) {
  Query(sql, "DELETE FROM submissions WHERE id = ?").run(record.id);
  const Basis& basis = record.basis;
  const Origin& origin = record.origin;
  const LateRuling& late = record.lateness;
  const std::optional<HandInTime>& time = origin.handed_in;
  Query(sql,
        "INSERT INTO submissions VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, "
        "?, ?)")
      .run(record.id, record.rubric, record.outdated, basis.submission, basis.hints,
           basis.playgrade, basis.setup, record.refusal, origin.name, origin.lms, origin.attempt,
           origin.attempts, time ? std::optional(time->seconds) : std::nullopt,
           time && time->is_utc, origin.flagged_late, origin.missing, late.seconds, late.penalty,
           late.of_maximum, late.undecided, late.message);
  int position = 0;
  for (const Member& member : origin.members) {
    Query(sql, "INSERT INTO members VALUES (?, ?, ?, ?)")
        .run(record.id, position++, member.id, member.name);
  }
  insert_judgements(sql, record);
}

RecordLoader::RecordLoader(SQLite::Database& sql)
    : sql_(sql),
      submissions_(sql,
                   "SELECT rubric, outdated, fingerprint, hints, playgrade, setup, refusal, name, "
                   "lms, attempt, attempts, handed_in, handed_in_is_utc, flagged_late, missing, "
                   "late_seconds, late_penalty, late_of_maximum, late_undecided, late_message "
                   "FROM submissions WHERE id = ?"),
      members_(sql, "SELECT id, name FROM members WHERE submission = ? ORDER BY position"),
      judgements_(sql,
                  "SELECT check_id, verdict, waives_veto, message, replay, tick, scenario, judge, "
                  "replay_hash FROM judgements WHERE submission = ? ORDER BY position"),
      measurements_(sql,
                    "SELECT judgement, name, value, is_boolean FROM measurements "
                    "WHERE submission = ? ORDER BY judgement, position"),
      notes_(sql,
             "SELECT judgement, text FROM notes WHERE submission = ? ORDER BY judgement, position"),
      marks_(sql,
             "SELECT check_id, at_microseconds / 1000000, marker, passes, points, note, "
             "fingerprint, out_of FROM marks WHERE submission = ? "
             "ORDER BY check_id, at_microseconds") {}

std::optional<Record> RecordLoader::record(const std::string& id) {
  Record record{.id = id};
  Basis& basis = record.basis;
  Origin& origin = record.origin;
  LateRuling& late = record.lateness;
  std::optional<std::int64_t> handed_in;
  bool is_utc = false;
  if (!submissions_.with(id).next(record.rubric, record.outdated, basis.submission, basis.hints,
                                  basis.playgrade, basis.setup, record.refusal, origin.name,
                                  origin.lms, origin.attempt, origin.attempts, handed_in, is_utc,
                                  origin.flagged_late, origin.missing, late.seconds, late.penalty,
                                  late.of_maximum, late.undecided, late.message)) {
    return std::nullopt;
  }
  if (handed_in) origin.handed_in = HandInTime{*handed_in, is_utc};
  members_.with(id);
  for (Member member; members_.next(member.id, member.name);) origin.members.push_back(member);
  load_judgements(record);
  return record;
}

void RecordLoader::load_judgements(Record& record) {
  Judgement next;
  CheckResult& check = next.result;
  std::string text;
  for (judgements_.with(record.id);
       judgements_.next(check.id, text, check.waives_veto, check.message, check.replay, check.tick,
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

Marks RecordLoader::marks(const std::string& id) {
  Marks marks;
  std::string check;
  std::optional<bool> passes;
  StoredMark stored;
  Mark& mark = stored.mark;
  for (marks_.with(id); marks_.next(check, mark.at, mark.by, passes, mark.points, mark.note,
                                    stored.fingerprint, stored.out_of);) {
    mark.passes = passes.value_or(false);
    marks.erase(check);
    if (passes) marks.emplace(check, stored);
  }
  return marks;
}

const Outline& RecordLoader::outline(const std::string& fingerprint) {
  const auto [place, is_new] = outlines_.try_emplace(fingerprint);
  if (is_new) place->second = load_outline(sql_, fingerprint);
  return place->second;
}

}  // namespace grading
