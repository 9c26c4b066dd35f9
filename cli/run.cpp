#include <fmt/core.h>

#include <algorithm>

#include "cli/game_options.hpp"
#include "cli/output.hpp"
#include "io/json.hpp"
#include "io/png.hpp"
#include "replays/level_file.hpp"
#include "replays/saves.hpp"
#include "sim/core/error.hpp"
#include "sim/core/games.hpp"
#include "sim/core/script_player.hpp"

namespace cli {
namespace {

using io::Json;
using replays::Session;

void check_usage(const Arguments& arguments, const sim::GameInfo& game) {
  if (arguments.has("SCRIPT") == arguments.has("--bot")) {
    throw sim::InputError("give one of a script, - for standard input, or --bot");
  }
  if (arguments.has("--bot") && !game.make_bot) {
    throw sim::InputError(fmt::format("{} has no bot; give it a script", game.name));
  }
  if (arguments.has("--screenshot") && !game.takes_firmware) {
    throw sim::InputError(
        fmt::format("--screenshot saves a board's LCD, and {} has none", game.name));
  }
}

std::optional<replays::LevelFile> level_file(const Arguments& arguments,
                                             const sim::Script& script) {
  if (const auto flag = arguments.find("--level")) return replays::locate_level(*flag);
  if (const auto& line = script.header.level_file) return replays::locate_level(*line, script.file);
  return std::nullopt;
}

void refuse_overwriting_inputs(const Arguments& arguments, const sim::Script& script) {
  std::vector<std::string> inputs{script.file, arguments.find("--firmware").value_or(""),
                                  scoreboard_file(arguments)};
  if (const auto level = level_file(arguments, script)) inputs.push_back(level->path);
  refuse_overwriting(arguments, {"-o", "--screenshot"}, inputs);
}

Session start(const Arguments& arguments, const sim::GameInfo& game, const sim::Script& script) {
  sim::Setup setup = game.setup();
  sim::apply_header(script.header, setup);
  apply_seed_and_settings(arguments, setup);
  if (const auto level = level_file(arguments, script)) setup.level = level->read(game);
  setup.firmware = read_firmware(arguments, game);

  // A game does not know which file its image or its level came from.
  const bool level_is_written_out = script.header.level && !arguments.has("--level");
  const std::string source =
      arguments.find("--firmware").value_or(level_is_written_out ? script.file : "");
  // A bot's run must not depend on what the player has saved.
  const auto saves = arguments.has("--bot") ? Session::DataSource()
                                            : replays::saves_in(scoreboard_file(arguments));
  return sim::naming_file(source, [&] { return Session(game, std::move(setup), saves); });
}

void report_board_trouble(const sim::Fields& fields, const std::string& image) {
  if (const auto fault = fields.text("fault_detail"); !fault.empty()) {
    report(fmt::format("{}: {}", image, fault));
  }
  if (const auto peripherals = fields.text("unemulated"); !peripherals.empty()) {
    report(fmt::format("{}: uses what is not emulated: {}", image, peripherals));
  }
  if (const auto warning = fields.text("warning"); !warning.empty()) {
    report(fmt::format("{}: warning: {}", image, warning));
  }
  if (const auto screen = fields.text("screen"); screen != "on") {
    report(fmt::format("{}: the screen is blank ({}) when the run ends, at {}", image, screen,
                       fields.text("location")));
  }
}

Exit save_screenshot(const std::string& path, const sim::Observation& end) {
  return attempt([&] {
    if (!end.picture) throw std::logic_error("the board gave no picture");
    io::write_png(path, *end.picture);
  });
}

void print_result(const Session& session, const sim::Observation& end, bool as_json) {
  const std::string hash = sim::hash_text(session.game().hash());
  if (as_json) {
    return print(Json::object({{"game", session.info().name},
                               {"seed", session.setup().seed},
                               {"ticks", end.tick},
                               {"status", sim::to_text(end.status)},
                               {"hash", hash},
                               {"fields", end.fields}})
                     .dump());
  }
  print(fmt::format("{}: {} after {}, seed {}, hash {}\n", session.info().name,
                    styled(sim::to_text(end.status), Style::bold),
                    duration_text(end.tick, session.info().tick_ms), session.setup().seed, hash));
  print_fields(end.fields);
}

Exit run_game(const Arguments& arguments) {
  const sim::GameInfo& game = sim::find_game(arguments["GAME"]);
  check_usage(arguments, game);
  const replays::Player player{replays::player_name(arguments.find("--player")),
                               arguments.has("--bot")};
  const sim::Script script = player.is_bot ? sim::Script() : read_script(arguments["SCRIPT"], game);
  refuse_overwriting_inputs(arguments, script);
  Session session = start(arguments, game, script);

  Exit exit = Exit::done;
  if (player.is_bot) {
    sim::play_bot(*game.make_bot(session.setup().seed), session);
  } else {
    exit = report_unmet(script, sim::play_script(script, game, session.setup().settings, session));
  }

  const sim::Observation end = session.observe();
  if (game.takes_firmware) report_board_trouble(end.fields, arguments["--firmware"]);
  exit = std::max(exit, keep_run(arguments, session, player));
  if (const auto path = arguments.find("--screenshot")) {
    exit = std::max(exit, save_screenshot(*path, end));
  }
  print_result(session, end, arguments.has("--json"));
  return exit;
}

}  // namespace

Command run_command() {
  return {.name = "run",
          .help = "Play a game from a script, or let its bot play",
          .arguments = {{"GAME", "See 'playgrade games'"},
                        {"SCRIPT", "An input script, or - for standard input",
                         Argument::Count::optional}},
          .options = {{"--bot", "", "Let the game's bot play"},
                      seed_option,
                      set_option,
                      level_option,
                      firmware_option,
                      {"--screenshot", "LCD.png", "For nano: save the LCD as it is at the end"},
                      player_option,
                      database_option,
                      replay_option,
                      json_option},
          .run = run_game};
}

}  // namespace cli
