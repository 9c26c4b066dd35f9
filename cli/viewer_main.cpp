// playgrade-view: the commands that need a window or the painters.
#include <fmt/core.h>
#include <sys/prctl.h>

#include <charconv>
#include <csignal>
#include <limits>
#include <random>

#include "cli/game_options.hpp"
#include "cli/output.hpp"
#include "cli/parser.hpp"
#include "cli/submission_game.hpp"
#include "cli/window_commands.hpp"
#include "io/files.hpp"
#include "replays/replay_file.hpp"
#include "replays/saves.hpp"
#include "sim/core/games.hpp"
#include "sim/core/text.hpp"
#include "viewer/export/export.hpp"
#include "viewer/export/shots.hpp"
#include "viewer/review/route_screen.hpp"
#include "viewer/screens/live_screen.hpp"
#include "viewer/screens/picker_screen.hpp"
#include "viewer/screens/replay_screen.hpp"
#include "viewer/window/window.hpp"

namespace cli {
namespace {

using replays::Session;

std::optional<sim::Tick> tick_option(const Arguments& arguments, std::string_view name) {
  return arguments.number(name, 0, std::numeric_limits<std::int32_t>::max());
}

double speed_option(const Arguments& arguments) {
  const std::string text = arguments.find("--speed").value_or("1");
  const char* end = text.data() + text.size() - (text.ends_with('x') ? 1 : 0);
  double speed = 0;
  const bool is_number = std::from_chars(text.data(), end, speed).ptr == end;
  if (is_number && speed >= viewer::speeds.front() && speed <= viewer::speeds.back()) return speed;
  throw sim::InputError(fmt::format("--speed must be from 0.1 to 32, not {}", sim::excerpt(text)));
}

std::optional<sim::Point> size_option(const Arguments& arguments) {
  constexpr int shortest = 16;
  constexpr int longest = 4096;
  const auto text = arguments.find("--size");
  if (!text) return std::nullopt;
  const auto side = [](std::string_view digits) {
    const std::int64_t value = sim::parse_integer(digits).value_or(0);
    return value >= shortest && value <= longest ? static_cast<int>(value) : 0;
  };
  if (const std::size_t cross = text->find_first_of("xX"); cross != std::string::npos) {
    const sim::Point size{side(text->substr(0, cross)), side(text->substr(cross + 1))};
    if (size.x > 0 && size.y > 0) return size;
  }
  throw sim::InputError(fmt::format("--size must be like 1280x720, each side from {} to {}, not {}",
                                    shortest, longest, sim::excerpt(*text)));
}

std::vector<std::string> replay_files(const Arguments& arguments) {
  std::vector<std::string> files = arguments.all("REPLAY");
  if (const auto other = arguments.find("--beside")) files.push_back(*other);
  return files;
}

Session start_game(const Arguments& arguments, const sim::GameInfo& game) {
  Session session =
      start_played_game(arguments, game, viewer::keyboard_setup(game, std::random_device()()));
  if (game.name == "sokoban") {
    replays::Scoreboard scoreboard(scoreboard_file(arguments));
    session.advance({.data = scoreboard.sokoban_records()}, 1);
  }
  return session;
}

// `exit` rises if a game cannot be kept.
viewer::Host host_for(const Arguments& arguments, Exit& exit) {
  const auto take_over = [&](const replays::Replay& replay, sim::Tick tick) {
    Session session = Session::take_over(sim::find_game(replay.game), replay, tick,
                                         replays::saves_in(scoreboard_file(arguments)));
    check_game_can_be_kept(arguments);
    return session;
  };
  const auto keep = [&](const Session& session) -> std::string {
    const KeptGame kept = keep_played_game(arguments, session);
    exit = std::max(exit, kept.exit);
    if (kept.exit != Exit::done) return "The game could not be stored as asked; see the terminal.";
    if (!kept.run) return {};
    std::string remark = fmt::format(
        "Stored as run {0}. For its replay: playgrade scores {1} --run {0} -o FILE.replay",
        *kept.run, session.info().name);
    if (const auto file = arguments.find("-o")) {
      remark = fmt::format("Stored as run {}, and written to {}", *kept.run, *file);
    }
    report(remark);
    return remark;
  };
  return {[&](const sim::GameInfo& game) { return start_game(arguments, game); }, take_over, keep};
}

viewer::Viewing open_viewing(const Arguments& arguments, const viewer::Showing& showing) {
  const double speed = speed_option(arguments);
  viewer::Viewing viewing = viewer::Viewing::open(showing);
  viewing.transport.speed = speed;
  for (const std::string& warning : viewing.warnings()) report("playgrade: " + warning);
  if (const auto& difference = viewing.difference()) {
    report(
        fmt::format("first difference, at tick {}: {}", difference->tick, difference->message()));
  }
  return viewing;
}

Exit export_replay(const Arguments& arguments, const std::vector<viewer::Showing>& queue) {
  if (queue.size() > 1) throw sim::InputError("--export takes one replay; for two, use --beside");
  const viewer::Export request{arguments["--export"], tick_option(arguments, "--from"),
                               tick_option(arguments, "--to"), size_option(arguments),
                               arguments.has("--with-controls")};
  refuse_overwriting(request.path, replay_files(arguments));
  if (const auto remark = viewer::export_viewing(open_viewing(arguments, queue[0]), request)) {
    report("playgrade: " + *remark);
  }
  return Exit::done;
}

Exit view_replays(const Arguments& arguments) {
  arguments.refuse_without("--export", {"--from", "--to", "--size", "--with-controls"});
  std::vector<viewer::Showing> queue;
  for (const std::string& path : arguments.all("REPLAY")) {
    queue.push_back({path, tick_option(arguments, "--at"), arguments.find("--beside")});
  }
  if (arguments.has("--export")) return export_replay(arguments, queue);
  refuse_overwriting(arguments, {"-o"}, replay_files(arguments));

  // One that cannot be read is reported, and the rest are still shown.
  Exit exit = Exit::done;
  std::erase_if(queue, [&](const viewer::Showing& showing) {
    const Exit read = attempt([&] { replays::read_replay(showing.path); });
    exit = std::max(exit, read);
    return read != Exit::done;
  });
  if (queue.empty()) return exit;
  viewer::App app(host_for(arguments, exit));
  app.open<viewer::ReplayScreen>(open_viewing(arguments, queue[0]), queue);
  viewer::run_in_window(app);
  return exit;
}

Exit play_submission(const Arguments& arguments) {
  SubmissionGame played(arguments);
  const Exit exit = attempt([&] {
    viewer::App app({});
    app.open<viewer::RouteScreen>(played.route(), played.writer(), played.is_for_a_script());
    viewer::run_in_window(app);
  });
  played.keep();
  return exit;
}

Exit play_games(const Arguments& arguments) {
  if (arguments.has("--terminal")) throw sim::InputError("--terminal is for 'playgrade play'");
  arguments.refuse_without("GAME", {"--set", "--level", "--firmware"});
  arguments.refuse_without("--submission", {"--hints", "--script"});
  if (arguments.has("--submission")) return play_submission(arguments);
  Exit exit = Exit::done;
  viewer::App app(host_for(arguments, exit));
  if (const auto name = arguments.find("GAME")) {
    app.open<viewer::LiveScreen>(start_game(arguments, sim::find_game(*name)));
  } else {
    app.open<viewer::PickerScreen>();
  }
  viewer::run_in_window(app);
  return exit;
}

Exit export_shots(const Arguments& /*arguments*/) {
  constexpr std::size_t most_bytes = 64 << 20;
  // A report that was killed must not be written into while the next is made.
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  viewer::export_shots(replays::decode_shots(io::read_standard_input(most_bytes)));
  return Exit::done;
}

// On its own, the program views the replays that it is given, and with none offers the games.
std::vector<std::string> with_command(std::vector<std::string> words) {
  if (words.empty()) return {"play"};
  if (!sim::index_of({"view", "play", "export-shots", "help", "--version"}, words[0])) {
    words.insert(words.begin(), "view");
  }
  return words;
}

}  // namespace
}  // namespace cli

int main(int argc, char** argv) {
  using namespace cli;
  return static_cast<int>(reporting_errors([&] {
    const Command program{
        .name = "playgrade",
        .help = "Shows replays, and plays the games in a window",
        .subcommands = {view_syntax(view_replays),
                        play_syntax(play_games),
                        {.name = "export-shots",
                         .help = "Draw the pictures that a report lists on standard input",
                         .run = export_shots}}};
    const Exit exit = parse_and_run(program, with_command({argv + 1, argv + argc}));
    flush_output();
    return exit;
  }));
}
