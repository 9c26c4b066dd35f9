#include "grading/goals/loader.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/goals/entry.hpp"
#include "grading/goals/unclear.hpp"
#include "grading/intake/file_names.hpp"
#include "grading/intake/first_few.hpp"
#include "grading/intake/intake.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_bytes = 16 << 20;
constexpr std::size_t most_files = 100;
constexpr std::size_t most_quoted = 3;
constexpr int most_rounds = 10'000;

// Goals read fields alone, and the replay is simulated, so nothing else need be kept.
void add_reading(Recording& recording, std::string_view label, const sim::Game& game) {
  sim::Observation seen = game.observe();
  recording.add_reading(std::string(label), {seen.tick, seen.status, std::move(seen.fields)});
}

Recording play(const Entry& entry, const Course& course) {
  Recording recording(*course.game, course.setup);
  sim::Game game = course.game->make(course.setup);
  int rounds = 0;
  entry.inputs.play(0, entry.inputs.length(), [&](sim::Input input, sim::Tick ticks) {
    for (; ticks > 0; --ticks, input = {.keys = input.keys}) {
      game.step(input);
      recording.add_input(input, 1);
      const sim::Progress progress = game.progress();
      if (progress.rounds == rounds) continue;
      rounds = progress.rounds;
      if (rounds > most_rounds) {
        throw sim::InputError(fmt::format("{}: plays over {} rounds", entry.file, most_rounds));
      }
      if (progress.status == sim::Status::won) add_reading(recording, won_label, game);
    }
  });
  add_reading(recording, end_label, game);
  return recording;
}

// A file past the limit may be a video of the run, or a scan.
std::string bytes_of(const HandedInFile& file) {
  if (is_archive(file.name)) throw UnclearRun(file.name + ": this is an archive");
  try {
    return io::read_file(file.path, most_bytes);
  } catch (const sim::InputError& error) {
    throw UnclearRun(error.what());
  }
}

Evidence evidence_from(const std::vector<HandedInFile>& files, const Course& course) {
  if (files.empty()) throw sim::InputError("the submission holds no file");
  Evidence evidence;
  if (files.size() > most_files) {
    evidence.obstacle = fmt::format(
        "It holds over {} files; name the run with the hint file = \"NAME\".", most_files);
    return evidence;
  }
  std::optional<Entry> chosen;
  std::vector<std::string> errors;
  std::vector<std::string> doubts;
  for (const HandedInFile& file : files) {
    try {
      Entry entry = read_entry(bytes_of(file), file.name, course);
      if (chosen && chosen->inputs != entry.inputs) {
        evidence.obstacle =
            fmt::format("{} and {} are different runs; pick one with the hint file = \"NAME\".",
                        chosen->file, file.name);
        return evidence;
      }
      if (!chosen) chosen = std::move(entry);
    } catch (const sim::InputError& error) {
      errors.emplace_back(error.what());
    } catch (const UnclearRun& doubt) {
      doubts.emplace_back(doubt.what());
    }
  }
  errors.insert(errors.begin(), doubts.begin(), doubts.end());
  if (!chosen) {
    if (doubts.empty()) throw sim::InputError(first_few(errors, most_quoted, "; "));
    evidence.obstacle = fmt::format(
        "{}. Save the run alone as plain text in its place and grade again, or mark it by hand.",
        first_few(errors, most_quoted, "; "));
    if (const auto archive = std::ranges::find_if(files, is_archive, &HandedInFile::name);
        archive != files.end()) {
      evidence.obstacle =
          fmt::format("{} is an archive; unpack it and grade again.", archive->name);
    }
    return evidence;
  }

  evidence.recordings.push_back(play(*chosen, course));
  evidence.facts.set(file_fact, chosen->file);
  if (const auto& ignored = chosen->ignored; !ignored.empty()) {
    evidence.facts.set(ignored_fact, fmt::format("It was played without {}.",
                                                 sim::joined({ignored.begin(), ignored.end()})));
  }
  if (!errors.empty())
    evidence.facts.set(passed_over_fact, "Passed over " + first_few(errors, most_quoted, "; "));
  return evidence;
}

class RunLoader final : public Loader {
 public:
  RunLoader(Course course, const StudentWork& work)
      : course_(std::move(course)), submission_(work.submission) {
    if (const sim::Value* file = work.hints.values.find("file")) pick(sim::to_text(*file));
  }

  Evidence build() override {
    if (!evidence_) evidence_ = examine();
    return *evidence_;
  }

  // Every goal is judged on the same run.
  Loaded load() override {
    return {.why_not = "It is a run, and not a program.", .stand_in = build()};
  }

 private:
  // By its name with or without the folders before it.
  void pick(std::string_view name) {
    const std::vector<HandedInFile> files = files_of(submission_);
    std::vector<std::string_view> names;
    for (const HandedInFile& file : files) {
      if (ends_in(file.name, name)) picked_.push_back(file);
      names.push_back(file.name);
    }
    if (picked_.empty()) throw sim::InputError(sim::unknown_name("file", name, names));
  }

  Evidence examine() const {
    std::vector<HandedInFile> files = picked_;
    try {
      if (files.empty()) files = files_of(submission_);
    } catch (const sim::InputError& past_limits) {
      return {.obstacle = fmt::format("It was not read: {}.", past_limits.what())};
    }
    try {
      return evidence_from(files, course_);
    } catch (const sim::InputError& error) {
      Evidence evidence;
      evidence.facts.set(unreadable_fact, std::string(error.what()));
      return evidence;
    }
  }

  Course course_;
  const Submission& submission_;
  std::vector<HandedInFile> picked_;
  std::optional<Evidence> evidence_;
};

}  // namespace

MakeLoader loader_of_runs(const Course& course) {
  return [course](StudentWork& work) { return std::make_unique<RunLoader>(course, work); };
}

}  // namespace grading
