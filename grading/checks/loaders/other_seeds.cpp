#include "grading/checks/loaders/other_seeds.hpp"

#include <fmt/core.h>

#include <array>

#include "grading/checks/doubts.hpp"

namespace grading {
namespace {

// Added to a seed, each gives one that no scenario uses.
constexpr std::array<std::uint64_t, 2> seed_shifts{1'000, 2'000};
// A reader tries a program out with this seed, and `starts` runs it for this long.
constexpr std::uint64_t first_seed = 1;
constexpr int first_run_ms = 1'000;

std::optional<Fault> breakdown_of(Subject& subject) {
  const Reading now = subject.read();
  return now.has_fault(Fault::Kind::breakdown) ? now.fault : std::nullopt;
}

std::optional<Fault> breakdown_in_first_run(const Program& program) {
  const std::unique_ptr<Subject> subject = program.start(program.game().setup(first_seed));
  subject->advance({}, program.game().ticks_in(first_run_ms));
  return breakdown_of(*subject);
}

Doubt doubt_for(std::uint64_t seed, const Fault& fault) {
  return {
      fmt::format("It did not start with the seed {}, so another was used. {}", seed, fault.detail),
      std::string(the_seed), true};
}

class Reseeded final : public Subject {
 public:
  Reseeded(std::unique_ptr<Subject> subject, Doubt doubt)
      : subject_(std::move(subject)), doubt_(std::move(doubt)) {}

  void advance(const sim::Input& input, sim::Tick ticks) override {
    subject_->advance(input, ticks);
  }

  Reading read() override {
    Reading now = subject_->read();
    now.doubts.push_back(doubt_);
    return now;
  }

  std::unique_ptr<Subject> fork() const override {
    return std::make_unique<Reseeded>(subject_->fork(), doubt_);
  }

  const scene::Scene* scene() const override { return subject_->scene(); }
  sim::Point aim(sim::Point in_scene) const override { return subject_->aim(in_scene); }

 private:
  std::unique_ptr<Subject> subject_;
  Doubt doubt_;
};

class Reseeding final : public Program {
 public:
  // With a doubt, the program's launch has already put another seed for the first.
  Reseeding(std::unique_ptr<Program> program, std::optional<Doubt> of_first_seed)
      : program_(std::move(program)), of_first_seed_(std::move(of_first_seed)) {}

  const sim::GameInfo& game() const override { return program_->game(); }
  bool takes(std::string_view name) const override { return program_->takes(name); }

  std::unique_ptr<Subject> start(const sim::Setup& setup) const override {
    std::unique_ptr<Subject> subject = program_->start(setup);
    if (setup.seed == first_seed && of_first_seed_) {
      return std::make_unique<Reseeded>(std::move(subject), *of_first_seed_);
    }
    const std::optional<Fault> fault = breakdown_of(*subject);
    if (!fault) return subject;
    for (const std::uint64_t shift : seed_shifts) {
      sim::Setup shifted = setup;
      shifted.seed += shift;
      std::unique_ptr<Subject> other = program_->start(shifted);
      if (breakdown_of(*other)) continue;
      return std::make_unique<Reseeded>(std::move(other), doubt_for(setup.seed, *fault));
    }
    return subject;
  }

 private:
  std::unique_ptr<Program> program_;
  std::optional<Doubt> of_first_seed_;
};

}  // namespace

std::unique_ptr<Program> with_other_seeds(const scene::Launch& launch, const ReadLaunch& read) {
  std::unique_ptr<Program> program = read(launch);
  const std::optional<Fault> fault = breakdown_in_first_run(*program);
  if (!fault) return std::make_unique<Reseeding>(std::move(program), std::nullopt);
  for (const std::uint64_t shift : seed_shifts) {
    std::unique_ptr<Program> other = read([launch, shift](std::uint64_t seed) {
      return launch(seed == first_seed ? seed + shift : seed);
    });
    if (breakdown_in_first_run(*other)) continue;
    return std::make_unique<Reseeding>(std::move(other), doubt_for(first_seed, *fault));
  }
  return program;
}

}  // namespace grading
