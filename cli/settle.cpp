#include <fmt/core.h>

#include <algorithm>

#include "cli/grading_options.hpp"
#include "cli/holdups_text.hpp"
#include "cli/html_report.hpp"
#include "cli/output.hpp"
#include "grading/batch/inputs.hpp"
#include "grading/gradebook/gradebook.hpp"
#include "grading/intake/causes.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

using grading::Settling;

grading::Cause cause_to_settle(const std::string& typed) {
  std::string name = sim::lower_case(typed);
  std::ranges::replace(name, '_', '-');
  const std::optional<grading::Cause> cause = grading::cause_named(name);
  if (cause && info_of(*cause).remedy == grading::Remedy::settle) return *cause;
  if (cause) {
    throw sim::InputError(fmt::format(
        "{} cannot be accepted; it ends when you {}", name,
        info_of(*cause).remedy == grading::Remedy::grade ? "grade again" : "review or mark"));
  }
  std::vector<std::string> names;
  for (const grading::CauseInfo& info : grading::all_causes) {
    if (info.remedy == grading::Remedy::settle) names.push_back(cause_name(info.cause));
  }
  throw sim::InputError(sim::unknown_name("cause", typed, {names.begin(), names.end()}));
}

Settling::Answer answer_of(const Arguments& arguments) {
  if (!arguments.has("--undo")) {
    return arguments.has("--clear") ? Settling::Answer::clear : Settling::Answer::accept;
  }
  if (arguments.has("--clear")) throw sim::InputError("give --clear or --undo, not both");
  return Settling::Answer::undo;
}

void answer(const Arguments& arguments) {
  grading::Gradebook gradebook = grading::Gradebook::open(arguments["DIR"]);
  Settling settling{.cause = cause_to_settle(arguments["CAUSE"]),
                    .answer = answer_of(arguments),
                    .by = marker_of(arguments)};
  for (const std::string& student : arguments.all("STUDENT")) {
    settling.ids.push_back(gradebook.id_of(student));
  }
  const std::vector<std::string> answered = gradebook.settle(settling);
  const std::string name = cause_name(settling.cause);
  const bool is_undo = settling.answer == Settling::Answer::undo;
  for (const std::string& id : settling.ids) {
    if (std::ranges::count(answered, id) > 0) continue;
    warn(fmt::format("{}: had no {} to {}", id, name, is_undo ? "undo" : "settle"));
  }
  print(fmt::format("{}: {} {}\n\n", name, answered.size(), is_undo ? "opened again" : "settled"));
  gradebook.write_reports();
  update_report(arguments["DIR"]);
}

Exit settle(const Arguments& arguments) {
  const std::string& folder = arguments["DIR"];
  const bool only_lists = !arguments.has("CAUSE");
  if (only_lists && answer_of(arguments) != Settling::Answer::accept) {
    throw sim::InputError("--clear and --undo need a cause");
  }
  if (!only_lists) answer(arguments);
  print_next_steps(folder, only_lists ? SIZE_MAX : few_examples);
  return Exit::done;
}

}  // namespace

Command settle_command() {
  return {
      .name = "settle",
      .help = "List what holds up an export, or accept one cause of it",
      .arguments = {{"DIR", "The results' folder"},
                    {"CAUSE", "What to accept, as the list names it; missing gives 0 for nothing",
                     Argument::Count::optional},
                    {"STUDENT", "An id or a name (default: all who share the cause)",
                     Argument::Count::any}},
      .options = {{"--clear", "", "Drop the marks that are in doubt, in place of keeping them"},
                  {"--undo", "", "Open again what was accepted"},
                  {"--by", "NAME", "Who decided (default: your login name)"}},
      .run = settle};
}

}  // namespace cli
