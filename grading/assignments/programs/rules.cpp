#include "grading/assignments/programs/rules.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "embedded/cpp_kit.hpp"
#include "embedded/csharp_kit.hpp"
#include "grading/assignments/programs/examiner.hpp"
#include "grading/checks/wording.hpp"
#include "grading/subjects/console/console_program.hpp"
#include "grading/subjects/protocol/channel.hpp"
#include "sim/core/text.hpp"

namespace grading::programs {
namespace {

using Finding::Outcome::fail;
using Finding::Outcome::pass;
using Finding::Outcome::review;

// A slip in the wiring, or in reading a menu, says nothing about the game, so it is left to a
// person.
Finding judge_fault(const Run& run) {
  const sim::Observation& last = run.last();
  const std::string_view name = last.fields.text("fault");
  const std::string detail(last.fields.text("fault_detail"));
  const bool is_wiring = name == protocol::protocol_fault || name == protocol::unrepeatable_fault ||
                         name == console::off_menu_fault;
  return with(is_wiring ? run.for_review(detail, last.tick) : run.failed(detail, last.tick),
              "fault", std::string(name));
}

// A violation counts wherever it was seen, and otherwise either may show that the rule is kept.
Finding with_routes(Finding by_bot, Finding by_route) {
  const auto weight = [](const Finding& finding) {
    return finding.outcome == fail ? 3 : finding.outcome == pass ? 2 : finding.outcome == review;
  };
  if (weight(by_route) <= weight(by_bot)) return by_bot;
  by_route.message.insert(0, "On the recorded route: ");
  by_route.measured.set("route", true);
  return by_route;
}

Finding judge_behaviour(const Behaviour& behaviour, const Evidence& evidence,
                        const sim::Settings& parameters) {
  Runs runs = runs_of(evidence);
  const Runs routes(runs.end() - evidence.facts.number(routes_fact), runs.end());
  runs.erase(runs.end() - std::ssize(routes), runs.end());
  const bool is_self_reported = evidence.facts.flag(self_reported_fact);
  Finding finding;
  if (runs.empty()) {
    finding = not_exercised(evidence.obstacle);
  } else if (evidence.facts.flag(mishap_fact)) {
    finding =
        evidence.obstacle.empty() ? judge_fault(runs.back()) : not_exercised(evidence.obstacle);
  } else if (behaviour.judge) {
    finding = behaviour.judge(runs, parameters);
  }
  if (!routes.empty() && behaviour.judge) {
    finding = with_routes(std::move(finding), behaviour.judge(routes, parameters));
  }
  if (finding.outcome == fail && evidence.facts.find(doubt_fact)) {
    finding.outcome = review;
    finding.message += fmt::format(" But {}", evidence.facts.text(doubt_fact));
  }
  const bool was_cut_short = finding.outcome == review && evidence.facts.flag(mishap_fact);
  if (finding.outcome == Finding::Outcome::not_exercised || was_cut_short) {
    finding.message +=
        fmt::format("{}Check by hand: {}", finding.message.empty() ? "" : " ", rule_placeholder);
  }
  if (is_self_reported) {
    finding.message.insert(0, "Self-reported: ");
    finding.measured.set("self_reported", true);
    finding.grounds = Grounds::self_reported;
  }
  return finding;
}

Finding judge_inspection(const Evidence& evidence, const sim::Settings& /*parameters*/) {
  Finding finding{static_cast<Finding::Outcome>(evidence.facts.number("outcome")),
                  std::string(evidence.facts.text("message"))};
  if (finding.outcome == fail && !evidence.obstacle.empty()) {
    finding.outcome = review;
    finding.message += " But " + evidence.obstacle;
  }
  return finding;
}

// readme.docx for readme.doc, say.
const HandedInFile* near_miss(const HandIn& hand_in, const std::string& pattern) {
  const std::string stem = pattern.substr(0, pattern.find('.'));
  if (stem.find('*') != std::string::npos) return nullptr;
  for (const std::string& loose : {pattern + '*', stem + ".*"}) {
    if (const auto found = hand_in.named(loose); !found.empty()) return found.front();
  }
  return nullptr;
}

Finding look_for_file(const HandIn& hand_in, const std::vector<std::string>& patterns) {
  const HandedInFile* empty = nullptr;
  for (const std::string& pattern : patterns) {
    for (const HandedInFile* file : hand_in.named(pattern)) {
      if (std::filesystem::file_size(file->path) > 0) {
        return {pass, fmt::format("{} was handed in.", sim::printable(file->name))};
      }
      empty = file;
    }
  }
  if (empty) return {fail, fmt::format("{} is empty.", sim::printable(empty->name))};
  std::string message =
      fmt::format("No file is named {}.", sim::joined({patterns.begin(), patterns.end()}, " or "));
  if (const HandedInFile* near = near_miss(hand_in, patterns.front())) {
    message += fmt::format(" The nearest is {}.", sim::printable(near->name));
  }
  return {fail, message};
}

}  // namespace

Rule behaviour(Behaviour behaviour) {
  Check check{.id = behaviour.id,
              .rule = behaviour.rule,
              .needs = behaviour.needs,
              .parameters = behaviour.parameters,
              .runs_behind_review = true};
  check.needs.emplace(check.needs.begin(), "starts");
  Rule rule{.check = std::move(check),
            .scenario = behaviour.scenario,
            .is_automatic = bool(behaviour.judge)};
  rule.check.judge = [behaviour = std::move(behaviour)](const Evidence& evidence,
                                                        const sim::Settings& parameters) {
    return judge_behaviour(behaviour, evidence, parameters);
  };
  return rule;
}

Rule inspection(std::string id, std::string rule, Inspection inspect) {
  return {.check = {.id = std::move(id), .rule = std::move(rule), .judge = judge_inspection},
          .inspection = std::move(inspect),
          .is_automatic = true};
}

Evidence inspect(const Rule& rule, const HandIn& hand_in) {
  Finding finding = rule.inspection(hand_in);
  Evidence evidence{.obstacle = hand_in.unread};
  evidence.facts.set("outcome", static_cast<int>(finding.outcome));
  evidence.facts.set("message", std::move(finding.message));
  return evidence;
}

Rule required_file(std::string id, std::string rule, std::vector<std::string> patterns) {
  return inspection(std::move(id), std::move(rule),
                    [patterns = std::move(patterns)](const HandIn& hand_in) {
                      return look_for_file(hand_in, patterns);
                    });
}

Rule required_code(std::string id, std::string rule, std::string pattern) {
  Inspection search = [rule, pattern = std::move(pattern)](const HandIn& hand_in) -> Finding {
    const std::vector<Match> matches = hand_in.matches(pattern);
    if (matches.empty()) return {fail, "Not found in the source: " + rule};
    return {pass, fmt::format("Found at {}.", matches.front().place())};
  };
  return inspection(std::move(id), std::move(rule), std::move(search));
}

Rule manual(std::string id, std::string rule) {
  return {.check = {.id = std::move(id), .rule = std::move(rule)}};
}

std::vector<Rule> concatenated(std::initializer_list<std::vector<Rule>> parts) {
  std::vector<Rule> all;
  for (const std::vector<Rule>& part : parts) all.insert(all.end(), part.begin(), part.end());
  return all;
}

StarterFile kit_file(Kit kit) {
  if (kit == Kit::csharp) return {"Playgrade.cs", embedded::csharp_kit};
  return {"playgrade.hpp", embedded::cpp_kit};
}

}  // namespace grading::programs
