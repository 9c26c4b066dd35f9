#include "grading/gradebook/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/gradebook/changes.hpp"
#include "grading/gradebook/decisions.hpp"
#include "grading/gradebook/holdups.hpp"
#include "grading/gradebook/marking.hpp"
#include "grading/gradebook/tables.hpp"
#include "grading/intake/identity.hpp"
#include "grading/reports/reports.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using io::Query;
using Sql = SQLite::Database;

std::string file_in(const std::string& folder, std::string_view name) {
  return (std::filesystem::path(folder) / name).string();
}

std::vector<std::string> texts(Sql& sql, const char* query) {
  std::vector<std::string> found;
  Query rows(sql, query);
  for (std::string text; rows.next(text);) found.push_back(text);
  return found;
}

std::vector<std::string> ids_in(Sql& sql) {
  return texts(sql, "SELECT id FROM submissions ORDER BY id");
}

std::string latest_rubric(Sql& sql) {
  return texts(sql, "SELECT rubric FROM assignment").at(0);
}

Results load_results(Sql& sql, const std::string& assignment) {
  RecordLoader loader(sql);
  Results results{.assignment = assignment, .outline = loader.outline(latest_rubric(sql))};
  for (const std::string& id : ids_in(sql)) {
    if (const std::optional<Record> record = loader.record(id)) {
      results.submissions.push_back(loader.result(*record, results.outline.fingerprint));
    }
  }
  results.ungraded =
      texts(sql, "SELECT id FROM class EXCEPT SELECT id FROM submissions ORDER BY 1");
  // What `check` leaves is no class.
  if (!Query(sql, "SELECT 1 FROM class").next()) return results;
  for (auto& [place, holdup] : holdups_among(results)) {
    SubmissionResult& result = results.submissions[place];
    hold(result, std::move(holdup), loader.settlements(result.id));
  }
  const Settlements settlements = loader.settlements("");
  for (const Holdup& holdup : load_class_holdups(sql)) hold(results, holdup, settlements);
  for (const Holdup& holdup : holdups_of_gone_work(sql, results))
    hold(results, holdup, settlements);
  return results;
}

// How many of them have the cause.
std::size_t answer_holdups(Sql& sql, const std::string& id, std::string_view work,
                           const std::vector<Holdup>& holdups, const Settling& settling) {
  std::size_t count = 0;
  for (const Holdup& holdup : holdups) {
    if (holdup.cause != settling.cause) continue;
    insert_settlement(sql, id, work, holdup, settling.answer != Settling::Answer::undo,
                      settling.by);
    ++count;
  }
  return count;
}

void note_change(Sql& sql, RecordLoader& loader, const Record& record,
                 const SubmissionResult& after) {
  const std::optional<Record> old = loader.record(record.id);
  if (!old) return;
  const SubmissionResult before = loader.result(*old, old->rubric);
  const std::string why = why_changed(*old, before, record, after);
  if (why.empty()) return;
  Query(sql, "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)")
      .run(record.id, before.score.regular.earned, before.score.regular.pending,
           after.score.regular.earned, after.score.regular.pending, why);
}

void flag_outdated(Sql& sql, const std::vector<std::string>& ids) {
  Query flag(sql, "UPDATE submissions SET outdated = 1 WHERE id = ?");
  for (const std::string& id : ids) {
    flag.run(id);
    note_revision(sql, id);
  }
}

std::string described(const std::string& assignment, const std::string& game) {
  return sim::excerpt(assignment) + (game.empty() ? "" : fmt::format(" (goals in {})", game));
}

}  // namespace

Gradebook::Gradebook(const std::string& folder)
    : folder_(folder),
      database_(
          std::make_unique<io::Database>(file_in(folder, gradebook_name), gradebook_schema())) {
  database_->read([&](Sql& sql) {
    // Each record is read once or twice, so a cache of the whole class would only take memory.
    sql.exec("PRAGMA cache_size = -256");
    Query(sql, "SELECT name, game FROM assignment").next(assignment_, game_);
  });
}

std::optional<Gradebook> Gradebook::find(const std::string& folder) {
  if (folder.empty() || !io::file_exists(file_in(folder, gradebook_name))) return std::nullopt;
  Gradebook gradebook(folder);
  return gradebook.assignment_.empty() ? std::nullopt : std::optional(std::move(gradebook));
}

Gradebook Gradebook::open(const std::string& folder) {
  if (std::optional<Gradebook> gradebook = find(folder)) return std::move(*gradebook);
  throw sim::InputError(
      fmt::format("{}: holds no results; give the folder that grade wrote with -o", folder));
}

Gradebook::Gradebook(const std::string& folder, std::string assignment, std::string game)
    : Gradebook(folder) {
  if (assignment_.empty()) {
    database_->write([&](Sql& sql) {
      Query(sql, "INSERT OR IGNORE INTO assignment (id, name, game) VALUES (1, ?, ?)")
          .run(assignment, game);
      Query(sql, "SELECT name, game FROM assignment").next(assignment_, game_);
    });
  }
  if (assignment_ == assignment && game_ == game) return;
  throw sim::InputError(
      fmt::format("{}: holds the results of {}, not {}; choose another folder with -o",
                  database_->path(), described(assignment_, game_), described(assignment, game)));
}

Gradebook::Gradebook(Gradebook&&) noexcept = default;
Gradebook& Gradebook::operator=(Gradebook&&) noexcept = default;
Gradebook::~Gradebook() = default;

Results Gradebook::results() {
  Results results;
  database_->read([&](Sql& sql) { results = load_results(sql, assignment_); });
  return results;
}

std::string Gradebook::id_of(std::string_view student) {
  std::string found;
  database_->read([&](Sql& sql) {
    const std::vector<Submission> known = load_identities(sql);
    found = known.at(Directory(known).only(student)).id;
  });
  return found;
}

SubmissionResult Gradebook::result(const std::string& student) {
  SubmissionResult result;
  database_->read([&](Sql& sql) {
    RecordLoader loader(sql);
    result = loader.result(loader.known_record(student), latest_rubric(sql));
  });
  return result;
}

std::optional<Mark> Gradebook::set_mark(const std::string& student, const std::string& check,
                                        Mark mark) {
  return set_marks({{student, check, std::move(mark)}}).at(0);
}

std::optional<Mark> Gradebook::clear_mark(const std::string& student, const std::string& check,
                                          const std::string& by) {
  return set_marks({{student, check, std::nullopt, by}}).at(0);
}

std::vector<std::optional<Mark>> Gradebook::set_marks(const std::vector<Marking>& markings,
                                                      const Guard& guard) {
  std::vector<std::optional<Mark>> before;
  database_->write([&](Sql& sql) {
    RecordLoader loader(sql);
    for (const Marking& marking : markings)
      before.push_back(make_mark(sql, loader, marking, guard));
  });
  return before;
}

std::vector<Comment> Gradebook::comments() {
  std::vector<Comment> found;
  database_->read([&](Sql& sql) {
    Query rows(sql,
               "SELECT id, check_id, text, points FROM comments WHERE NOT removed ORDER BY id");
    for (Comment row; rows.next(row.id, row.check, row.text, row.points);) found.push_back(row);
  });
  return found;
}

std::string Gradebook::set_comment(const Comment& comment, const std::string& by,
                                   const CommentGuard& guard) {
  std::string id;
  database_->write([&](Sql& sql) {
    require_sound(sql, comment, load_outline(sql, latest_rubric(sql)));
    if (guard) guard(RecordLoader(sql).comment(comment.id));
    id = insert_comment(sql, comment, false, by);
  });
  return id;
}

void Gradebook::remove_comment(const std::string& id, const std::string& by,
                               const CommentGuard& guard) {
  database_->write([&](Sql& sql) {
    const std::optional<Comment> comment = RecordLoader(sql).comment(id);
    if (guard) guard(comment);
    if (comment) insert_comment(sql, *comment, true, by);
  });
}

Shares Gradebook::shares() {
  Shares found;
  database_->read([&](Sql& sql) {
    Query rows(sql, "SELECT submission, marker FROM shares WHERE marker != ''");
    for (std::string id, marker; rows.next(id, marker);) found.emplace(id, marker);
  });
  return found;
}

void Gradebook::share_out(const Shares& shares) {
  database_->write([&](Sql& sql) {
    for (const auto& [id, marker] : shares) insert_share(sql, id, marker);
    note_revision(sql);
  });
}

Revision Gradebook::revision_since(std::optional<std::int64_t> number) {
  Revision revision{number.value_or(0)};
  database_->read([&](Sql& sql) {
    std::vector<std::string> ids;
    Query rows(sql, "SELECT revision, submission FROM revisions WHERE revision > ? ORDER BY 1");
    rows.with(revision.number);
    for (std::string id; rows.next(revision.number, id);) ids.push_back(id);
    if (number && ids.empty()) return;
    RecordLoader loader(sql);
    const std::string rubric = latest_rubric(sql);
    if (!number || std::ranges::count(ids, "") > 0) {
      revision.outline = loader.outline(rubric);
      ids = ids_in(sql);
    }
    for (const std::string& id : ids) {
      if (const auto record = loader.record(id)) {
        revision.changed.push_back(loader.result(*record, rubric));
      }
    }
  });
  return revision;
}

std::vector<std::string> Gradebook::settle(const Settling& settling) {
  const bool is_undo = settling.answer == Settling::Answer::undo;
  if (is_about_marks(settling.cause) ? is_undo : settling.answer == Settling::Answer::clear) {
    throw sim::InputError(is_undo ? "a mark is undone by marking again"
                                  : "only the holdups of marks can be cleared");
  }
  std::vector<std::string> answered;
  database_->write([&](Sql& sql) {
    const Results results = load_results(sql, assignment_);
    RecordLoader loader(sql);
    if (settling.ids.empty()) {
      answered.resize(
          answer_holdups(sql, "", "", is_undo ? results.settled : results.unsettled, settling));
    }
    for (const SubmissionResult& result : results.submissions) {
      if (!settling.ids.empty() && std::ranges::count(settling.ids, result.id) == 0) continue;
      std::vector<Holdup> holdups = is_undo ? result.settled : result.open_holdups();
      const bool has_zero = std::ranges::count(result.settled, missing_holdup()) > 0;
      if (!is_undo && result.origin.missing && !has_zero) holdups.push_back(missing_holdup());
      if (is_about_marks(settling.cause)
              ? settle_marks(sql, loader, result, settling)
              : answer_holdups(sql, result.id, result.fingerprint, holdups, settling) > 0) {
        answered.push_back(result.id);
      }
    }
  });
  return answered;
}

Results Gradebook::write_reports() {
  Results results;
  // As a writer, so that the files cannot be overtaken by those of an earlier moment.
  database_->write([&](Sql& sql) {
    results = load_results(sql, assignment_);
    io::remove_abandoned_files(folder_);
    io::write_file_in_parts(file_in(folder_, json_name),
                            [&](const io::Append& append) { write_json(results, append); });
    io::write_file_atomically(file_in(folder_, csv_name), as_csv(results));
  });
  return results;
}

bool Gradebook::holds_class() {
  return !class_ids().empty();
}

std::vector<std::string> Gradebook::class_ids() {
  std::vector<std::string> ids;
  database_->read([&](Sql& sql) { ids = texts(sql, "SELECT id FROM class ORDER BY id"); });
  return ids;
}

void Gradebook::begin(const Outline& outline, const ClassRoll& roll) {
  database_->write([&](Sql& sql) {
    Query(sql, "UPDATE assignment SET rubric = ?").run(outline.fingerprint);
    sql.exec("DELETE FROM class");
    sql.exec("DELETE FROM items WHERE rubric NOT IN (SELECT rubric FROM submissions)");
    insert_outline(sql, outline);
    Query enrol(sql, "INSERT OR IGNORE INTO class VALUES (?)");
    for (const std::string& id : roll.ids) enrol.run(id);
    flag_outdated(sql, roll.outdated);
    replace_class_holdups(sql, roll.holdups);
    replace_order(sql, roll.order);
    note_revision(sql);
  });
}

ClassRoll Gradebook::roll() {
  ClassRoll roll{class_ids()};
  database_->read([&](Sql& sql) {
    roll.holdups = load_class_holdups(sql);
    roll.order = load_order(sql);
  });
  return roll;
}

void Gradebook::follow_students(const std::vector<Record>& class_records) {
  database_->write([&](Sql& sql) { grading::follow_students(sql, class_records); });
}

std::vector<std::string> Gradebook::first_uses(const std::vector<Use>& uses) {
  std::vector<std::string> works;
  database_->write([&](Sql& sql) { works = grading::first_uses(sql, uses); });
  return works;
}

void Gradebook::set_outdated(const std::vector<std::string>& ids) {
  database_->write([&](Sql& sql) { flag_outdated(sql, ids); });
}

Outline Gradebook::outline() {
  Outline outline;
  database_->read([&](Sql& sql) { outline = load_outline(sql, latest_rubric(sql)); });
  return outline;
}

std::vector<std::string> Gradebook::recorded_ids() {
  std::vector<std::string> ids;
  database_->read([&](Sql& sql) { ids = ids_in(sql); });
  return ids;
}

void Gradebook::for_each_record(const std::vector<std::string>& ids, const Visit& visit) {
  database_->read([&](Sql& sql) {
    RecordLoader loader(sql);
    for (const std::string& id : ids) {
      const std::optional<Record> record = loader.record(id);
      if (record) visit(*record, loader.outline(record->rubric));
    }
  });
}

std::vector<Marks> Gradebook::marks(const std::vector<std::string>& ids) {
  std::vector<Marks> marks;
  database_->read([&](Sql& sql) {
    RecordLoader loader(sql);
    for (const std::string& id : ids) marks.push_back(loader.marks(id));
  });
  return marks;
}

std::string Gradebook::evidence(const std::string& id) {
  std::string bytes;
  database_->read([&](Sql& sql) {
    Query(sql, "SELECT bytes FROM evidence WHERE submission = ?").with(id).next(bytes);
  });
  return bytes;
}

SubmissionResult Gradebook::store(const Record& record, const Outline& outline,
                                  const std::optional<std::string>& evidence) {
  SubmissionResult result;
  database_->write([&](Sql& sql) {
    RecordLoader loader(sql);
    result = final_result(record, outline, loader.marks(record.id), loader.settlements(record.id));
    note_change(sql, loader, record, result);
    if (!Query(sql, "SELECT 1 FROM items WHERE rubric = ?").with(record.rubric).next()) {
      insert_outline(sql, outline);
    }
    replace_record(sql, record);
    if (!evidence) return;
    Query(sql, "INSERT OR REPLACE INTO evidence VALUES (?, CAST(? AS BLOB))")
        .run(record.id, *evidence);
  });
  return result;
}

void Gradebook::remove(const std::string& id) {
  database_->write([&](Sql& sql) {
    Query(sql, "DELETE FROM submissions WHERE id = ?").run(id);
    Query(sql, "DELETE FROM evidence WHERE submission = ?").run(id);
    note_revision(sql);
  });
}

void Gradebook::add_decisions_of(Gradebook& other) {
  Decisions decisions;
  other.database_->read([&](Sql& sql) { decisions.read_from(sql); });
  database_->write([&](Sql& sql) { decisions.add_to(sql); });
}

std::vector<Change> Gradebook::take_changes() {
  std::vector<Change> changes;
  database_->write([&](Sql& sql) {
    Query rows(sql, "SELECT * FROM changes ORDER BY submission, rowid");
    for (Change change; rows.next(change.id, change.before.earned, change.before.pending,
                                  change.after.earned, change.after.pending, change.why);) {
      changes.push_back(change);
    }
    sql.exec("DELETE FROM changes");
  });
  return changes;
}

}  // namespace grading
