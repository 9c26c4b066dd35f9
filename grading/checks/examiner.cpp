#include "grading/checks/examiner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

// The runs of a scenario up to this size stay in memory, for other rules to borrow.
constexpr std::size_t most_lent_bytes = 32 << 20;

Evidence inspect(const Inspection& inspection, const HandIn& hand_in) {
  Evidence evidence{.finding = inspection(hand_in)};
  if (!hand_in.unread.empty()) evidence.doubts.push_back({hand_in.unread});
  return evidence;
}

void append(Evidence& evidence, const Recordings& more, std::string_view fact) {
  if (more.empty()) return;
  evidence.recordings.insert(evidence.recordings.end(), more.begin(), more.end());
  evidence.facts.set(fact, std::ssize(more));
}

Finding::Outcome outcome_by_default(const Rule& rule, const Evidence& evidence) {
  return check_of(rule).judge(evidence, sim::Settings(rule.check.parameters)).outcome;
}

class RuleExaminer final : public Examiner {
 public:
  RuleExaminer(std::shared_ptr<const Definition> definition, const Submission& submission,
               const Hints& hints, const MakeLoader& make_loader)
      : definition_(std::move(definition)),
        work_(*definition_->game, submission, hints),
        loader_(make_loader(work_)) {}

  Evidence gather(std::string_view check) override {
    if (check == "builds") return loader_->build();
    const std::vector<Rule>& rules = definition_->rules;
    const auto rule = std::ranges::find(
        rules, check, [](const Rule& one) -> std::string_view { return one.check.id; });
    // A rubric's own goals are not among the rules.
    if (rule == rules.end()) return loaded().stand_in;
    if (rule->inspection) return inspect(rule->inspection, work_.hand_in());
    if (rule->read_files) return rule->read_files(work_.submission);
    if (!rule->scenario) return {};
    if (check == "starts") return gather_start(rule->scenario);
    if (!loaded().program) return loaded().stand_in;
    const auto survey = [&](Lab& in) { return loaded().survey(in, check); };
    return doubted(loaded().survey ? lab().gather(survey) : runs_for(*rule));
  }

  Evidence gather_own(const OwnCheck& own) override {
    if (own.inspection) return inspect(own.inspection, work_.hand_in());
    if (!loaded().program) return {.obstacle = loaded().why_not};
    return doubted(lab().gather(own.scenario));
  }

  const Program& program() {
    if (loaded().program) return *loaded().program;
    throw sim::InputError(fmt::format("{}: cannot be played. {}",
                                      sim::printable(work_.submission.id), loaded().why_not));
  }

 private:
  const Loaded& loaded() {
    if (!loaded_) loaded_ = loader_->load();
    return *loaded_;
  }

  Lab& lab() { return lab_ ? *lab_ : lab_.emplace(program(), definition_->frame_ms, &work_); }

  Evidence doubted(Evidence evidence) {
    std::ranges::copy(loaded().doubts, std::back_inserter(evidence.doubts));
    return evidence;
  }

  // Its scenario's, and then any others that its judge may read.
  Evidence runs_for(const Rule& rule) {
    Evidence evidence = played(rule.scenario);
    const std::span later(&rule + 1, std::to_address(definition_->rules.end()));
    const bool is_wanted_again = std::ranges::count(later, rule.scenario, &Rule::scenario) > 0;
    if (!is_wanted_again && unlent_.contains(rule.scenario)) kept_.erase(rule.scenario);
    if (!rule.reads_any_play) return evidence;
    if (outcome_by_default(rule, evidence) == Finding::Outcome::not_exercised) {
      append(evidence, borrowed_for(rule), borrowed_fact);
    }
    append(evidence, retraced_routes(), routes_fact);
    return evidence;
  }

  const Evidence& played(Scenario scenario) {
    if (const auto found = kept_.find(scenario); found != kept_.end()) return found->second;
    const Evidence& evidence = kept_[scenario] = lab().gather(scenario);
    const bool is_of_use = std::ranges::any_of(definition_->rules, &Rule::reads_any_play);
    if (!is_of_use || lab().recorded_bytes() > most_lent_bytes ||
        evidence.facts.flag(mishap_fact)) {
      unlent_.insert(scenario);
    }
    return evidence;
  }

  // The runs of the first other scenario that breaks the rule, or else of the first that keeps it.
  // Those not yet played are played now, so that it is the same whichever checks were asked for.
  Recordings borrowed_for(const Rule& rule) {
    Recordings keeping;
    std::set<Scenario> tried{rule.scenario};
    for (const Rule& other : definition_->rules) {
      const Scenario scenario = other.scenario;
      if (!other.reads_any_play || unlent_.contains(scenario) || !tried.insert(scenario).second)
        continue;
      const Evidence& evidence = played(scenario);
      if (unlent_.contains(scenario)) {
        if (&other < &rule) kept_.erase(scenario);
        continue;
      }
      const Finding::Outcome outcome = outcome_by_default(rule, evidence);
      if (outcome == Finding::Outcome::fail) return evidence.recordings;
      if (outcome == Finding::Outcome::pass && keeping.empty()) keeping = evidence.recordings;
    }
    return keeping;
  }

  const Recordings& retraced_routes() {
    if (retraced_) return *retraced_;
    Recordings recordings;
    for (const Route& route : work_.routes()) {
      lab().gather([&](Lab& in) -> Recordings {
        auto [recording, trouble] = retrace(in, route.seed, route.inputs);
        if (!trouble.empty()) {
          work_.note(route.name,
                     fmt::format("The route {} was cut short. {}", route.name, trouble));
        }
        recordings.push_back(std::move(recording));
        return {};
      });
    }
    return retraced_.emplace(std::move(recordings));
  }

  Evidence gather_start(Scenario scenario) {
    Evidence evidence = loaded().program ? lab().gather(scenario) : loaded().stand_in;
    if (loaded().program && !evidence.facts.flag(mishap_fact)) {
      retraced_routes();
      loader_->try_out(lab());
    }
    for (const auto& [name, value] : work_.start_facts) evidence.facts.set(name, value);
    return evidence;
  }

  std::shared_ptr<const Definition> definition_;
  StudentWork work_;
  std::unique_ptr<Loader> loader_;
  std::optional<Loaded> loaded_;
  std::optional<Lab> lab_;
  std::optional<Recordings> retraced_;
  std::map<Scenario, Evidence> kept_;
  std::set<Scenario> unlent_;  // Kept only for as long as a rule of their own is to come.
};

}  // namespace

const Program& program_of(Examiner& examiner) {
  return dynamic_cast<RuleExaminer&>(examiner).program();
}

Assignment assemble(std::string name, Check builds, Definition definition, MakeLoader make_loader) {
  add_build_hints(definition.hints);
  Assignment assignment{std::move(name), {std::move(builds)}, definition.rubric, definition.hints};
  assignment.game = definition.game;
  assignment.picture_reader = definition.picture_reader;
  assignment.further_parameters = definition.further_parameters;
  for (const Rule& rule : definition.rules) assignment.checks.push_back(check_of(rule));
  assignment.examine = [shared = std::make_shared<const Definition>(std::move(definition)),
                        make_loader = std::move(make_loader)](const Submission& submission,
                                                              const Hints& hints) {
    return sim::naming_file(hints.file, [&] {
      check_hints(hints, shared->hints);
      return std::make_unique<RuleExaminer>(shared, submission, hints, make_loader);
    });
  };
  return assignment;
}

}  // namespace grading
