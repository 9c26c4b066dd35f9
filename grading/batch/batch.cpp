#include "grading/batch/batch.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <atomic>
#include <filesystem>
#include <set>
#include <thread>

#include "grading/batch/grader.hpp"
#include "grading/batch/hints.hpp"
#include "grading/batch/results_folder.hpp"
#include "sim/core/error.hpp"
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
  return grade_task(
      task, rubric, outline, [&] { return folder.evidence(id); },
      [&](std::string_view check, std::string_view bytes) {
        return folder.keep_replay(id, check, bytes);
      });
}

// The first exception stops every thread after the task that it has in hand, and is thrown again.
void in_parallel(std::vector<Task>& tasks, int threads, const std::function<void(Task&)>& work_on) {
  if (tasks.empty()) return;
  std::atomic<std::size_t> next = 0;
  std::mutex mutex;
  std::exception_ptr failure;
  const auto work = [&] {
    try {
      for (std::size_t mine = next++; mine < tasks.size(); mine = next++) work_on(tasks[mine]);
    } catch (...) {
      next = tasks.size();
      const std::scoped_lock lock(mutex);
      if (!failure) failure = std::current_exception();
    }
  };
  std::vector<std::jthread> helpers(std::clamp<std::size_t>(threads, 1, tasks.size()) - 1);
  for (std::jthread& helper : helpers) helper = std::jthread(work);
  work();
  helpers.clear();
  if (failure) std::rethrow_exception(failure);
}

std::vector<std::string> ids_of(const std::vector<Task>& tasks) {
  std::vector<std::string> ids;
  ids.reserve(tasks.size());
  for (const Task& task : tasks) ids.push_back(task.submission.id);
  return ids;
}

std::vector<Task> tasks_for(const Rubric& rubric, const Intake& intake, const Batch& batch,
                            Listener& listener) {
  std::set<fs::path> unclaimed;
  const fs::path folder = fs::path(batch.output) / "hints";
  if (fs::is_directory(folder)) {
    for (const fs::path& file : fs::directory_iterator(folder)) {
      const bool is_hidden = file.filename().string().starts_with('.');
      if (!is_hidden &&
          sim::lower_case(file.filename().string()).find(".toml") != std::string::npos) {
        // Nobody named it, so nobody is there to write to a pipe.
        if (fs::is_other(file)) throw sim::InputError(file.string() + ": not a plain file");
        unclaimed.insert(file);
      }
    }
  }
  std::vector<Task> tasks;
  std::size_t place = 0;
  for (const Submission& submission : intake.submissions) {
    const auto hints = unclaimed.extract(folder / (submission.id + ".toml"));
    if (!batch.shard.holds(place++)) continue;
    if (!batch.only.empty() && std::ranges::count(batch.only, submission.id) == 0) continue;
    tasks.push_back(
        {submission, hints ? checked_hints(rubric, submission, hints.value()) : Hints{}});
  }
  in_parallel(tasks, batch.jobs, [&](Task& task) {
    task = fresh_task(rubric, std::move(task.submission), std::move(task.hints));
  });
  for (const fs::path& file : unclaimed) {
    listener.warn(file.string() + ": not used, as its name is not a submission's id and .toml");
  }
  return tasks;
}

void require_known(const std::vector<std::string>& wanted, const std::vector<std::string>& ids) {
  for (const std::string& id : wanted) {
    if (std::ranges::binary_search(ids, id)) continue;
    throw sim::InputError(sim::unknown_name("submission", id, {ids.begin(), ids.end()}));
  }
}

// Results that `check` left, or that belong to a submission that is gone, are not the class's.
void remove_strangers(ResultsFolder& folder, const std::vector<std::string>& ids,
                      const Batch& batch, Listener& listener) {
  const bool holds_class = folder.gradebook().holds_class();
  if (holds_class && !batch.only.empty()) return;
  for (const std::string& old : folder.gradebook().recorded_ids()) {
    if (holds_class && std::ranges::binary_search(ids, old)) continue;
    folder.remove(old);
    if (!holds_class) continue;
    listener.warn(fmt::format("{}: not in {}, so its result was removed", old, batch.submissions));
  }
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
    const Intake intake = take_in();
    for (const Submission& submission : intake.submissions) class_ids_.push_back(submission.id);
    require_known(batch.only, class_ids_);
    tasks_ = tasks_for(rubric, intake, batch, listener);
    chosen_ids_ = ids_of(tasks_);

    folder_ = std::make_unique<ResultsFolder>(batch.output, rubric.assignment, rubric.game);
    folder_->claim();
    for (const std::string& warning : intake.warnings) listener.warn(warning);
    for (const std::string& warning : late_warnings(rubric.late, intake.submissions)) {
      listener.warn(warning);
    }
    folder_->expect(class_ids_);
    remove_strangers(*folder_, class_ids_, batch, listener);
    keep_what_stands(tasks_, rubric, outline_, batch, *folder_);
    folder_->gradebook().begin(outline_, class_ids_, ids_of(tasks_));
  }

  Plan plan() && {
    folder_->gradebook().write_reports();
    return {class_ids_, ids_of(tasks_)};
  }

  Results run() && {
    Tally tally{.unchanged = chosen_ids_.size() - tasks_.size()};
    std::mutex mutex;
    listener_.started(tasks_.size());
    in_parallel(tasks_, batch_.jobs, [&](Task& waiting) {
      const Task task = std::move(waiting);
      const Renewal graded = grade(task, rubric_, outline_, *folder_);
      const SubmissionResult result = folder_->store(graded.record, outline_, graded.evidence);
      const std::scoped_lock lock(mutex);
      ++(graded.ran || task.record.judgements.empty() ? tally.run : tally.rescored);
      listener_.graded(result);
    });

    Results results = folder_->gradebook().write_reports();
    warn_of_leftovers(results, listener_);
    tally.changes = folder_->gradebook().take_changes();
    listener_.finished(tally);
    std::erase_if(results.submissions, [&](const SubmissionResult& result) {
      return !std::ranges::binary_search(chosen_ids_, result.id);
    });
    return results;
  }

 private:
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

void warn_of_leftovers(const Results& results, Listener& listener) {
  const auto outdated = std::ranges::count(results.submissions, true, &SubmissionResult::outdated);
  if (outdated > 0) {
    listener.warn(fmt::format(
        "{} results come from a different rubric or an earlier submission; grade the whole class "
        "to renew them",
        outdated));
  }
  for (const std::string& warning : results.stale_marks()) listener.warn(warning);
}

Results grade_class(const Rubric& rubric, const Batch& batch, Listener& listener) {
  return OpenBatch(rubric, batch, listener).run();
}

Plan plan_class(const Rubric& rubric, const Batch& batch, Listener& listener) {
  return OpenBatch(rubric, batch, listener).plan();
}

Results check_submission(const Rubric& rubric, const std::string& path,
                         const std::optional<std::string>& hints_file, const std::string& output) {
  const Submission submission = take_in_submission(path, output + "/check");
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
  gradebook.begin(outline, {}, {submission.id});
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
