#include "grading/batch/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "grading/batch/grader.hpp"
#include "grading/batch/hints.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/batch/predating.hpp"
#include "grading/batch/results_folder.hpp"
#include "grading/intake/causes.hpp"
#include "io/parallel.hpp"
#include "sim/core/error.hpp"
#include "sim/core/hasher.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

Hints checked_hints(const Rubric& rubric, const Submission& submission, const fs::path& file) {
  Hints hints = read_hints(fs::absolute(file).string());
  rubric.examine(submission, hints);  // Wrong hints throw now, not halfway through a class.
  return hints;
}

Renewal grade(const Task& task, const Rubric& rubric, const Outline& outline,
              ResultsFolder& folder) {
  const std::string& id = task.submission.id;
  std::map<std::uint64_t, std::string> checks_by_replay;
  return grade_task(
      task, rubric, outline, [&] { return folder.evidence(id); },
      [&](std::string_view check, std::string_view bytes) {
        const std::uint64_t hash = sim::hash_bytes(bytes);
        const auto same = checks_by_replay.find(hash);
        if (same != checks_by_replay.end()) return folder.keep_replay_of(id, check, same->second);
        std::string name = folder.keep_replay(id, check, bytes);
        checks_by_replay.emplace(hash, check);
        return name;
      });
}

std::vector<std::string> ids_of(const std::vector<Task>& tasks) {
  std::vector<std::string> ids;
  ids.reserve(tasks.size());
  for (const Task& task : tasks) ids.push_back(task.submission.id);
  return ids;
}

// A wrong hint costs only its own student, whose work is graded without it.
Task hinted_task(const Rubric& rubric, Submission submission, const std::string& file) {
  if (file.empty()) return fresh_task(rubric, std::move(submission), {});
  Hints hints;
  try {
    hints = submission.refusal.empty() ? checked_hints(rubric, submission, file) : read_hints(file);
  } catch (const sim::InputError& error) {
    std::string cause = error.what();
    if (cause.starts_with(file)) cause.replace(0, file.rfind('/'), "hints");
    submission.holdups.push_back({Cause::bad_hint, cause});
  }
  Task task = fresh_task(rubric, std::move(submission), std::move(hints));
  if (task.hints.file.empty()) task.record.basis.hints = fingerprint_of_hints(file);
  return task;
}

// Results that `check` left, or that belong to a submission that is gone, are not the class's.
// A batch for a few students leaves the second kind, out of date.
void remove_strangers(ResultsFolder& folder, const std::vector<std::string>& ids,
                      const Batch& batch) {
  const bool holds_class = folder.gradebook().holds_class();
  for (const std::string& old : folder.gradebook().recorded_ids()) {
    if (!holds_class) fs::remove(fs::path(folder.path()) / page_of_check);
    if (holds_class && std::ranges::binary_search(ids, old)) continue;
    holds_class && !batch.only.empty() ? folder.gradebook().set_outdated({old})
                                       : folder.remove(old);
  }
}

// Of tasks that are not to be run now, those whose results no longer hold.
std::vector<std::string> overtaken(const std::vector<Task>& tasks, Gradebook& gradebook) {
  const std::vector<std::string> ids = ids_of(tasks);
  std::vector<std::string> found;
  gradebook.for_each_record(ids, [&](const Record& earlier, const Outline&) {
    Record now = tasks[std::ranges::lower_bound(ids, earlier.id) - ids.begin()].record;
    now.basis.playgrade = earlier.basis.playgrade;
    now.judgements = earlier.judgements;
    if (now != earlier) found.push_back(earlier.id);
  });
  return found;
}

// Gives each task what it can keep of its earlier record, and drops those with nothing to do.
void keep_what_stands(std::vector<Task>& tasks, const Rubric& rubric, const Outline& outline,
                      const Batch& batch, ResultsFolder& folder) {
  const std::vector<std::string> ids = ids_of(tasks);
  std::vector<Marks> marks = folder.gradebook().marks(ids);
  for (std::size_t i = 0; i < tasks.size(); ++i) tasks[i].marks = std::move(marks[i]);
  if (batch.afresh || !batch.only.empty()) return;
  std::set<std::string> standing;
  folder.gradebook().for_each_record(ids, [&](const Record& earlier, const Outline&) {
    Task& task = tasks[std::ranges::lower_bound(ids, earlier.id) - ids.begin()];
    inherit(task, earlier, rubric);
    for (Judgement& judgement : task.record.judgements) {
      if (!folder.has_replay(earlier, judgement)) judgement.judge.clear();
    }
    if (task.record == earlier && !has_work(task, rubric, outline)) standing.insert(earlier.id);
  });
  std::erase_if(tasks, [&](const Task& task) { return standing.contains(task.submission.id); });
}

// A class that has been read and found in order, with its folder ready for results.
class OpenBatch {
 public:
  OpenBatch(const Rubric& rubric, const Batch& batch, Listener& listener)
      : rubric_(rubric), outline_(outline_of(rubric)), batch_(batch), listener_(listener) {
    // Before the files are read, so that a change in between is seen as one.
    const Order last = last_order(batch.output);
    ClassRoll roll{.order = order_of(rubric, batch, last)};
    Intake intake = take_in();
    apply_late_policy(rubric.late, intake);
    const Directory students(intake.submissions);
    for (const Submission& submission : intake.submissions) class_ids_.push_back(submission.id);
    std::set<std::string> only;
    for (const std::string& student : batch.only) only.insert(class_ids_[students.only(student)]);
    const HintFiles hints = match_hint_files(batch.output, students);
    const std::vector<Record> records = make_tasks(intake, hints);

    folder_ = std::make_unique<ResultsFolder>(batch.output, rubric.assignment, rubric.game);
    folder_->claim();
    folder_->expect(class_ids_);
    Gradebook& gradebook = folder_->gradebook();
    gradebook.follow_students(records);
    remove_strangers(*folder_, class_ids_, batch);
    hold_what_predates_the_work(tasks_, rubric, gradebook);

    // Other shards' submissions were not unpacked, so there is no telling which have changed.
    if (!read_alike(last, roll.order)) {
      std::ranges::set_difference(class_ids_, ids_of(tasks_), std::back_inserter(roll.outdated));
    }
    if (!only.empty()) {
      std::ranges::move(overtaken(tasks_, gradebook), std::back_inserter(roll.outdated));
      std::erase_if(tasks_, [&](const Task& task) { return !only.contains(task.record.id); });
    }
    chosen_ids_ = ids_of(tasks_);
    keep_what_stands(tasks_, rubric, outline_, batch, *folder_);
    std::ranges::move(ids_of(tasks_), std::back_inserter(roll.outdated));
    roll.ids = class_ids_;
    roll.holdups = intake.holdups;
    std::ranges::copy(hints.unused, std::back_inserter(roll.holdups));
    gradebook.begin(outline_, roll);
  }

  Plan plan() && {
    folder_->gradebook().write_reports();
    return {class_ids_, ids_of(tasks_)};
  }

  Results run() && {
    BatchCounts tally{.unchanged = chosen_ids_.size() - tasks_.size()};
    std::mutex mutex;
    listener_.started(tasks_.size());
    io::in_parallel(tasks_.size(), batch_.jobs, [&](std::size_t index) {
      const Task task = std::move(tasks_[index]);
      const Renewal graded = grade(task, rubric_, outline_, *folder_);
      const SubmissionResult result = folder_->store(graded.record, outline_, graded.evidence);
      const std::scoped_lock lock(mutex);
      ++(graded.ran || task.record.judgements.empty() ? tally.run : tally.rescored);
      listener_.graded(result);
    });

    Results results = folder_->gradebook().write_reports();
    tally.changes = folder_->gradebook().take_changes();
    listener_.finished(tally);
    std::erase_if(results.submissions, [&](const SubmissionResult& result) {
      return !std::ranges::binary_search(chosen_ids_, result.id);
    });
    return results;
  }

 private:
  // For this shard. Gives the start of a record for everyone in the class.
  std::vector<Record> make_tasks(const Intake& intake, const HintFiles& hints) {
    std::vector<Record> records;
    for (std::size_t place = 0; place < intake.submissions.size(); ++place) {
      const Submission& submission = intake.submissions[place];
      if (!batch_.shard.holds(place)) {
        records.push_back({.id = submission.id, .origin = submission.origin});
        continue;
      }
      const auto file = hints.by_place.find(place);
      tasks_.push_back({submission, {.file = file == hints.by_place.end() ? "" : file->second}});
    }
    io::in_parallel(tasks_.size(), batch_.jobs, [&](std::size_t index) {
      Task& task = tasks_[index];
      task = hinted_task(rubric_, std::move(task.submission), task.hints.file);
    });
    for (const Task& task : tasks_) records.push_back(task.record);
    return records;
  }

  Intake take_in() const {
    if (std::error_code missing; fs::equivalent(batch_.submissions, batch_.output, missing)) {
      throw sim::InputError(
          fmt::format("{}: holds the submissions; choose another folder with -o", batch_.output));
    }
    std::vector<std::string> not_handed_in = rubric_.files;
    not_handed_in.push_back(batch_.output);
    IntakeOptions options = batch_.intake;
    options.is_wanted = [&](std::size_t place) { return batch_.shard.holds(place); };
    return take_in_class(batch_.submissions, batch_.output, options, not_handed_in);
  }

  const Rubric& rubric_;
  Outline outline_;
  const Batch& batch_;
  Listener& listener_;
  std::vector<std::string> class_ids_;
  std::vector<std::string> chosen_ids_;
  std::vector<Task> tasks_;
  std::unique_ptr<ResultsFolder> folder_;
};

}  // namespace

Results grade_class(const Rubric& rubric, const Batch& batch, Listener& listener) {
  return OpenBatch(rubric, batch, listener).run();
}

Plan plan_class(const Rubric& rubric, const Batch& batch, Listener& listener) {
  return OpenBatch(rubric, batch, listener).plan();
}

Results check_submission(const Rubric& rubric, const std::string& path,
                         const std::optional<std::string>& hints_file, const std::string& output) {
  Intake intake{{take_in_submission(path, output + "/check")}};
  apply_late_policy(rubric.late, intake);
  Submission& submission = intake.submissions.front();
  // When it was handed in is a matter for the class.
  std::erase_if(submission.holdups, [](const Holdup& one) { return one.cause == Cause::no_time; });
  Task task = fresh_task(rubric, submission,
                         hints_file ? checked_hints(rubric, submission, *hints_file) : Hints{});
  std::string inside;
  std::unique_ptr<ResultsFolder> folder;
  for (;; inside += "check/") {
    const fs::path place = inside.empty() ? fs::path(output) : fs::path(output) / inside;
    folder = std::make_unique<ResultsFolder>(place, rubric.assignment, rubric.game);
    if (!folder->gradebook().holds_class()) break;
  }
  const Outline outline = outline_of(rubric);
  Gradebook& gradebook = folder->gradebook();
  task.marks = gradebook.marks({submission.id}).front();
  gradebook.begin(outline, {.outdated = {submission.id}});
  const Renewal graded = grade(task, rubric, outline, *folder);
  SubmissionResult result = folder->store(graded.record, outline, graded.evidence);
  gradebook.write_reports();
  gradebook.take_changes();
  for (CheckResult& check : result.checks) {
    if (check.replay) check.replay->insert(0, inside);
  }
  return {rubric.assignment, {std::move(result)}, outline};
}

}  // namespace grading
