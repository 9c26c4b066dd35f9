#include "grading/batch/samples.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/batch/grader.hpp"
#include "grading/intake/take_in.hpp"
#include "grading/sandbox/scratch.hpp"
#include "io/files.hpp"
#include "io/parallel.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t most_changed_bytes = 4 << 20;

void make_change(const std::string& folder, const Sample::Change& change) {
  int places = 0;
  for (const auto& entry : std::filesystem::recursive_directory_iterator(folder)) {
    if (!entry.is_regular_file() || entry.file_size() > most_changed_bytes) continue;
    std::string text = io::read_file(entry.path(), most_changed_bytes);
    const std::size_t at = text.find(change.from);
    // A program that was left by an earlier build holds the sources' strings too.
    if (at == std::string::npos || text.find('\0') != std::string::npos) continue;
    places += text.find(change.from, at + 1) == std::string::npos ? 1 : 2;
    io::write_file_atomically(entry.path(), text.replace(at, change.from.size(), change.to));
  }
  if (places == 1) return;
  throw sim::InputError(fmt::format(
      "{} is {}", sim::excerpt(change.from),
      places == 0 ? "in none of its files" : "in several places; give more of the text around it"));
}

// What has to be unpacked or changed goes in `room`.
Submission submission_of(const Sample& sample, const std::filesystem::path& room) {
  namespace fs = std::filesystem;
  fs::create_directories(room);
  Submission submission = take_in_submission(sample.path, room);
  if (!submission.refusal.empty()) throw sim::InputError(submission.refusal);
  if (sample.changes.empty()) return submission;
  const fs::path copy = room / "changed";
  fs::create_directories(copy);
  for (const fs::path path : submission.paths) {
    if (fs::is_directory(path)) {
      copy_folder(path, copy);
    } else {
      fs::copy_file(path, copy / path.filename());
    }
  }
  for (const Sample::Change& change : sample.changes) make_change(copy, change);
  return take_in_submission(copy, room);
}

bool lists(const std::vector<std::string>& ids, const std::string& id) {
  return std::ranges::count(ids, id) > 0;
}

// The other checks become manual items, but for those that some check needs.
Rubric with_listed_checks(Rubric rubric, const Sample& sample) {
  if (sample.fails.empty() && sample.review.empty()) return rubric;
  for (RubricCheck& entry : rubric.checks) {
    const std::string& id = entry.check.id;
    const auto needs_it = [&](const RubricCheck& other) { return lists(other.check.needs, id); };
    if (!entry.own || lists(sample.fails, id) || lists(sample.review, id) ||
        std::ranges::any_of(rubric.checks, needs_it)) {
      continue;
    }
    entry.check.judge = nullptr;
    entry.has_scenario = false;
  }
  return rubric;
}

SampleResult grade_sample(const Rubric& rubric, const Sample& sample, const Submission& work) {
  SampleResult graded;
  graded.result =
      grade_submission(rubric, work, {}, [&](std::string_view check, std::string_view bytes) {
        graded.replays.emplace(check, bytes);
        return fmt::format("{}/{}.replay", sample.name, check);
      });
  graded.result.id = sample.name;
  for (const RubricCheck& entry : rubric.checks) {
    const CheckResult& check = *graded.result.find(entry.check.id);
    const Verdict expected = lists(sample.fails, check.id)    ? Verdict::fail
                             : lists(sample.review, check.id) ? Verdict::review
                                                              : Verdict::pass;
    const bool is_free = !entry.check.judge || lists(sample.ignore, check.id) ||
                         (expected == Verdict::pass && check.verdict == Verdict::skipped);
    if (check.verdict == Verdict::error || (!is_free && check.verdict != expected)) {
      graded.surprises.push_back({check.id, expected});
    }
  }
  return graded;
}

}  // namespace

std::vector<SampleResult> grade_samples(const Rubric& rubric, const std::vector<Sample>& samples,
                                        SampleScope scope, int jobs) {
  const Scratch scratch;
  std::vector<Submission> works;
  for (const Sample& sample : samples) {
    try {
      works.push_back(submission_of(sample, fmt::format("{}/{}", scratch.path(), works.size())));
    } catch (const sim::InputError& error) {
      throw sim::InputError(
          fmt::format("{}: sample {}: {}", sample.place, sample.name, error.what()));
    }
  }
  std::vector<SampleResult> results(samples.size());
  io::in_parallel(samples.size(), jobs, [&](std::size_t at) {
    results[at] = grade_sample(
        scope == SampleScope::every_check ? rubric : with_listed_checks(rubric, samples[at]),
        samples[at], works[at]);
  });
  return results;
}

std::vector<std::string_view> checks_never_failed(const Rubric& rubric) {
  std::vector<std::string_view> ids;
  for (const RubricCheck& entry : rubric.checks) {
    const auto fails_it = [&](const Sample& sample) { return lists(sample.fails, entry.check.id); };
    if (entry.own && entry.own->scenario && std::ranges::none_of(rubric.samples, fails_it)) {
      ids.push_back(entry.check.id);
    }
  }
  return ids;
}

}  // namespace grading
