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
#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "sim/core/error.hpp"
#include "sim/core/text.hpp"

namespace cli {
namespace {

namespace fs = std::filesystem;

// A person's play cannot be made again, so by default no earlier route is replaced.
std::string route_file(const Arguments& arguments, const grading::Rubric& rubric) {
  std::string path = arguments.find("-o").value_or("route.replay");
  for (int number = 2; !arguments.has("-o") && io::file_exists(path); ++number) {
    path = fmt::format("route-{}.replay", number);
  }
  refuse_overwriting(path, {arguments["--submission"], arguments.find("--hints").value_or("")});
  refuse_overwriting(path, rubric.files);
  const fs::path folder = fs::absolute(path).parent_path();
  if (fs::is_directory(path) || access(folder.c_str(), W_OK) != 0) {
    throw sim::InputError(fmt::format("{}: cannot write the route there", path));
  }
  return path;
}

}  // namespace

grading::Rubric rubric_to_play_by(const Arguments& arguments) {
  arguments.refuse_without("GAME", {"--submission"});
  return grading::load_rubric(arguments["GAME"]);
}

SubmissionGame::SubmissionGame(const Arguments& arguments)
    : rubric_(rubric_to_play_by(arguments)), output_(route_file(arguments, rubric_)) {
  for (const char* option : {"--set", "--level", "--firmware", "--player", "--db"}) {
    if (arguments.has(option))
      throw sim::InputError(fmt::format("{} is not for --submission", option));
  }
  sim::Setup setup{.seed = 1};
  apply_seed_and_settings(arguments, setup);
  const auto hints = arguments.find("--hints");
  const grading::Submission submission =
      grading::take_in_submission(arguments["--submission"], unpacked_.path());
  if (!submission.refusal.empty()) throw sim::InputError(submission.refusal);
  examiner_ = rubric_.examine(submission, hints ? grading::read_hints(*hints) : grading::Hints{});
  report("Building and starting the submission...");
  route_ = std::make_unique<grading::RouteRecorder>(grading::program_of(*examiner_), setup.seed);
}

void SubmissionGame::keep() const {
  if (route_->replay().inputs.length() == 0)
    return report("Nothing was played, so no route was kept.");
  replays::write_replay(output_, route_->replay());
  report(
      fmt::format("The route is in {}. To have it judged, put it in the submission as {}, or "
                  "give the hint route = {}",
                  output_, grading::route_files, sim::quote(fs::absolute(output_).string())));
}

}  // namespace cli
