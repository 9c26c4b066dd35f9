#include "grading/assignments/programs/examiner.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "grading/assignments/programs/adapter.hpp"
#include "grading/assignments/programs/own_scripts.hpp"
#include "grading/assignments/programs/routes.hpp"
#include "grading/subjects/protocol/protocol_program.hpp"
#include "grading/subjects/protocol/trace.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading::programs {
namespace {

constexpr std::size_t room_for_traces = 384 << 20;
constexpr std::size_t most_routes = 8;

Recordings run_for_a_second(Lab& lab) {
  Play play = lab.start();
  play.wait(1'000);
  return {play};
}

// Much of a game's chance shows only once it is played, as the faces of cards do.
Play played_by_bot(Lab& lab) {
  Play play = lab.start();
  play.follow_bot([](const sim::Observation&) { return false; }, 3'000, 100);
  return play;
}

Recordings play_twice(Lab& lab) {
  Play first = played_by_bot(lab);
  Play second = first;
  first.wait(10);
  second.wait(10);
  return {second};
}

// Unlike a program that speaks the protocol, an unmodified one has no fork that would notice.
bool repeats(Lab& lab, const Adapter& adapter) {
  const Recordings runs = adapter.sample ? adapter.sample(lab) : Recordings{played_by_bot(lab)};
  if (runs.empty()) return true;
  const auto frames_of = [&](const Retraced& run) {
    std::vector<sim::Observation> frames;
    for (const sim::Observation* frame : run.recording.frames()) frames.push_back(*frame);
    return frames;
  };
  const auto again = [&] { return retrace(lab, runs.back().setup().seed, runs.back().inputs()); };
  const std::vector<sim::Observation> first = frames_of(again());
  return first == frames_of(again());
}

// Waiting for a greeting that never comes takes seconds, and no program can greet without the word.
bool mentions_playgrade(const HandIn& hand_in) {
  const std::vector<std::string_view> not_code{".md", ".replay", ".toml", ".trace", ".txt"};
  return std::ranges::any_of(hand_in.files, [&](const HandedInFile& file) {
    if (sim::index_of(not_code, std::filesystem::path(file.name).extension().string()))
      return false;
    try {
      std::string bytes = sim::lower_case(io::read_file(file.path, most_source_bytes));
      std::erase(bytes, '\0');  // UTF-16
      return bytes.find("playgrade") != std::string::npos;
    } catch (const sim::InputError&) {
      return false;
    }
  });
}

// Played far quicker than in life, such a game seems stuck though it works in its own window.
std::string real_clock_in(const HandIn& hand_in) {
  constexpr std::string_view clocks =
      R"(\<(Task\.Delay|DateTime\.(Utc)?Now|Stopwatch|Environment\.TickCount|QElapsedTimer)\>|)"
      R"(\<System\.Timers\>|\<Threading\.Timer\>|\w+_clock::now\(\)(\.time_since_epoch)?)";
  for (const Match& match : hand_in.matches(clocks)) {
    const std::string& code = match.source->code;
    const bool is_left_out = code.find("using System.Windows") != std::string::npos ||
                             code.find("using UnityEngine") != std::string::npos;
    const bool is_a_seed = match.groups[0].ends_with("epoch");
    if (is_left_out || is_a_seed) continue;
    return fmt::format(
        "{} uses {}, which follows the real clock and not Playgrade's. Use the kit's instead.",
        match.place(), match.groups[0]);
  }
  return {};
}

Rule starts_rule() {
  Rule rule = behaviour({.id = "starts",
                         .rule = "The program starts, and neither crashes nor hangs.",
                         .scenario = run_for_a_second,
                         .judge = [](const Runs& runs, const sim::Settings&) {
                           return runs.front().passed("The program starts and runs.", 0);
                         }});
  rule.check.needs = {"builds"};
  rule.check.judge = [judge = rule.check.judge](const Evidence& evidence,
                                                const sim::Settings& parameters) {
    Finding finding = judge(evidence, parameters);
    for (const sim::Field& fact : evidence.facts) {
      if (fact.name.starts_with("note")) finding.notes.push_back(sim::to_text(fact.value));
      if (fact.name == "repeats" || fact.name == "fault")
        finding.measured.set(fact.name, fact.value);
    }
    return finding;
  };
  return rule;
}

class ProgramExaminer final : public Examiner {
 public:
  ProgramExaminer(const Definition& definition, Prepare prepare, Submission submission, Hints hints)
      : definition_(definition),
        prepare_(std::move(prepare)),
        submission_(std::move(submission)),
        hints_(std::move(hints)),
        routes_(take_routes(hints_, *definition.game)) {
    try {
      if (definition.adapter && definition.adapter->check_hints) {
        definition.adapter->check_hints(hints_.values);
      } else if (!hints_.values.empty()) {
        throw sim::InputError(
            fmt::format("{} takes no hints but `route` and `build`", definition.game->name));
      }
    } catch (const sim::InputError& error) {
      throw sim::InputError(fmt::format("{}: {}", hints_.file, error.what()));
    }
  }

  Evidence gather(std::string_view check) override {
    if (check == "builds") return build_evidence(prepared().build);
    if (check == "starts") return gather_start();
    const auto& rules = definition_.rules;
    const auto rule = std::ranges::find(
        rules, check, [](const Rule& one) -> std::string_view { return one.check.id; });
    if (rule->inspection) return inspect(*rule, hand_in());
    if (!rule->scenario) return {};
    if (!program()) return stand_in_;
    auto kept = kept_.extract(rule->scenario);
    Evidence evidence = kept ? std::move(kept.mapped()) : play(rule->scenario);
    if (std::ranges::count(rule + 1, rules.end(), rule->scenario, &Rule::scenario) > 0) {
      kept_[rule->scenario] = evidence;
    }
    if (const Recordings& routes = retraced_routes(); !routes.empty()) {
      evidence.recordings.insert(evidence.recordings.end(), routes.begin(), routes.end());
      evidence.facts.set(routes_fact, std::ssize(routes));
    }
    return with_doubt(std::move(evidence));
  }

  Evidence gather_script(const OwnScript& own) override {
    if (!program()) return {.obstacle = why_not_played_};
    return with_doubt(play([&](Lab& lab) { return play_own_script(lab, own); }));
  }

  const Program& playable() {
    if (program()) return *program_;
    const Build& build = prepared().build;
    throw sim::InputError(fmt::format("{}: cannot be played. {}", sim::printable(submission_.id),
                                      prepared().launch ? why_not_played_ : build.message));
  }

 private:
  const Prepared& prepared() {
    if (!prepared_) prepared_ = prepare_(submission_, hints_.build);
    return *prepared_;
  }

  const HandIn& hand_in() {
    if (!hand_in_) hand_in_ = read_hand_in(submission_);
    return *hand_in_;
  }

  // Null if it cannot be played, and then `stand_in_` is the evidence for every behaviour.
  const Program* program() {
    if (program_ || !why_not_played_.empty()) return program_.get();
    const auto& [build, launch] = prepared();
    std::string why = build.needs.empty()
                          ? "The program was not built."
                          : fmt::format("The program needs {}, so it was not run.", build.needs);
    const bool may_greet =
        !definition_.adapter || !hints_.build.run.empty() || mentions_playgrade(hand_in());
    if (launch && !may_greet) adapt();
    try {
      if (launch && !program_) {
        program_ = std::make_unique<protocol::ProtocolProgram>(*definition_.game, launch);
      }
    } catch (const protocol::Fault& fault) {
      why = "The program does not speak Playgrade's protocol.";
      start_facts_.set("fault", fault.name);
      start_facts_.set("note", "It sent no greeting that could be read. " + fault.detail);
    }
    if (program_ && !is_adapted_) doubt_ = real_clock_in(hand_in());
    if (!doubt_.empty()) start_facts_.set("note clock", doubt_);
    if (program_) return program_.get();
    read_traces();
    if (launch && may_greet && stand_in_.recordings.empty()) adapt();
    if (program_) return program_.get();
    if (stand_in_.recordings.empty()) stand_in_.obstacle = why;
    why_not_played_ = why;
    return nullptr;
  }

  Evidence with_doubt(Evidence evidence) const {
    if (!doubt_.empty()) evidence.facts.set(doubt_fact, doubt_);
    return evidence;
  }

  void adapt() {
    if (!definition_.adapter) return;
    program_ = definition_.adapter->open(prepared().build, hints_.values);
    is_adapted_ = program_ != nullptr;
    if (is_adapted_) start_facts_ = {};
  }

  const Recordings& retraced_routes() {
    if (retraced_) return *retraced_;
    for (const HandedInFile* file : hand_in().named(route_files)) {
      const std::string name = sim::printable(file->name);
      try {
        if (routes_.size() == most_routes) throw sim::InputError(name + ": there are too many");
        routes_.push_back(read_route(file->path, name, *definition_.game));
      } catch (const sim::InputError& error) {
        start_facts_.set("note route", fmt::format("A route was left out: {}", error.what()));
      }
    }
    Recordings recordings;
    for (const Route& route : routes_) {
      const Evidence evidence = play([&](Lab& lab) -> Recordings {
        const auto [recording, trouble] = retrace(lab, route.seed, route.inputs);
        if (!trouble.empty()) {
          start_facts_.set("note " + route.name,
                           fmt::format("The route {} was cut short. {}", route.name, trouble));
        }
        return {recording};
      });
      if (!evidence.facts.flag(mishap_fact)) recordings.push_back(evidence.recordings.front());
    }
    return retraced_.emplace(std::move(recordings));
  }

  void read_traces() {
    std::size_t room = room_for_traces;
    for (const HandedInFile* file : hand_in().named("*.trace")) {
      const std::string name = sim::printable(file->name);
      try {
        const auto [bytes, is_cut] = protocol::read_trace_file(file->path);
        if (bytes.empty()) continue;
        const Recording& recording = stand_in_.recordings.emplace_back(
            protocol::read_trace(bytes, name, *definition_.game, room));
        stand_in_.facts.set(self_reported_fact, true);
        if (!is_cut && room > 0) continue;
        start_facts_.set("note " + name,
                         fmt::format("{} is too long, so only its first {} s were judged.", name,
                                     recording.length() * recording.game().tick_ms / 1000));
      } catch (const sim::InputError& error) {
        start_facts_.set("note " + name, fmt::format("A trace was left out: {}", error.what()));
      }
    }
  }

  Evidence play(const std::function<Recordings(Lab&)>& scenario) {
    Lab lab(*program_, definition_.frame_ms);
    try {
      return {scenario(lab)};
    } catch (Mishap& mishap) {
      Evidence evidence{.obstacle = std::move(mishap.obstacle)};
      if (mishap.recording) evidence.recordings.push_back(std::move(*mishap.recording));
      evidence.facts.set(mishap_fact, true);
      return evidence;
    }
  }

  Evidence gather_start() {
    Evidence evidence = program() ? play(run_for_a_second) : stand_in_;
    const bool has_started = program_ && !evidence.facts.flag(mishap_fact);
    if (has_started) retraced_routes();
    if (has_started && is_adapted_) take_notes(*definition_.adapter);
    for (const sim::Field& fact : start_facts_) evidence.facts.set(fact.name, fact.value);
    if (!has_started || is_adapted_) return evidence;
    // Any other trouble in play is for the check of its own rule to find.
    for (const Recording& again : play(play_twice).recordings) {
      const sim::Fields& last = again.frames().back()->fields;
      if (last.text("fault") != protocol::unrepeatable_fault) continue;
      evidence.facts.set("repeats", false);
      evidence.facts.set("note", std::string(last.text("fault_detail")) +
                                     " Until then, its verdicts may differ between gradings.");
    }
    return evidence;
  }

  void take_notes(const Adapter& adapter) {
    play([&](Lab& lab) -> Recordings {
      if (repeats(lab, adapter)) return {};
      start_facts_.set("repeats", false);
      start_facts_.set("note",
                       "The program does not repeat: the same clock and inputs gave another game, "
                       "so its verdicts may differ between gradings.");
      return {};
    });
    if (!adapter.notes) return;
    int number = 0;
    for (std::string& note : adapter.notes(prepared().build, hints_.values)) {
      start_facts_.set(fmt::format("note {}", ++number), std::move(note));
    }
  }

  const Definition& definition_;
  Prepare prepare_;
  Submission submission_;
  Hints hints_;
  std::vector<Route> routes_;
  std::optional<Prepared> prepared_;
  std::optional<HandIn> hand_in_;
  std::unique_ptr<Program> program_;
  bool is_adapted_ = false;
  std::optional<Recordings> retraced_;
  std::string why_not_played_;
  std::string doubt_;
  Evidence stand_in_;
  sim::Fields start_facts_;
  std::map<Scenario, Evidence> kept_;  // For later rules with the same scenario.
};

}  // namespace

const Program& program_of(Examiner& examiner) {
  auto* of_programs = dynamic_cast<ProgramExaminer*>(&examiner);
  if (!of_programs) throw sim::InputError("this assignment's submissions are not programs");
  return of_programs->playable();
}

Assignment make_assignment(const Definition& definition, Prepare prepare) {
  Assignment assignment{.name = std::string(definition.game->name),
                        .checks = {builds_check(), starts_rule().check},
                        .rubric = definition.rubric,
                        .starter = {kit_file(definition.kit), definition.starter},
                        .scripted_game = definition.game,
                        .script_check = own_script_check};
  for (const Rule& rule : definition.rules) assignment.checks.push_back(rule.check);
  assignment.examine = [&definition, prepare = std::move(prepare)](
                           const Submission& submission,
                           const Hints& hints) -> std::unique_ptr<Examiner> {
    return std::make_unique<ProgramExaminer>(definition, prepare, submission, hints);
  };
  return assignment;
}

Assignment make_assignment(const Definition& definition) {
  return make_assignment(definition, prepare);
}

}  // namespace grading::programs
