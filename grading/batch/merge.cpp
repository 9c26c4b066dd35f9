#include "grading/batch/merge.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>
#include <set>

#include "grading/batch/inputs.hpp"
#include "grading/intake/causes.hpp"
#include "io/files.hpp"
#include "replays/limits.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;

std::string bytes_of_hint(const fs::path& file) {
  return io::read_file(file, replays::limits::file_bytes);
}

// Who is in the class, and by which rubric. Each folder is open only while it is read, as there may
// be more of them than a process can have files.
class Survey {
 public:
  explicit Survey(std::string output) : output_(std::move(output)) {}

  void add(const std::string& folder) {
    Gradebook gradebook = Gradebook::open(folder);
    if (first_.empty()) {
      first_ = folder;
      assignment = gradebook.assignment();
      game = gradebook.game();
      outline = gradebook.outline();
    }
    require_same_assignment(gradebook, folder);
    if (gradebook.outline().fingerprint != outline.fingerprint) {
      throw sim::InputError(fmt::format(
          "{}: was graded by another rubric than {}; grade one of them again", folder, first_));
    }
    add_roll(gradebook.roll(), folder);
    gradebook.for_each_record(gradebook.recorded_ids(),
                              [&](const Record& record, const Outline&) { note(record, folder); });
  }

  void require_same_assignment(const Gradebook& gradebook, const std::string& folder) const {
    if (gradebook.assignment() == assignment && gradebook.game() == game) return;
    throw sim::InputError(fmt::format("{}: holds the results of {}, and {} those of {}", folder,
                                      sim::excerpt(gradebook.assignment()), first_,
                                      sim::excerpt(assignment)));
  }

  // What it was graded from still matters if any of its results is to stay.
  void add_output(Gradebook& gradebook) {
    ClassRoll its = gradebook.roll();
    // Where its own files have changed since, its results are known to be the old ones.
    if (!its.ids.empty() && changed_inputs(its.order, output_).empty()) {
      gradebook.for_each_record(
          gradebook.recorded_ids(),
          [&](const Record& record, const Outline&) { hold_if_replaced(record); });
    }
    const auto is_replaced = [&](const std::string& id) { return holdings_.contains(id); };
    if (std::ranges::all_of(gradebook.recorded_ids(), is_replaced)) {
      its.order = {};
      // The result that an earlier merge replaced is gone, so this holdup cannot be found again.
      std::erase_if(its.holdups, [](const Holdup& one) { return one.cause != Cause::merged_work; });
    }
    add_roll(its, output_);
  }

  void add_hints(const fs::path& folder) {
    if (!fs::is_directory(folder / "hints")) return;
    for (const fs::path& file : fs::recursive_directory_iterator(folder / "hints")) {
      if (!fs::is_regular_file(file)) continue;
      const fs::path& first = hints.emplace(file.lexically_relative(folder), file).first->second;
      if (first == file || bytes_of_hint(first) == bytes_of_hint(file)) continue;
      throw sim::InputError(fmt::format("{} and {} differ; make them the same, or remove one",
                                        first.string(), file.string()));
    }
  }

  std::string assignment;
  std::string game;
  Outline outline;
  std::set<std::string> class_ids;
  ClassRoll roll;                      // With no ids.
  std::map<fs::path, fs::path> hints;  // By their paths from a folder of results.

 private:
  struct Holding {
    std::string folder;
    std::string submission;
    std::string hints;
    LateRuling lateness;
    std::vector<Member> members;

    bool is_of_same_work(const Record& record) const {
      return submission == record.basis.submission;
    }
    bool is_of_same_time_and_team(const Record& record) const {
      return lateness.seconds == record.lateness.seconds && members == record.origin.members;
    }
  };

  void hold_if_replaced(const Record& record) {
    const auto other = holdings_.find(record.id);
    if (record.outdated || other == holdings_.end()) return;
    if (other->second.is_of_same_work(record) && other->second.is_of_same_time_and_team(record))
      return;
    roll.holdups.push_back({Cause::merged_work, record.id + " had another result before"});
  }

  void add_roll(const ClassRoll& its, const std::string& folder) {
    class_ids.insert(its.ids.begin(), its.ids.end());
    std::ranges::copy(its.holdups, std::back_inserter(roll.holdups));
    add_inputs(its.order, folder, roll.order, output_);
  }

  void note(const Record& record, const std::string& folder) {
    class_ids.insert(record.id);
    if (record.outdated) return;
    const Basis& basis = record.basis;
    const Holding holding{folder, basis.submission, basis.hints, record.lateness,
                          record.origin.members};
    const Holding& first = holdings_.try_emplace(record.id, holding).first->second;
    const std::string_view differing = first.hints != basis.hints                ? "hints"
                                       : !first.is_of_same_work(record)          ? "submissions"
                                       : !first.is_of_same_time_and_team(record) ? "times or teams"
                                                                                 : "";
    if (differing.empty()) return;
    throw sim::InputError(fmt::format(
        "{}: {} and {} graded different {}; merge the older one into the newer, with -o", record.id,
        first.folder, folder, differing));
  }

  std::string output_;
  std::string first_;
  std::map<std::string, Holding> holdings_;
};

// Without them, the next regrade would undo what they achieved.
void copy_hints(const std::map<fs::path, fs::path>& hints, const fs::path& output) {
  for (const auto& [name, file] : hints) {
    if (fs::exists(output / name)) continue;
    fs::create_directories((output / name).parent_path());
    io::write_file_atomically(output / name, bytes_of_hint(file));
  }
}

std::optional<Record> record_in(ResultsFolder& folder, const std::string& id, Outline& outline) {
  std::optional<Record> found;
  folder.gradebook().for_each_record({id}, [&](const Record& record, const Outline& its) {
    found = record;
    outline = its;
  });
  return found;
}

bool is_whole(const Record& record, const ResultsFolder& folder) {
  return std::ranges::all_of(record.judgements, [&](const Judgement& judgement) {
    return folder.has_replay(record, judgement);
  });
}

}  // namespace

void copy_records(ResultsFolder& from, ResultsFolder& to, const std::vector<std::string>& ids) {
  for (const std::string& id : ids) {
    Outline outline;
    const std::optional<Record> held = record_in(to, id, outline);
    std::optional<Record> record = record_in(from, id, outline);
    if (!record || (held && (record->outdated || (held == record && is_whole(*held, to)))))
      continue;
    if (held) to.gradebook().set_outdated({id});
    for (Judgement& judgement : record->judgements) {
      CheckResult& check = judgement.result;
      if (!check.replay) continue;
      if (const std::optional<std::string> bytes = from.replay_of(judgement)) {
        check.replay = to.keep_replay(id, check.id, *bytes);
      } else {
        record->outdated = true;  // The next grade makes the replay again.
      }
    }
    to.store(*record, outline, from.evidence(id));
  }
}

Results merge_results(const std::vector<std::string>& folders, const std::string& output,
                      Listener& listener) {
  const Order latest = last_order(output);
  std::vector<std::string> current;
  std::ranges::copy_if(folders, std::back_inserter(current), [&](const std::string& folder) {
    const Order its = Gradebook::open(folder).roll().order;
    return its.at >= latest.at || read_alike(its, latest);
  });
  Survey survey(output);
  // A marker's copy from before the output's last grade gives its marks, and none of its results.
  for (const std::string& folder : current.empty() ? std::vector{output} : current)
    survey.add(folder);
  for (const std::string& folder : folders) survey.add_hints(folder);
  survey.add_hints(output);
  for (const std::string& folder : folders)
    survey.require_same_assignment(Gradebook::open(folder), folder);

  ResultsFolder merged(output, survey.assignment, survey.game);
  merged.claim();
  Gradebook& gradebook = merged.gradebook();
  survey.add_output(gradebook);
  for (const std::string& id : gradebook.recorded_ids()) {
    if (!survey.class_ids.contains(id)) merged.remove(id);  // It was only checked.
  }
  survey.roll.ids.assign(survey.class_ids.begin(), survey.class_ids.end());
  merged.expect(survey.roll.ids);
  gradebook.begin(survey.outline, survey.roll);
  copy_hints(survey.hints, output);

  for (const std::string& folder : folders) {
    if (fs::equivalent(folder, output)) continue;
    ResultsFolder source(folder, survey.assignment, survey.game);
    source.claim();
    gradebook.add_decisions_of(source.gradebook());
    if (std::ranges::count(current, folder) == 0) continue;
    copy_records(source, merged, source.gradebook().recorded_ids());
  }
  if (current.size() < folders.size()) {
    std::vector<Record> records;
    gradebook.for_each_record(gradebook.recorded_ids(), [&](const Record& record, const Outline&) {
      records.push_back({.id = record.id, .basis = record.basis, .origin = record.origin});
    });
    gradebook.follow_students(records);
  }

  Results results = gradebook.write_reports();
  listener.finished({.changes = gradebook.take_changes()});
  return results;
}

}  // namespace grading
