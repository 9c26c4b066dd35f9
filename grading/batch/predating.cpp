#include "grading/batch/predating.hpp"

#include <fmt/core.h>

#include <filesystem>
#include <map>

#include "grading/intake/causes.hpp"

namespace grading {
namespace {

struct Question {
  Record* record = nullptr;
  std::string work;  // As it is now.
  Holdup holdup;     // If it was first used on any other.
};

struct EarlierWork {
  std::string fingerprint;
  std::optional<HandInTime> handed_in;
};

std::map<std::string, EarlierWork> earlier_works(const std::vector<Task>& tasks,
                                                 Gradebook& gradebook) {
  std::vector<std::string> ids;
  for (const Task& task : tasks) {
    if (!task.hints.file.empty() || task.record.origin.handed_in) ids.push_back(task.record.id);
  }
  std::map<std::string, EarlierWork> works;
  gradebook.for_each_record(ids, [&](const Record& earlier, const Outline&) {
    if (!earlier.refusal.empty()) return;
    works[earlier.id] = {earlier.basis.submission, earlier.origin.handed_in};
  });
  return works;
}

}  // namespace

void hold_what_predates_the_work(std::vector<Task>& tasks, const Rubric& rubric,
                                 Gradebook& gradebook) {
  const std::map<std::string, EarlierWork> earlier = earlier_works(tasks, gradebook);
  std::vector<Use> uses;
  std::vector<Question> questions;
  for (Task& task : tasks) {
    Record& record = task.record;
    const std::string& work = record.basis.submission;
    if (!record.refusal.empty() || work.empty()) continue;
    const auto found = earlier.find(record.id);
    const EarlierWork seen = found == earlier.end() ? EarlierWork{work} : found->second;
    if (!task.hints.file.empty()) {
      // A program's hints do not depend on how the rubric builds it.
      const std::string level = rubric.game.empty() ? "" : record.basis.setup;
      const std::string name = std::filesystem::path(task.hints.file).filename();
      // A new hint that comes with new work was most likely written for the results that the TA
      // had.
      uses.push_back({record.id, record.basis.hints, seen.fingerprint + level});
      questions.push_back({&record,
                           work + level,
                           {Cause::old_hint, fmt::format("hints/{} is older than the work{}", name,
                                                         level.empty() ? "" : " or the level")}});
    }
    if (const auto& time = record.origin.handed_in; time && rubric.late && rubric.late->due) {
      uses.push_back({record.id, fmt::format("at {}", time->seconds),
                      seen.handed_in == time ? seen.fingerprint : work});
      questions.push_back(
          {&record, work, {Cause::doubtful_time, "the work has changed, and its time has not"}});
    }
  }
  const std::vector<std::string> first = gradebook.first_uses(uses);
  for (std::size_t i = 0; i < questions.size(); ++i) {
    if (first[i] != questions[i].work) questions[i].record->holdups.push_back(questions[i].holdup);
  }
}

}  // namespace grading
