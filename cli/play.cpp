#include <algorithm>
#include <random>

#include "cli/game_options.hpp"
#include "cli/output.hpp"
#include "cli/submission_game.hpp"
#include "cli/terminal_player.hpp"
#include "cli/window_commands.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"
#include "sim/games/rpg/rpg.hpp"

namespace cli {
namespace {

bool is_played_in_lines(const grading::Rubric& rubric) {
  return rubric.host.empty() ? rubric.assignment == "rpg" : rubric.host == "console";
}

Exit play_submission(const Arguments& arguments) {
  SubmissionGame played(arguments);
  const Exit exit = attempt([&] { play_in_terminal(played.route()); });
  played.keep();
  return exit;
}

Exit play_game(const Arguments& arguments) {
  arguments.refuse_without("--submission", {"--hints", "--script"});
  if (arguments.has("--submission") && is_played_in_lines(rubric_to_play_by(arguments))) {
    return play_submission(arguments);
  }
  if (!arguments.has("--terminal")) hand_over_to_viewer("play", arguments);
  const sim::GameInfo& game = sim::rpg::info();
  const auto name = arguments.find("GAME");
  if (!name || arguments.has("--submission") || &sim::find_game(*name) != &game) {
    throw sim::InputError("only rpg can be played with --terminal");
  }
  replays::Session session = start_played_game(arguments, game, game.setup(std::random_device()()));
  const Exit played = attempt([&] { play_in_terminal(session); });
  return std::max(played, keep_played_game(arguments, session).exit);
}

}  // namespace

Command play_command() {
  return play_syntax(play_game);
}

}  // namespace cli
