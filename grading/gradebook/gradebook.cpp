#include "grading/gradebook/gradebook.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <chrono>
#include <filesystem>

#include "grading/gradebook/changes.hpp"
#include "grading/gradebook/tables.hpp"
#include "grading/reports/reports.hpp"
#include "replays/files.hpp"
#include "replays/scoreboard.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using replays::Query;
using Sql = SQLite::Database;

constexpr std::size_t most_suggested = 12;
constexpr const char* insert_mark =
    "INSERT OR IGNORE INTO marks VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?)";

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
  SubmissionResult result =
      final_result(record, loader.outline(record.rubric), loader.marks(record.id));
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
  return results;
}

Record known_record(Sql& sql, RecordLoader& loader, const std::string& student) {
  if (std::optional<Record> record = loader.record(student)) return std::move(*record);
  const std::vector<std::string> ids = ids_in(sql);
  std::string message = sim::unknown_name("student", student, {ids.begin(), ids.end()});
  if (ids.size() > most_suggested) {
    message = message.substr(0, message.rfind("; choose from")) + "; grades.csv has the ids";
  }
  throw sim::InputError(message);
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

// Later than the mark before it, even if that came from a machine whose clock is ahead.
std::int64_t time_of_next_mark(Sql& sql, const std::string& student, const std::string& check) {
  std::int64_t latest = 0;
  Query(sql, "SELECT max(at_microseconds) FROM marks WHERE submission = ? AND check_id = ?")
      .with(student, check)
      .next(latest);
  const auto now = std::chrono::system_clock::now().time_since_epoch();
  return std::max<std::int64_t>(latest + 1, now / std::chrono::microseconds(1));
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
      database_(std::make_unique<replays::Database>(file_in(folder, gradebook_name),
                                                    gradebook_schema())) {
  database_->read([&](Sql& sql) {
    // Each record is read once or twice, so a cache of the whole class would only take memory.
    sql.exec("PRAGMA cache_size = -256");
    Query(sql, "SELECT name, game FROM assignment").next(assignment_, game_);
  });
}

Gradebook Gradebook::open(const std::string& folder) {
  if (!folder.empty() && replays::file_exists(file_in(folder, gradebook_name))) {
    Gradebook gradebook(folder);
    if (!gradebook.assignment_.empty()) return gradebook;
  }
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

SubmissionResult Gradebook::result(const std::string& student) {
  SubmissionResult result;
  database_->read([&](Sql& sql) {
    RecordLoader loader(sql);
    result = result_of(loader, known_record(sql, loader, student), latest_rubric(sql));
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
    const Record record = known_record(sql, loader, student);
    const Outline& outline = loader.outline(record.rubric);
    const Points out_of = worth_of(outline, check);
    if (mark) settle_points(*mark, outline, check);
    const SubmissionResult result = result_of(loader, record, record.rubric);
    before = result.find(check) ? result.find(check)->mark : result.lateness.mark;
    if (!mark && !before) return;
    Query(sql, insert_mark)
        .run(student, check, time_of_next_mark(sql, student, check),
             by.empty() ? replays::player_name() : by,
             mark ? std::optional(mark->passes) : std::nullopt, mark ? mark->points : std::nullopt,
             mark ? mark->note : "", record.basis.submission, out_of);
  });
  return before;
}

Results Gradebook::write_reports() {
  Results results;
  // As a writer, so that the files cannot be overtaken by those of an earlier moment.
  database_->write([&](Sql& sql) {
    results = load_results(sql, assignment_);
    replays::remove_abandoned_files(folder_);
    replays::write_file_in_parts(file_in(folder_, json_name), [&](const replays::Append& append) {
      write_json(results, append);
    });
    replays::write_file_atomically(file_in(folder_, csv_name), as_csv(results));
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

void Gradebook::begin(const Outline& outline, const std::vector<std::string>& class_ids,
                      const std::vector<std::string>& outdated) {
  database_->write([&](Sql& sql) {
    Query(sql, "UPDATE assignment SET rubric = ?").run(outline.fingerprint);
    sql.exec("DELETE FROM class");
    sql.exec("DELETE FROM items WHERE rubric NOT IN (SELECT rubric FROM submissions)");
    insert_outline(sql, outline);
    Query enrol(sql, "INSERT OR IGNORE INTO class VALUES (?)");
    for (const std::string& id : class_ids) enrol.run(id);
    flag_outdated(sql, outdated);
  });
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
    result = final_result(record, outline, loader.marks(record.id));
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

void Gradebook::add_marks_of(Gradebook& other) {
  using Cell = std::optional<sim::Value>;
  std::vector<std::array<Cell, 9>> rows;
  other.database_->read([&](Sql& sql) {
    Query marks(sql, "SELECT * FROM marks");
    const auto read = [&](auto&... cells) { return marks.next(cells...); };
    for (std::array<Cell, 9> row; std::apply(read, row);) rows.push_back(row);
  });
  database_->write([&](Sql& sql) {
    Query insert(sql, insert_mark);
    for (const auto& row : rows)
      std::apply([&](const auto&... cells) { insert.run(cells...); }, row);
  });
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
