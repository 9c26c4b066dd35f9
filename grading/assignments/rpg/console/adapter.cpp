#include "grading/assignments/rpg/console/adapter.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "grading/assignments/rpg/console/reader.hpp"
#include "grading/assignments/rpg/scenarios.hpp"
#include "grading/assignments/rpg/steps.hpp"
#include "grading/builds/libraries.hpp"
#include "grading/subjects/protocol/channel.hpp"
#include "sim/games/rpg/rpg.hpp"

namespace grading::rpg {
namespace {

// It would only crash for want of a display.
bool needs_a_window(const Build& build) {
  return library_used(build, {"libQt5Gui", "libQt6Gui", "libSDL2", "libsfml-window"}).has_value();
}

std::unique_ptr<Program> program_for(Job job, const sim::Fields& hints) {
  return std::make_unique<console::ConsoleProgram>(
      sim::rpg::info(), std::move(job),
      [words = std::make_shared<const Words>(hints)] { return make_reader(*words); });
}

std::unique_ptr<Program> open(const Build& build, const sim::Fields& hints) {
  return needs_a_window(build) || build.job.command.empty() ? nullptr
                                                            : program_for(build.job, hints);
}

// What goes wrong if the first menu is given this, to follow "the program".
std::string trouble_with(const Program& program, const sim::Input& input) {
  constexpr int most_pauses = 8;
  const std::unique_ptr<Subject> subject = program.start(program.game().setup(1));
  for (int pauses = 0; pauses < most_pauses; ++pauses) {
    const sim::Observation seen = subject->observe();
    if (seen.fields.find("fault")) return {};
    if (scene_of(seen) == "name") {
      subject->advance({.text = "Ann\n"}, 1);
    } else if (scene_of(seen) == "question") {
      subject->advance({.text = key_of(*buttons_of(seen).front()) + '\n'}, 1);
    }
  }
  subject->advance(input, 1);
  const sim::Observation seen = subject->observe();
  const std::string_view fault = seen.fields.text("fault");
  if (fault.empty() || (fault == protocol::exit_fault && input.text.empty())) return {};
  const std::string_view ending = seen.fields.text("ending");
  if (ending == "output-limit") return "floods the terminal without end";
  return ending == "exited" ? "ends" : ending == "crashed" ? "crashes" : "hangs";
}

std::vector<std::string> notes(const Build& build, const sim::Fields& hints) {
  // A note costs no points, so a loop need not be given long.
  constexpr std::int64_t most_cpu_ms = 1'000;
  Job job = build.job;
  job.limits.cpu_ms = std::min(job.limits.cpu_ms, most_cpu_ms);
  const std::unique_ptr<Program> program = program_for(job, hints);
  std::vector<std::string> notes;
  if (const std::string trouble = trouble_with(*program, {.text = "z\n"}); !trouble.empty()) {
    notes.push_back(fmt::format("After the letter z at its first menu, the program {}.", trouble));
  }
  if (const std::string trouble =
          trouble_with(*program, {.data = std::string(console::end_of_input)});
      !trouble.empty()) {
    notes.push_back(fmt::format("At the end of its input (Ctrl-D), the program {}.", trouble));
  }
  return notes;
}

}  // namespace

const programs::Adapter& console_adapter() {
  static const programs::Adapter adapter{
      .open = open,
      .check_hints = [](const sim::Fields& hints) { const Words checked(hints); },
      .sample = take_a_few_turns,
      .notes = notes};
  return adapter;
}

}  // namespace grading::rpg
