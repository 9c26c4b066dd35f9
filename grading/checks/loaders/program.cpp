#include "grading/checks/loaders/program.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <filesystem>

#include "grading/builds/recipe.hpp"
#include "grading/checks/loaders/other_seeds.hpp"
#include "grading/hosts/host.hpp"
#include "grading/hosts/protocol/protocol_program.hpp"
#include "grading/hosts/protocol/trace.hpp"
#include "io/files.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace grading {
namespace {

constexpr std::size_t room_for_traces = 384 << 20;
constexpr std::int64_t cpu_ms_for_notes = 1'000;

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
bool repeats(Lab& lab, Scenario sample) {
  const Recordings runs = sample ? sample(lab) : Recordings{played_by_bot(lab)};
  if (runs.empty()) return true;
  const auto frames_of = [&](const Retraced& run) {
    std::vector<sim::Observation> frames;
    for (const Reading* frame : run.recording.frames()) frames.push_back(frame->shown());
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
  for (const Match& match : hand_in.uses({"Task.Delay", "DateTime.Now", "DateTime.UtcNow",
                                          "Stopwatch", "Environment.TickCount", "System.Timers",
                                          "Threading.Timer", "QElapsedTimer", "steady_clock::now()",
                                          "system_clock::now()", "high_resolution_clock::now()"})) {
    const bool is_left_out = builds::is_left_out_for_a_kit(match.file->name, match.file->text);
    const bool is_a_seed = match.rest.starts_with(".time_since_epoch");
    if (is_left_out || is_a_seed) continue;
    return fmt::format(
        "{} uses {}, which follows the real clock and not Playgrade's. Use the kit's instead.",
        match.place(), match.phrase);
  }
  return {};
}

Rule starts_rule() {
  const auto judge = [](const Runs& runs, const sim::Settings&) {
    return runs.front().passed("The program starts and runs.", 0);
  };
  return {.check = {.id = "starts",
                    .rule = "The program starts, and neither crashes nor hangs.",
                    .needs = {"builds"},
                    .judge = judge,
                    .runs_behind_review = true},
          .scenario = run_for_a_second};
}

// A program speaks the protocol, or is read through a host, or is known only from its traces.
class ProgramLoader final : public Loader {
 public:
  ProgramLoader(const Definition& definition, Prepare prepare, StudentWork& work)
      : game_(*definition.game),
        frame_ms_(definition.frame_ms),
        reader_(definition.reader),
        prepare_(std::move(prepare)),
        work_(work) {}

  Evidence build() override { return build_evidence(prepared().build); }

  Loaded load() override {
    const auto& [built, launch] = prepared();
    std::string why = built.needs.empty()
                          ? "The program was not built."
                          : fmt::format("The program needs {}, so it was not run.", built.needs);
    if (launch && reader_ && !reader_->host.empty()) {
      return {read_in_a_host(built),
              fmt::format("The rubric runs on {}, and this is not that kind of program.",
                          reader_->host)};
    }
    const bool needs_host = host_needed_by(built) != nullptr;
    const bool may_greet = !needs_host && (!reader_ || !work_.hints.build.run.empty() ||
                                           mentions_playgrade(work_.hand_in()));
    if (launch && !may_greet) {
      if (auto program = read_in_a_host(built))
        return {.program = std::move(program), .survey = reader_->survey};
    }
    try {
      if (launch && needs_host) why = "Playgrade cannot read this game from its window.";
      if (launch && !needs_host) return speaking_the_protocol(launch);
    } catch (const Fault& fault) {
      why = "The program does not speak Playgrade's protocol.";
      work_.start_facts.set("fault", fault.name);
      work_.note("greeting", "It sent no greeting that could be read. " + fault.detail);
    }
    Evidence traces = read_traces();
    if (launch && may_greet && traces.recordings.empty()) {
      if (auto program = read_in_a_host(built)) {
        work_.start_facts = {};
        return {.program = std::move(program), .survey = reader_->survey};
      }
    }
    if (traces.recordings.empty()) traces.obstacle = why;
    return {.why_not = launch ? why : built.message, .stand_in = std::move(traces)};
  }

  // Any other trouble in play is for the check of its own rule to find.
  void try_out(Lab& lab) override {
    std::string why;
    if (is_read_) {
      lab.gather([&](Lab&) -> Recordings {
        if (!repeats(lab, reader_->sample)) why = Fault::unrepeatable().detail;
        return {};
      });
    } else if (const auto fault = lab.gather(play_twice).fault;
               fault && fault->kind == Fault::Kind::unrepeatable) {
      why = fault->detail;
    }
    if (!why.empty()) {
      work_.start_facts.set("repeats", false);
      work_.note("repeats", why + " As it is, its verdicts may differ between gradings.");
    }
    if (!is_read_ || !reader_->notes) return;
    Build hurried = prepared().build;
    hurried.job.limits.cpu_ms = std::min(hurried.job.limits.cpu_ms, cpu_ms_for_notes);
    for (const std::string& note : reader_->notes(*read_in_a_host(hurried))) work_.note(note, note);
  }

 private:
  const Prepared& prepared() {
    if (!prepared_) prepared_ = prepare_(work_.submission, work_.hints.build);
    return *prepared_;
  }

  Loaded speaking_the_protocol(const protocol::Launcher& launch) {
    Loaded loaded{std::make_unique<protocol::ProtocolProgram>(game_, launch)};
    if (const std::string why = real_clock_in(work_.hand_in()); !why.empty()) {
      loaded.doubts.push_back({why});
      work_.note("clock", why);
    }
    return loaded;
  }

  // Null if no host fits it.
  std::unique_ptr<Program> read_in_a_host(const Build& built) {
    const scene::Launch launch =
        reader_ ? open_in_a_host(built, reader_->medium, reader_->host) : nullptr;
    if (!launch) return nullptr;
    is_read_ = true;
    const auto read = [&](const scene::Launch& seeded) {
      return read_program(game_, frame_ms_, reader_->medium, seeded,
                          reader_->make(seeded, work_.hints.values));
    };
    const Host* needed = host_needed_by(built);
    return needed && needed->tries_other_seeds ? with_other_seeds(launch, read) : read(launch);
  }

  Evidence read_traces() {
    Evidence traces;
    std::size_t room = room_for_traces;
    for (const HandedInFile* file : work_.hand_in().named("*.trace")) {
      const std::string name = sim::printable(file->name);
      try {
        const auto [bytes, is_cut] = protocol::read_trace_file(file->path);
        if (bytes.empty()) continue;
        const Recording& recording =
            traces.recordings.emplace_back(protocol::read_trace(bytes, name, game_, room));
        traces.facts.set(self_reported_fact, true);
        if (!is_cut && room > 0) continue;
        work_.note(name, fmt::format("{} is too long, so only its first {} s were judged.", name,
                                     recording.length() * recording.game().tick_ms / 1000));
      } catch (const sim::InputError& error) {
        work_.note(name, fmt::format("A trace was left out: {}", error.what()));
      }
    }
    return traces;
  }

  const sim::GameInfo& game_;
  int frame_ms_;
  std::optional<ReaderSpec> reader_;
  Prepare prepare_;
  StudentWork& work_;
  std::optional<Prepared> prepared_;
  bool is_read_ = false;
};

}  // namespace

Assignment make_assignment(const Definition& definition, Prepare prepare) {
  Definition whole = definition;
  whole.rules.insert(whole.rules.begin(), starts_rule());
  if (whole.reader) std::ranges::copy(whole.reader->hints, std::back_inserter(whole.hints));
  add_route_hints(whole.hints);
  Assignment assignment =
      assemble(std::string(definition.game->name), builds_check(), std::move(whole),
               [&definition, prepare = std::move(prepare)](StudentWork& work) {
                 return std::make_unique<ProgramLoader>(definition, prepare, work);
               });
  assignment.starter = {kit_file(definition.kit), definition.starter};
  Check& starts = assignment.checks.at(1);
  starts.judge = [judge = starts.judge](const Evidence& evidence, const sim::Settings& parameters) {
    Finding finding = judge(evidence, parameters);
    for (const auto& [name, value] : evidence.facts) {
      if (name.starts_with("note ")) finding.notes.push_back(sim::to_text(value));
      if (name == "repeats" || name == "fault") finding.measured.set(name, value);
    }
    return finding;
  };
  return assignment;
}

Assignment make_assignment(const Definition& definition) {
  return make_assignment(definition, prepare);
}

}  // namespace grading
