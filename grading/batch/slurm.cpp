#include "grading/batch/slurm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "grading/batch/inputs.hpp"
#include "grading/batch/merge.hpp"
#include "io/files.hpp"
#include "io/program.hpp"
#include "io/shell.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

namespace fs = std::filesystem;
using Words = std::vector<std::string>;

// Long enough to be worth a place in the queue, and few enough for the limits that sites set.
constexpr std::size_t submissions_per_shard = 10;
constexpr std::size_t most_shards_by_default = 100;

std::string command_line(const Words& words) {
  Words quoted;
  for (const std::string& word : words) quoted.push_back(io::shell_word(word));
  return sim::joined({quoted.begin(), quoted.end()}, " ");
}

// A site's plug-ins may print lines of their own around it. With several clusters it is "ID;NAME".
std::optional<std::string> job_id_in(std::string_view text) {
  for (const std::string_view line : sim::split_lines(text)) {
    const std::string_view id = sim::trimmed(line.substr(0, line.find(';')));
    if (sim::parse_unsigned(id)) return std::string(id);
  }
  return std::nullopt;
}

class Submitter {
 public:
  Submitter(const Rubric& rubric, const Batch& batch, const SlurmOrder& order)
      : rubric_(rubric),
        batch_(batch),
        order_(order),
        output_(fs::weakly_canonical(fs::absolute(batch.output))),
        folder_(output_ / "slurm") {}

  void require_ready() const {
    if (!io::find_program("sbatch")) {
      throw sim::InputError("sbatch was not found; use --slurm on a cluster's login node");
    }
    const fs::path from_submissions =
        output_.lexically_relative(fs::weakly_canonical(fs::absolute(batch_.submissions)));
    if (*from_submissions.begin() != "..") {
      throw sim::InputError(fmt::format(
          "{}: is among the submissions; with --slurm, choose another with -o", batch_.output));
    }
    if (!io::file_exists(folder_ / "merge.id")) return;
    const std::string last(sim::trimmed(io::read_file(folder_ / "merge.id", 100)));
    const Words query{"squeue", "--noheader", "--format=%A", "--jobs=" + last};
    if (job_id_in(io::run_program(query).output) == last) {
      throw sim::InputError(fmt::format(
          "{}: Slurm's job {} has yet to merge into it; wait for that, or scancel it and its array",
          batch_.output, last));
    }
  }

  SlurmJobs submit(const Plan& plan) {
    const std::size_t size = plan.class_ids.size();
    count_ = std::min(size, order_.shards.value_or(std::min(
                                most_shards_by_default, (size - 1) / submissions_per_shard + 1)));
    const std::set<std::size_t> numbers = prepare_shards(plan);
    Words listed;
    Words merge{order_.program, "merge", "-o", output_};
    Words clear{"rm", "-r"};
    for (const std::size_t number : numbers) {
      listed.push_back(std::to_string(number));
      merge.push_back(shard_folder(listed.back()));
      clear.push_back(merge.back());
    }
    Words grade{order_.program};
    grade.insert(grade.end(), order_.words.begin(), order_.words.end());
    write_script(
        "shard.sh",
        fmt::format("shard=$SLURM_ARRAY_TASK_ID\nexec {} --shard \"$shard/{}\" -o {}\"/"
                    "$shard-of-{}\"",
                    command_line(grade), count_, io::shell_word(folder_.string()), count_));
    write_script("merge.sh", fmt::format("{} && {}", command_line(merge), command_line(clear)));

    SlurmJobs jobs{.shards = numbers.size(),
                   .submissions = plan.to_grade.size(),
                   .folder = fs::path(batch_.output) / "slurm"};
    jobs.array = queue("shard", "shard-%a.log",
                       {"--array=" + sim::joined({listed.begin(), listed.end()}, ","),
                        fmt::format("--cpus-per-task={}", batch_.jobs)});
    try {
      // After any ending, so that what a shard did before it ran out of time is not lost.
      jobs.merge = queue("merge", "merge.log", {"--dependency=afterany:" + jobs.array});
    } catch (const sim::InputError&) {
      io::run_program({"scancel", jobs.array});
      throw;
    }
    io::write_file_atomically(folder_ / "merge.id", jobs.merge + '\n');
    return jobs;
  }

 private:
  fs::path shard_folder(std::string_view number) const {
    return folder_ / fmt::format("{}-of-{}", number, count_);
  }

  // SQLite must not be shared between machines, so each shard gets a folder of its own, with what
  // is known of its students. One that was never merged is carried on with.
  std::set<std::size_t> prepare_shards(const Plan& plan) const {
    std::vector<Words> members(count_);
    std::set<std::size_t> numbers;
    for (std::size_t place = 0; place < plan.class_ids.size(); ++place) {
      const std::string& id = plan.class_ids[place];
      const std::size_t number = Shard::number_of(place, count_);
      members[number - 1].push_back(id);
      if (std::ranges::binary_search(plan.to_grade, id)) numbers.insert(number);
    }
    ResultsFolder whole(output_, rubric_.assignment, rubric_.game);
    whole.claim();
    const Order order = whole.gradebook().roll().order;
    for (const std::size_t number : numbers) {
      const Words& ids = members[number - 1];
      const fs::path path = shard_folder(std::to_string(number));
      ResultsFolder shard(path, rubric_.assignment, rubric_.game);
      shard.claim();
      shard.expect(plan.class_ids);
      for (const std::string& id : shard.gradebook().recorded_ids()) {
        if (!std::ranges::binary_search(ids, id)) shard.remove(id);
      }
      ClassRoll roll{plan.class_ids};
      add_inputs(order, output_, roll.order, path);
      shard.gradebook().begin(whole.gradebook().outline(), roll);
      shard.gradebook().add_decisions_of(whole.gradebook());
      copy_records(whole, shard, ids);
      Words stale;
      std::ranges::set_intersection(ids, plan.to_grade, std::back_inserter(stale));
      shard.gradebook().set_outdated(stale);
      if (!fs::is_symlink(path / "hints")) fs::create_symlink("../../hints", path / "hints");
    }
    return numbers;
  }

  void write_script(std::string_view name, std::string_view commands) const {
    io::write_file_atomically(folder_ / name,
                              fmt::format("#!/bin/sh\ncd {} || exit 3\n{}\n",
                                          io::shell_word(fs::current_path().string()), commands));
  }

  std::string queue(const std::string& name, const std::string& log, const Words& options) const {
    Words words{"sbatch", "--parsable", "--job-name=playgrade-" + name,
                "--chdir=" + folder_.string(), "--output=" + log};
    words.insert(words.end(), order_.sbatch_options.begin(), order_.sbatch_options.end());
    words.insert(words.end(), options.begin(), options.end());
    words.push_back(folder_ / (name + ".sh"));
    const io::Finished reply = io::run_program(words);
    const std::optional<std::string> id = job_id_in(reply.output);
    if (reply.status == 0 && id) return *id;
    throw sim::InputError("Slurm refused the job: " +
                          sim::joined(sim::split_lines(reply.output), "; "));
  }

  const Rubric& rubric_;
  const Batch& batch_;
  const SlurmOrder& order_;
  fs::path output_;
  fs::path folder_;
  std::size_t count_ = 0;
};

}  // namespace

std::optional<SlurmJobs> submit_to_slurm(const Rubric& rubric, const Batch& batch,
                                         const SlurmOrder& order, Listener& listener) {
  Submitter submitter(rubric, batch, order);
  submitter.require_ready();
  const Plan plan = plan_class(rubric, batch, listener);
  if (plan.to_grade.empty()) return std::nullopt;
  return submitter.submit(plan);
}

}  // namespace grading
