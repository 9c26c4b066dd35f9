#include "grading/reports/html/report.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include <algorithm>
#include <chrono>
#include <filesystem>
#include <set>
#include <span>

#include "grading/gradebook/gradebook.hpp"
#include "grading/intake/results_files.hpp"
#include "grading/reports/html/pages.hpp"
#include "grading/reports/html/pictures.hpp"
#include "io/descriptor.hpp"
#include "io/files.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using html::Template;
using Names = std::set<std::string>;

constexpr std::string_view page_name = "index.html";
constexpr std::string_view picture_prefix = "moment-";
constexpr int drawing_version = 2;  // Raise it to have every picture drawn again.
constexpr std::string_view signature = "<!DOCTYPE html><!-- Playgrade ";

// A page's first line says what it was made from.
std::string stamp_of(const sim::Hasher& hasher) {
  return fmt::format("{}{} -->\n", signature, sim::hash_text(hasher.value()));
}

bool starts_with(const fs::path& file, std::string_view start) {
  return io::file_start(file, start.size()) == start;
}

// The pictures and replays in a student's folder, with any that a kill left half written. Anything
// else there is the TA's.
Names evidence_in(const fs::path& folder) {
  Names names;
  std::error_code missing;
  for (const fs::path& file : fs::directory_iterator(folder, missing)) {
    const std::string name = file.filename();
    const bool is_partial = name.starts_with(".playgrade-") && name.ends_with(".tmp");
    if (name.starts_with(picture_prefix) || name.ends_with(".replay") || is_partial) {
      names.insert(name);
    }
  }
  return names;
}

void remove_evidence(const fs::path& folder, const Names& kept) {
  for (const std::string& name : evidence_in(folder)) {
    if (!kept.contains(name)) fs::remove(folder / name);
  }
}

// Ann and ann must not share one, wherever the report is copied to.
std::vector<std::string> folder_names(const Results& results) {
  std::map<std::string, int> uses;
  for (const SubmissionResult& result : results.submissions) ++uses[sim::lower_case(result.id)];
  std::vector<std::string> names;
  for (const SubmissionResult& result : results.submissions) {
    const std::string name = file_name_of(result.id);
    names.push_back(uses[sim::lower_case(result.id)] > 1 ? with_hash(name, result.id) : name);
  }
  return names;
}

void remove_strangers(const fs::path& students, const Names& known) {
  std::error_code not_empty;
  for (const fs::directory_entry& entry : fs::directory_iterator(students)) {
    if (known.contains(entry.path().filename()) || entry.is_symlink()) continue;
    if (!starts_with(entry.path() / page_name, signature)) continue;
    remove_evidence(entry, {});
    fs::remove(entry.path() / page_name);
    fs::remove(entry, not_empty);
  }
}

// One student's page, with its pictures and replays.
class StudentFolder {
 public:
  StudentFolder(const fs::path& results_folder, fs::path folder, const Results& results,
                const SubmissionResult& result, const Record& record)
      : folder_(std::move(folder)), results_(results), result_(result) {
    static const std::uint64_t templates = html::templates_hash();
    content_.add(templates, values({}));
    for (const CheckResult& check : result.checks) {
      const Judgement* judgement = record.find(check.id);
      if (!check.replay || !judgement || html::is_hidden(results.outline, check)) continue;
      if (!io::file_exists(results_folder / *check.replay)) continue;
      const bool is_clip = html::is_loss(check);
      sim::Hasher moment;
      moment.add(drawing_version, judgement->replay_hash, check.tick.value_or(-1), is_clip);
      const std::string name =
          fmt::format("{}{}.webp", picture_prefix, sim::hash_text(moment.value()));
      shots_[check.id] = {results_folder / *check.replay, check.tick, is_clip, folder_ / name};
      content_.add(check.id, name);
    }
  }

  bool is_current(bool has_viewer) const {
    return starts_with(folder_ / page_name, stamp(has_viewer));
  }

  void prepare(std::vector<replays::Shot>& wanted) const {
    make_folder(folder_);
    Names asked;
    for (const auto& [check, shot] : shots_) {
      if (!fs::exists(shot.output) && asked.insert(shot.output).second) wanted.push_back(shot);
    }
  }

  // The page goes last, so that its stamp speaks for the whole folder.
  void write(bool viewer_has_drawn) const {
    html::Exhibits exhibits;
    Names kept;
    for (const auto& [check, shot] : shots_) {
      const html::Exhibit& exhibit = exhibits[check] = exhibit_of(check, shot);
      kept.insert({exhibit.replay, exhibit.picture});
    }
    remove_evidence(folder_, kept);
    io::write_file_atomically(
        folder_ / page_name,
        stamp(viewer_has_drawn) + fill(Template::student_page, values(exhibits)));
  }

 private:
  html::Values values(const html::Exhibits& exhibits) const {
    return student_values(results_.assignment, results_.outline, result_, exhibits);
  }

  std::string stamp(bool has_viewer) const {
    sim::Hasher hasher = content_;
    hasher.add(has_viewer);
    hasher.add_each(evidence_in(folder_));
    return stamp_of(hasher);
  }

  html::Exhibit exhibit_of(const std::string& check, const replays::Shot& shot) const {
    html::Exhibit exhibit{.replay = check + ".replay"};
    share_replay(shot.replay, folder_ / exhibit.replay);
    fs::path picture = shot.output;
    if (fs::exists(picture)) {
      exhibit.is_clip = shot.is_clip;
    } else if (!fs::exists(picture.replace_extension(".png"))) {
      html::Recorded recorded = html::recorded_at(shot.replay, shot.tick);
      exhibit.text = std::move(recorded.text);
      if (recorded.png.empty()) return exhibit;
      io::write_file_atomically(picture, recorded.png);
    }
    exhibit.picture = picture.filename();
    return exhibit;
  }

  fs::path folder_;
  const Results& results_;
  const SubmissionResult& result_;
  std::map<std::string, replays::Shot> shots_;  // By check.
  sim::Hasher content_;
};

// Some at a time, so that progress shows and a kill loses little. Quick rounds grow, as a viewer
// takes time to start, and packs only once what several students' pictures have in common.
void write_students(std::span<const StudentFolder> students, const ReportOptions& options) {
  using Clock = std::chrono::steady_clock;
  constexpr auto quick_round = std::chrono::seconds(2);
  std::size_t round_size = 16 * static_cast<std::size_t>(std::max(options.jobs, 1));
  bool viewer_works = options.viewer.has_value();
  for (std::size_t done = 0; done < students.size();) {
    const Clock::time_point start = Clock::now();
    options.progress(done, students.size());
    const auto round = students.subspan(done, std::min(round_size, students.size() - done));
    std::vector<replays::Shot> shots;
    for (const StudentFolder& student : round) student.prepare(shots);
    if (viewer_works && !html::draw_shots(*options.viewer, shots, options.jobs)) {
      options.warn(*options.viewer + " failed, so the report has recorded pictures and no clips");
      viewer_works = false;
    }
    for (const StudentFolder& student : round) student.write(viewer_works);
    done += round.size();
    if (Clock::now() - start < quick_round) round_size *= 2;
  }
}

void write_class_page(const fs::path& page, const Results& results,
                      const std::vector<std::string>& folders) {
  sim::Hasher hasher;
  const html::Values values =
      html::class_values(results, folders, [&](const html::Values& row) { hasher.add(row); });
  hasher.add(html::templates_hash(), values);
  const std::string stamp = stamp_of(hasher);
  if (starts_with(page, stamp)) return;
  io::remove_abandoned_files(page.parent_path());
  const std::string frame = fill(Template::class_page, values);
  const std::size_t rows_at = frame.find("</tbody><!-- rows -->");
  io::write_file_in_parts(page, [&](const io::Append& append) {
    append(stamp + frame.substr(0, rows_at));
    html::class_values(results, folders,
                       [&](const html::Values& row) { append(fill(Template::class_row, row)); });
    append(frame.substr(rows_at));
  });
}

}  // namespace

std::optional<std::string> write_html_report(const std::string& folder,
                                             const ReportOptions& options) {
  Gradebook gradebook = Gradebook::open(folder);
  const fs::path report = fs::path(folder) / "report";
  const fs::path page = report / page_name;
  const fs::path students = report / "students";
  if (fs::exists(page) ? !starts_with(page, signature)
                       : fs::exists(report) && !fs::is_directory(report)) {
    options.warn(report.string() + " is not Playgrade's; move it to get a report");
    return std::nullopt;
  }
  make_folder(students);
  // The results are read under the lock, so that the last writer has the latest. A file system
  // that has no locks goes without. The viewer inherits it, in case it outlives a kill of this.
  const io::Descriptor lock(open(report.c_str(), O_RDONLY | O_DIRECTORY));
  flock(lock.get(), LOCK_EX);
  const Results results = gradebook.results();
  const std::vector<std::string> names = folder_names(results);
  remove_strangers(students, {names.begin(), names.end()});

  std::vector<StudentFolder> outdated;
  gradebook.for_each_record(gradebook.recorded_ids(), [&](const Record& record, const Outline&) {
    const SubmissionResult* result = results.find(record.id);
    if (!result) return;
    StudentFolder student(folder, students / names[result - results.submissions.data()], results,
                          *result, record);
    if (!student.is_current(options.viewer.has_value())) outdated.push_back(std::move(student));
  });
  write_students(outdated, options);
  write_class_page(page, results, names);
  return page.string();
}

}  // namespace grading
