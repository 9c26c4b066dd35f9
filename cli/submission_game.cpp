#include "cli/submission_game.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <filesystem>

#include "cli/game_options.hpp"
#include "cli/output.hpp"
#include "grading/assignments/assignments.hpp"
#include "grading/batch/hints.hpp"
#include "grading/checks/examiner.hpp"
#include "grading/intake/take_in.hpp"
#include "grading/own/watched_play.hpp"
#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

// A person's play cannot be made again, so by default no earlier file is replaced.
std::string file_for(const Arguments& arguments, const grading::Rubric& rubric,
                     std::string_view option, const fs::path& usual) {
  std::string path = arguments.find(option).value_or(usual);
  for (int number = 2; !arguments.has(option) && io::file_exists(path); ++number) {
    path = fmt::format("{}-{}{}", usual.stem().string(), number, usual.extension().string());
  }
  refuse_overwriting(path, {arguments["--submission"], arguments.find("--hints").value_or("")});
  refuse_overwriting(path, rubric.files);
  const fs::path folder = fs::absolute(path).parent_path();
  if (path.empty() || fs::is_directory(path) || access(folder.c_str(), W_OK) != 0) {
    throw sim::InputError(
        fmt::format("{}: cannot write the {} there", path, option == "-o" ? "route" : "script"));
  }
  return path;
}

}  // namespace

grading::Rubric rubric_to_play_by(const Arguments& arguments) {
  arguments.refuse_without("GAME", {"--submission"});
  return grading::load_rubric(arguments["GAME"]);
}

SubmissionGame::SubmissionGame(const Arguments& arguments) : rubric_(rubric_to_play_by(arguments)) {
  // Only built-in checks are judged on a route.
  const bool wants_script =
      arguments.has("--script") || (!rubric_.host.empty() && !arguments.has("-o"));
  if (wants_script) script_file_ = file_for(arguments, rubric_, "--script", "played.txt");
  if (!wants_script || arguments.has("-o"))
    route_file_ = file_for(arguments, rubric_, "-o", "route.replay");
  for (const char* option : {"--set", "--level", "--firmware", "--player", "--db"}) {
    if (arguments.has(option))
      throw sim::InputError(fmt::format("{} is not for --submission", option));
  }
  if (!rubric_.own_context) throw sim::InputError("a rubric of goals grades runs, not programs");
  // A script is for a check, and should see what the rubric's other checks do.
  sim::Setup setup{.seed = wants_script ? 0U : 1U};
  apply_seed_and_settings(arguments, setup);
  const auto hints = arguments.find("--hints");
  const grading::Submission submission =
      grading::take_in_submission(arguments["--submission"], unpacked_.path());
  if (!submission.refusal.empty()) throw sim::InputError(submission.refusal);
  examiner_ = rubric_.examine(submission, hints ? grading::read_hints(*hints) : grading::Hints{});
  report("Building and starting the submission...");
  const grading::Program& program = grading::program_of(*examiner_);
  grading::OwnContext context = *rubric_.own_context;
  // A route is played again with the default settings, so it must be recorded with them.
  if (!route_file_.empty() && rubric_.host.empty())
    context = {.game = context.game, .fonts = context.fonts};
  const auto optics = context.optics(*examiner_);
  sim::Setup played = context.setup(*optics);
  played.seed = setup.seed;
  route_ = std::make_unique<grading::RouteRecorder>(program, played);
  writer_ = std::make_unique<grading::ScriptWriter>(*route_, optics);
}

void SubmissionGame::keep() {
  if (route_->replay().inputs.length() == 0) {
    return report(fmt::format("Nothing was played, so no {} was kept.",
                              is_for_a_script() ? "script" : "route"));
  }
  if (is_for_a_script()) {
    io::write_file_atomically(script_file_, writer_->script());
    report(
        fmt::format("The script is in {}. To make a check of it, add NAME = {{ script = {}, points "
                    "= 5 }} under [checks].",
                    script_file_, sim::quote(script_file_)));
  }
  if (route_file_.empty()) return;
  replays::write_replay(route_file_, route_->replay());
  report(fmt::format(
      "The route is in {}. To have it judged, put it in the submission as {}, or "
      "give the hint route = {}",
      route_file_, grading::route_files, sim::quote(fs::absolute(route_file_).string())));
}

}  // namespace cli
