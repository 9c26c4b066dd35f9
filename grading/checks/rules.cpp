#include "grading/checks/rules.hpp"

#include <fmt/core.h>

#include <filesystem>

#include "embedded/cpp_kit.hpp"
#include "embedded/csharp_kit.hpp"
#include "grading/checks/doubts.hpp"
#include "grading/checks/examiner.hpp"
#include "grading/checks/wording.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

using Finding::Outcome::fail;
using Finding::Outcome::pass;
using Finding::Outcome::review;

Finding judge_fault(const Fault& fault, const Evidence& evidence) {
  const bool is_students = fault.kind == Fault::Kind::breakdown || fault.kind == Fault::Kind::exit;
  const Run run(evidence.recordings.back(), evidence.recordings.size() - 1);
  Finding finding = with(run.failed(fault.detail, run.length()), "fault", fault.name);
  if (!is_students) finding.outcome = review;
  finding.span.emplace();  // No misreading makes a program crash.
  return resting_on(the_fault, std::move(finding));
}

// On its recordings from `first` up to `end`.
Finding judge_some(const Check& check, const Evidence& all, std::size_t first, std::size_t end,
                   bool was_cut_short, const sim::Settings& parameters) {
  const Evidence some{
      {all.recordings.begin() + first, all.recordings.begin() + end}, all.obstacle, all.facts};
  Finding finding = heeding_doubts(was_cut_short && all.fault      ? judge_fault(*all.fault, some)
                                   : was_cut_short || first == end ? Finding{}
                                                                   : check.judge(some, parameters),
                                   some);
  if (finding.moment) finding.moment->recording += first;
  return finding;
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

Finding judge_play(const Check& check, const Evidence& evidence, const sim::Settings& parameters) {
  const std::size_t end = evidence.recordings.size();
  const std::size_t routes = end - evidence.facts.number(routes_fact);
  const std::size_t borrowed = routes - evidence.facts.number(borrowed_fact);
  const auto judge = [&](std::size_t from, std::size_t to, bool was_cut_short = false) {
    return judge_some(check, evidence, from, to, was_cut_short, parameters);
  };
  Finding finding = evidence.finding ? heeding_doubts(*evidence.finding, evidence)
                                     : judge(0, borrowed, evidence.facts.flag(mishap_fact));
  if (finding.outcome == Finding::Outcome::not_exercised && borrowed < routes) {
    Finding other =
        heeding(judge(borrowed, routes), {"It was seen only while another rule was tried."});
    if (other.outcome != Finding::Outcome::not_exercised) finding = with(other, "borrowed", true);
  }
  if (routes < end) finding = with_routes(std::move(finding), judge(routes, end));
  finding = heeding_all(std::move(finding), evidence.doubts);

  const bool is_unseen = finding.outcome == Finding::Outcome::not_exercised;
  if (is_unseen) add_sentence(finding.message, evidence.obstacle);
  if (is_unseen && borrowed > 0) {
    const std::vector<const Reading*> frames = evidence.recordings[borrowed - 1].frames();
    const Doubt* doubt = frames.empty() ? nullptr : frames.back()->wide_doubt();
    // Where nothing at all could be read, what the judge has missed would only hide the reason.
    const auto is_blank = [](const Reading* frame) { return frame->seen.entities.empty(); };
    if (doubt && evidence.obstacle.empty() && frames.front()->wide_doubt() &&
        std::ranges::all_of(frames, is_blank)) {
      finding.message.clear();
    }
    if (doubt) add_sentence(finding.message, doubt->why);
  }
  if (is_unseen || (finding.outcome == review && evidence.facts.flag(mishap_fact))) {
    add_sentence(finding.message, "Check by hand: " + std::string(rule_placeholder));
  }
  for (const Recording& recording : evidence.recordings) {
    const std::vector<const Reading*> frames = recording.frames();
    const Doubt* doubt = frames.empty() ? nullptr : frames.front()->doubt_about(the_seed);
    if (!doubt) continue;
    finding.notes.push_back(doubt->why);
    break;
  }
  if (evidence.facts.flag(self_reported_fact)) {
    finding.message.insert(0, "Self-reported: ");
    finding.measured.set("self_reported", true);
    finding.grounds = Grounds::self_reported;
  }
  return finding;
}

Finding judge_inspection(const Evidence& evidence, const sim::Settings& parameters) {
  return heeding_all(as_found(evidence, parameters), evidence.doubts);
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

Check check_of(const Rule& rule) {
  Check check = rule.check;
  if (!check.judge || !(rule.scenario || rule.reads_any_play)) return check;
  check.judge = [own = rule.check](const Evidence& evidence, const sim::Settings& parameters) {
    return judge_play(own, evidence, parameters);
  };
  return check;
}

Rule behaviour(Behaviour behaviour) {
  behaviour.needs.emplace(behaviour.needs.begin(), "starts");
  const auto judge = [behaviour](const Evidence& evidence, const sim::Settings& parameters) {
    Finding finding = behaviour.judge ? behaviour.judge(evidence, parameters) : Finding{};
    for (const std::string& thing : behaviour.rests_on) finding.rests_on.push_back(thing);
    return finding;
  };
  return {.check = {.id = behaviour.id,
                    .rule = behaviour.rule,
                    .needs = behaviour.needs,
                    .parameters = behaviour.parameters,
                    .judge = judge,
                    .runs_behind_review = true},
          .scenario = behaviour.scenario,
          .reads_any_play = bool(behaviour.judge)};
}

Rule inspection(std::string id, std::string rule, Inspection inspect) {
  return {.check = {.id = std::move(id), .rule = std::move(rule), .judge = judge_inspection},
          .inspection = std::move(inspect)};
}

Rule required_file(std::string id, std::string rule, std::vector<std::string> patterns) {
  return inspection(std::move(id), std::move(rule),
                    [patterns = std::move(patterns)](const HandIn& hand_in) {
                      return look_for_file(hand_in, patterns);
                    });
}

Rule required_code(std::string id, std::string rule, std::string phrase) {
  Inspection search = [rule, phrase = std::move(phrase)](const HandIn& hand_in) -> Finding {
    const std::vector<Match> matches = hand_in.uses({phrase});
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

}  // namespace grading
