#include "grading/gradebook/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/gradebook/changes.hpp"
#include "grading/gradebook/decisions.hpp"
#include "grading/gradebook/holdups.hpp"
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

SubmissionResult result_of(RecordLoader& loader, const Record& record, const std::string& latest) {
  SubmissionResult result = final_result(record, loader.outline(record.rubric),
                                         loader.marks(record.id), loader.settlements(record.id));
  result.outdated |= record.rubric != latest;
  return result;
}

Results load_results(Sql& sql, const std::string& assignment) {
  RecordLoader loader(sql);
  Results results{.assignment = assignment, .outline = loader.outline(latest_rubric(sql))};
  for (const std::string& id : ids_in(sql)) {
    if (const std::optional<Record> record = loader.record(id)) {
      results.submissions.push_back(result_of(loader, *record, results.outline.fingerprint));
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

Record known_record(RecordLoader& loader, const std::string& id) {
  if (std::optional<Record> record = loader.record(id)) return std::move(*record);
  throw sim::InputError(fmt::format("unknown student {}", sim::excerpt(id)));
}

// What a mark on it can be out of.
Points worth_of(const Outline& outline, const std::string& item) {
  if (const Outline::Check* check = outline.find(item)) return check->points;
  if (item == late_item) return whole_percent;
  std::vector<std::string_view> ids;
  for (const Outline::Check& check : outline.checks) ids.push_back(check.id);
  ids.push_back(late_item);
  throw sim::InputError(sim::unknown_name("check", item, ids));
}

void settle_points(Mark& mark, const Outline& outline, const std::string& item) {
  if (!outline.find(item)) {
    if (mark.points ? *mark.points < 0 || *mark.points > whole_percent : !mark.passes) {
      throw sim::InputError("a late penalty is from 0% to 100%, or pass for none");
    }
    mark.passes = mark.points.value_or(0) == 0;
    return;
  }
  if (!mark.points) return;
  const Points worth = worth_of(outline, item);
  if (worth == 0) {
    throw sim::InputError(fmt::format("{} has no points of its own; mark it pass or fail", item));
  }
  if (*mark.points < 0 || *mark.points > worth) {
    throw sim::InputError(fmt::format("{} takes from 0 to {} points", item, points_text(worth)));
  }
  mark.passes = *mark.points > 0;
}

const std::optional<Mark>& mark_on(const SubmissionResult& result, std::string_view item) {
  static const std::optional<Mark> none;
  if (const CheckResult* check = result.find(item)) return check->mark;
  return item == late_item ? result.lateness.mark : none;
}

// On the work and the rubric as they are now.
void store_mark(Sql& sql, RecordLoader& loader, const std::string& id, const std::string& item,
                const std::string& by, const std::optional<Mark>& mark) {
  const Record record = known_record(loader, id);
  const Outline::Check* check = loader.outline(record.rubric).find(item);
  const SubmissionResult work = begin_result(record);
  insert_mark(sql, id, item, by,
              {mark, check ? basis_of(work, *check) : basis_of_late(work, record.lateness)});
}

bool is_about_marks(Cause cause) {
  return cause == Cause::stale_mark || cause == Cause::lost_mark || cause == Cause::disputed_mark;
}

// To accept a mark is to make it again. Whether there was any.
bool settle_marks(Sql& sql, RecordLoader& loader, const SubmissionResult& result,
                  const Settling& settling) {
  const auto [first, last] = result.marks_in_doubt.equal_range(settling.cause);
  for (auto doubted = first; doubted != last; ++doubted) {
    const std::string& item = doubted->second;
    std::optional<Mark> mark;
    if (settling.answer == Settling::Answer::accept) mark = mark_on(result, item);
    if (mark && mark->points && result.find(item)) mark->points = result.find(item)->earned;
    store_mark(sql, loader, result.id, item, mark ? mark->by : settling.by, mark);
  }
  return first != last;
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
  const SubmissionResult before = result_of(loader, *old, old->rubric);
  const std::string why = why_changed(*old, before, record, after);
  if (why.empty()) return;
  Query(sql, "INSERT INTO changes VALUES (?, ?, ?, ?, ?, ?)")
      .run(record.id, before.score.regular.earned, before.score.regular.pending,
           after.score.regular.earned, after.score.regular.pending, why);
}

void flag_outdated(Sql& sql, const std::vector<std::string>& ids) {
  Query flag(sql, "UPDATE submissions SET outdated = 1 WHERE id = ?");
  for (const std::string& id : ids) flag.run(id);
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
    result = result_of(loader, known_record(loader, student), latest_rubric(sql));
  });
  return result;
}

std::optional<Mark> Gradebook::set_mark(const std::string& student, const std::string& check,
                                        Mark mark) {
  const std::string by = mark.by;
  return add_mark(student, check, by, std::move(mark));
}

std::optional<Mark> Gradebook::clear_mark(const std::string& student, const std::string& check,
                                          const std::string& by) {
  return add_mark(student, check, by, std::nullopt);
}

std::optional<Mark> Gradebook::add_mark(const std::string& student, const std::string& check,
                                        const std::string& by, std::optional<Mark> mark) {
  std::optional<Mark> before;
  database_->write([&](Sql& sql) {
    RecordLoader loader(sql);
    const Record record = known_record(loader, student);
    const Outline& outline = loader.outline(record.rubric);
    const SubmissionResult result = result_of(loader, record, record.rubric);
    const auto is_this_item = [&](const auto& doubted) { return doubted.second == check; };
    // A mark on a check that has left the rubric can still be cleared.
    const bool is_in_doubt = std::ranges::any_of(result.marks_in_doubt, is_this_item);
    if (mark || !is_in_doubt) worth_of(outline, check);
    if (mark) settle_points(*mark, outline, check);
    before = mark_on(result, check);
    if (mark || before || is_in_doubt) store_mark(sql, loader, student, check, by, mark);
  });
  return before;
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

std::string Gradebook::first_use_of_hints(const std::string& id, const std::string& hints,
                                          const std::string& work) {
  std::string first;
  database_->write([&](Sql& sql) { first = grading::first_use_of_hints(sql, id, hints, work); });
  return first;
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
